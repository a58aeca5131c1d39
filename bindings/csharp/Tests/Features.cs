using System;
using Warpath;
using static Tests.Support;

namespace Tests;

internal static class Features
{
    private static readonly Point West = new(4.5f, 4.5f), East = new(28.5f, 4.5f);

    public static void ClassesAndObstaclesAreReadBack()
    {
        using Sim sim = WalledSim(out _);
        UnitClass truck = sim.ClassOf(sim.AddClass(new UnitClass(1, 3).WithMaxSlope(30).WithWallRadius(0.5f)));
        Expect(truck is { Radius: 1, MaxSlope: 30, WallRadius: 0.5f, IsFlying: false });
        Expect(truck.SpeedOn(TerrainKind.Water) == 0);

        BridgeId bridge = sim.AddBridge(new CellRect(2, 20, 8, 4), 3);
        ObstacleOptions options = ObstacleOptions.Plain.OnBridge(bridge).WithBreach(30).Low();
        ObstacleId gate = sim.PlaceObstacle(Shape.Circle(new Vec2(5, 22), 1), options, openTo: [4], hiddenFrom: [1]);
        Expect(sim.OptionsOf(gate) is { Breach: 30, IsLow: true, IsGate: true } read && read.Bridge == bridge);
        Expect(sim.IsObstacleHidden(gate, 1) && sim.GateTeams(gate, new uint[2]) == 1);
    }

    public static void DiffNamesTheUnitThatStandsElsewhere()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId unit = sim.SpawnNear(soldier, 0, West, 3)[1];
        byte[] before = sim.Save();
        sim.Teleport(unit, East);
        Expect(Sim.Diff(before, sim.Save(), out string report)?.FirstUnit == unit.Index && report.Contains("position"));
        using Sim again = Sim.Replay(before);
        Expect(Sim.Diff(before, again.Save(), out report) == null && report.Length == 0);
    }

    public static void PathsReverseAndBreachAndShotsStopAtWalls()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        using var paths = new Paths();
        ClassId car = sim.AddClass(new UnitClass(0.4f, 4).WithSteering(180, turnRadius: 2, reverseSpeed: 4));
        var gap = Shape.Rectangle(new Vec2(16.5f, 30), new Vec2(1, 4));
        ObstacleId wall = sim.PlaceObstacle(gap, ObstacleOptions.Plain.WithBreach(5));
        Query back = new Query(car, new Point(15.5f, 4.5f), new Point(12.5f, 4.5f)).DrivableFrom(0);
        sim.Solve([back, new Query(soldier, West, East).Breach()], paths);
        var breaches = new PathBreach[1];
        Expect(paths.ReversalsOf(0, []) > 0 && paths.BreachesOf(1, breaches) == 1 && breaches[0].Obstacle == wall);

        Vec3 from = new(4, 30, 1), to = new(16.5f, 30, 1);
        Expect(sim.AreShotsClear([new Shot(from, to, wall), new Shot(from, to)]) is [1, 0]);
    }

    public static void AnArmedUnitEngagesOnItsWay()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId[] red = [sim.Spawn(soldier, 0, West)];
        UnitId ally = sim.Spawn(soldier, 1, new Point(6, 8)), enemy = sim.Spawn(soldier, 2, new Point(8, 20));
        sim.SetAllied(0, 1, true);
        sim.Arm(red, new Arms(sight: 6, within: 2).WithClearShot());
        sim.Order(red, Order.MoveTo(new Point(4, 28)).Fight().Persist());
        Expect(sim.TargetOf(red[0]) == null && sim.WaitsFor(ally) == null && sim.ArmsOf(red[0]).ClearShot);
        Run(sim, 200);
        Expect(sim.TargetOf(red[0]) == enemy && sim.Units.Targets[sim.RowOf(red[0]) ?? -1] == enemy);
        Expect(sim.OrderOf(red[0]) is { Fight: true, Persist: true, Breach: false });
        Expect(sim.UnitsInCircle(default, 50, [], TeamFilter.EnemiesOf(0)) == 1);
    }

    public static void ARecordingAndACopyEndAsTheOriginal()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        sim.StartRecording(checksumInterval: 5);
        sim.Order(sim.SpawnNear(soldier, 0, West, 3), Order.MoveTo(East));
        Run(sim, 10);
        using Sim end = Sim.Replay(sim.Recording()), half = Sim.Replay(sim.Recording(), 5);
        Expect(end.Checksum() == sim.Checksum() && half.Stats.Ticks == 5);
        half.CopyFrom(sim);
        Expect(half.Checksum() == sim.Checksum());
    }

    public static void APacketDoesWhatItsCallsDo()
    {
        using Sim sim = WalledSim(out ClassId soldier);
        UnitId[] squad = sim.SpawnNear(soldier, 0, West, 4);
        using Sim peer = sim.Clone();
        using var commands = new Commands();
        var wedge = new Formation(FormationShape.Wedge);
        OrderId order = sim.Order(squad, Order.MoveTo(East), wedge);
        UnitId[] more = sim.SpawnNear(soldier, 1, East, 2);
        commands.Order(squad, Order.MoveTo(East), wedge);
        commands.SpawnNear(soldier, 1, East, 2);
        byte[] packet = commands.TakePacket().ToArray();

        Expect(Throws<WarpathException>(() => peer.Apply(packet.AsSpan(1))).Status == Status.BadCommand);
        Expect(peer.Apply(packet) is [var first, _, var last] && first.Order == order && last.Unit == more[1]);
        Expect(peer.Checksum() == sim.Checksum() && Library.LockstepVersion > 0);
        Expect(typeof(Sim).Assembly.GetName().Version?.ToString(3) == Library.Version);
    }
}
