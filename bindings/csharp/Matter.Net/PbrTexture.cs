using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>One of a material's maps.</summary>
    public enum MaterialMap
    {
        /// <summary>The map of a material's colour and alpha.</summary>
        Albedo = (int)MATTER_MAP_ALBEDO,
        /// <summary>The map of a material's tangent-space normals.</summary>
        Normal = (int)MATTER_MAP_NORMAL,
        /// <summary>The map of a material's roughness.</summary>
        Roughness = (int)MATTER_MAP_ROUGHNESS,
        /// <summary>The map of a material's metalness.</summary>
        Metallic = (int)MATTER_MAP_METALLIC,
        /// <summary>The map of a material's ambient occlusion.</summary>
        AmbientOcclusion = (int)MATTER_MAP_AMBIENT_OCCLUSION,
        /// <summary>A material's second normal map, which is blended over the main normal map.</summary>
        DetailNormal = (int)MATTER_MAP_DETAIL_NORMAL,
        /// <summary>The map of the light that a material emits.</summary>
        Emissive = (int)MATTER_MAP_EMISSIVE,
        /// <summary>The map of a material's height, which biases the blending of terrain.</summary>
        Height = (int)MATTER_MAP_HEIGHT,
        /// <summary>A material's surface character and fine relief, as one normal map with green pointing up.</summary>
        Relief = (int)MATTER_MAP_RELIEF,
    }

    /// <summary>The layout of a texel.</summary>
    public enum TexelFormat
    {
        /// <summary>The format with four bytes per texel, of which the first three are sRGB.</summary>
        Srgba8 = (int)MATTER_FORMAT_SRGBA8,
        /// <summary>The format with four linear bytes per texel.</summary>
        Rgba8 = (int)MATTER_FORMAT_RGBA8,
        /// <summary>The format with one byte per texel.</summary>
        R8 = (int)MATTER_FORMAT_R8,
        /// <summary>The format with four unsigned 16-bit integers per texel.</summary>
        Rgba16 = (int)MATTER_FORMAT_RGBA16,
        /// <summary>The format with one unsigned 16-bit integer per texel.</summary>
        R16 = (int)MATTER_FORMAT_R16,
        /// <summary>The format with four 32-bit floats per texel.</summary>
        Rgba32Float = (int)MATTER_FORMAT_RGBA32_FLOAT,
    }

    /// <summary>The ways in which texels are mixed when a texture is sampled.</summary>
    public enum TexelFilter
    {
        /// <summary>The texture filter that reads one texel of the nearest mip level.</summary>
        Nearest = (int)MATTER_FILTER_NEAREST,
        /// <summary>The texture filter that mixes four texels of the nearest mip level.</summary>
        Bilinear = (int)MATTER_FILTER_BILINEAR,
        /// <summary>The texture filter that mixes four texels from each of the two nearest mip levels.</summary>
        Trilinear = (int)MATTER_FILTER_TRILINEAR,
    }

    /// <summary>The ways in which a texture continues beyond its edge.</summary>
    public enum TexelWrap
    {
        /// <summary>The wrap mode in which the texture repeats beyond its edge.</summary>
        Repeat = (int)MATTER_WRAP_REPEAT,
        /// <summary>The wrap mode in which the edge texels continue beyond the texture's edge.</summary>
        Clamp = (int)MATTER_WRAP_CLAMP,
        /// <summary>The wrap mode in which the texture repeats beyond its edge, mirrored each time.</summary>
        Mirror = (int)MATTER_WRAP_MIRROR,
    }

    /// <summary>
    /// A texture: a copy of one map with its mip levels, for you to upload to your own GPU. A texture never changes.
    /// </summary>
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

        /// <summary>
        /// The width of mip level 0, in texels. Each further level is half as wide and half as high, rounded down, and
        /// at least 1 texel.
        /// </summary>
        public int Width => (int)Info.width;

        /// <summary>The height of mip level 0, in texels.</summary>
        public int Height => (int)Info.height;

        /// <summary>
        /// The number of mip levels in the texture. Each level is half as wide and half as high as the level before.
        /// </summary>
        public int LevelCount => (int)Info.level_count;

        /// <summary>The format in which the texture's texels are stored.</summary>
        public TexelFormat Format => (TexelFormat)Info.format;

        /// <summary>The filter that mixes the texture's texels when the texture is sampled.</summary>
        public TexelFilter Filter => (TexelFilter)Info.filter;

        /// <summary>The way in which the texture continues beyond its edge.</summary>
        public TexelWrap Wrap => (TexelWrap)Info.wrap;

        /// <summary>Gets the texels of one mip level, top row first.</summary>
        public byte[] Read(int level) =>
            List<byte>((buffer, capacity, length) =>
                matter_texture_read(Handle, Unsigned(level, nameof(level)), (byte*)buffer, capacity, length));
    }
}
