using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct Arms
    {
        /// <summary>Arms that hit units on the ground, with or without a clear shot.</summary>
        public Arms(float sight, float within)
        {
            Arms made;
            Check(warpath_arms_init(&made, (nuint)sizeof(Arms), sight, within));
            this = made;
        }

        /// <summary>How far off it engages an enemy. A unit that is not armed reads as 0.</summary>
        public readonly float Sight => sight;

        /// <summary>Its range, as the gap between the rims.</summary>
        public readonly float Within => within;
    }
}
