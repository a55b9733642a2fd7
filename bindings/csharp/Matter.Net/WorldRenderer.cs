using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// Draws worlds on the CPU into your pixels: four bytes each, of sRGB and alpha. It takes one call at a time, and
    /// makes no garbage.
    /// </summary>
    public sealed unsafe class WorldRenderer : NativeObject
    {
        internal WorldRenderer(MatterRenderer made) : base(made.id) { }

        internal MatterRenderer Handle => new MatterRenderer { id = Id };

        /// <summary>One that draws authored colours until it has a library. 0 threads means one a core.</summary>
        public static WorldRenderer Create(int threads = 0)
        {
            MatterRenderer made;
            Check(matter_renderer_create(Unsigned(threads, nameof(threads)), &made));
            return new WorldRenderer(made);
        }

        /// <summary>Shades with this library from now on.</summary>
        public void SetLibrary(RenderLibrary library) =>
            Check(matter_renderer_set_library(Handle, Given(library, nameof(library)).Handle), this, library);

        /// <summary>Draws the whole picture.</summary>
        public void Draw(Simulation simulation, WorldView view, byte[] pixels)
        {
            fixed (byte* first = Given(pixels, nameof(pixels))) Draw(simulation, view, (IntPtr)first, pixels.Length);
        }

        /// <summary>The same into native memory, which has to hold so many bytes.</summary>
        public void Draw(Simulation simulation, WorldView view, IntPtr pixels, int capacity)
        {
            MatterView given = view.Native;
            Check(matter_renderer_draw(Handle, Given(simulation, nameof(simulation)).Handle, &given, (byte*)pixels,
                Unsigned(capacity, nameof(capacity))), this, simulation);
        }

        /// <summary>
        /// Draws only what has changed, into the pixels that the last call left, and says how many rectangles it wrote.
        /// </summary>
        public int Update(Simulation simulation, WorldView view, byte[] pixels)
        {
            fixed (byte* first = Given(pixels, nameof(pixels))) return Update(simulation, view, (IntPtr)first,
                pixels.Length);
        }

        /// <summary>The same into native memory, which has to hold so many bytes.</summary>
        public int Update(Simulation simulation, WorldView view, IntPtr pixels, int capacity)
        {
            MatterView given = view.Native;
            nuint made;
            Check(matter_renderer_update(Handle, Given(simulation, nameof(simulation)).Handle, &given, (byte*)pixels,
                Unsigned(capacity, nameof(capacity)), &made), this, simulation);
            return (int)made;
        }

        /// <summary>
        /// Gives how many rectangles of pixels the last update wrote, and puts them in the array, which it replaces if
        /// it is too short.
        /// </summary>
        public int UpdatedRects(ref CellRect[] rects)
        {
            nuint count;
            int status;
            do
            {
                fixed (CellRect* first = rects)
                {
                    status = matter_renderer_updated_rects(Handle, (MatterRect*)first, Length(rects, nameof(rects)),
                        &count);
                }
            }
            while (Grew(status, ref rects, count, this));
            return (int)count;
        }
    }
}
