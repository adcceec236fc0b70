using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using LibTween.Interop;

namespace LibTween.Tests
{
    /// <summary>The boundary itself. These read files, from the repository's root.</summary>
    internal sealed class InteropTests : Fixture
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public;
        private static readonly Assembly Core = typeof(Tween).Assembly;
        private static readonly string Header = File.ReadAllText("include/tween.h");

        private static IEnumerable<MethodInfo> Imports => typeof(Native).GetMethods(Statics);

        public void LayoutsAndConstantsAreTheHeaders()
        {
            var claims = new List<string>();
            foreach (Match found in Regex.Matches(Header, @"typedef struct Tween(\w+) \{"))
            {
                Type type = Core.GetType($"LibTween.Interop.Native{found.Groups[1]}", throwOnError: true);
                string name = $"Tween{found.Groups[1]}";
                claims.Add($"sizeof({name}) == {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields())
                {
                    int size = field.FieldType.IsPointer ? IntPtr.Size : Marshal.SizeOf(field.FieldType);
                    claims.Add($"offsetof({name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                    claims.Add($"sizeof((({name} *)0)->{field.Name}) == {size}");
                }
            }
            True(claims.Count > 100);
            claims.Add($"sizeof(TweenKey) == {Marshal.SizeOf<CurveKey>()}");
            claims.AddRange(typeof(Native).GetFields(Statics)
                .Where(field => field.Name.StartsWith("TWEEN_") && field.FieldType != typeof(double))
                .Select(field => $"{field.Name} == {field.GetRawConstantValue()}"));

            using var compiler = Process.Start(new ProcessStartInfo("cc", "-std=c11 -fsyntax-only -Iinclude -xc -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
            });
            compiler.StandardInput.WriteLine("#include <stddef.h>\n#include <tween.h>");
            foreach (string claim in claims) compiler.StandardInput.WriteLine($"_Static_assert({claim}, \"{claim}\");");
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Equal(0, compiler.ExitCode);
        }

        public void EveryFunctionOfTheHeaderIsImportedAndLinks()
        {
            var declared = Regex.Matches(Header, @"(?m)^\w[\w *]*\b(tween_\w+)\(").Select(m => m.Groups[1].Value);
            Equal(Sorted(declared), Sorted(Imports.Select(method => method.Name)));
            Marshal.PrelinkAll(typeof(Native));
        }

        public void OnlyShorthandsOfTheCApiAreUnused()
        {
            string code = string.Concat(Directory
                .GetFiles("bindings/unity/Runtime/Core", "*.cs", SearchOption.AllDirectories)
                .Where(path => !path.EndsWith(".g.cs")).Select(File.ReadAllText));
            Equal("tween_clip_play tween_manager_update tween_set_ease_text tween_timeline_create tween_to_floats",
                Sorted(Imports.Select(method => method.Name).Where(name => !code.Contains($"{name}("))));
        }

        public void EveryStatusHasAnError()
        {
            foreach (Match found in Regex.Matches(Header, @"#define TWEEN_(?:ERROR|WARNING)_(\w+) (-\d+)"))
            {
                var error = (TweenError)int.Parse(found.Groups[2].Value);
                Equal(found.Groups[1].Value.Replace("_", ""), error.ToString().ToUpperInvariant());
            }
        }

        public void CallbacksAreStaticAndMarkedForIl2Cpp()
        {
            Delegate[] entries = typeof(Trampolines).GetFields(Statics)
                .Where(field => field.FieldType.IsSubclassOf(typeof(Delegate)))
                .Select(field => (Delegate)field.GetValue(null)).ToArray();
            True(entries.Length > 0);
            foreach (Delegate entry in entries)
            {
                True(entry.Method.IsStatic);
                CustomAttributeData mark = entry.Method.CustomAttributes.Single();
                Equal(typeof(MonoPInvokeCallbackAttribute), mark.AttributeType);
                Equal<object>(entry.GetType(), mark.ConstructorArguments[0].Value);
            }
        }

        public void NeitherAssemblyUsesReflection()
        {
            foreach (Assembly assembly in new[] { Core, typeof(Tweens).Assembly })
            {
                // The names of the types and members that an assembly refers to are terminated strings in its file.
                string image = Encoding.ASCII.GetString(File.ReadAllBytes(assembly.Location));
                True(image.Contains("Object\0"));
                Equal("", Regex.Match(image, @"(Activator|(Method|Field|Property|Constructor)Info|\.Emit)\0").Value);
            }
        }

        public void ThePackageHasTheLibrarysVersion() =>
            True(File.ReadAllText("bindings/unity/package.json").Contains($"\"{TweenManager.LibraryVersion}\""));

        private static string Sorted(IEnumerable<string> names) =>
            string.Join(" ", names.OrderBy(name => name, StringComparer.Ordinal));
    }
}
