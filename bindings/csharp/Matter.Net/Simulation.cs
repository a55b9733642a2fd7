using System;
using System.Linq;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A world of cells, with (0, 0) at its bottom-left. It takes one call at a time. Stepping, painting, querying and
    /// reading into your own arrays make no garbage.
    /// </summary>
    public sealed unsafe partial class Simulation : NativeObject
    {
        internal Simulation(MatterSimulation made) : base(made.id) =>
            (Width, Height) = ((int)Info.width, (int)Info.height);

        internal MatterSimulation Handle => new MatterSimulation { id = Id };

        internal int Restores { get; private set; }

        private MatterSimulationInfo Info
        {
            get
            {
                MatterSimulationInfo info;
                Check(matter_simulation_info(Handle, &info, (nuint)sizeof(MatterSimulationInfo)), this);
                return info;
            }
        }

        /// <summary>In cells.</summary>
        public int Width { get; }

        /// <summary>In cells.</summary>
        public int Height { get; }

        /// <summary>The whole world.</summary>
        public CellRect Bounds => new CellRect(0, 0, Width, Height);

        /// <summary>How many ticks have run.</summary>
        public ulong Tick => Info.tick;

        /// <summary>Marks the present for a later <see cref="DirtyRects"/>.</summary>
        public ulong Revision => Info.revision;

        /// <summary>Whether a GPU runs it now.</summary>
        public bool IsOnGpu => Info.is_on_gpu != 0;

        /// <summary>Tick rate, gravity and pressure. A change acts from the next tick on.</summary>
        public SimulationSettings Settings
        {
            get
            {
                MatterSettings settings;
                Check(matter_simulation_settings(Handle, &settings, (nuint)sizeof(MatterSettings)), this);
                return new SimulationSettings(settings);
            }
            set
            {
                MatterSettings settings = value.Native;
                Check(matter_simulation_set_settings(Handle, &settings), this);
            }
        }

        /// <summary>
        /// An empty world on the CPU, from 1 to 16384 cells each way. The seed decides all chance. 0 threads means one
        /// a core, and 1 starts none.
        /// </summary>
        public static Simulation Create(BakedDatabase database, int width, int height, ulong seed = 1, int threads = 0)
        {
            MatterSimulationOptions options = Options(threads);
            MatterSimulation made;
            Check(matter_simulation_create(Given(database, nameof(database)).Handle, Unsigned(width, nameof(width)),
                Unsigned(height, nameof(height)), seed, &options, &made), database);
            return new Simulation(made);
        }

        /// <summary>Runs so many ticks.</summary>
        public void Step(int ticks = 1) => Check(matter_simulation_step(Handle, Unsigned(ticks, nameof(ticks))), this);

        /// <summary>
        /// Runs the ticks that a frame is worth, says how many, and keeps the rest for the next. A frame counts for at
        /// most a quarter of a second.
        /// </summary>
        public int Advance(double seconds)
        {
            uint made;
            Check(matter_simulation_advance(Handle, seconds, &made), this);
            return (int)made;
        }

        /// <summary>Waits until every tick so far has run. Only a measurement of time needs this.</summary>
        public void Wait() => Check(matter_simulation_wait(Handle), this);

        /// <summary>Carries on with this backend, bit for bit.</summary>
        public void SetBackend(Backend backend) =>
            Check(matter_simulation_set_backend(Handle, Given(backend, nameof(backend)).Handle), this, backend);

        /// <summary>Where it runs and why, for a log.</summary>
        public string DescribeBackend() =>
            Text((buffer, capacity, length) =>
                matter_simulation_describe_backend(Handle, (byte*)buffer, capacity, length));

        /// <summary>The database that it runs, as a new object for you to dispose of.</summary>
        public BakedDatabase GetDatabase()
        {
            MatterBakedDatabase made;
            Check(matter_simulation_database(Handle, &made), this);
            return new BakedDatabase(made);
        }

        /// <summary>
        /// Hot reload: carries on under another database, matching substances by name, so IDs may change. Each
        /// replacement pairs a name that the database may lack with what to use instead, which may be "empty".
        /// </summary>
        public void Reload(BakedDatabase database, params (string Name, string Replacement)[] replacements)
        {
            var names = new Utf8List(Given(replacements, nameof(replacements))
                .SelectMany(pair => new[] { pair.Name, pair.Replacement }), nameof(replacements));
            fixed (byte* joined = names.Joined)
            fixed (byte** pairs = names.Starts(joined))
            {
                Check(matter_simulation_reload(Handle, Given(database, nameof(database)).Handle, pairs,
                    (nuint)replacements.Length), this, database);
            }
        }

        /// <summary>Paints or erases now.</summary>
        public void Paint(Paint paint)
        {
            MatterPaint given = paint.Native;
            Check(matter_simulation_paint(Handle, &given), this);
        }

        /// <summary>Applies a command now, before the next tick.</summary>
        public void Apply(Command command) =>
            Check(matter_simulation_apply(Handle, Given(command, nameof(command)).Handle), this, command);

        /// <summary>Applies a command as soon as so many ticks have run.</summary>
        public void Schedule(ulong tick, Command command) =>
            Check(matter_simulation_schedule(Handle, tick, Given(command, nameof(command)).Handle), this, command);

        /// <summary>Adds a thermal source, and gives its ID.</summary>
        public uint AddSource(ThermalSource source)
        {
            MatterThermalSource given = source.Native;
            uint made;
            Check(matter_simulation_add_source(Handle, &given, &made), this);
            return made;
        }

        /// <summary>Replaces a source, to move, retune, disable or enable it.</summary>
        public void SetSource(uint id, ThermalSource source)
        {
            MatterThermalSource given = source.Native;
            Check(matter_simulation_set_source(Handle, id, &given), this);
        }

        // Replaces a source, or adds it under this ID. Only adding makes garbage.
        internal void PutSource(uint id, ThermalSource source)
        {
            MatterThermalSource given = source.Native;
            if (matter_simulation_set_source(Handle, id, &given) == MATTER_OK) return;
            using var command = Command.SetSource(id, source);
            Apply(command);
        }

        /// <summary>A source as the world holds it. One that is disabled has a strength of 0.</summary>
        public ThermalSource GetSource(uint id)
        {
            MatterThermalSource found;
            Check(matter_simulation_source(Handle, id, &found, (nuint)sizeof(MatterThermalSource)), this);
            return new ThermalSource(found.x, found.y, found.radius, found.target, found.strength,
                (ThermalSourceMode)found.mode, found.falloff) { Enabled = found.enabled != 0 };
        }

        /// <summary>The IDs of its sources, in rising order.</summary>
        public uint[] SourceIds() =>
            List<uint>((buffer, capacity, length) =>
                matter_simulation_source_ids(Handle, (uint*)buffer, capacity, length));

        /// <summary>Removes a source.</summary>
        public void RemoveSource(uint id) => Check(matter_simulation_remove_source(Handle, id), this);

        /// <summary>Copies out a region, lowest row first. The stride is in cells, and 0 leaves no gap.</summary>
        public void ReadCells(CellRect rect, Cell[] cells, int stride = 0)
        {
            fixed (Cell* first = cells)
            {
                Check(matter_simulation_read_cells(Handle, rect.Native, (MatterCell*)first, Length(cells,
                    nameof(cells)), Unsigned(stride, nameof(stride))), this);
            }
        }

        /// <summary>
        /// Copies out one value of each cell, lowest row first. The stride is in bytes, and 0 leaves no gap.
        /// </summary>
        public void ReadPlane(CellRect rect, CellPlane plane, byte[] buffer, int stride = 0)
        {
            fixed (byte* first = Given(buffer, nameof(buffer))) ReadPlane(rect, plane, (IntPtr)first, buffer.Length,
                stride);
        }

        /// <summary>The same into native memory, which has to hold so many bytes.</summary>
        public void ReadPlane(CellRect rect, CellPlane plane, IntPtr buffer, int capacity, int stride = 0) =>
            Check(matter_simulation_read_plane(Handle, rect.Native, (uint)plane, (byte*)buffer, Unsigned(capacity,
                nameof(capacity)), Unsigned(stride, nameof(stride))), this);

        /// <summary>Asks for a region as it is now, without waiting for a GPU.</summary>
        public CellRequest RequestCells(CellRect rect)
        {
            MatterRequest made;
            Check(matter_simulation_request_cells(Handle, rect.Native, &made), this);
            return new CellRequest(made);
        }

        /// <summary>
        /// Gives how many rectangles cover all that has changed since a <see cref="Revision"/>, and puts them in the
        /// array, which it replaces if it is too short.
        /// </summary>
        public int DirtyRects(ulong revision, ref CellRect[] rects)
        {
            nuint count;
            int status;
            do
            {
                fixed (CellRect* first = rects)
                {
                    status = matter_simulation_dirty_rects(Handle, revision, (MatterRect*)first, Length(rects,
                        nameof(rects)), &count);
                }
            }
            while (Grew(status, ref rects, count, this));
            return (int)count;
        }

        /// <summary>How many cells hold each substance, by ID.</summary>
        public ulong[] Counts() =>
            List<ulong>((buffer, capacity, length) =>
                matter_simulation_counts(Handle, (ulong*)buffer, capacity, length));

        /// <summary>
        /// A hash of all that decides the next tick, which is the same on every backend and platform.
        /// </summary>
        public ulong Hash()
        {
            ulong made;
            Check(matter_simulation_hash(Handle, &made), this);
            return made;
        }

        /// <summary>How many chunks of 64 x 64 cells are awake; 0 when the world is at rest.</summary>
        public int AwakeChunks()
        {
            nuint made;
            Check(matter_simulation_awake_chunks(Handle, &made), this);
            return (int)made;
        }

        /// <summary>Copies a region, to paste it elsewhere.</summary>
        public Stamp Copy(CellRect rect)
        {
            MatterStamp made;
            Check(matter_simulation_copy(Handle, rect.Native, &made), this);
            return new Stamp(made);
        }

        /// <summary>Copies the world, to save it.</summary>
        public SavedWorld ToSavedWorld()
        {
            MatterSavedWorld made;
            Check(matter_simulation_saved_world(Handle, &made), this);
            return new SavedWorld(made);
        }

        /// <summary>The exact state, for rollback or for a peer.</summary>
        public Snapshot Snapshot()
        {
            MatterSnapshot made;
            Check(matter_simulation_snapshot(Handle, &made), this);
            return new Snapshot(made);
        }

        /// <summary>Rolls back, or forward, to a snapshot of the same size and database.</summary>
        public void Restore(Snapshot snapshot)
        {
            Check(matter_simulation_restore(Handle, Given(snapshot, nameof(snapshot)).Handle), this, snapshot);
            Restores++;
        }

        /// <summary>Starts noting every command, and the hash after every tick.</summary>
        public void StartRecording() => Check(matter_simulation_start_recording(Handle), this);

        /// <summary>Stops recording, and gives the contents of a .matterreplay file.</summary>
        public byte[] FinishRecording()
        {
            MatterBytes made;
            Check(matter_simulation_finish_recording(Handle, &made), this);
            return Take(made);
        }
    }
}
