using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>A map that is being laid out. A <see cref="Sim"/> or a <see cref="Planner"/> takes a copy.</summary>
    public sealed unsafe class Level : World
    {
        /// <summary>So many cells of level, open ground.</summary>
        public Level(uint width, uint height) : base(Make(width, height))
        {
        }

        /// <summary>Sets the height of every cell, row by row from the north.</summary>
        public void LoadHeights(ReadOnlySpan<float> heights)
        {
            fixed (float* cells = heights) Check(warpath_load_heights(Handle, cells, Count(heights)));
        }

        /// <summary>Sets the terrain of every cell, row by row from the north.</summary>
        public void LoadTerrains(ReadOnlySpan<TerrainKind> terrains)
        {
            fixed (TerrainKind* cells = terrains) Check(warpath_load_terrains(Handle, (byte*)cells, Count(terrains)));
        }

        /// <summary>Sets which cells are solid or holes, row by row from the north.</summary>
        public void LoadSolids(ReadOnlySpan<bool> solids)
        {
            fixed (bool* cells = solids) Check(warpath_load_solids(Handle, (byte*)cells, Count(solids)));
        }

        private static NativeWorld* Make(uint width, uint height)
        {
            NativeWorld* level;
            Check(warpath_level_new(width, height, &level));
            return level;
        }
    }
}
