using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>
    /// Takes the calls that change a <see cref="Sim"/>, and keeps them for a packet. Their ids and ranges are checked
    /// when they are applied.
    /// </summary>
    public sealed unsafe partial class Commands : NativeObject
    {
        /// <summary>An empty list.</summary>
        public Commands() : base(Make())
        {
        }

        private NativeWorld* Handle => (NativeWorld*)Pointer;

        /// <summary>Gives an order to move to a point, which the units march to in a formation.</summary>
        public void Order(ReadOnlySpan<UnitId> units, Order order, Formation formation) =>
            formation.Give(Handle, units, order);

        private protected override void Free(void* handle) => warpath_world_free((NativeWorld*)handle);

        private static NativeWorld* Make()
        {
            NativeWorld* commands;
            Check(warpath_commands_new(&commands));
            return commands;
        }
    }
}
