using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>A database, a size, and what is painted when. It never changes.</summary>
    public sealed unsafe class WorldScene : NativeObject
    {
        internal WorldScene(MatterScene made) : base(made.id) { }

        internal MatterScene Handle => new MatterScene { id = Id };

        /// <summary>The names of the embedded scenes.</summary>
        public static string[] BuiltInNames()
        {
            MatterTexts made;
            Check(matter_scene_built_in_names(&made));
            return Take(made);
        }

        /// <summary>One of the embedded scenes, such as "volcano".</summary>
        public static WorldScene BuiltIn(string name)
        {
            MatterScene made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Check(matter_scene_built_in(nameText, &made));
            }
            return new WorldScene(made);
        }

        /// <summary>Reads a scene file, with the database and images that it names.</summary>
        public static WorldScene Load(string path)
        {
            MatterScene made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_scene_load(pathText, &made));
            }
            return new WorldScene(made);
        }

        /// <summary>
        /// Reads TOML. The file name names it in diagnostics, and files that it names are looked for beside that.
        /// </summary>
        public static WorldScene FromToml(string toml, string fileName)
        {
            byte[] bytes = Contents(toml, nameof(toml));
            MatterScene made;
            fixed (byte* data = bytes)
            fixed (byte* fileNameText = Utf8(fileName, nameof(fileName)))
            {
                Check(matter_scene_from_toml(data, (nuint)bytes.Length, fileNameText, &made));
            }
            return new WorldScene(made);
        }

        /// <summary>The database and image files that it was read from, besides its own.</summary>
        public string[] Files()
        {
            MatterTexts made;
            Check(matter_scene_files(Handle, &made), this);
            return Take(made);
        }

        /// <summary>What looks unintended in it or in its database.</summary>
        public Diagnostic[] Warnings()
        {
            MatterDiagnostics made;
            Check(matter_scene_warnings(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Builds its world. 0 threads means one a core, and 1 starts none.</summary>
        public Simulation Start(int threads = 0)
        {
            MatterSimulationOptions options = Options(threads);
            MatterSimulation made;
            Check(matter_scene_start(Handle, &options, &made), this);
            return new Simulation(made);
        }
    }
}
