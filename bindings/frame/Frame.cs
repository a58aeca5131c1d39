// The work of main.rs, through the C# wrapper.

using System;
using System.Diagnostics;
using System.Linq;
using Warpath;

const int UnitCount = 10_000, Calls = 1000, Rounds = 25, FirstTicks = 40;
Order march = Order.MoveTo(new Point(480, 256));

using var level = new Level(512, 512);
for (uint block = 0; block < 256; block++)
{
    level.SetSolid(new CellRect(block % 16 * 32 + 8, block / 16 * 32 + 8, 12, 12), true);
}
ClassId soldier = level.AddClass(new UnitClass(0.4f, 4));
using var sim = new Sim(level, threads: 1);
UnitId[] army = sim.SpawnIn(soldier, 0, default, new Vec2(256, 512), UnitCount);
sim.Order(army, march);
Repeat(FirstTicks, _ => sim.Tick());

var (places, found) = (new Vec3[UnitCount], new UnitId[4]);
Query[] queries = [.. Enumerable.Range(0, Calls).Select(call => new Query(soldier, Strewn(call), Strewn(call + Calls)))];
using var paths = new Paths();
int cancelled = 0;
Measure(() => sim.Tick());
Measure(() => sim.Interpolate(0.5f, places));
Measure(() => Repeat(UnitCount, unit => sim.OrderOf(army[unit])));
Measure(() => Repeat(Calls, call => sim.NearestUnits(Strewn(call), 8, found)));
Measure(() => sim.Solve(queries, paths));
Measure(() => Repeat(Calls, call => sim.Order(army.AsSpan(call, 1), Order.MoveTo(Strewn(call)))), () => sim.Tick());
Measure(CountEvents, Cancel);
return cancelled == UnitCount ? 0 : 1;

void Cancel()
{
    sim.Order(army, march);
    sim.Hold(army);
}

void CountEvents()
{
    cancelled = 0;
    foreach (UnitEvent happened in sim.Tick())
    {
        cancelled += happened.Kind == EventKind.Cancelled ? 1 : 0;
    }
}

static Vec2 Strewn(int index) => new(index * 37 % 509 + 1.5f, index * 101 % 509 + 1.5f);

static void Repeat(int count, Action<int> work)
{
    for (int index = 0; index < count; index++)
    {
        work(index);
    }
}

static void Measure(Action work, Action? prepare = null)
{
    double least = double.PositiveInfinity;
    Repeat(Rounds, _ =>
    {
        prepare?.Invoke();
        long start = Stopwatch.GetTimestamp();
        work();
        least = Math.Min(least, Stopwatch.GetElapsedTime(start).TotalMicroseconds);
    });
    Console.WriteLine(Math.Round(least));
}
