using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>One of a material's maps.</summary>
    public enum MaterialMap
    {
        /// <summary>Its colour and alpha.</summary>
        Albedo = (int)MATTER_MAP_ALBEDO,
        /// <summary>Its tangent-space normal.</summary>
        Normal = (int)MATTER_MAP_NORMAL,
        /// <summary>Its roughness.</summary>
        Roughness = (int)MATTER_MAP_ROUGHNESS,
        /// <summary>Its metalness.</summary>
        Metallic = (int)MATTER_MAP_METALLIC,
        /// <summary>Its occlusion.</summary>
        AmbientOcclusion = (int)MATTER_MAP_AMBIENT_OCCLUSION,
        /// <summary>A second normal, blended over the first.</summary>
        DetailNormal = (int)MATTER_MAP_DETAIL_NORMAL,
        /// <summary>The light that it gives off.</summary>
        Emissive = (int)MATTER_MAP_EMISSIVE,
        /// <summary>Its height, which biases the blending of terrain.</summary>
        Height = (int)MATTER_MAP_HEIGHT,
        /// <summary>Its character and fine relief as one normal map, with green up.</summary>
        Relief = (int)MATTER_MAP_RELIEF,
    }

    /// <summary>The layout of a texel.</summary>
    public enum TexelFormat
    {
        /// <summary>Four bytes, of which the first three are sRGB.</summary>
        Srgba8 = (int)MATTER_FORMAT_SRGBA8,
        /// <summary>Four bytes.</summary>
        Rgba8 = (int)MATTER_FORMAT_RGBA8,
        /// <summary>One byte.</summary>
        R8 = (int)MATTER_FORMAT_R8,
        /// <summary>Four ushorts.</summary>
        Rgba16 = (int)MATTER_FORMAT_RGBA16,
        /// <summary>One ushort.</summary>
        R16 = (int)MATTER_FORMAT_R16,
        /// <summary>Four floats.</summary>
        Rgba32Float = (int)MATTER_FORMAT_RGBA32_FLOAT,
    }

    /// <summary>How texels are mixed.</summary>
    public enum TexelFilter
    {
        /// <summary>One texel of the nearest level.</summary>
        Nearest = (int)MATTER_FILTER_NEAREST,
        /// <summary>Four texels of the nearest level.</summary>
        Bilinear = (int)MATTER_FILTER_BILINEAR,
        /// <summary>Four texels of each of the two nearest levels.</summary>
        Trilinear = (int)MATTER_FILTER_TRILINEAR,
    }

    /// <summary>What lies beyond a texture's edge.</summary>
    public enum TexelWrap
    {
        /// <summary>The texture again.</summary>
        Repeat = (int)MATTER_WRAP_REPEAT,
        /// <summary>The texels of the edge.</summary>
        Clamp = (int)MATTER_WRAP_CLAMP,
        /// <summary>The texture, mirrored each time.</summary>
        Mirror = (int)MATTER_WRAP_MIRROR,
    }

    /// <summary>One map with its mips, for your own GPU. It never changes.</summary>
    public sealed unsafe class PbrTexture : NativeObject
    {
        internal PbrTexture(MatterTexture made) : base(made.id) { }

        internal MatterTexture Handle => new MatterTexture { id = Id };

        private MatterTextureInfo Info
        {
            get
            {
                MatterTextureInfo info;
                Check(matter_texture_info(Handle, &info, (nuint)sizeof(MatterTextureInfo)), this);
                return info;
            }
        }

        /// <summary>Of level 0, in texels.</summary>
        public int Width => (int)Info.width;

        /// <summary>Of level 0, in texels.</summary>
        public int Height => (int)Info.height;

        /// <summary>Each level is half as wide and high as the one before.</summary>
        public int LevelCount => (int)Info.level_count;

        /// <summary>How its texels are stored.</summary>
        public TexelFormat Format => (TexelFormat)Info.format;

        /// <summary>How they are mixed.</summary>
        public TexelFilter Filter => (TexelFilter)Info.filter;

        /// <summary>What lies beyond its edge.</summary>
        public TexelWrap Wrap => (TexelWrap)Info.wrap;

        /// <summary>One level, top row first.</summary>
        public byte[] Read(int level) =>
            List<byte>((buffer, capacity, length) =>
                matter_texture_read(Handle, Unsigned(level, nameof(level)), (byte*)buffer, capacity, length));
    }
}
