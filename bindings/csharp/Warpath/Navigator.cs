using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>
    /// What a <see cref="Planner"/> and a <see cref="Sim"/> both answer. Without a team, every gate is shut.
    /// </summary>
    public abstract unsafe class Navigator : World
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

        /// <summary>A goal for each member of a group, around a target or just within range of it.</summary>
        public MaybePlace[] GroupGoals(ReadOnlySpan<GroupMember> members, Point target, float within = 0)
        {
            var goals = new MaybePlace[members.Length];
            fixed (GroupMember* group = members)
            fixed (MaybePlace* places = goals)
            {
                Check(warpath_group_goals(Handle, group, Count(members), target, within, places));
            }
            return goals;
        }

        /// <summary>Whether a building would stand on open ground whose heights differ by at most a rise.</summary>
        public SiteVerdict CheckSite(Shape shape, float maxRise)
        {
            SiteVerdict verdict;
            Check(warpath_check_site(Handle, shape, maxRise, &verdict));
            return verdict;
        }

        /// <summary>Whether an obstacle would leave a class no way between two points that it has now.</summary>
        public bool WouldCutOff(Shape shape, ClassId unitClass, Point from, Point to, uint? team = null)
        {
            bool cutsOff;
            Check(warpath_would_cut_off(Handle, shape, unitClass, team ?? NoTeam, from, to, &cutsOff));
            return cutsOff;
        }

        /// <summary>The rectangle of all cells.</summary>
        public CellRect Bounds()
        {
            CellRect bounds;
            Check(warpath_map_bounds(Handle, &bounds));
            return bounds;
        }

        /// <summary>One cell's ground.</summary>
        public Cell CellAt(uint x, uint y)
        {
            Cell cell;
            Check(warpath_cell(Handle, x, y, &cell));
            return cell;
        }

        /// <summary>Every bridge, fallen or not, in the order added.</summary>
        public Bridge[] Bridges()
        {
            nuint count;
            Check(warpath_bridges(Handle, null, 0, &count));
            var bridges = new Bridge[count];
            fixed (Bridge* list = bridges) Check(warpath_bridges(Handle, list, count, &count));
            return bridges;
        }

        /// <summary>Every obstacle and gate.</summary>
        public Obstacle[] Obstacles()
        {
            nuint count;
            Check(warpath_obstacles(Handle, null, 0, &count));
            var obstacles = new Obstacle[count];
            fixed (Obstacle* list = obstacles) Check(warpath_obstacles(Handle, list, count, &count));
            return obstacles;
        }
    }
}
