using System;
using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The flags that describe the state of a cell.</summary>
    [Flags]
    public enum CellFlags : ushort
    {
        /// <summary>No flag is set.</summary>
        None = 0,
        /// <summary>The cell is on fire.</summary>
        Burning = MATTER_CELL_BURNING,
        /// <summary>
        /// The cell's lifetime or fuel is running out. <see cref="Cell.Life"/> says how much is left.
        /// </summary>
        HasLife = MATTER_CELL_HAS_LIFE,
    }

    /// <summary>The planes that can be read from a world. A plane holds one value of every cell.</summary>
    public enum CellPlane
    {
        /// <summary>The plane that holds each cell's substance ID, as a <c>ushort</c>.</summary>
        Substance = (int)MATTER_PLANE_SUBSTANCE,
        /// <summary>The plane that holds each cell's temperature in degrees Celsius, as a <c>short</c>.</summary>
        Temperature = (int)MATTER_PLANE_TEMPERATURE,
        /// <summary>The plane that holds each cell's <see cref="Cell.Grain"/>, as a <c>byte</c>.</summary>
        Grain = (int)MATTER_PLANE_GRAIN,
        /// <summary>The plane that holds each cell's <see cref="Cell.Life"/>, as a <c>byte</c>.</summary>
        Life = (int)MATTER_PLANE_LIFE,
        /// <summary>The plane that holds each cell's <see cref="Cell.Flags"/>, as a <c>ushort</c>.</summary>
        Flags = (int)MATTER_PLANE_FLAGS,
        /// <summary>
        /// The plane that holds 8 bytes per cell, in the layout of the <c>cells</c> binding of this release's exported
        /// shaders.
        /// </summary>
        Shader = (int)MATTER_PLANE_SHADER,
    }

    /// <summary>The contents of one cell of the world. An empty cell is all zeros.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        /// <summary>The ID of the cell's substance.</summary>
        public ushort Substance;
        /// <summary>The cell's temperature, in degrees Celsius.</summary>
        public short Temperature;
        /// <summary>A random value that moves with the cell, and is used to vary the cell's colour.</summary>
        public byte Grain;
        /// <summary>
        /// The cell's remaining lifetime or burn time, from 255 for the longest that the cell can have, down to 0.
        /// </summary>
        public byte Life;
        /// <summary>
        /// The cell's flags, which say whether the cell is burning and whether its life is running out.
        /// </summary>
        public CellFlags Flags;
    }

    /// <summary>
    /// A request for cells, which may still be on their way from the backend. A request takes one call at a time.
    /// </summary>
    public sealed unsafe class CellRequest : NativeObject
    {
        internal CellRequest(MatterRequest made) : base(made.id) { }

        internal MatterRequest Handle => new MatterRequest { id = Id };

        /// <summary>Returns whether the requested cells have arrived. On the CPU they arrive at once.</summary>
        public bool Poll()
        {
            uint made;
            Check(matter_request_poll(Handle, &made), this);
            return made != 0;
        }

        /// <summary>
        /// Copies the requested cells into your array, lowest row first, and waits for them if they have not arrived.
        /// </summary>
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
