using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    /// <summary>A shape to march in, with its centre on the order's point and its front towards its facing.</summary>
    public sealed class Formation
    {
        /// <summary>A formation of a shape.</summary>
        public Formation(FormationShape shape) => Shape = shape;

        /// <summary>How its slots lie.</summary>
        public FormationShape Shape { get; }

        /// <summary>The ranks of a line.</summary>
        public uint Ranks { get; set; } = 1;

        /// <summary>The cells between centres. With 0 it goes by the members' sizes.</summary>
        public float Spacing { get; set; }

        /// <summary>The slots of <see cref="FormationShape.Offsets"/>, as cells forward and to the right.</summary>
        public ReadOnlyMemory<Vec2> Offsets { get; set; }

        /// <summary>The classes that take the foremost slots, in order.</summary>
        public ReadOnlyMemory<ClassId> InFront { get; set; }

        /// <summary>The classes that take the rearmost slots, with the last at the very back.</summary>
        public ReadOnlyMemory<ClassId> Behind { get; set; }

        internal unsafe OrderId Give(NativeWorld* world, ReadOnlySpan<UnitId> units, Order order)
        {
            OrderId id = default;
            fixed (UnitId* ids = units)
            fixed (Vec2* offsets = Offsets.Span)
            fixed (ClassId* inFront = InFront.Span, behind = Behind.Span)
            {
                NativeFormation shape = ToNative(offsets, inFront, behind);
                Check(warpath_order_in_formation(world, ids, Count(units), &order, &shape, &id));
            }
            return id;
        }

        /// <summary>Takes the three lists as the caller has pinned them.</summary>
        internal unsafe NativeFormation ToNative(Vec2* offsets, ClassId* inFront, ClassId* behind)
        {
            NativeFormation made;
            Check(warpath_formation_init(&made, (nuint)sizeof(NativeFormation), (uint)Shape));
            (made.ranks, made.spacing) = (Ranks, Spacing);
            made.offsets = offsets;
            made.offset_count = (nuint)Offsets.Length;
            made.in_front = inFront;
            made.in_front_count = (nuint)InFront.Length;
            made.behind = behind;
            made.behind_count = (nuint)Behind.Length;
            return made;
        }
    }
}
