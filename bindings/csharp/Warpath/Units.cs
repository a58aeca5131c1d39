using System;

namespace Warpath
{
    /// <summary>
    /// Every unit, as spans over the simulation's own memory that share one order of rows. Do not use them after the
    /// next call that changes the simulation, which may move and reorder them.
    /// </summary>
    public readonly unsafe ref struct Units
    {
        private readonly Columns columns;

        internal Units(Columns columns) => this.columns = columns;

        /// <summary>The number of rows.</summary>
        public int Count => (int)columns.count;

        /// <summary>Who is in each row.</summary>
        public ReadOnlySpan<UnitId> Ids => Column(columns.ids);

        /// <summary>Their classes.</summary>
        public ReadOnlySpan<ClassId> Classes => Column(columns.classes);

        /// <summary>Their teams.</summary>
        public ReadOnlySpan<uint> Teams => Column(columns.teams);

        /// <summary>x and y.</summary>
        public ReadOnlySpan<Vec2> Positions => Column(columns.positions);

        /// <summary>The heights of their feet.</summary>
        public ReadOnlySpan<float> Heights => Column(columns.heights);

        /// <summary>Where they face, as vectors of length 1.</summary>
        public ReadOnlySpan<Vec2> Headings => Column(columns.headings);

        /// <summary>How they moved in the last tick, in cells a second.</summary>
        public ReadOnlySpan<Vec2> Velocities => Column(columns.velocities);

        /// <summary>What they are doing.</summary>
        public ReadOnlySpan<UnitState> States => Column(columns.states);

        /// <summary>The game's own number for each.</summary>
        public ReadOnlySpan<ulong> UserData => Column(columns.user_data);

        /// <summary>x and y before the last tick, or where a unit has been spawned or set down since.</summary>
        public ReadOnlySpan<Vec2> PreviousPositions => Column(columns.previous_positions);

        /// <summary>The heights at those positions.</summary>
        public ReadOnlySpan<float> PreviousHeights => Column(columns.previous_heights);

        /// <summary>The enemy that each engages. Where there is none, the index is <see cref="uint.MaxValue"/>.</summary>
        public ReadOnlySpan<UnitId> Targets => Column(columns.targets);

        private ReadOnlySpan<T> Column<T>(T* start) where T : unmanaged => new ReadOnlySpan<T>(start, Count);
    }
}
