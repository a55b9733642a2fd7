using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public partial struct KeyColor
    {
        /// <summary>Creates a key entry that makes one colour paint one substance.</summary>
        public KeyColor(Rgba color, ushort substance) => (Color, Substance) = (color, substance);
    }

    /// <summary>
    /// A command: a change to a world, in a form that can be scheduled and sent to peers. A command changes only when
    /// you pass it as <c>reuse</c>. A simulation keeps its own copy of a command that it is given.
    /// </summary>
    public sealed unsafe class Command : NativeObject
    {
        internal Command(MatterCommand made) : base(made.id) { }

        internal MatterCommand Handle => new MatterCommand { id = Id };

        internal static Command Holding(MatterCommand made, Command? reuse)
        {
            reuse?.Replace(made.id);
            return reuse ?? new Command(made);
        }

        /// <summary>Creates a command that paints or erases cells.</summary>
        public static Command Paint(Paint paint) => Paint(paint, null);

        /// <summary>As <see cref="Paint(Paint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command Paint(Paint paint, Command? reuse)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_paint(&given, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that paints a rectangle from an image of the same size, top row first. A pixel that is
        /// less than half opaque leaves its cell unchanged.
        /// </summary>
        public static Command PaintImage(CellRect rect, Rgba[] pixels, KeyColor[] key) =>
            PaintImage(rect, pixels, key, null);

        /// <summary>
        /// As <see cref="PaintImage(CellRect, Rgba[], KeyColor[])"/>, but into <paramref name="reuse"/>.
        /// </summary>
        public static Command PaintImage(CellRect rect, Rgba[] pixels, KeyColor[] key, Command? reuse)
        {
            fixed (Rgba* first = Given(pixels, nameof(pixels)))
            {
                return PaintImage(rect, (IntPtr)first, pixels.Length, key, reuse);
            }
        }

        /// <summary>
        /// As <see cref="PaintImage(CellRect, Rgba[], KeyColor[], Command)"/>, but from native memory of
        /// <paramref name="count"/> pixels.
        /// </summary>
        public static Command PaintImage(CellRect rect, IntPtr pixels, int count, KeyColor[] key, Command? reuse)
        {
            MatterCommand made;
            fixed (KeyColor* firstKey = key)
            {
                Check(matter_command_paint_image(rect.Native, (MatterColor*)pixels, Unsigned(count, nameof(count)),
                    (MatterKeyColor*)firstKey, Length(key, nameof(key)), &made));
            }
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that pastes a stamp with its bottom-left cell at (x, y). If <paramref name="overlay"/> is
        /// true, the stamp's empty cells leave the world unchanged.
        /// </summary>
        public static Command PaintStamp(Stamp stamp, int x, int y, bool overlay = false) =>
            PaintStamp(stamp, x, y, overlay, null);

        /// <summary>As <see cref="PaintStamp(Stamp, int, int, bool)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command PaintStamp(Stamp stamp, int x, int y, bool overlay, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_paint_stamp(Given(stamp, nameof(stamp)).Handle, x, y, Flag(overlay), &made), stamp);
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that adds or replaces the thermal source with this ID. You choose the ID.
        /// </summary>
        public static Command SetSource(uint id, ThermalSource source) => SetSource(id, source, null);

        /// <summary>As <see cref="SetSource(uint, ThermalSource)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command SetSource(uint id, ThermalSource source, Command? reuse)
        {
            MatterThermalSource given = source.Native;
            MatterCommand made;
            Check(matter_command_set_source(id, &given, &made));
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that removes the thermal source with this ID, if that source exists.</summary>
        public static Command RemoveSource(uint id) => RemoveSource(id, null);

        /// <summary>As <see cref="RemoveSource(uint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command RemoveSource(uint id, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_remove_source(id, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that paints over the cells that the filter selects. The command is valid only for
        /// <paramref name="database"/>.
        /// </summary>
        public static Command Edit(BakedDatabase database, Paint paint, CellFilter filter) =>
            Edit(database, paint, filter, null);

        /// <summary>
        /// As <see cref="Edit(BakedDatabase, Paint, CellFilter)"/>, but into <paramref name="reuse"/>.
        /// </summary>
        public static Command Edit(BakedDatabase database, Paint paint, CellFilter filter, Command? reuse)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_edit(Given(database, nameof(database)).Handle, &given,
                Given(filter, nameof(filter)).Handle, &made), database, filter);
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that edits only the cells connected to cell (x, y), as <see cref="Simulation.Flood"/>
        /// does.
        /// </summary>
        public static Command Flood(BakedDatabase database, Paint paint, CellFilter filter, int x, int y) =>
            Flood(database, paint, filter, x, y, null);

        /// <summary>
        /// As <see cref="Flood(BakedDatabase, Paint, CellFilter, int, int)"/>, but into <paramref name="reuse"/>.
        /// </summary>
        public static Command Flood(BakedDatabase database, Paint paint, CellFilter filter, int x, int y,
            Command? reuse)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_flood(Given(database, nameof(database)).Handle, &given,
                Given(filter, nameof(filter)).Handle, x, y, &made), database, filter);
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that adds or replaces the emitter with this ID. You choose the ID, below 4096.
        /// </summary>
        public static Command SetEmitter(BakedDatabase database, uint id, Paint paint, CellFilter filter) =>
            SetEmitter(database, id, paint, filter, null);

        /// <summary>
        /// As <see cref="SetEmitter(BakedDatabase, uint, Paint, CellFilter)"/>, but into <paramref name="reuse"/>.
        /// </summary>
        public static Command SetEmitter(BakedDatabase database, uint id, Paint paint, CellFilter filter,
            Command? reuse)
        {
            MatterPaint given = paint.Native;
            MatterCommand made;
            Check(matter_command_set_emitter(Given(database, nameof(database)).Handle, id, &given,
                Given(filter, nameof(filter)).Handle, &made), database, filter);
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that removes the emitter with this ID, if that emitter exists.</summary>
        public static Command RemoveEmitter(uint id) => RemoveEmitter(id, null);

        /// <summary>As <see cref="RemoveEmitter(uint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command RemoveEmitter(uint id, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_remove_emitter(id, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that adds or replaces the body with this ID. You choose the ID, below 4096.
        /// </summary>
        public static Command SetBody(uint id, Body body, BodyPose pose) => SetBody(id, body, pose, null);

        /// <summary>As <see cref="SetBody(uint, Body, BodyPose)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command SetBody(uint id, Body body, BodyPose pose, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_set_body(id, Given(body, nameof(body)).Handle, *(MatterPose*)&pose, &made), body);
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that moves the body with this ID, if that body exists.</summary>
        public static Command MoveBody(uint id, BodyPose pose) => MoveBody(id, pose, null);

        /// <summary>As <see cref="MoveBody(uint, BodyPose)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command MoveBody(uint id, BodyPose pose, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_move_body(id, *(MatterPose*)&pose, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that puts the body with this ID at a pose without touching the cells on the way.
        /// </summary>
        public static Command TeleportBody(uint id, BodyPose pose) => TeleportBody(id, pose, null);

        /// <summary>As <see cref="TeleportBody(uint, BodyPose)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command TeleportBody(uint id, BodyPose pose, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_teleport_body(id, *(MatterPose*)&pose, &made));
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that sets the options of the body with this ID, if that body exists.</summary>
        public static Command SetBodyOptions(uint id, BodyOptions options) => SetBodyOptions(id, options, null);

        /// <summary>As <see cref="SetBodyOptions(uint, BodyOptions)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command SetBodyOptions(uint id, BodyOptions options, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_set_body_options(id, (uint)options, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that removes the body with this ID, if that body exists, and deletes the cells that the
        /// body has lifted.
        /// </summary>
        public static Command DiscardBody(uint id) => DiscardBody(id, null);

        /// <summary>As <see cref="DiscardBody(uint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command DiscardBody(uint id, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_discard_body(id, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that removes the body with this ID, if that body exists. Any cells that the body has
        /// lifted return to the world.
        /// </summary>
        public static Command RemoveBody(uint id) => RemoveBody(id, null);

        /// <summary>As <see cref="RemoveBody(uint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command RemoveBody(uint id, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_remove_body(id, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that lifts the island at cell (x, y) as the body with this ID, if the island exists and
        /// the ID is free.
        /// </summary>
        public static Command Lift(BakedDatabase database, uint id, CellFilter filter, int x, int y, uint layers = 1) =>
            Lift(database, id, filter, x, y, layers, null);

        /// <summary>
        /// As <see cref="Lift(BakedDatabase, uint, CellFilter, int, int, uint)"/>, but into <paramref name="reuse"/>.
        /// </summary>
        public static Command Lift(BakedDatabase database, uint id, CellFilter filter, int x, int y, uint layers,
            Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_lift(Given(database, nameof(database)).Handle, id,
                Given(filter, nameof(filter)).Handle, x, y, layers, &made), database, filter);
            return Holding(made, reuse);
        }

        /// <summary>
        /// Creates a command that removes the body with this ID, if that body exists, and puts its lifted cells back
        /// into the world.
        /// </summary>
        public static Command StampBody(uint id) => StampBody(id, null);

        /// <summary>As <see cref="StampBody(uint)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command StampBody(uint id, Command? reuse)
        {
            MatterCommand made;
            Check(matter_command_stamp_body(id, &made));
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that sets off a blast or an impact wave.</summary>
        public static Command Blast(Blast blast) => Blast(blast, null);

        /// <summary>As <see cref="Blast(Blast)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command Blast(Blast blast, Command? reuse)
        {
            MatterBlast given = blast.Native;
            MatterCommand made;
            Check(matter_command_blast(&given, &made));
            return Holding(made, reuse);
        }

        /// <summary>Creates a command that changes the simulation's settings.</summary>
        public static Command SetSettings(SimulationSettings settings) => SetSettings(settings, null);

        /// <summary>As <see cref="SetSettings(SimulationSettings)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command SetSettings(SimulationSettings settings, Command? reuse)
        {
            MatterSettings given = settings.Native;
            MatterCommand made;
            Check(matter_command_set_settings(&given, &made));
            return Holding(made, reuse);
        }

        /// <summary>
        /// Reads a command from the bytes that a peer sent. Untrusted bytes are safe to pass. A stamp of more than
        /// <paramref name="maxCells"/> cells is refused.
        /// </summary>
        public static Command FromBytes(byte[] bytes, ulong maxCells = LoadLimits.DefaultMaxCells) =>
            FromBytes(Whole(bytes, nameof(bytes)), null, maxCells);

        /// <summary>As <see cref="FromBytes(byte[], ulong)"/>, but into <paramref name="reuse"/>.</summary>
        public static Command FromBytes(ArraySegment<byte> bytes, Command? reuse,
            ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterCommand made;
            fixed (byte* data = bytes.Array)
            {
                Check(matter_command_from_bytes(data + bytes.Offset, (nuint)bytes.Count, &limits, &made));
            }
            return Holding(made, reuse);
        }

        /// <summary>Serialises the command as bytes to send to a peer.</summary>
        public byte[] ToBytes() => Take(NativeToBytes());

        /// <summary>
        /// As <see cref="ToBytes()"/>, but into <paramref name="bytes"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int ToBytes(ref byte[] bytes) => Take(NativeToBytes(), ref bytes);

        private MatterBytes NativeToBytes()
        {
            MatterBytes made;
            Check(matter_command_to_bytes(Handle, &made), this);
            return made;
        }
    }
}
