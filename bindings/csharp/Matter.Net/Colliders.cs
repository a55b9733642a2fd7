using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Part of an outline, with the cells on its left. It fits one of Unity's EdgeCollider2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Chain
    {
        /// <summary>Where it starts among the chunk's points.</summary>
        public int First;
        /// <summary>How many points it has.</summary>
        public int Count;
        private readonly uint isLoop;
        /// <summary>Unless it is a loop, the point before its first, in another chunk's chain.</summary>
        public Float2 Before;
        /// <summary>The point after its last.</summary>
        public Float2 After;

        /// <summary>Whether its last point leads to its first.</summary>
        public readonly bool IsLoop => isLoop != 0;
    }

    /// <summary>
    /// The outlines of some cells, by chunk of 64 x 64, for a physics engine. It takes one call at a time.
    /// A method that fills an array replaces it if it is too short, and gives how many it has filled.
    /// </summary>
    public sealed unsafe class Colliders : NativeObject
    {
        private Colliders(MatterColliders made) : base(made.id) { }

        /// <summary>The tick that the last update saw.</summary>
        public ulong Tick { get; private set; }

        private MatterColliders Handle => new MatterColliders { id = Id };

        /// <summary>With no outlines yet. Simplifying moves an outline by at most so many cells, from 0 to 8.</summary>
        public static Colliders Create(double tolerance = 1)
        {
            MatterColliders made;
            Check(matter_colliders_create(tolerance, &made));
            return new Colliders(made);
        }

        /// <summary>Traces what has changed since the last update, and lists the chunks whose chains differ.</summary>
        public int Update(Simulation simulation, CellFilter filter, ref int[] chunks, QueryTime when = QueryTime.Now)
        {
            Given(chunks, nameof(chunks));
            ulong tick;
            Check(matter_colliders_update(Handle, Given(simulation, nameof(simulation)).Handle,
                Given(filter, nameof(filter)).Handle, (uint)when, &tick), simulation, filter);
            Tick = tick;
            nuint count;
            int status;
            do
            {
                fixed (int* first = chunks)
                {
                    status = matter_colliders_changed(Handle, (uint*)first, (nuint)chunks.Length, &count);
                }
            }
            while (Grew(status, ref chunks, count, this));
            return (int)count;
        }

        /// <summary>Lists the chains of a chunk, and their points in cells.</summary>
        public int Chains(int chunk, ref Chain[] chains, ref Float2[] points)
        {
            nuint count;
            int status;
            do
            {
                fixed (Float2* first = points)
                {
                    status = matter_colliders_points(Handle, Unsigned(chunk, nameof(chunk)), (MatterVec2*)first,
                        Length(points, nameof(points)), &count);
                }
            }
            while (Grew(status, ref points, count, this));
            do
            {
                fixed (Chain* first = chains)
                {
                    status = matter_colliders_chains(Handle, (uint)chunk, (MatterChain*)first,
                        Length(chains, nameof(chains)), &count);
                }
            }
            while (Grew(status, ref chains, count, this));
            return (int)count;
        }
    }
}
