using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>Moves armies: takes orders, plans, steers, and reports how each order ends.</summary>
    public sealed unsafe partial class Sim : Navigator
    {
        /// <summary>
        /// A simulation with no units on a copy of a map. 0 threads means one a core, and a plan budget of 0 the
        /// default. Lockstep peers must agree on the tick rate and the plan budget.
        /// </summary>
        public Sim(World map, float tickHz = 20, uint threads = 0, uint planBudget = 0)
            : base(Make(map, tickHz, threads, planBudget))
        {
        }

        private Sim(NativeWorld* handle) : base(handle)
        {
        }

        /// <summary>The clock, and what the last tick did.</summary>
        public Stats Stats
        {
            get
            {
                Stats stats;
                Check(warpath_stats(Handle, &stats, (nuint)sizeof(Stats)));
                return stats;
            }
        }

        /// <summary>The simulation that a snapshot holds, in which all ids stay valid.</summary>
        public static Sim Restore(ReadOnlySpan<byte> snapshot, uint threads = 0)
        {
            Config config = Settings(threads);
            NativeWorld* sim;
            fixed (byte* bytes = snapshot) Check(warpath_restore(bytes, Count(snapshot), &config, &sim));
            return new Sim(sim);
        }

        /// <summary>A snapshot of the whole simulation, its map included.</summary>
        public byte[] Save()
        {
            Snapshot* snapshot;
            Check(warpath_save(Handle, &snapshot));
            return TakeBytes(snapshot);
        }

        /// <summary>A copy, which goes on as the original would.</summary>
        public Sim Clone()
        {
            NativeWorld* copy;
            Check(warpath_world_clone(Handle, &copy));
            return new Sim(copy);
        }

        /// <summary>Becomes the same as another, for rollback or look-ahead. It reuses its memory.</summary>
        public void CopyFrom(Sim source) => Check(warpath_copy_from(Handle, source.Handle));

        private static NativeWorld* Make(World map, float tickHz, uint threads, uint planBudget)
        {
            Config config = Settings(threads);
            (config.tick_hz, config.plan_budget) = (tickHz, planBudget);
            NativeWorld* sim;
            Check(warpath_sim_new(map.Handle, &config, &sim));
            return sim;
        }
    }
}
