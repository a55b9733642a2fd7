using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>A material with its maps loaded. It never changes.</summary>
    public sealed unsafe class Surface : NativeObject
    {
        internal Surface(MatterSurface made) : base(made.id) { }

        internal MatterSurface Handle => new MatterSurface { id = Id };

        /// <summary>
        /// Loads a material's maps from a catalog, if it has any. An image with a side beyond the limit is refused; 0
        /// means 8192.
        /// </summary>
        public static Surface Load(PbrMaterial material, Catalog? catalog = null, int maxSide = 0)
        {
            using Catalog? empty = catalog == null ? Catalog.Create() : null;
            MatterSurface made;
            Check(matter_surface_load(Given(material, nameof(material)).Handle, (catalog ?? empty)!.Handle,
                Unsigned(maxSide, nameof(maxSide)), &made), material, catalog);
            return new Surface(made);
        }

        /// <summary>Loads the material that has this ID in a catalog, with its maps.</summary>
        public static Surface LoadId(Catalog catalog, string assetId, int maxSide = 0)
        {
            MatterSurface made;
            fixed (byte* assetIdText = Utf8(assetId, nameof(assetId)))
            {
                Check(matter_surface_load_id(Given(catalog, nameof(catalog)).Handle, assetIdText, Unsigned(maxSide,
                    nameof(maxSide)), &made), catalog);
            }
            return new Surface(made);
        }

        /// <summary>A copy of the material that it was loaded from.</summary>
        public PbrMaterial GetMaterial()
        {
            MatterMaterial made;
            Check(matter_surface_material(Handle, &made), this);
            return new PbrMaterial(made);
        }

        /// <summary>What the material is at each point.</summary>
        public void Evaluate(SurfacePoint[] points, Shading[] shadings)
        {
            fixed (SurfacePoint* input = points)
            fixed (Shading* output = shadings)
            {
                Check(matter_surface_evaluate(Handle, (MatterSurfacePoint*)input, Length(points, nameof(points)),
                    (MatterShading*)output, Length(shadings, nameof(shadings))), this);
            }
        }

        /// <summary>A copy of one of its maps, or null if it has none such.</summary>
        public PbrTexture? GetTexture(MaterialMap map)
        {
            MatterTexture made;
            int status = matter_surface_texture(Handle, (uint)map, &made);
            if (status == MATTER_ERROR_NOT_FOUND) return null;
            Check(status, this);
            return new PbrTexture(made);
        }

        /// <summary>The own_material binding of the exported mesh shader, at a time of its wind.</summary>
        public byte[] ReadRecord(double seconds) =>
            List<byte>((buffer, capacity, length) =>
                matter_surface_read_record(Handle, seconds, (byte*)buffer, capacity, length));

        /// <summary>What had to be guessed: a normal map whose convention is neither stated nor clear.</summary>
        public Diagnostic[] Warnings()
        {
            MatterDiagnostics made;
            Check(matter_surface_warnings(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Bakes each map, with its mips, to NAME.MAP.dds.</summary>
        public Bundle Bake(string name, bool compress)
        {
            MatterBundle made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Check(matter_surface_bake(Handle, nameText, Flag(compress), &made), this);
            }
            return new Bundle(made);
        }
    }
}
