using System;
using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What else is known of a cell.</summary>
    [Flags]
    public enum CellFlags : ushort
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>It is on fire.</summary>
        Burning = MATTER_CELL_BURNING,
        /// <summary>Its lifetime or its fuel is running out.</summary>
        HasLife = MATTER_CELL_HAS_LIFE,
    }

    /// <summary>One value of every cell.</summary>
    public enum CellPlane
    {
        /// <summary>A ushort.</summary>
        Substance = (int)MATTER_PLANE_SUBSTANCE,
        /// <summary>A short.</summary>
        Temperature = (int)MATTER_PLANE_TEMPERATURE,
        /// <summary>A byte.</summary>
        Grain = (int)MATTER_PLANE_GRAIN,
        /// <summary>A byte.</summary>
        Life = (int)MATTER_PLANE_LIFE,
        /// <summary>A ushort.</summary>
        Flags = (int)MATTER_PLANE_FLAGS,
        /// <summary>8 bytes, as this release's exported shaders take them.</summary>
        Shader = (int)MATTER_PLANE_SHADER,
    }

    /// <summary>What one place in the world holds. An empty cell is all zeros.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        /// <summary>An ID.</summary>
        public ushort Substance;
        /// <summary>In degrees Celsius.</summary>
        public short Temperature;
        /// <summary>A random value that travels with the cell, to vary its colour.</summary>
        public byte Grain;
        /// <summary>From 255 for the longest lifetime or burn that it can have, down to 0.</summary>
        public byte Life;
        /// <summary>Whether it burns, and whether its life is running out.</summary>
        public CellFlags Flags;
    }

    /// <summary>Cells on their way from the backend. It takes one call at a time.</summary>
    public sealed unsafe class CellRequest : NativeObject
    {
        internal CellRequest(MatterRequest made) : base(made.id) { }

        internal MatterRequest Handle => new MatterRequest { id = Id };

        /// <summary>Whether they have arrived. From the CPU they always have.</summary>
        public bool Poll()
        {
            uint made;
            Check(matter_request_poll(Handle, &made), this);
            return made != 0;
        }

        /// <summary>Copies them out, lowest row first, and waits for them if it has to.</summary>
        public void Read(Cell[] cells, int stride = 0)
        {
            fixed (Cell* first = cells)
            {
                Check(matter_request_read(Handle, (MatterCell*)first, Length(cells, nameof(cells)), Unsigned(stride,
                    nameof(stride))), this);
            }
        }
    }
}
