using System;
using System.Runtime.CompilerServices;

internal static class Expect
{
    // netstandard2.0 does not declare it, though .NET and Mono both have it.
    private static readonly Func<long> Allocated = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));

    internal static void That(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"the check at {file}:{line} failed");
    }

    internal static T Throws<T>(Action work) where T : Exception
    {
        try
        {
            work();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"there was no {typeof(T).Name}");
    }

    // The bytes that 50 frames allocate, after a few to warm up.
    internal static long Garbage(Action frame)
    {
        for (int warmUp = 0; warmUp < 5; warmUp++) frame();
        long before = Allocated();
        for (int measured = 0; measured < 50; measured++) frame();
        return Allocated() - before;
    }
}
