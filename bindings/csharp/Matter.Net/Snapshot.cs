using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// All that decides a world's future. It never changes. Dispose of those that you no longer need.
    /// </summary>
    public sealed unsafe class Snapshot : NativeObject
    {
        internal Snapshot(MatterSnapshot made) : base(made.id) { }

        internal MatterSnapshot Handle => new MatterSnapshot { id = Id };

        private MatterSnapshotInfo Info
        {
            get
            {
                MatterSnapshotInfo info;
                Check(matter_snapshot_info(Handle, &info, (nuint)sizeof(MatterSnapshotInfo)), this);
                return info;
            }
        }

        /// <summary>In cells.</summary>
        public int Width => (int)Info.width;

        /// <summary>In cells.</summary>
        public int Height => (int)Info.height;

        /// <summary>How many ticks had run.</summary>
        public ulong Tick => Info.tick;

        /// <summary>What <see cref="Simulation.Hash"/> gave.</summary>
        public ulong Hash => Info.hash;

        /// <summary>
        /// False if it was read under other rules or another database than it was saved under. It is then whole, but
        /// may take another course than the world that it was taken from.
        /// </summary>
        public bool IsExact => Info.is_exact != 0;

        /// <summary>
        /// Reads a snapshot, unless it has more than so many cells. Its substances are found in the database by name.
        /// </summary>
        public static Snapshot FromBytes(BakedDatabase database, byte[] bytes,
            ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterSnapshot made;
            fixed (byte* data = bytes)
            {
                Check(matter_snapshot_from_bytes(Given(database, nameof(database)).Handle, data, Length(bytes,
                    nameof(bytes)), &limits, &made), database);
            }
            return new Snapshot(made);
        }

        /// <summary>Compressed bytes that any platform can read.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_snapshot_to_bytes(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Builds a world that carries on from it, as a late joiner does.</summary>
        public Simulation Start(int threads = 0)
        {
            MatterSimulationOptions options = Options(threads);
            MatterSimulation made;
            Check(matter_snapshot_start(Handle, &options, &made), this);
            return new Simulation(made);
        }

        /// <summary>The delta with which <see cref="Patched"/> makes this snapshot from an earlier one.</summary>
        public byte[] DeltaFrom(Snapshot earlier)
        {
            MatterBytes made;
            Check(matter_snapshot_delta_from(Handle, Given(earlier, nameof(earlier)).Handle, &made), this, earlier);
            return Take(made);
        }

        /// <summary>A hash of each chunk of 64 x 64 cells, row by row from the bottom-left.</summary>
        public ulong[] ChunkHashes() =>
            List<ulong>((buffer, capacity, length) =>
                matter_snapshot_chunk_hashes(Handle, (ulong*)buffer, capacity, length));

        /// <summary>
        /// The repair with which <see cref="Patched"/> puts these chunks into any snapshot of the same tick.
        /// </summary>
        public byte[] Repair(int[] chunks)
        {
            MatterBytes made;
            fixed (int* first = chunks)
            {
                Check(matter_snapshot_repair(Handle, (uint*)first, Length(chunks, nameof(chunks)), &made), this);
            }
            return Take(made);
        }

        /// <summary>A copy with a delta or a repair applied. The bytes need not be trusted.</summary>
        public Snapshot Patched(byte[] bytes, ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterSnapshot made;
            fixed (byte* data = bytes)
            {
                Check(matter_snapshot_patched(Handle, data, Length(bytes, nameof(bytes)), &limits, &made), this);
            }
            return new Snapshot(made);
        }
    }
}
