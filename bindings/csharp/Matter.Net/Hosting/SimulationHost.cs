using System;
using System.Collections.Generic;

namespace Matter.Hosting
{
    /// <summary>
    /// The owner of a simulation in an engine. A host starts, pauses and stops its simulation while its
    /// <see cref="HostedPart"/>s come and go. All hosts share one pool of worker threads. Use all hosts from one
    /// thread.
    /// </summary>
    public sealed class SimulationHost
    {
        private const string NotRunning = "the host has no simulation; start one first";

        private static readonly List<SimulationHost> Running = new List<SimulationHost>();

        // Generating it is slow, so all hosts share it.
        private static RenderLibrary? starterLibrary;

        // It lasts while any host runs.
        private static WorkerPool? sharedPool;

        private readonly EventFeed events = new EventFeed();
        private WorldSetup? setup;
        private WorldSetup? previewed;
        private RenderLibrary? library;
        private BakedDatabase? database;
        private int reloadsOfDatabase;
        private CellFilter? liquids, ground;
        private BackgroundStepper? stepper;

        /// <summary>
        /// Raised in each <see cref="Advance"/>, also while the host is paused, when the newest ticks have ended and no
        /// step is running. Calls on the simulation from here never wait.
        /// </summary>
        public event Action? Synced;

        /// <summary>
        /// Raised in <see cref="Advance"/> for each of the simulation's events, up to 4096 a frame. While it has a
        /// listener, the host takes the events, and <see cref="Simulation.TakeEvents"/> throws.
        /// </summary>
        public event Action<CellEvent>? EventHappened
        {
            add
            {
                events.Happened += value;
                // So that it hears a blast in this frame too.
                if (Simulation is { IsClosed: false, IsStepping: false }) events.Follow(Simulation);
            }
            remove => events.Happened -= value;
        }

        /// <summary>Raised with the reason when strokes are left out of a world.</summary>
        public event Action<string>? Warned;

        // Before Synced, so that the ground is traced without what has just been lifted.
        internal event Action<Simulation>? Syncing;

        internal PartTable Sources { get; } = PartTable.OfSources();
        internal PartTable Emitters { get; } = PartTable.OfEmitters();
        internal PartTable Bodies { get; } = PartTable.OfBodies();

        /// <summary>Whether any host has a simulation.</summary>
        public static bool IsAnyRunning => Running.Count > 0;

        /// <summary>Whether any host has a simulation and is not paused.</summary>
        public static bool IsAnyUnpaused => Running.Exists(host => !host.Paused);

        /// <summary>
        /// The running simulation, or null before the start and after the shutdown. The host disposes of the
        /// simulation.
        /// </summary>
        public Simulation? Simulation { get; private set; }

        /// <summary>Whether the last call of <see cref="Preview"/> had a setup.</summary>
        public bool IsPreviewing => previewed != null;

        /// <summary>
        /// Whether the host is paused. While the host is paused, no tick starts, so no part acts.
        /// </summary>
        public bool Paused { get; set; }

        /// <summary>
        /// Whether <see cref="Advance"/> starts its ticks on another thread, and returns. Any call on the simulation
        /// then waits for those ticks, so it gives what it would give without this setting.
        /// </summary>
        public bool StepsInBackground { get; set; }

        /// <summary>Whether ticks are running on another thread now, so that a call would wait.</summary>
        public bool IsStepping => stepper?.IsStepping == true;

        /// <summary>
        /// The database of the running simulation, for finding substances by name. The host disposes of the database,
        /// at a hot reload or at the shutdown.
        /// </summary>
        public BakedDatabase Database
        {
            get
            {
                Simulation running = Simulation ?? throw new InvalidOperationException(NotRunning);
                if (database != null && reloadsOfDatabase == running.Reloads) return database;
                database?.Dispose();
                reloadsOfDatabase = running.Reloads;
                return database = running.GetDatabase();
            }
        }

        internal CellFilter Liquids => liquids ??= CellFilter.Create(new[] { Phase.Liquid });

        internal CellFilter Ground => ground ??= CellFilter.Ground();

        // Loaded by the first shaded picture, since a server never needs it.
        internal RenderLibrary? Library => setup switch
        {
            { Database: null } => starterLibrary ??= RenderLibrary.Starter(),
            { RenderLibrary: { Length: > 0 } bytes } => library ??= RenderLibrary.FromBytes(bytes),
            _ => null,
        };

        /// <summary>
        /// Ends every host's simulation and its threads, as an editor must before it reloads scripts.
        /// </summary>
        public static void ShutdownAll()
        {
            while (IsAnyRunning) Running[Running.Count - 1].Shutdown();
            starterLibrary?.Dispose();
            starterLibrary = null;
            AssetImport.KeepOnly(null);
        }

        /// <summary>
        /// Starts a simulation that has the host's current parts, and replaces any running simulation. If the
        /// call throws, the old simulation keeps running.
        /// </summary>
        public void Start(WorldSetup setup)
        {
            if (setup == null) throw new ArgumentNullException(nameof(setup));
            Simulation? started = null;
            try
            {
                started = setup.Start(sharedPool ??= WorkerPool.Create());
                setup.ApplySettings(started);
                using var backend = Backend.Create(setup.Backend);
                if (setup.Backend != BackendKind.Cpu) started.SetBackend(backend);
            }
            catch
            {
                started?.Dispose();
                ReleaseUnusedPool();
                throw;
            }
            EndSimulation();
            (Simulation, this.setup) = (started, setup.Copy());
            Running.Add(this);
            if (setup.Strokes != null) Paint(setup.Strokes, 0);
            Follow(started);
        }

        /// <summary>
        /// Starts a simulation as <see cref="Start"/> does, but returns the reason for a failure instead of throwing.
        /// Returns null on success.
        /// </summary>
        public string? TryStart(WorldSetup setup)
        {
            try
            {
                Start(setup);
                return null;
            }
            catch (Exception error) when (error is MatterException or ArgumentException)
            {
                return error.Message;
            }
        }

        /// <summary>
        /// Keeps an editor's preview up to date; call this in every frame. Restarts the simulation when the setup has
        /// changed, and shuts the simulation down when the setup has become null. Strokes that are added at the end are
        /// painted with no restart. Returns the reason for a failed start once, and null otherwise. You may pass the
        /// same setup object each time, and change it in between.
        /// </summary>
        public string? Preview(WorldSetup? wanted)
        {
            if (wanted == null && previewed == null) return null;
            if (wanted != null && previewed?.IsSameAs(wanted) == true && previewed.HasFirstStrokesOf(wanted))
            {
                int painted = previewed.Strokes?.Count ?? 0;
                if (wanted.Strokes == null || wanted.Strokes.Count == painted) return null;
                previewed = wanted.Copy();
                if (Simulation != null) Paint(wanted.Strokes, painted);
                return null;
            }
            previewed = wanted?.Copy();
            Shutdown();
            return wanted == null ? null : TryStart(wanted);
        }

        /// <summary>
        /// Paints strokes into the running simulation, from the one at index <paramref name="first"/> on. Strokes that
        /// cannot be painted are left out, and <see cref="Warned"/> gives the reason.
        /// </summary>
        public void Paint(IReadOnlyList<Stroke> strokes, int first = 0)
        {
            Simulation running = Simulation ?? throw new InvalidOperationException(NotRunning);
            string? warned = null;
            for (int index = first; index < strokes.Count; index++)
            {
                Stroke stroke = strokes[index];
                try
                {
                    ushort substance = Database.Find(stroke.substance ?? "");
                    running.Paint(
                        Matter.Paint.Line(substance, stroke.x, stroke.y, stroke.toX, stroke.toY, stroke.radius));
                }
                catch (Exception error) when (error is MatterException or ArgumentException)
                {
                    if (error.Message != warned) Warned?.Invoke($"stroke {index} is left out: {error.Message}");
                    warned = error.Message;
                }
            }
        }

        /// <summary>
        /// Sets off a blast that leaves the substance named <paramref name="flames"/>, which may be null or "". Returns
        /// null, or the reason why there was no blast.
        /// </summary>
        public string? TryBlast(Blast blast, string? flames)
        {
            if (Simulation == null) return NotRunning;
            try
            {
                if (!string.IsNullOrEmpty(flames)) blast.Flames = Database.Find(flames!);
                Simulation.Blast(blast);
                return null;
            }
            catch (Exception error) when (error is MatterException or ArgumentException)
            {
                return error.Message;
            }
        }

        /// <summary>
        /// Hot reload: gives the running simulation the bytes of another baked database, and of its render library,
        /// which may be null. Returns null, or the reason why the simulation keeps its old database.
        /// </summary>
        public string? TryReload(byte[] baked, byte[]? renderLibrary)
        {
            if (Simulation == null || setup == null) return NotRunning;
            try
            {
                using var loaded = BakedDatabase.FromBytes(baked);
                Simulation.Reload(loaded);
            }
            catch (MatterException error)
            {
                return error.Message;
            }
            library?.Dispose();
            (setup.Database, setup.RenderLibrary, library) = (baked, renderLibrary, null);
            return null;
        }

        /// <summary>
        /// Runs as many ticks as fit in a frame of <paramref name="seconds"/>, and returns the number of ticks run.
        /// Runs none if the host is paused or has no simulation. With <see cref="StepsInBackground"/>, the number and
        /// any exception are those of the ticks that the last call started.
        /// </summary>
        public int Advance(double seconds)
        {
            int ticks = stepper?.Finish() ?? 0;
            if (!StepsInBackground)
            {
                stepper?.Dispose();
                stepper = null;
                Prepare();
                ticks += Paused ? 0 : Simulation?.Advance(seconds) ?? 0;
                Publish();
                return ticks;
            }
            try
            {
                Publish();
            }
            finally
            {
                // A listener that throws must not stop the world.
                Prepare();
                if (!Paused && Simulation != null) (stepper ??= new BackgroundStepper(Simulation)).Begin(seconds);
            }
            return ticks;
        }

        /// <summary>
        /// Asks for a kind of event that <see cref="EventHappened"/> does not give by default, because it takes time in
        /// each tick. The host records the kind until <see cref="StopHearing"/> has been called as often.
        /// </summary>
        public void StartHearing(CellEventKind kind) => events.CountListener(kind, 1);

        /// <summary>Undoes one call of <see cref="StartHearing"/>.</summary>
        public void StopHearing(CellEventKind kind) => events.CountListener(kind, -1);

        /// <summary>
        /// Ends the host's simulation, if there is one. The host keeps its parts for the next start.
        /// </summary>
        public void Shutdown()
        {
            EndSimulation();
            ReleaseUnusedPool();
        }

        private static void ReleaseUnusedPool()
        {
            if (IsAnyRunning) return;
            sharedPool?.Dispose();
            sharedPool = null;
        }

        // The game may be stepping it on a thread of its own.
        private bool IsReadable => Simulation is { IsClosed: false } && Simulation.IsReadable();

        private void Follow(Simulation? current)
        {
            Sources.Follow(current);
            Emitters.Follow(current);
            Bodies.Follow(current);
            if (current == null || IsReadable) events.Follow(current);
        }

        private void Prepare()
        {
            Follow(Simulation);
            if (Bodies.Places.Count == 0 || !IsReadable) return;
            foreach (HostedPart? body in Bodies.Places) ((HostedBody?)body)?.Couple(Simulation!, Liquids);
        }

        private void Publish()
        {
            if (IsReadable) events.Deliver();
            if (IsReadable) Syncing?.Invoke(Simulation!);
            if (IsReadable) Synced?.Invoke();
        }

        private void EndSimulation()
        {
            stepper?.Dispose();
            Follow(null);
            Simulation?.Dispose();
            library?.Dispose();
            database?.Dispose();
            liquids?.Dispose();
            ground?.Dispose();
            (Simulation, library, database, stepper, setup) = (null, null, null, null, null);
            (liquids, ground) = (null, null);
            Running.Remove(this);
        }
    }
}
