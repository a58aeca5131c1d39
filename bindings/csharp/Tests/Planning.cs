using System;
using Warpath;
using static Tests.Support;

namespace Tests;

internal static class Planning
{
    private static readonly Point West = new(4.5f, 4.5f), East = new(28.5f, 4.5f);

    public static void ABatchHoldsEveryKindOfQuery()
    {
        using Level level = WalledLevel(out ClassId soldier);
        using var planner = new Planner(level);
        using var paths = new Paths();
        ObstacleId mine = planner.PlaceObstacle(Shape.Circle(new Vec2(4.5f, 24), 2));
        Query[] queries =
        [
            new Query(soldier, West, East).Within(3).Exact(),
            Query.ToObstacle(soldier, West, mine),
            Query.ToNearest(soldier, West),
            Query.Flee(soldier, West, new Point(4, 2), 10),
        ];
        planner.Solve(queries, paths, [East, mine]);
        Expect(paths.Count == 4 && paths[0] is { Status: PathStatus.Found, Cost: > 12, Target: null });
        Expect(!IsNear(paths[0].Points[^1], East.X, East.Y, 1) && IsNear(paths[1].Points[^1], 4.5f, 24, 3.5f));
        Expect(paths[2].Target == 1 && !IsNear(paths[3].Points[^1], 4, 2, 9.9f));
        Expect(Throws<WarpathException>(() => _ = paths[4].Cost).Status == Status.InvalidValue);
    }

    public static void EditsChangeTheAnswers()
    {
        using Level level = WalledLevel(out ClassId soldier);
        using var planner = new Planner(level);
        using var paths = new Paths();
        var gap = Shape.Rectangle(new Vec2(16.5f, 30), new Vec2(1, 4));
        Expect(planner.WouldCutOff(gap, soldier, West, East) && planner.CheckSite(gap, 0).Verdict == SiteVerdict.Fits);
        ObstacleId gate = planner.PlaceGate(gap, [1]);
        planner.SetGate(gate, [2]);
        planner.Solve([new Query(soldier, West, East).ForTeam(2)], paths);
        Expect(planner.IsPathClear(soldier, paths[0].Points, 2) && !planner.Reachable(soldier, West, East));
        Expect(planner.Obstacles() is [{ IsGate: true } listed] && listed.Id == gate);

        LinkId ladder = planner.AddLink(new Link(new Point(15.5f, 4.5f), new Point(17.5f, 4.5f), 1), [soldier]);
        planner.Solve([new Query(soldier, West, East)], paths);
        Expect(paths.LinksOf(0) is [PathLink taken] && taken.Link == ladder);
        planner.SetLinkOpen(ladder, false);
        Expect(planner.TravelTimes(soldier, West, [West, East]) is [0, float.PositiveInfinity]);
        Expect(IsNear(planner.ReachAlong(soldier, West, East), 15.6f, 4.5f, 0.05f));
        Expect(planner.NearestClear(soldier, new Point(16.2f, 4.5f))?.X < 16);

        planner.SetStanding([new Standing(soldier, new Point(8.5f, 4.5f))]);
        GroupMember member = new() { UnitClass = soldier, At = West };
        Expect(planner.GroupGoals([member], new Point(8.5f, 4.5f)) is [{ Exists: true } goal]
            && !IsNear(goal.Place, 8.5f, 4.5f, 0.7f));
    }

    public static void ALevelLoadsWholeGrids()
    {
        using var level = new Level(3, 1);
        level.LoadHeights([0, 0.25f, 2]);
        level.LoadTerrains([TerrainKind.Ground, TerrainKind.Water, TerrainKind.Road]);
        level.LoadSolids([false, false, true]);
        level.DestroyBridge(level.AddBridge(new CellRect(0, 0, 2, 1), 5));
        ClassId swimmer = level.AddClass(new UnitClass(0.4f, 1).WithSpeedOn(TerrainKind.Water, 1));
        using var planner = new Planner(level);
        Expect(planner.CellAt(1, 0) is { Height: 0.25f, Terrain: (byte)TerrainKind.Water, Solid: false });
        Expect(planner.CellAt(2, 0).Solid && planner.Bounds().Width == 3 && planner.Bridges() is [{ Intact: false }]);
        Expect(planner.Reachable(swimmer, new Point(0.5f, 0.5f), new Point(1.5f, 0.5f)));
        Throws<ArgumentOutOfRangeException>(() => new UnitClass(1, 1).WithSpeedOn((TerrainKind)32, 1));
    }

    public static void PlacesConvertToAnEngineAndBack()
    {
        var unity = new EngineSpace(EngineAxes.YUpLeftHanded, 2, new Vec3(100, 0, 0));
        Expect(unity.ToEngine(new Vec3(4, 6, 1)) is { X: 108, Y: 2, Z: -12 });
        Expect(unity.ToMap(new Vec3(108, 2, -12)) is { X: 4, Y: 6, Z: 1 });
        Expect(unity.YawToDegrees(unity.YawOf(new Vec2(0, 1))) is > 89.9f and < 90.1f);
    }
}
