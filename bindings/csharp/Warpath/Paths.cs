using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>The results of a batch of queries. Keep it between batches, which then allocate nothing.</summary>
    public sealed unsafe partial class Paths : NativeObject
    {
        /// <summary>No results yet.</summary>
        public Paths() : base(Make())
        {
        }

        /// <summary>The number of queries in the last batch.</summary>
        public int Count { get; internal set; }

        internal NativePaths* Handle => (NativePaths*)Pointer;

        /// <summary>The result of one query, until the batch is solved again or disposed of.</summary>
        public PathView this[int index]
        {
            get
            {
                PathResult result;
                Check(warpath_path(Handle, (nuint)index, &result));
                return new PathView(result);
            }
        }

        /// <summary>The links that a path takes, in order.</summary>
        public PathLink[] LinksOf(int index)
        {
            nuint count;
            Check(warpath_path_links(Handle, (nuint)index, null, 0, &count));
            var links = new PathLink[count];
            fixed (PathLink* list = links) Check(warpath_path_links(Handle, (nuint)index, list, count, &count));
            return links;
        }

        private protected override void Free(void* handle) => warpath_paths_free((NativePaths*)handle);

        private static NativePaths* Make()
        {
            NativePaths* paths;
            Check(warpath_paths_new(&paths));
            return paths;
        }
    }

    /// <summary>The result of one query.</summary>
    public readonly unsafe ref struct PathView
    {
        private readonly PathResult result;

        internal PathView(PathResult result) => this.result = result;

        /// <summary>Whether it reaches the goal.</summary>
        public PathStatus Status => result.status;

        /// <summary>The travel time in seconds.</summary>
        public float Cost => result.cost;

        /// <summary>Its corners from the start to the end.</summary>
        public ReadOnlySpan<Vec3> Points => new ReadOnlySpan<Vec3>(result.points, (int)result.point_count);

        /// <summary>The index of the target that it leads to, if it had some to choose from.</summary>
        public int? Target => result.target < 0 ? (int?)null : result.target;
    }
}
