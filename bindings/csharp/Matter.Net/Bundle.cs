using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The files that an import, a migration or a bake gives, in memory. It never changes.</summary>
    public sealed unsafe class Bundle : NativeObject
    {
        internal Bundle(MatterBundle made) : base(made.id) { }

        internal MatterBundle Handle => new MatterBundle { id = Id };

        /// <summary>
        /// Imports a folder of maps, as Poly Haven and ambientCG name them, or the materials of a glTF file.
        /// </summary>
        public static Bundle Import(string path, int maxSide = 0)
        {
            MatterBundle made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_bundle_import(pathText, Unsigned(maxSide, nameof(maxSide)), &made));
            }
            return new Bundle(made);
        }

        /// <summary>
        /// Migrates a material of the retired format. Its detail map is left out unless it is a normal map.
        /// </summary>
        public static Bundle Migrate(string path, bool detailIsNormal = false)
        {
            MatterBundle made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_bundle_migrate(pathText, Flag(detailIsNormal), &made));
            }
            return new Bundle(made);
        }

        /// <summary>Generates the terrain "asset://alpine/palette", with maps from 16 to 4096 texels a side.</summary>
        public static Bundle Alpine(int side)
        {
            MatterBundle made;
            Check(matter_bundle_alpine(Unsigned(side, nameof(side)), &made));
            return new Bundle(made);
        }

        /// <summary>The path of each file within the bundle.</summary>
        public string[] Files()
        {
            MatterTexts made;
            Check(matter_bundle_files(Handle, &made), this);
            return Take(made);
        }

        /// <summary>The file that has one of those paths.</summary>
        public byte[] Read(string path) => List<byte>((buffer, capacity, length) =>
        {
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                return matter_bundle_read(Handle, pathText, (byte*)buffer, capacity, length);
            }
        });

        /// <summary>Writes the files under a folder, which it creates.</summary>
        public void Write(string folder, bool overwrite = false)
        {
            fixed (byte* folderText = Utf8(folder, nameof(folder)))
            {
                Check(matter_bundle_write(Handle, folderText, Flag(overwrite)), this);
            }
        }

        /// <summary>What could not be carried over, and what had to be guessed.</summary>
        public Diagnostic[] Warnings()
        {
            MatterDiagnostics made;
            Check(matter_bundle_warnings(Handle, &made), this);
            return Take(made);
        }

        /// <summary>The asset ID of each material in it.</summary>
        public string[] Materials()
        {
            MatterTexts made;
            Check(matter_bundle_materials(Handle, &made), this);
            return Take(made);
        }

        /// <summary>A catalog of its assets, to use them without writing them.</summary>
        public Catalog GetCatalog()
        {
            MatterCatalog made;
            Check(matter_bundle_catalog(Handle, &made), this);
            return new Catalog(made);
        }
    }
}
