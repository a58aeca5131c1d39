using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Warpath;
using static Tests.Support;

namespace Tests;

/// <summary>An editor reloads a game's code: Unity by unloading a domain, and Godot a load context.</summary>
internal static class Reloading
{
    private const int Threads = 9;

    public static void WorldsThatAreLeftGoWithTheirCode()
    {
        RunAndUnload();
        for (int round = 0; round < 1000 && LastThreadRuns(); round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Thread.Sleep(10);
        }
        Expect(!LastThreadRuns());
    }

    /// <summary>Never disposes of its simulation.</summary>
    internal static void Game()
    {
        Expect(new Sim(WalledLevel(out _), threads: Threads).Tick().IsEmpty);
        Expect(SpinWait.SpinUntil(LastThreadRuns, TimeSpan.FromMinutes(1)));
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(LastThreadRuns());
    }

    private static bool LastThreadRuns() => Directory.GetDirectories("/proc/self/task").Any(task =>
    {
        try
        {
            return File.ReadAllText(task + "/comm") == $"warpath {Threads - 1}\n";
        }
        catch (IOException)
        {
            // It has just ended.
            return false;
        }
    });

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void RunAndUnload()
    {
        string tests = typeof(Reloading).Assembly.Location;
#if NET
        var context = new System.Runtime.Loader.AssemblyLoadContext("game", isCollectible: true);
        context.LoadFromAssemblyPath(typeof(Sim).Assembly.Location);
        context.LoadFromAssemblyPath(tests).EntryPoint!.Invoke(null, [GameArguments]);
        context.Unload();
#else
        AppDomain domain = AppDomain.CreateDomain("game");
        domain.ExecuteAssembly(tests, GameArguments);
        AppDomain.Unload(domain);
#endif
    }

    private static string[] GameArguments => ["game"];
}
