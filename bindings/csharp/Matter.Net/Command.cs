using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What one colour of an image paints.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct KeyColor
    {
        /// <summary>Its opacity is not read.</summary>
        public Rgba Color;
        /// <summary>An ID.</summary>
        public ushort Substance;

        /// <summary>Sets every field.</summary>
        public KeyColor(Rgba color, ushort substance) => (Color, Substance) = (color, substance);
    }

    /// <summary>A change to a world, in a form that can be scheduled and sent to peers. It never changes.</summary>
    public sealed unsafe class Command : NativeObject
    {
        internal Command(MatterCommand made) : base(made.id) { }

        internal MatterCommand Handle => new MatterCommand { id = Id };

        /// <summary>One that paints or erases.</summary>
        public static Command Paint(in Paint paint)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_paint(&given, &made));
            return new Command(made);
        }

        /// <summary>
        /// One that paints a rectangle from an image of its size, top row first. A pixel that is less than half opaque
        /// leaves its cell alone.
        /// </summary>
        public static Command PaintImage(CellRect rect, Rgba[] pixels, KeyColor[] key)
        {
            MatterCommand made;
            fixed (Rgba* firstPixel = pixels)
            fixed (KeyColor* firstKey = key)
            {
                Check(matter_command_paint_image(rect.Native, (MatterColor*)firstPixel, Length(pixels,
                    nameof(pixels)), (MatterKeyColor*)firstKey, Length(key, nameof(key)), &made));
            }
            return new Command(made);
        }

        /// <summary>
        /// One that pastes a stamp by its bottom-left cell. In an overlay, empty cells leave the world alone.
        /// </summary>
        public static Command PaintStamp(Stamp stamp, int x, int y, bool overlay = false)
        {
            MatterCommand made;
            Check(matter_command_paint_stamp(Given(stamp, nameof(stamp)).Handle, x, y, Flag(overlay), &made), stamp);
            return new Command(made);
        }

        /// <summary>One that adds the source with this ID, which you choose, or replaces it.</summary>
        public static Command SetSource(uint id, in ThermalSource source)
        {
            MatterThermalSource given = source.Native;
            MatterCommand made;
            Check(matter_command_set_source(id, &given, &made));
            return new Command(made);
        }

        /// <summary>One that removes the source with this ID, if there is one.</summary>
        public static Command RemoveSource(uint id)
        {
            MatterCommand made;
            Check(matter_command_remove_source(id, &made));
            return new Command(made);
        }

        /// <summary>One that changes the settings.</summary>
        public static Command SetSettings(in SimulationSettings settings)
        {
            MatterSettings given = settings.Native;
            MatterCommand made;
            Check(matter_command_set_settings(&given, &made));
            return new Command(made);
        }

        /// <summary>
        /// Reads what a peer sent, which need not be trusted. A stamp of more than so many cells is refused.
        /// </summary>
        public static Command FromBytes(byte[] bytes, ulong maxCells = ulong.MaxValue)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterCommand made;
            fixed (byte* data = bytes)
            {
                Check(matter_command_from_bytes(data, Length(bytes, nameof(bytes)), &limits, &made));
            }
            return new Command(made);
        }

        /// <summary>What to send a peer.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_command_to_bytes(Handle, &made), this);
            return Take(made);
        }
    }
}
