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

        private bool isPreviewing;
        private double lastTime;

        /// <summary>Null until it is initialised. Do not dispose of it.</summary>
        public Simulation Simulation => Host.Simulation;

        internal SimulationHost Host { get; } = new SimulationHost();

        internal GridMapping Mapping =>
            new GridMapping(Simulation?.Width ?? width, Simulation?.Height ?? height, size.x, size.y);

        /// <summary>Starts afresh from the fields. If it cannot, it logs why and gives false.</summary>
        public bool Initialize()
        {
            var setup = new WorldSetup { Width = width, Height = height, Seed = (ulong)seed };
            (setup.Backend, setup.Threads) = (backend, threads);
            if (database != null) setup.Database = database.baked;
            // Unity stores a null array as an empty one.
            if (database != null && database.renderLibrary?.Length > 0) setup.RenderLibrary = database.renderLibrary;
            if (world != null && world.isSnapshot) setup.Snapshot = world.bytes;
            if (world != null && !world.isSnapshot) setup.SavedWorld = world.bytes;
            try
            {
                Host.Start(setup);
            }
            catch (System.Exception error) when (error is MatterException or System.ArgumentException)
            {
                Debug.LogError(error.Message, this);
                return false;
            }
            lastTime = Time.realtimeSinceStartupAsDouble;
            return true;
        }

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

        private void OnEnable()
        {
            if (Application.isPlaying && initializeOnEnable) Initialize();
        }

        private void OnDisable()
        {
            isPreviewing = false;
            Shutdown();
        }

        // After Update, in which sources move and scripts paint.
        private void LateUpdate()
        {
            if (!Application.isPlaying && preview != isPreviewing)
            {
                isPreviewing = preview;
                if (preview) Initialize();
                else Shutdown();
            }
            // In edit mode Unity's frame time is not that of the clock.
            double now = Time.realtimeSinceStartupAsDouble;
            Host.Paused = paused;
            Host.Advance(Application.isPlaying ? Time.deltaTime : now - lastTime);
            lastTime = now;
        }

        private void OnDrawGizmos()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.gray);
            Gizmos.DrawWireCube(Vector3.zero, new Vector3(size.x, size.y, 0));
        }
    }
}
