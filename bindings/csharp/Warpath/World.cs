using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>
    /// A map that can be edited. It owns native memory, which only <see cref="Dispose"/> frees: a finalizer could
    /// free it while a span still points into it.
    /// </summary>
    public abstract unsafe class World : IDisposable
    {
        private NativeWorld* handle;

        private protected World(NativeWorld* handle) => this.handle = handle;

        internal NativeWorld* Handle => handle != null ? handle : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Frees it. Any later call throws.</summary>
        public void Dispose()
        {
            warpath_world_free(handle);
            handle = null;
            GC.SuppressFinalize(this);
        }

        /// <summary>Adds a kind of unit.</summary>
        public ClassId AddClass(UnitClass unitClass)
        {
            ClassId id;
            Check(warpath_add_class(Handle, &unitClass, &id));
            return id;
        }

        /// <summary>Sets the terrain of some cells.</summary>
        public void SetTerrain(CellRect rect, TerrainKind terrain) =>
            Check(warpath_set_terrain(Handle, rect, (byte)terrain));

        /// <summary>Sets the height of the ground in some cells.</summary>
        public void SetHeight(CellRect rect, float height) => Check(warpath_set_height(Handle, rect, height));

        /// <summary>Removes or restores the ground in some cells.</summary>
        public void SetSolid(CellRect rect, bool solid) => Check(warpath_set_solid(Handle, rect, solid));

        /// <summary>Slopes some cells evenly between those just before and just after them.</summary>
        public void AddRamp(CellRect rect, RampAxis axis) => Check(warpath_add_ramp(Handle, rect, (uint)axis));

        /// <summary>Removes a bridge's deck. Units on it drop to the ground, or leave the simulation.</summary>
        public void DestroyBridge(BridgeId bridge) => Check(warpath_destroy_bridge(Handle, bridge));

        /// <summary>Puts a bridge's deck back.</summary>
        public void RepairBridge(BridgeId bridge) => Check(warpath_repair_bridge(Handle, bridge));

        /// <summary>Places an obstacle on the ground layer.</summary>
        public ObstacleId PlaceObstacle(Shape shape)
        {
            ObstacleId id;
            Check(warpath_place_obstacle(Handle, shape, &id));
            return id;
        }

        /// <summary>Places a gate: an obstacle that does not exist for some teams.</summary>
        public ObstacleId PlaceGate(Shape shape, ReadOnlySpan<uint> openTo)
        {
            ObstacleId id;
            fixed (uint* teams = openTo) Check(warpath_place_gate(Handle, shape, teams, Count(openTo), &id));
            return id;
        }

        /// <summary>Opens a gate to some teams, and shuts it to all others.</summary>
        public void SetGate(ObstacleId gate, ReadOnlySpan<uint> openTo)
        {
            fixed (uint* teams = openTo) Check(warpath_set_gate(Handle, gate, teams, Count(openTo)));
        }

        /// <summary>Removes an obstacle or a gate.</summary>
        public void RemoveObstacle(ObstacleId obstacle) => Check(warpath_remove_obstacle(Handle, obstacle));

        /// <summary>Adds a link for some classes, or for all if none is named.</summary>
        public LinkId AddLink(Link link, ReadOnlySpan<ClassId> classes = default)
        {
            LinkId id;
            fixed (ClassId* list = classes) Check(warpath_add_link(Handle, &link, list, Count(classes), &id));
            return id;
        }

        /// <summary>Opens or closes a link. Units that are on it finish crossing.</summary>
        public void SetLinkOpen(LinkId link, bool open) => Check(warpath_set_link_open(Handle, link, open));

        /// <summary>Removes a link. Units that are on it finish crossing.</summary>
        public void RemoveLink(LinkId link) => Check(warpath_remove_link(Handle, link));

        /// <summary>Has a team's paths go so many cells farther to spare a unit one cell inside an area.</summary>
        public AvoidanceId AddAvoidance(uint team, Shape shape, float extraCost)
        {
            AvoidanceId id;
            Check(warpath_add_avoidance(Handle, team, shape, extraCost, &id));
            return id;
        }

        /// <summary>Removes an area to avoid.</summary>
        public void RemoveAvoidance(AvoidanceId area) => Check(warpath_remove_avoidance(Handle, area));

        private protected static Config Settings(uint threads)
        {
            Config config;
            Check(warpath_config_init(&config, (nuint)sizeof(Config)));
            config.threads = threads;
            return config;
        }
    }
}
