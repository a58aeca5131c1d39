using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public sealed unsafe partial class Sim
    {
        /// <summary>Writes what fits of the units whose discs reach into a circle, and counts them all.</summary>
        public int UnitsInCircle(Vec2 centre, float radius, Span<UnitId> found, TeamFilter teams = default)
        {
            nuint count;
            fixed (UnitId* ids = found)
            {
                Check(warpath_units_in_circle(Handle, centre, radius, teams, ids, (nuint)found.Length, &count));
            }
            return (int)count;
        }

        /// <summary>The same for an area, given by its north-west corner and its size.</summary>
        public int UnitsInRect(Vec2 corner, Vec2 size, Span<UnitId> found, TeamFilter teams = default)
        {
            nuint count;
            fixed (UnitId* ids = found)
            {
                Check(warpath_units_in_rect(Handle, corner, size, teams, ids, (nuint)found.Length, &count));
            }
            return (int)count;
        }

        /// <summary>The same for a shape, such as that of a building to be placed.</summary>
        public int UnitsInShape(Shape shape, Span<UnitId> found, TeamFilter teams = default)
        {
            nuint count;
            fixed (UnitId* ids = found)
            {
                Check(warpath_units_in_shape(Handle, shape, teams, ids, (nuint)found.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Writes and counts as many units in range of a point as fit, the nearest first.</summary>
        public int NearestUnits(Vec2 to, float range, Span<UnitId> found, TeamFilter teams = default)
        {
            nuint count;
            fixed (UnitId* ids = found)
            {
                Check(warpath_nearest_units(Handle, to, range, teams, ids, (nuint)found.Length, &count));
            }
            return (int)count;
        }
    }

    public partial struct TeamFilter
    {
        /// <summary>One team alone.</summary>
        public static TeamFilter Only(uint team) => new TeamFilter { kind = (uint)TeamFilterKind.Only, team = team };

        /// <summary>A team and its allies.</summary>
        public static TeamFilter FriendsOf(uint team) =>
            new TeamFilter { kind = (uint)TeamFilterKind.FriendsOf, team = team };

        /// <summary>All but a team and its allies.</summary>
        public static TeamFilter EnemiesOf(uint team) =>
            new TeamFilter { kind = (uint)TeamFilterKind.EnemiesOf, team = team };

        /// <summary>Every other team.</summary>
        public static TeamFilter Except(uint team) =>
            new TeamFilter { kind = (uint)TeamFilterKind.Except, team = team };
    }
}
