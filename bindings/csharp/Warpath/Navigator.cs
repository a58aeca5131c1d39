using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>
    /// What a <see cref="Planner"/> and a <see cref="Sim"/> both answer. Without a team, every gate is shut.
    /// </summary>
    public abstract unsafe partial class Navigator : World
    {
        private protected Navigator(NativeWorld* handle) : base(handle)
        {
        }

        /// <summary>Solves queries in parallel, and replaces the paths with the results in the same order.</summary>
        public void Solve(ReadOnlySpan<Query> queries, Paths paths, ReadOnlySpan<Target> targets = default)
        {
            fixed (Query* asked = queries)
            fixed (Target* choices = targets)
            {
                Check(warpath_solve(Handle, asked, Count(queries), choices, Count(targets), paths.Handle));
            }
            paths.Count = queries.Length;
        }

        /// <summary>Whether a path would end at the goal itself. It needs no search.</summary>
        public bool Reachable(ClassId unitClass, Point from, Point to, uint? team = null)
        {
            bool reachable;
            Check(warpath_reachable(Handle, unitClass, team ?? NoTeam, from, to, &reachable));
            return reachable;
        }

        /// <summary>Whether a path can still be followed on the map as it is now.</summary>
        public bool IsPathClear(ClassId unitClass, ReadOnlySpan<Vec3> points, uint? team = null)
        {
            bool clear;
            fixed (Vec3* path = points)
            {
                Check(warpath_is_path_clear(Handle, unitClass, team ?? NoTeam, path, Count(points), &clear));
            }
            return clear;
        }

        /// <summary>The clear place that is closest to a point, unless the class has no place on the map.</summary>
        public Vec3? NearestClear(ClassId unitClass, Point point)
        {
            MaybePlace place;
            Check(warpath_nearest_clear(Handle, unitClass, point, &place));
            return place.OrNull();
        }

        /// <summary>How far a unit gets on a straight line, unless it does not fit at the start.</summary>
        public Vec3? ReachAlong(ClassId unitClass, Point from, Point to, uint? team = null)
        {
            MaybePlace place;
            Check(warpath_reach_along(Handle, unitClass, team ?? NoTeam, from, to, &place));
            return place.OrNull();
        }

        /// <summary>The seconds from one point to each of many, or infinity where there is no way.</summary>
        public float[] TravelTimes(ClassId unitClass, Point from, ReadOnlySpan<Point> to, uint? team = null)
        {
            var seconds = new float[to.Length];
            fixed (Point* points = to)
            fixed (float* times = seconds)
            {
                Check(warpath_travel_times(Handle, unitClass, team ?? NoTeam, from, points, Count(to), times));
            }
            return seconds;
        }

        /// <summary>Whether an obstacle would leave a class no way between two points that it has now.</summary>
        public bool WouldCutOff(Shape shape, ClassId unitClass, Point from, Point to, uint? team = null)
        {
            bool cutsOff;
            Check(warpath_would_cut_off(Handle, shape, unitClass, team ?? NoTeam, from, to, &cutsOff));
            return cutsOff;
        }
    }
}
