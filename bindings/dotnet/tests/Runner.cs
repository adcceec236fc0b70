using System;
using System.Linq;
using System.Reflection;

namespace LibTween.Tests
{
    /// <summary>Runs each public method of each Fixture on a new instance. Arguments choose tests by name.</summary>
    internal static class Runner
    {
        private const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private static int Main(string[] filters)
        {
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.IsSubclassOf(typeof(Fixture)) && !type.IsAbstract)
                .SelectMany(type => type.GetMethods(Own))
                .Select(method => (Name: $"{method.DeclaringType.Name}.{method.Name}", Method: method))
                .Where(test => filters.Length == 0 || filters.Any(test.Name.Contains))
                .OrderBy(test => test.Name, StringComparer.Ordinal);
            int failed = 0;
            foreach ((string name, MethodInfo method) in tests)
            {
                try
                {
                    var fixture = (Fixture)Activator.CreateInstance(method.DeclaringType);
                    method.Invoke(fixture, null);
                    fixture.Finish();
                    Console.WriteLine($"ok {name}");
                }
                catch (Exception error)
                {
                    Console.WriteLine($"{(error as TargetInvocationException)?.InnerException ?? error}");
                    Console.WriteLine($"FAILED {name}");
                    failed++;
                }
            }
            return failed == 0 ? 0 : 1;
        }
    }
}
