using System;
using System.Runtime.InteropServices;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>The native library that is loaded.</summary>
    public static unsafe class Library
    {
        /// <summary>Its version, such as "0.3.0".</summary>
        public static string Version => Marshal.PtrToStringUTF8((IntPtr)warpath_version()) ?? "";

        /// <summary>What lockstep peers compare before a match. Those with the same number play alike.</summary>
        public static uint LockstepVersion => warpath_lockstep_version();
    }
}
