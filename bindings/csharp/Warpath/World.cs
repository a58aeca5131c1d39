using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>A map that can be read and edited.</summary>
    public abstract unsafe partial class World : NativeObject
    {
        private protected World(NativeWorld* handle) : base(handle)
        {
        }

        internal NativeWorld* Handle => (NativeWorld*)Pointer;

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

        private protected override void Free(void* handle) => warpath_world_free((NativeWorld*)handle);

        private protected static Config Settings(uint threads)
        {
            Config config;
            Check(warpath_config_init(&config, (nuint)sizeof(Config)));
            config.threads = threads;
            return config;
        }
    }
}
