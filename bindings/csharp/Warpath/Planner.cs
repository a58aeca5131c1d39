using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>Finds paths in parallel batches, for games that move their own units.</summary>
    public sealed unsafe partial class Planner : Navigator
    {
        /// <summary>A planner on a copy of a map. 0 threads means one a core.</summary>
        public Planner(World map, uint threads = 0) : base(Make(map, Settings(threads)))
        {
        }

        private static NativeWorld* Make(World map, Config config)
        {
            NativeWorld* planner;
            Check(warpath_planner_new(map.Handle, &config, &planner));
            return planner;
        }
    }

    public partial struct Standing
    {
        /// <summary>A unit that blocks everybody but the team for which it steps aside.</summary>
        public Standing(ClassId unitClass, Point at, uint? yieldsTo = null) =>
            (UnitClass, At, YieldsTo) = (unitClass, at, yieldsTo ?? NoTeam);
    }
}
