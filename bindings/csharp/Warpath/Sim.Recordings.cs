using System;
using System.Text;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>The recording so far, which goes on. Written to a file, it plays in the command.</summary>
        public byte[] Recording()
        {
            Snapshot* recording;
            Check(warpath_recording(Handle, &recording));
            return TakeBytes(recording);
        }

        /// <summary>The simulation that a recording has after so many of its ticks, or else at its end.</summary>
        public static Sim Replay(ReadOnlySpan<byte> recording, ulong ticks = ulong.MaxValue, uint threads = 0)
        {
            Config config = Settings(threads);
            NativeWorld* sim;
            fixed (byte* bytes = recording) Check(warpath_replay(bytes, Count(recording), ticks, &config, &sim));
            return new Sim(sim);
        }

        /// <summary>Where two recordings or snapshots part, if they do. The report names the units and fields.</summary>
        public static Difference? Diff(ReadOnlySpan<byte> first, ReadOnlySpan<byte> second, out string report)
        {
            Difference difference;
            Snapshot* text;
            fixed (byte* a = first, b = second)
            {
                Check(warpath_diff(a, Count(first), b, Count(second), null, &difference, &text));
            }
            report = Encoding.UTF8.GetString(TakeBytes(text));
            return difference.Exists ? difference : (Difference?)null;
        }
    }
}
