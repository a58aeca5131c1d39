using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct Link
    {
        /// <summary>A link that takes a time to cross.</summary>
        public Link(Point from, Point to, float seconds, bool bothWays = false)
        {
            Link made;
            Check(warpath_link_init(&made, (nuint)sizeof(Link), from, to, seconds));
            this = made;
            both_ways = bothWays;
        }
    }
}
