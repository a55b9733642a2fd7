using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Substances and reactions before the bake. Many threads may read it while none changes it.</summary>
    public sealed unsafe class Database : NativeObject
    {
        internal Database(MatterDatabase made) : base(made.id) { }

        internal MatterDatabase Handle => new MatterDatabase { id = Id };

        /// <summary>The embedded starter library.</summary>
        public static Database Starter()
        {
            MatterDatabase made;
            Calls.Check(matter_database_starter(&made));
            return new Database(made);
        }

        /// <summary>Reads a TOML file, with those that it includes.</summary>
        public static Database Load(string path)
        {
            MatterDatabase made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Calls.Check(matter_database_load(pathText, &made));
            }
            return new Database(made);
        }

        /// <summary>
        /// Reads TOML. The file name names it in diagnostics, and files that it names are looked for beside that.
        /// </summary>
        public static Database FromToml(string toml, string fileName)
        {
            byte[] bytes = Contents(toml, nameof(toml));
            MatterDatabase made;
            fixed (byte* data = bytes)
            fixed (byte* fileNameText = Utf8(fileName, nameof(fileName)))
            {
                Calls.Check(matter_database_from_toml(data, (nuint)bytes.Length, fileNameText, &made));
            }
            return new Database(made);
        }

        /// <summary>The files that it was read from, for you to watch.</summary>
        public string[] Files()
        {
            MatterTexts made;
            Calls.Check(matter_database_files(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Every error and warning in its simulation data.</summary>
        public Diagnostic[] Check()
        {
            MatterDiagnostics made;
            Calls.Check(matter_database_check(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Every fault in its surfaces, and in the files that they name.</summary>
        public Diagnostic[] CheckSurfaces()
        {
            MatterDiagnostics made;
            Calls.Check(matter_database_check_surfaces(Handle, &made), this);
            return Take(made);
        }

        /// <summary>
        /// Makes a substance drive its own cells, and their four neighbours, towards a temperature. The strengths are
        /// in degrees a simulated second. Then bake again, and reload.
        /// </summary>
        public void SetTemperatureControl(string name, short targetCelsius, double selfStrength,
            double surroundingStrength)
        {
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Calls.Check(matter_database_set_temperature_control(Handle, nameText, targetCelsius, selfStrength,
                    surroundingStrength), this);
            }
        }

        /// <summary>Validates it and bakes it.</summary>
        public BakedDatabase Bake()
        {
            MatterBakedDatabase made;
            Calls.Check(matter_database_bake(Handle, &made), this);
            return new BakedDatabase(made);
        }

        /// <summary>
        /// Validates its surfaces and bakes them, with maps of a size from 4 to 2048. 0 threads means one a core.
        /// </summary>
        public RenderLibrary BakeRenderLibrary(int size = 256, int threads = 0)
        {
            MatterRenderBakeOptions options;
            Calls.Check(matter_render_bake_options_defaults(&options, (nuint)sizeof(MatterRenderBakeOptions)));
            options.size = Unsigned(size, nameof(size));
            options.threads = Unsigned(threads, nameof(threads));
            MatterRenderLibrary made;
            Calls.Check(matter_database_bake_render_library(Handle, &options, &made), this);
            return new RenderLibrary(made);
        }
    }
}
