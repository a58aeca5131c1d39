using System;
using System.Runtime.InteropServices;

namespace Warpath
{
    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class WarpathException : Exception
    {
        private WarpathException(Status status, string message) : base(message) => Status = status;

        /// <summary>The cause, for programs to match on.</summary>
        public Status Status { get; }

        internal static unsafe WarpathException Last(Status status) =>
            new WarpathException(status, Marshal.PtrToStringUTF8((IntPtr)NativeMethods.warpath_last_error()) ?? "");
    }

    internal static unsafe partial class NativeMethods
    {
        /// <summary>In a question, a team to which every gate is shut.</summary>
        internal const uint NoTeam = uint.MaxValue;

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw WarpathException.Last(status);
            }
        }

        /// <summary>Copies bytes that the library has made, and frees them.</summary>
        internal static byte[] TakeBytes(Snapshot* made)
        {
            try
            {
                byte* bytes;
                nuint count;
                Check(warpath_snapshot_bytes(made, &bytes, &count));
                return new ReadOnlySpan<byte>(bytes, checked((int)count)).ToArray();
            }
            finally
            {
                warpath_snapshot_free(made);
            }
        }

        internal static nuint Count<T>(ReadOnlySpan<T> values) => (nuint)values.Length;
    }
}
