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

        /// <summary>Stop as soon as the target is this near.</summary>
        public readonly Order Within(float range)
        {
            Order copy = this;
            copy.within = range;
            return copy;
        }

        /// <summary>Keep to the pace of the group's slowest unit.</summary>
        public readonly Order KeepTogether(bool keepTogether = true)
        {
            Order copy = this;
            copy.keep_together = keepTogether;
            return copy;
        }

        /// <summary>Follow the units' earlier orders, instead of cancelling them.</summary>
        public readonly Order Queued(bool queued = true)
        {
            Order copy = this;
            copy.queued = queued;
            return copy;
        }
    }
}
