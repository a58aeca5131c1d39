using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>Gives one order to some units. Each gets a goal of its own, and one event when it ends.</summary>
        public OrderId Order(ReadOnlySpan<UnitId> units, Order order)
        {
            OrderId id;
            fixed (UnitId* ids = units) Check(warpath_order(Handle, ids, Count(units), &order, &id));
            return id;
        }

        /// <summary>Gives an order that has targets: to the nearest of them, or to patrol them.</summary>
        public OrderId Order(ReadOnlySpan<UnitId> units, Order order, ReadOnlySpan<Target> targets)
        {
            OrderId id;
            fixed (UnitId* ids = units)
            fixed (Target* list = targets)
            {
                Check(warpath_order_with_targets(Handle, ids, Count(units), &order, list, Count(targets), &id));
            }
            return id;
        }

        /// <summary>Gives an order to move to a point, which the units march to in a formation.</summary>
        public OrderId Order(ReadOnlySpan<UnitId> units, Order order, Formation formation)
        {
            OrderId id;
            fixed (UnitId* ids = units)
            fixed (Vec2* offsets = formation.Offsets.Span)
            fixed (ClassId* inFront = formation.InFront.Span, behind = formation.Behind.Span)
            {
                NativeFormation shape = formation.ToNative(offsets, inFront, behind);
                Check(warpath_order_in_formation(Handle, ids, Count(units), &order, &shape, &id));
            }
            return id;
        }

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

        /// <summary>Cancels the units' orders, and leaves them idle.</summary>
        public void Stop(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Check(warpath_stop(Handle, ids, Count(units)));
        }

        /// <summary>Cancels the units' orders, and has them stand their ground.</summary>
        public void Hold(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Check(warpath_hold(Handle, ids, Count(units)));
        }

        /// <summary>Cancels the units' orders, and takes them out of the simulation.</summary>
        public void Remove(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Check(warpath_remove(Handle, ids, Count(units)));
        }

        /// <summary>Drives a unit in a direction. A length of 1 is full speed, and 0 leaves it idle.</summary>
        public void Drive(UnitId unit, Vec2 direction) => Check(warpath_drive(Handle, unit, direction));
    }
}
