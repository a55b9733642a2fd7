using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A whole game world: its cells, tick, settings, sources, emitters, bodies, particles and scheduled commands. It
    /// outlasts its database and this release, and never changes.
    /// </summary>
    public sealed unsafe class SavedWorld : NativeObject
    {
        internal SavedWorld(MatterSavedWorld made) : base(made.id) { }

        internal MatterSavedWorld Handle => new MatterSavedWorld { id = Id };

        /// <summary>Reads the file of a saved world or a snapshot, unless it has more than so many cells.</summary>
        public static SavedWorld Load(string path, ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterSavedWorld made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_saved_world_load(pathText, &limits, &made));
            }
            return new SavedWorld(made);
        }

        /// <summary>The same from memory. The bytes need not be trusted.</summary>
        public static SavedWorld FromBytes(byte[] bytes, ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterSavedWorld made;
            fixed (byte* data = bytes)
            {
                Check(matter_saved_world_from_bytes(data, Length(bytes, nameof(bytes)), &limits, &made));
            }
            return new SavedWorld(made);
        }

        /// <summary>Writes a .matterworld file. A crash or a full disk leaves an older one whole.</summary>
        public void Save(string path)
        {
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_saved_world_save(Handle, pathText), this);
            }
        }

        /// <summary>The contents of that file.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_saved_world_to_bytes(Handle, &made), this);
            return Take(made);
        }

        /// <summary>A copy with another substance, which may be "empty", wherever it has this one.</summary>
        public SavedWorld Replace(string name, string replacement)
        {
            MatterSavedWorld made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            fixed (byte* replacementText = Utf8(replacement, nameof(replacement)))
            {
                Check(matter_saved_world_replace(Handle, nameText, replacementText, &made), this);
            }
            return new SavedWorld(made);
        }

        /// <summary>Builds the world, which carries on from its saved tick, and finds its substances by name.</summary>
        public Simulation Start(BakedDatabase database, int threads = 0)
        {
            MatterSimulationOptions options = Options(threads);
            MatterSimulation made;
            Check(matter_saved_world_start(Handle, Given(database, nameof(database)).Handle, &options, &made), this,
                database);
            return new Simulation(made);
        }
    }
}
