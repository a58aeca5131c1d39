using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct Query
    {
        /// <summary>A smoothed path between two points, either of which may be blocked or off the map.</summary>
        public Query(ClassId unitClass, Point from, Point to)
        {
            Query made;
            Check(warpath_query_init(&made, (nuint)sizeof(Query), unitClass, from, to));
            this = made;
        }

        /// <summary>A path to the rim of an obstacle.</summary>
        public static Query ToObstacle(ClassId unitClass, Point from, ObstacleId obstacle) =>
            new Query(unitClass, from, default) { kind = (uint)QueryKind.ToObstacle, obstacle = obstacle };

        /// <summary>A path to whichever of the batch's targets is quickest to reach.</summary>
        public static Query ToNearest(ClassId unitClass, Point from) =>
            new Query(unitClass, from, default) { kind = (uint)QueryKind.ToNearest };

        /// <summary>A path to the quickest place at least a distance from a threat.</summary>
        public static Query Flee(ClassId unitClass, Point from, Point threat, float distance) =>
            new Query(unitClass, from, threat) { kind = (uint)QueryKind.Flee, distance = distance };

        /// <summary>Keeps to the class's turning circle, from a heading and perhaps to one, in degrees.</summary>
        public readonly Query DrivableFrom(float heading, float? facing = null)
        {
            Query copy = this;
            (copy.drivable, copy.heading) = (true, heading);
            (copy.has_facing, copy.facing) = (facing.HasValue, facing ?? 0);
            return copy;
        }
    }
}
