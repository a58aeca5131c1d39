using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>Sets a unit down at a point, or at the closest clear place. It keeps its order.</summary>
        public void Teleport(UnitId unit, Point to) => Check(warpath_teleport(Handle, unit, to));

        /// <summary>Cancels the units' orders, and takes them off the map, into a transport or a garrison.</summary>
        public void Stow(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Check(warpath_stow(Handle, ids, Count(units)));
        }

        /// <summary>Puts stowed units back, on the free places that are nearest to a point by foot.</summary>
        public void Unstow(ReadOnlySpan<UnitId> units, Point at)
        {
            fixed (UnitId* ids = units) Check(warpath_unstow(Handle, ids, Count(units), at));
        }

        /// <summary>Multiplies a unit's speed. At 0 it is rooted, and paths go round it.</summary>
        public void SetSpeedFactor(UnitId unit, float factor) => Check(warpath_set_speed_factor(Handle, unit, factor));

        /// <summary>Gives a unit another class, for a siege mode or an upgrade. It keeps its order.</summary>
        public void SetClass(UnitId unit, ClassId unitClass) => Check(warpath_set_class(Handle, unit, unitClass));

        /// <summary>Has a unit change sides. It keeps its order.</summary>
        public void SetTeam(UnitId unit, uint team) => Check(warpath_set_team(Handle, unit, team));

        /// <summary>Turns a unit at once, to so many degrees from +x towards +y.</summary>
        public void SetHeading(UnitId unit, float degrees) => Check(warpath_set_heading(Handle, unit, degrees));

        /// <summary>Shoves a unit by an offset over so many seconds. Walls and other units stop it.</summary>
        public void KnockBack(UnitId unit, Vec2 offset, float seconds) =>
            Check(warpath_knock_back(Handle, unit, offset, seconds));

        /// <summary>Lets a unit and its friends walk through each other, as workers at a mine do.</summary>
        public void SetPassesFriends(UnitId unit, bool passes) =>
            Check(warpath_set_passes_friends(Handle, unit, passes));

        /// <summary>Keeps a number of the game's own on a unit. It is part of snapshots and the checksum.</summary>
        public void SetUserData(UnitId unit, ulong data) => Check(warpath_set_user_data(Handle, unit, data));

        /// <summary>Hides a unit from a team, whose paths ignore it until they meet, or shows it again.</summary>
        public void SetUnseen(UnitId unit, uint team, bool unseen) =>
            Check(warpath_set_unseen(Handle, unit, team, unseen));
    }
}
