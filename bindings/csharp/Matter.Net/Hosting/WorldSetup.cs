using System;

namespace Matter.Hosting
{
    /// <summary>
    /// What a <see cref="SimulationHost"/> starts from: the values of an inspector, and the bytes of assets.
    /// </summary>
    public sealed class WorldSetup
    {
        /// <summary>A baked database, or null for the starter library with its own surfaces.</summary>
        public byte[]? Database { get; set; }
        /// <summary>That database's render library, or null for authored colours.</summary>
        public byte[]? RenderLibrary { get; set; }
        /// <summary>A saved world to start from, which brings its own size, seed and tick.</summary>
        public byte[]? SavedWorld { get; set; }
        /// <summary>A snapshot to start from instead.</summary>
        public byte[]? Snapshot { get; set; }
        /// <summary>The greatest width times height of that saved world or snapshot.</summary>
        public ulong MaxCells { get; set; } = LoadLimits.DefaultMaxCells;
        /// <summary>Of an empty world, in cells.</summary>
        public int Width { get; set; } = 256;
        /// <summary>Of an empty world, in cells.</summary>
        public int Height { get; set; } = 256;
        /// <summary>Of an empty world.</summary>
        public ulong Seed { get; set; } = 1;
        /// <summary>What is to run it.</summary>
        public BackendKind Backend { get; set; }
        /// <summary>0 means one a core, and 1 starts none.</summary>
        public int Threads { get; set; }

        // Arrays compare by identity, and an asset that is imported again has new ones.
        internal object Values =>
            (Database, RenderLibrary, SavedWorld, Snapshot, MaxCells, Width, Height, Seed, Backend, Threads);

        internal Simulation Start()
        {
            if (Database?.Length == 0 || SavedWorld?.Length == 0 || Snapshot?.Length == 0)
            {
                throw new ArgumentException("an asset could not be imported; mend the faults that its import listed");
            }
            using var database = Database == null ? BakedDatabase.Starter() : BakedDatabase.FromBytes(Database);
            if (Snapshot != null)
            {
                try
                {
                    using var snapshot = Matter.Snapshot.FromBytes(database, Snapshot, MaxCells);
                    return snapshot.Start(Threads);
                }
                catch (MatterException error) when (error.Error == MatterError.Mismatch)
                {
                    throw new ArgumentException("assign the database that the scene names: " + error.Message, error);
                }
            }
            if (SavedWorld == null) return Simulation.Create(database, Width, Height, Seed, Threads);
            using var saved = Matter.SavedWorld.FromBytes(SavedWorld, MaxCells);
            return saved.Start(database, Threads);
        }
    }
}
