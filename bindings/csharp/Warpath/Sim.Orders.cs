using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>Gives an order to move to a point, which the units march to in a formation.</summary>
        public OrderId Order(ReadOnlySpan<UnitId> units, Order order, Formation formation) =>
            formation.Give(Handle, units, order);

        /// <summary>The places that an order in a formation would give the units now, for a preview.</summary>
        public Vec3[] FormationPlaces(ReadOnlySpan<UnitId> units, Order order, Formation formation)
        {
            var places = new Vec3[units.Length];
            fixed (UnitId* ids = units)
            fixed (Vec3* list = places)
            fixed (Vec2* offsets = formation.Offsets.Span)
            fixed (ClassId* inFront = formation.InFront.Span, behind = formation.Behind.Span)
            {
                NativeFormation shape = formation.ToNative(offsets, inFront, behind);
                Check(warpath_formation_places(Handle, ids, Count(units), &order, &shape, list));
            }
            return places;
        }
    }
}
