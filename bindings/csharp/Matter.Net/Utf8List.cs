using System.Collections.Generic;
using System.Linq;

namespace Matter.Interop
{
    // Strings as C takes an array of them. They share one array, so that one statement pins them all.
    internal sealed unsafe class Utf8List
    {
        private readonly byte[][] items;

        internal Utf8List(IEnumerable<string> texts, string name)
        {
            items = texts.Select(text => Calls.Utf8(text, name)).ToArray();
            Joined = items.SelectMany(item => item).ToArray();
        }

        internal byte[] Joined { get; }

        internal nuint Count => (nuint)items.Length;

        internal byte*[] Starts(byte* joined)
        {
            var starts = new byte*[items.Length];
            for (int index = 0; index < items.Length; joined += items[index++].Length) starts[index] = joined;
            return starts;
        }
    }
}
