// The C# half of the `csharp` bench. For each line of THREADS TICKS SNAPSHOT it gives the seconds and the hash.

using System;
using System.Diagnostics;
using System.IO;
using Matter;

using var database = BakedDatabase.Starter();
while (Console.ReadLine()?.Split(' ', 3) is string[] words)
{
    using var snapshot = Snapshot.FromBytes(database, File.ReadAllBytes(words[2]));
    using Simulation world = snapshot.Start(int.Parse(words[0]));
    int ticks = int.Parse(words[1]);
    var watch = Stopwatch.StartNew();
    for (int tick = 0; tick < ticks; tick++) world.Step();
    Console.WriteLine(FormattableString.Invariant($"{watch.Elapsed.TotalSeconds} {world.Hash()}"));
}
