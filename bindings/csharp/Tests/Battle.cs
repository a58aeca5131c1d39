using Warpath;

namespace Tests;

/// <summary>The battle of bindings/battle, which must give the same checksum.</summary>
internal static class Battle
{
    private const uint Red = 0, Blue = 1;
    private const int Ticks = 240;

    internal static ulong Checksum()
    {
        using var level = new Level(48, 32);
        level.SetTerrain(new CellRect(22, 0, 4, 32), TerrainKind.Water);
        BridgeId bridge = level.AddBridge(new CellRect(22, 12, 4, 6), 0.25f);
        level.AddLink(new Link(new Point(20.5f, 26.5f), new Point(27.5f, 26.5f), 1.5f, bothWays: true));
        level.SetHeight(new CellRect(38, 2, 8, 6), 1.5f);
        level.AddRamp(new CellRect(34, 3, 4, 4), RampAxis.X);
        level.PlaceGate(Shape.Rectangle(new Vec2(18, 15), new Vec2(1, 6)), [Red]);
        ClassId soldier = level.AddClass(new UnitClass(0.375f, 4));
        ClassId tank = level.AddClass(new UnitClass(0.75f, 3).WithSteering(120).WithAcceleration(6));
        ClassId plane = level.AddClass(new UnitClass(0.5f, 8).Flying());

        using var sim = new Sim(level);
        UnitId[] red = sim.SpawnNear(soldier, Red, new Point(8, 16), 24);
        UnitId[] tanks = sim.SpawnNear(tank, Red, new Point(8, 6), 3);
        UnitId[] blue = sim.SpawnNear(soldier, Blue, new Point(40, 20), 16);
        UnitId[] planes = sim.SpawnNear(plane, Blue, new Point(42, 4), 2);

        for (int tick = 0; tick < Ticks; tick++)
        {
            switch (tick)
            {
                case 0:
                    sim.Order(red, Order.MoveTo(new Point(32, 16)));
                    sim.Order(tanks, Order.MoveTo(new Point(14, 24)).Facing(90));
                    sim.Order(planes, Order.Follow(tanks[0]).Within(3));
                    break;
                case 40:
                    sim.PlaceObstacle(Shape.Circle(new Vec2(30, 15), 1.5f));
                    break;
                case 60:
                    sim.Order(blue, Order.Follow(red[0]).Within(0.5f));
                    break;
                case 120:
                    sim.DestroyBridge(bridge);
                    break;
                case 160:
                    sim.Remove([tanks[0]]);
                    break;
                case 180:
                    sim.Order(blue, Order.Flee(new Vec2(28, 16), 12));
                    break;
            }
            sim.Tick();
        }
        return sim.Checksum();
    }
}
