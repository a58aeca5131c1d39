using System;
using System.Runtime.CompilerServices;
using Warpath;

namespace Tests;

internal static class Support
{
    internal static void Expect(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"{file}:{line} does not hold");
        }
    }

    internal static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"expected a {typeof(T).Name}");
    }

    internal static bool IsNear(Vec3? place, float x, float y, float range) =>
        place is Vec3 at && (at.X - x) * (at.X - x) + (at.Y - y) * (at.Y - y) <= range * range;

    /// <summary>32 by 32 cells, with a wall at x = 16 that leaves a gap from y = 28 on.</summary>
    internal static Level WalledLevel(out ClassId soldier)
    {
        var level = new Level(32, 32);
        level.SetSolid(new CellRect(16, 0, 1, 28), true);
        soldier = level.AddClass(new UnitClass(0.4f, 4));
        return level;
    }

    internal static Sim WalledSim(out ClassId soldier)
    {
        using Level level = WalledLevel(out soldier);
        return new Sim(level, threads: 2);
    }

    internal static void Run(Sim sim, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            sim.Tick();
        }
    }

    internal static UnitEvent NextEvent(Sim sim)
    {
        for (int tick = 0; tick < 1000; tick++)
        {
            if (sim.Tick() is [UnitEvent first, ..])
            {
                return first;
            }
        }
        throw new InvalidOperationException("expected an event");
    }
}
