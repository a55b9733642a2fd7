using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>Owns a simulation, and lays it on a rectangle in this object's XY plane.</summary>
    [ExecuteAlways, AddComponentMenu("Matter/Matter Sim Manager")]
    public sealed class MatterSimManager : MonoBehaviour
    {
        [Tooltip("With none it runs the starter library.")]
        public MatterDatabaseAsset database;
        [Tooltip("With none it starts empty, with the width, height and seed below.")]
        public MatterWorldAsset world;
        [Range(1, 16384)] public int width = 256;
        [Range(1, 16384)] public int height = 256;
        public long seed = 1;
        [Tooltip("The rectangle that the cells fill, in local units. Unity's quad is 1 x 1.")]
        public Vector2 size = Vector2.one;
        public BackendKind backend = BackendKind.Cpu;
        [Tooltip("0 means one a core, and 1 starts none."), Range(0, 256)]
        public int threads;
        public bool initializeOnEnable = true;
        public bool paused;
        [Tooltip("Runs it in edit mode too.")]
        public bool preview;

        private double lastTime;

        /// <summary>Null until it is initialised. Do not dispose of it.</summary>
        public Simulation Simulation => Host.Simulation;

        internal SimulationHost Host { get; } = new SimulationHost();

        internal GridMapping Mapping =>
            new GridMapping(Simulation?.Width ?? width, Simulation?.Height ?? height, size.x, size.y);

        /// <summary>Starts afresh from the fields. If it cannot, it logs why and gives false.</summary>
        public bool Initialize() => Report(Host.TryStart(Setup()));

        /// <summary>Ends the simulation and its threads. Its sources wait for the next.</summary>
        public void Shutdown() => Host.Shutdown();

        /// <summary>The cell under a world position, whatever its depth. It may lie outside the world.</summary>
        public bool TryGetCell(Vector3 position, out int x, out int y)
        {
            Vector3 local = transform.InverseTransformPoint(position);
            return Mapping.TryGetCell(local.x, local.y, out x, out y);
        }

        /// <summary>The world position of a cell's middle.</summary>
        public Vector3 CenterOf(int x, int y)
        {
            (float localX, float localY) = Mapping.CenterOf(x, y);
            return transform.TransformPoint(new Vector3(localX, localY, 0));
        }

        private WorldSetup Setup()
        {
            var setup = new WorldSetup { Width = width, Height = height, Seed = (ulong)seed };
            (setup.Backend, setup.Threads) = (backend, threads);
            if (database != null) (setup.Database, setup.RenderLibrary) = (database.baked, database.renderLibrary);
            if (world != null && world.isSnapshot) setup.Snapshot = world.bytes;
            // The project's own assets are trusted.
            setup.MaxCells = LoadLimits.Unlimited;
            if (world != null && !world.isSnapshot) setup.SavedWorld = world.bytes;
            return setup;
        }

        private bool Report(string problem)
        {
            if (problem != null) Debug.LogError(problem, this);
            return problem == null;
        }

        private void OnEnable()
        {
            if (Application.IsPlaying(gameObject) && initializeOnEnable) Initialize();
        }

        private void OnDisable()
        {
            Host.Preview(null);
            Shutdown();
        }

        // After Update, in which sources move and scripts paint.
        private void LateUpdate()
        {
            bool isPlaying = Application.IsPlaying(gameObject);
            if (!isPlaying) Report(Host.Preview(preview ? Setup() : null));
            // In edit mode Unity's frame time is not that of the clock.
            double now = Time.realtimeSinceStartupAsDouble;
            Host.Paused = paused;
            Host.Advance(isPlaying ? Time.deltaTime : now - lastTime);
            lastTime = now;
        }

        private void OnDrawGizmos()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.gray);
            Gizmos.DrawWireCube(Vector3.zero, new Vector3(size.x, size.y, 0));
        }
    }
}
