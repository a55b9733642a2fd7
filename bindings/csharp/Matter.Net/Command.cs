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
        public static Command Paint(Paint paint)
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
        public static Command SetSource(uint id, ThermalSource source)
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

        /// <summary>One that paints over what the filter chooses. It fits no other database.</summary>
        public static Command Edit(BakedDatabase database, Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_edit(Given(database, nameof(database)).Handle, &given,
                Given(filter, nameof(filter)).Handle, &made), database, filter);
            return new Command(made);
        }

        /// <summary>One that floods from cell (x, y).</summary>
        public static Command Flood(BakedDatabase database, Paint paint, CellFilter filter, int x, int y)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_flood(Given(database, nameof(database)).Handle, &given,
                Given(filter, nameof(filter)).Handle, x, y, &made), database, filter);
            return new Command(made);
        }

        /// <summary>One that adds the emitter with this ID, which you choose below 4096, or replaces it.</summary>
        public static Command SetEmitter(BakedDatabase database, uint id, Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_set_emitter(Given(database, nameof(database)).Handle, id, &given,
                Given(filter, nameof(filter)).Handle, &made), database, filter);
            return new Command(made);
        }

        /// <summary>One that removes the emitter with this ID, if there is one.</summary>
        public static Command RemoveEmitter(uint id)
        {
            MatterCommand made;
            Check(matter_command_remove_emitter(id, &made));
            return new Command(made);
        }

        /// <summary>One that adds the body with this ID, which you choose below 4096, or replaces it.</summary>
        public static Command SetBody(uint id, Body body, BodyPose pose)
        {
            MatterCommand made;
            Check(matter_command_set_body(id, Given(body, nameof(body)).Handle, *(MatterPose*)&pose, &made), body);
            return new Command(made);
        }

        /// <summary>One that moves the body with this ID, if there is one.</summary>
        public static Command MoveBody(uint id, BodyPose pose)
        {
            MatterCommand made;
            Check(matter_command_move_body(id, *(MatterPose*)&pose, &made));
            return new Command(made);
        }

        /// <summary>A command that puts the body with this ID at a pose, without sweeping the way there.</summary>
        public static Command TeleportBody(uint id, BodyPose pose)
        {
            MatterCommand made;
            Check(matter_command_teleport_body(id, *(MatterPose*)&pose, &made));
            return new Command(made);
        }

        /// <summary>A command that removes the body with this ID, and deletes the cells that it has lifted.</summary>
        public static Command DiscardBody(uint id)
        {
            MatterCommand made;
            Check(matter_command_discard_body(id, &made));
            return new Command(made);
        }

        /// <summary>A command that removes the body with this ID. Its lifted cells return to the world.</summary>
        public static Command RemoveBody(uint id)
        {
            MatterCommand made;
            Check(matter_command_remove_body(id, &made));
            return new Command(made);
        }

        /// <summary>One that lifts an island as the body with this ID, if there is one and the ID is free.</summary>
        public static Command Lift(BakedDatabase database, uint id, CellFilter filter, int x, int y, uint layers = 1)
        {
            MatterCommand made;
            Check(matter_command_lift(Given(database, nameof(database)).Handle, id,
                Given(filter, nameof(filter)).Handle, x, y, layers, &made), database, filter);
            return new Command(made);
        }

        /// <summary>One that stamps the body with this ID back, if there is one.</summary>
        public static Command StampBody(uint id)
        {
            MatterCommand made;
            Check(matter_command_stamp_body(id, &made));
            return new Command(made);
        }

        /// <summary>One that sets off a blast or an impact wave.</summary>
        public static Command Blast(Blast blast)
        {
            MatterBlast given = blast.Native;
            MatterCommand made;
            Check(matter_command_blast(&given, &made));
            return new Command(made);
        }

        /// <summary>One that changes the settings.</summary>
        public static Command SetSettings(SimulationSettings settings)
        {
            MatterSettings given = settings.Native;
            MatterCommand made;
            Check(matter_command_set_settings(&given, &made));
            return new Command(made);
        }

        /// <summary>
        /// Reads what a peer sent, which need not be trusted. A stamp of more than so many cells is refused.
        /// </summary>
        public static Command FromBytes(byte[] bytes, ulong maxCells = LoadLimits.DefaultMaxCells)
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
