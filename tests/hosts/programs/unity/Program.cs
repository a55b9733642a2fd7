using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Matter;
using Matter.Editor;
using UnityEditor;
using UnityEngine;

// Plays the package's scripts in the mock engine. Its argument is the package's folder. It writes files into the
// working folder.
internal static class Program
{
    internal static string Package { get; private set; }

    private static int Main(string[] arguments)
    {
        const BindingFlags Hidden = BindingFlags.Static | BindingFlags.NonPublic;
        const BindingFlags Shown = BindingFlags.Static | BindingFlags.Public;
        Package = arguments[0];
        Directory.CreateDirectory("Assets");
        typeof(EditorLifecycle).GetMethod("Subscribe", Hidden).Invoke(null, null);
        Type[] subjects =
        {
            typeof(Lifecycle), typeof(Pictures), typeof(Parts), typeof(Bodies), typeof(Background), typeof(Editing),
            typeof(Characters), typeof(Falling), typeof(SampleScene), typeof(AheadOfTime),
        };
        (int passed, int failed) = (0, 0);
        foreach (MethodInfo check in subjects.SelectMany(subject => subject.GetMethods(Shown)))
        {
            Console.Error.WriteLine(check.Name);
            (Application.MockIsPlaying, Time.MockFrameSeconds, Selection.activeObject) = (true, 1f / 60, null);
            try
            {
                check.Invoke(null, null);
                Reset();
                string[] logged = Mock.Errors.Concat(Mock.Warnings).ToArray();
                if (logged.Length > 0) throw new InvalidOperationException(string.Join("\n", logged));
                Expect.That(MatterLibrary.LiveObjects == 0);
                passed++;
            }
            catch (Exception error)
            {
                Console.Error.WriteLine(error.InnerException ?? error);
                Reset();
                Mock.Errors.Clear();
                Mock.Warnings.Clear();
                failed++;
            }
        }
        Console.WriteLine($"{passed} checks passed");
        return failed;
    }

    private static void Reset()
    {
        Mock.UnloadScene();
        AssemblyReloadEvents.MockReload();
    }
}
