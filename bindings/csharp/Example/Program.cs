using System;
using Warpath;

using var level = new Level(128, 128);
level.SetSolid(new CellRect(60, 0, 4, 100), true);
ClassId soldier = level.AddClass(new UnitClass(radius: 0.4f, speed: 4));

using var sim = new Sim(level);
UnitId[] army = sim.SpawnNear(soldier, team: 0, new Point(20, 20), count: 200);
sim.Order(army, Order.MoveTo(new Point(100, 30)));

int arrived = 0;
for (int tick = 0; tick < 2400 && arrived < army.Length; tick++)
{
    foreach (UnitEvent happened in sim.Tick())
    {
        arrived += happened.Kind == EventKind.Arrived ? 1 : 0;
    }
}

ReadOnlySpan<Vec2> positions = sim.Units.Positions; // what a game draws in each frame
Console.WriteLine($"{arrived} arrived, the first at {positions[0]}");
return arrived == army.Length ? 0 : 1;
