using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>One of a terrain's texture arrays.</summary>
    public enum TerrainArray
    {
        /// <summary>Its colours.</summary>
        Albedo = (int)MATTER_ARRAY_ALBEDO,
        /// <summary>Its normals, with green up.</summary>
        Normal = (int)MATTER_ARRAY_NORMAL,
        /// <summary>Its occlusion, roughness, metalness and height.</summary>
        Packed = (int)MATTER_ARRAY_PACKED,
        /// <summary>Its detail normals.</summary>
        DetailNormal = (int)MATTER_ARRAY_DETAIL_NORMAL,
        /// <summary>The light that it gives off.</summary>
        Emissive = (int)MATTER_ARRAY_EMISSIVE,
    }

    /// <summary>
    /// The materials of one terrain, packed into five texture arrays if they can be. It never changes.
    /// </summary>
    public sealed unsafe class PbrTerrain : NativeObject
    {
        internal PbrTerrain(MatterTerrain made) : base(made.id) { }

        internal MatterTerrain Handle => new MatterTerrain { id = Id };

        /// <summary>Loads the palette or the material set that has this ID in a catalog.</summary>
        public static PbrTerrain Load(Catalog catalog, string assetId, TerrainOptions? options = null)
        {
            MatterTerrainOptions given = (options ?? new TerrainOptions()).Native;
            MatterTerrain made;
            fixed (byte* assetIdText = Utf8(assetId, nameof(assetId)))
            {
                Check(matter_terrain_load(Given(catalog, nameof(catalog)).Handle, assetIdText, &given, &made), catalog);
            }
            return new PbrTerrain(made);
        }

        /// <summary>The asset ID of each material, by index.</summary>
        public string[] Materials()
        {
            MatterTexts made;
            Check(matter_terrain_materials(Handle, &made), this);
            return Take(made);
        }

        /// <summary>
        /// Why it has no arrays, and has one material a triangle. There are no reasons if it has them.
        /// </summary>
        public string[] Fallbacks()
        {
            MatterTexts made;
            Check(matter_terrain_fallbacks(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Chooses the material of each site by its role.</summary>
        public void Sample(TerrainSite[] sites, TerrainSample[] samples, RoleRules? rules = null)
        {
            MatterRoleRules given = rules?.Native ?? default;
            fixed (TerrainSite* input = sites)
            fixed (TerrainSample* output = samples)
            {
                Check(matter_terrain_sample(Handle, rules == null ? null : &given, (MatterTerrainSite*)input,
                    Length(sites, nameof(sites)), (MatterTerrainSample*)output, Length(samples, nameof(samples))),
                        this);
            }
        }

        /// <summary>What the terrain is at each point.</summary>
        public void Evaluate(TerrainPoint[] points, Shading[] shadings)
        {
            fixed (TerrainPoint* input = points)
            fixed (Shading* output = shadings)
            {
                Check(matter_terrain_evaluate(Handle, (MatterTerrainPoint*)input, Length(points, nameof(points)),
                    (MatterShading*)output, Length(shadings, nameof(shadings))), this);
            }
        }

        /// <summary>How many layers an array has.</summary>
        public int LayerCount(TerrainArray array)
        {
            uint made;
            Check(matter_terrain_layer_count(Handle, (uint)array, &made), this);
            return (int)made;
        }

        /// <summary>A copy of one layer of an array.</summary>
        public PbrTexture GetTexture(TerrainArray array, int layer)
        {
            MatterTexture made;
            Check(matter_terrain_texture(Handle, (uint)array, Unsigned(layer, nameof(layer)), &made), this);
            return new PbrTexture(made);
        }

        /// <summary>The materials binding of the exported terrain shader.</summary>
        public byte[] ReadRecords() =>
            List<byte>((buffer, capacity, length) =>
                matter_terrain_read_records(Handle, (byte*)buffer, capacity, length));

        /// <summary>Bakes each array to NAME.ARRAY.dds.</summary>
        public Bundle Bake(string name, bool compress)
        {
            MatterBundle made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Check(matter_terrain_bake(Handle, nameText, Flag(compress), &made), this);
            }
            return new Bundle(made);
        }
    }
}
