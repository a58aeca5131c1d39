using System;
using Warpath;
using static Tests.Support;

namespace Tests;

internal static class Simulating
{
    public static void AnOrderEndsInItsEvent()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId unit = sim.Spawn(soldier, 7, new Point(4, 4));
        OrderId order = sim.Order([unit], Order.MoveTo(new Point(28, 4)));
        Run(sim, 5);
        Units units = sim.Units;
        Expect(units.Ids[0] == unit && units.Classes[0] == soldier && units.Teams is [7] && units.Heights is [0]);
        Expect(units.States is [UnitState.Moving] && units.Velocities[0].Y > 1 && units.Headings[0].Y > 0);
        Expect(IsNear(sim.Goal(unit), 28, 4, 1) && sim.PathOf(unit, new Vec3[1]) > 2 && sim.Deck(unit) == null);
        Expect(sim.Stats is { Ticks: 5, Moving: 1 });
        UnitEvent ended = NextEvent(sim);
        Expect(ended is { Kind: EventKind.Arrived, HasOrder: true } && ended.Unit == unit && ended.Order == order);
        Expect(IsNear(sim.Position(unit), 28, 4, 1) && sim.Goal(unit) == null);
    }

    public static void EveryKindOfOrderLeadsWhereItSays()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId[] unit = [sim.Spawn(soldier, 0, new Point(4, 4))];
        ObstacleId mine = sim.PlaceObstacle(Shape.Circle(new Vec2(4, 20), 2));
        sim.Order(unit, Order.MoveToObstacle(mine));
        Expect(sim.OrderOf(unit[0])?.Obstacle == mine && NextEvent(sim).Kind == EventKind.Arrived);
        sim.Order(unit, Order.MoveToNearest(), [new Point(28, 4), new Point(10, 10)]);
        Expect(NextEvent(sim).Target == 1 && sim.OrderOf(unit[0]) == null && sim.CrossingOf(unit[0]) == null);

        var formation = new Formation(FormationShape.Offsets) { Offsets = new[] { new Vec2(0, 3) } };
        Order form = Order.MoveTo(new Point(10, 4)).Facing(0);
        Expect(IsNear(sim.FormationPlaces(unit, form, formation)[0], 10, 7, 0.5f));
        sim.Order(unit, form, formation);
        Expect(NextEvent(sim).Kind == EventKind.Arrived && IsNear(sim.Position(unit[0]), 10, 7, 0.5f));
        sim.Order(unit, Order.Patrol(), [new Point(4, 4), mine]);
        Run(sim, 400);
        sim.Stow(unit);
        Expect(NextEvent(sim).Kind == EventKind.Cancelled && sim.Units.States is [UnitState.Stowed]);
    }

    public static void UnitsChangeAndAreFound()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId red = sim.Spawn(soldier, 0, new Point(4, 4)), blue = sim.Spawn(soldier, 0, new Point(8, 4));
        sim.SetTeam(blue, 1);
        sim.SetUnseen(red, 1, true);
        sim.SetSpeedFactor(red, 2);
        sim.SetUserData(red, ulong.MaxValue);
        Expect(sim.IsUnseen(red, 1) && sim.SpeedFactor(red) == 2 && sim.Units.UserData is [ulong.MaxValue, 0]);
        int[] enemies = new int[2];
        Expect(sim.NearestEnemies(10, enemies) == 2 && enemies is [1, -1]);
        var found = new UnitId[1];
        Expect(sim.UnitsInCircle(new Vec2(4, 4), 5, found) == 2 && found[0] == red);
        Expect(sim.UnitsInRect(default, new Vec2(9, 9), found, TeamFilter.Only(1)) == 1 && found[0] == blue);
        Expect(sim.NearestUnits(new Vec2(9, 4), 9, found, TeamFilter.Except(1)) == 1 && found[0] == red);
        Expect(sim.UnitsInShape(Shape.Circle(new Vec2(8, 4), 1), found) == 1 && found[0] == blue);
    }

    public static void MistakesThrow()
    {
        Sim sim = WalledSim(out ClassId soldier);
        UnitId unit = sim.Spawn(soldier, 0, new Point(4, 4));
        Expect(Throws<WarpathException>(() => sim.Order([unit], default)).Status == Status.InvalidValue);
        sim.Remove([unit]);
        WarpathException stale = Throws<WarpathException>(() => sim.Hold([unit]));
        Expect(stale.Status == Status.UnknownId && stale.Message.Contains("stale") && sim.RowOf(unit) == null);
        Expect(Throws<WarpathException>(() => Sim.Restore(sim.Save().AsSpan(..40))).Status == Status.SnapshotCut);
        sim.Dispose();
        sim.Dispose();
        Throws<ObjectDisposedException>(() => sim.Tick());
    }

    public static void ASnapshotAndACloneGoOnAsTheOriginal()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        sim.Order(sim.SpawnIn(soldier, 0, new Vec2(2, 2), new Vec2(6, 6), 8), Order.MoveTo(new Point(28, 4)));
        using Sim restored = Sim.Restore(sim.Save()), clone = sim.Clone();
        ulong before = sim.Checksum();
        Array.ForEach([sim, restored, clone], each => Run(each, 20));
        Expect(sim.Checksum() != before && restored.Checksum() == sim.Checksum() && clone.Checksum() == sim.Checksum());
    }

    public static void ATickMakesNoGarbage()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId[] squad = sim.SpawnNear(soldier, 0, new Point(4, 4), 20);
        var (places, enemies) = (new Vec3[squad.Length], new int[squad.Length]);
        int Play(float y)
        {
            int seen = 0;
            sim.Order(squad, Order.MoveTo(new Point(8, y)).KeepTogether());
            for (int tick = 0; tick < 300; tick++)
            {
                sim.Interpolate(0.5f, places);
                sim.NearestEnemies(10, enemies);
                foreach (UnitEvent happened in sim.Tick())
                {
                    seen += sim.Units.Positions[sim.RowOf(happened.Unit) ?? 0].X > 0 ? 1 : 0;
                }
            }
            return seen;
        }
        Play(20);
        long before = GC.GetAllocatedBytesForCurrentThread();
        int events = Play(4);
        Expect(GC.GetAllocatedBytesForCurrentThread() == before && events == squad.Length);
    }
}
