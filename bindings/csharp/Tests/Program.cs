// Runs every public method of the test classes, or with the argument `battle` prints that checksum.

using System;
using System.Linq;
using System.Reflection;
using Tests;

if (args is ["battle"])
{
    Console.WriteLine($"{Battle.Checksum():x16}");
    return;
}
Type[] suites = [typeof(Planning), typeof(Simulating)];
foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
{
    test.CreateDelegate<Action>()();
    Console.WriteLine($"ok {test.Name}");
}
