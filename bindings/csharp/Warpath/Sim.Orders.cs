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
