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

        /// <summary>Adds an idle unit at a point, or at the closest clear place.</summary>
        public UnitId Spawn(ClassId unitClass, uint team, Point at)
        {
            UnitId id;
            Check(warpath_spawn(Handle, unitClass, team, at, &id));
            return id;
        }

        /// <summary>Adds idle units on the free places that are nearest to a point by foot.</summary>
        public UnitId[] SpawnNear(ClassId unitClass, uint team, Point at, uint count)
        {
            var units = new UnitId[count];
            fixed (UnitId* ids = units) Check(warpath_spawn_near(Handle, unitClass, team, at, count, ids));
            return units;
        }

        /// <summary>Adds idle units spread over an area, given by its north-west corner and its size.</summary>
        public UnitId[] SpawnIn(ClassId unitClass, uint team, Vec2 corner, Vec2 size, uint count)
        {
            var units = new UnitId[count];
            fixed (UnitId* ids = units) Check(warpath_spawn_in(Handle, unitClass, team, corner, size, count, ids));
            return units;
        }

        /// <summary>A unit's row in <see cref="Units"/>, unless it has left the simulation.</summary>
        public int? RowOf(UnitId unit)
        {
            int row;
            Check(warpath_row_of(Handle, unit, &row));
            return row < 0 ? (int?)null : row;
        }

        /// <summary>Where a unit stands, as x, y and height.</summary>
        public Vec3 Position(UnitId unit)
        {
            Vec3 position;
            Check(warpath_position(Handle, unit, &position));
            return position;
        }

        /// <summary>Where a unit's order takes it, if it has one and that is known yet.</summary>
        public Vec3? Goal(UnitId unit)
        {
            MaybePlace goal;
            Check(warpath_goal(Handle, unit, &goal));
            return goal.OrNull();
        }

        /// <summary>Writes what fits of the rest of a unit's path, and counts all its corners.</summary>
        public int PathOf(UnitId unit, Span<Vec3> points)
        {
            nuint count;
            fixed (Vec3* list = points) Check(warpath_unit_path(Handle, unit, list, (nuint)points.Length, &count));
            return (int)count;
        }

        /// <summary>The bridge whose deck a unit is on, if any.</summary>
        public BridgeId? Deck(UnitId unit)
        {
            bool onDeck;
            BridgeId bridge;
            Check(warpath_deck(Handle, unit, &onDeck, &bridge));
            return onDeck ? bridge : (BridgeId?)null;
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

        /// <summary>The factor on a unit's speed.</summary>
        public float SpeedFactor(UnitId unit)
        {
            float factor;
            Check(warpath_speed_factor(Handle, unit, &factor));
            return factor;
        }

        /// <summary>Whether a unit is hidden from a team.</summary>
        public bool IsUnseen(UnitId unit, uint team)
        {
            bool unseen;
            Check(warpath_is_unseen(Handle, unit, team, &unseen));
            return unseen;
        }

        /// <summary>
        /// Writes what fits of each row's place, a share from 0 to 1 of the way through the last tick, and counts all
        /// rows. A teleported unit does not slide.
        /// </summary>
        public int Interpolate(float share, Span<Vec3> places)
        {
            nuint count;
            fixed (Vec3* list = places) Check(warpath_interpolate(Handle, share, list, (nuint)places.Length, &count));
            return (int)count;
        }
    }
}
