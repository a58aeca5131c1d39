using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct Order
    {
        /// <summary>Go to a point, or as near to it as possible.</summary>
        public static Order MoveTo(Point point)
        {
            Order made;
            Check(warpath_order_init(&made, (nuint)sizeof(Order), point));
            return made;
        }

        /// <summary>Go into range of a unit, stay there and face it.</summary>
        public static Order Follow(UnitId unit)
        {
            Order order = Of(OrderKind.Follow);
            order.unit = unit;
            return order;
        }

        /// <summary>Go to the rim of an obstacle.</summary>
        public static Order MoveToObstacle(ObstacleId obstacle)
        {
            Order order = Of(OrderKind.MoveToObstacle);
            order.obstacle = obstacle;
            return order;
        }

        /// <summary>Get at least a distance away from a point.</summary>
        public static Order Flee(Vec2 from, float distance) => Of(OrderKind.Flee, from).Beyond(distance);

        /// <summary>Go to whichever of the targets that it is given with is quickest to reach.</summary>
        public static Order MoveToNearest() => Of(OrderKind.MoveToNearest);

        /// <summary>Visit the targets that it is given with in turn, again and again.</summary>
        public static Order Patrol() => Of(OrderKind.Patrol);

        /// <summary>End with this heading, in degrees from +x towards +y.</summary>
        public readonly Order Facing(float degrees)
        {
            Order copy = this;
            copy.facing = degrees;
            copy.has_facing = true;
            return copy;
        }

        private static Order Of(OrderKind kind, Point point = default)
        {
            Order order = MoveTo(point);
            order.kind = (uint)kind;
            return order;
        }
    }
}
