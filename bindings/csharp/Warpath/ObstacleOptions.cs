using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct ObstacleOptions
    {
        /// <summary>A plain obstacle on the ground. Begin with this, and not with <c>default</c>.</summary>
        public static ObstacleOptions Plain
        {
            get
            {
                ObstacleOptions made;
                Check(warpath_obstacle_options_init(&made, (nuint)sizeof(ObstacleOptions)));
                return made;
            }
        }

        /// <summary>The bridge on whose deck it stands, if any.</summary>
        public readonly BridgeId? Bridge => on_bridge ? bridge : (BridgeId?)null;

        /// <summary>Whether it is a gate.</summary>
        public readonly bool IsGate => gate;

        /// <summary>Stands it on a bridge's deck.</summary>
        public readonly ObstacleOptions OnBridge(BridgeId bridge)
        {
            ObstacleOptions copy = this;
            (copy.bridge, copy.on_bridge) = (bridge, true);
            return copy;
        }

        /// <summary>Makes it a gate, even if it is open to no team yet.</summary>
        public readonly ObstacleOptions Gate(bool gate = true)
        {
            ObstacleOptions copy = this;
            copy.gate = gate;
            return copy;
        }
    }
}
