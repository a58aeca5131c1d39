using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>Every unit, without a copy.</summary>
        public Units Units
        {
            get
            {
                Columns columns;
                Check(warpath_columns(Handle, &columns, (nuint)sizeof(Columns)));
                return new Units(columns);
            }
        }

        /// <summary>A unit's row in <see cref="Units"/>, unless it has left the simulation.</summary>
        public int? RowOf(UnitId unit)
        {
            int row;
            Check(warpath_row_of(Handle, unit, &row));
            return row < 0 ? (int?)null : row;
        }

        /// <summary>Where a unit's order takes it, if it has one and that is known yet.</summary>
        public Vec3? Goal(UnitId unit)
        {
            MaybePlace goal;
            Check(warpath_goal(Handle, unit, &goal));
            return goal.OrNull();
        }

        /// <summary>The order that a unit is on, if any.</summary>
        public UnitOrder? OrderOf(UnitId unit)
        {
            UnitOrder order;
            Check(warpath_order_of(Handle, unit, &order));
            return order.Aim == AimKind.NoOrder ? (UnitOrder?)null : order;
        }

        /// <summary>Which link a unit is crossing and how far along it is, if it is on one.</summary>
        public Crossing? CrossingOf(UnitId unit)
        {
            Crossing crossing;
            Check(warpath_crossing(Handle, unit, &crossing));
            return crossing.IsCrossing ? crossing : (Crossing?)null;
        }
    }
}
