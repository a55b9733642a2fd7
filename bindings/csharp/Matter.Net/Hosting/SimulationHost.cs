using System;
using System.Collections.Generic;

namespace Matter.Hosting
{
    /// <summary>
    /// The life of a simulation in an engine, which starts, pauses and stops it while sources come and go. Use all
    /// hosts from one thread.
    /// </summary>
    public sealed class SimulationHost
    {
        private static readonly List<SimulationHost> Running = new List<SimulationHost>();

        // Generating it takes about a second, so all hosts share it.
        private static RenderLibrary? starterLibrary;

        private WorldSetup? setup;
        private WorldSetup? previewed;
        private RenderLibrary? library;

        internal SourceTable Sources { get; } = new SourceTable();

        /// <summary>Whether any host has a simulation.</summary>
        public static bool IsAnyRunning => Running.Count > 0;

        /// <summary>Null before the start and after the shutdown. The host disposes of it.</summary>
        public Simulation? Simulation { get; private set; }

        /// <summary>While it is set no tick runs, so no source acts.</summary>
        public bool Paused { get; set; }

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
        }

        /// <summary>
        /// Starts a simulation with the sources so far, in the place of any other. If it throws, that other carries on.
        /// </summary>
        public void Start(WorldSetup setup)
        {
            Simulation started = (setup ?? throw new ArgumentNullException(nameof(setup))).Start();
            try
            {
                using var backend = Backend.Create(setup.Backend);
                if (setup.Backend != BackendKind.Cpu) started.SetBackend(backend);
            }
            catch (MatterException)
            {
                started.Dispose();
                throw;
            }
            Shutdown();
            (Simulation, this.setup) = (started, setup);
            Running.Add(this);
            Sources.Follow(started);
        }

        /// <summary>As <see cref="Start"/>, but it gives why it could not, or null.</summary>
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
        /// For an editor, to call in every frame: starts afresh when the setup has changed, and shuts down when it has
        /// become null. It gives why a start has failed, once, or null.
        /// </summary>
        public string? Preview(WorldSetup? wanted)
        {
            if (Equals(wanted?.Values, previewed?.Values)) return null;
            previewed = wanted;
            Shutdown();
            return wanted == null ? null : TryStart(wanted);
        }

        /// <summary>Runs the ticks that a frame is worth, if it is running and not paused, and says how many.</summary>
        public int Advance(double seconds)
        {
            Sources.Follow(Simulation);
            return Paused ? 0 : Simulation?.Advance(seconds) ?? 0;
        }

        /// <summary>Ends its simulation, if it has one. Its sources wait for the next start.</summary>
        public void Shutdown()
        {
            Sources.Follow(null);
            Simulation?.Dispose();
            library?.Dispose();
            (Simulation, library, setup) = (null, null, null);
            Running.Remove(this);
        }
    }
}
