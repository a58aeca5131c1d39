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
if (args is ["game"])
{
    Reloading.Game();
    return;
}
Type[] suites = [typeof(Planning), typeof(Simulating), typeof(Features), typeof(Reloading)];
foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
{
    test.Invoke(null, null);
    Console.WriteLine($"ok {test.Name}");
}
