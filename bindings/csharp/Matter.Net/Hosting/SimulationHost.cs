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

        private WorldSetup? setup;
        private RenderLibrary? library;

        internal SourceTable Sources { get; } = new SourceTable();

        /// <summary>Whether any host has a simulation.</summary>
        public static bool IsAnyRunning => Running.Count > 0;

        /// <summary>Null before the start and after the shutdown. The host disposes of it.</summary>
        public Simulation? Simulation { get; private set; }

        /// <summary>While it is set no tick runs, so no source acts.</summary>
        public bool Paused { get; set; }

        // Loaded by the first picture, since a server never needs it.
        internal RenderLibrary? Library => library ??= setup?.LoadRenderLibrary();

        /// <summary>
        /// Ends every host's simulation and its threads, as an editor must before it reloads scripts.
        /// </summary>
        public static void ShutdownAll()
        {
            while (IsAnyRunning) Running[Running.Count - 1].Shutdown();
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
