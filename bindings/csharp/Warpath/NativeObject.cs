using System;
using System.Collections.Generic;

namespace Warpath
{
    /// <summary>
    /// Owns native memory, which <see cref="Dispose"/> frees. It has no finalizer, which could free it while a span
    /// still points into it. Those that are left when an editor reloads the game's code are freed then.
    /// </summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        private static readonly Registry Living = new Registry();

        private void* pointer;

        private protected NativeObject(void* pointer)
        {
            this.pointer = pointer;
            lock (Living.All) Living.All.Add(this);
        }

        private protected void* Pointer => pointer != null ? pointer : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Frees it. Any later call throws.</summary>
        public void Dispose()
        {
            lock (Living.All) Living.All.Remove(this);
            Release();
            GC.SuppressFinalize(this);
        }

        private protected abstract void Free(void* handle);

        private void Release()
        {
            Free(pointer);
            pointer = null;
        }

        /// <summary>A static field holds it, so it is finalized with this code's domain or load context.</summary>
        private sealed class Registry
        {
            internal readonly HashSet<NativeObject> All = new HashSet<NativeObject>();

            ~Registry()
            {
                // As the whole process ends, other threads may still be using them.
                if (Environment.HasShutdownStarted && AppDomain.CurrentDomain.IsDefaultAppDomain())
                {
                    return;
                }
                foreach (NativeObject left in All)
                {
                    left.Release();
                }
            }
        }
    }
}
