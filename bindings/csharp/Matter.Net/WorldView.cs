using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What a picture shows of each cell.</summary>
    public enum ViewStyle
    {
        /// <summary>Its surface from the render library, lit. With no library this is plain.</summary>
        Shaded = (int)MATTER_STYLE_SHADED,
        /// <summary>Its authored colour.</summary>
        Plain = (int)MATTER_STYLE_PLAIN,
        /// <summary>Dark blue at 0 degrees, through red and yellow, to white at 255.</summary>
        Temperature = (int)MATTER_STYLE_TEMPERATURE,
        /// <summary>A different colour for each substance ID.</summary>
        Ids = (int)MATTER_STYLE_IDS,
        /// <summary>Its authored colour, with the chunks that are awake marked in green.</summary>
        AwakeChunks = (int)MATTER_STYLE_AWAKE_CHUNKS,
    }

    /// <summary>A picture of a world. Make one with its size, and then set properties.</summary>
    public struct WorldView
    {
        /// <summary>The whole world, shaded and smooth, on a transparent background, in so many pixels.</summary>
        public unsafe WorldView(int width, int height) : this()
        {
            MatterView native;
            Check(matter_view_defaults(&native, (nuint)sizeof(MatterView)));
            MatterVec3 toLight = native.light_direction;
            (Width, Height, Ambient, Glow) = (width, height, native.ambient, native.glow);
            (LightDirection, LightColor) = (new Float3(toLight.x, toLight.y, toLight.z), new Rgba(native.light_color));
        }

        /// <summary>In pixels, from 1 to 16384.</summary>
        public int Width { readonly get; set; }
        /// <summary>In pixels, from 1 to 16384.</summary>
        public int Height { readonly get; set; }
        /// <summary>The bytes from one row of your buffer to the next, or 0 for no gap.</summary>
        public int Stride { readonly get; set; }
        /// <summary>
        /// The part of the world that fills the picture, in cells. With all four at 0 it is the whole.
        /// </summary>
        public (double X, double Y, double Width, double Height) Region { readonly get; set; }
        /// <summary>Shaded, plain, or one of the debug views.</summary>
        public ViewStyle Style { readonly get; set; }
        /// <summary>Whether shaded cells meet as rectangles, and not along smooth outlines.</summary>
        public bool Crisp { readonly get; set; }
        /// <summary>Whether the lowest row comes first, as OpenGL and Unity textures have it.</summary>
        public bool Flip { readonly get; set; }
        /// <summary>Whether colours are multiplied by their alpha.</summary>
        public bool Premultiplied { readonly get; set; }
        /// <summary>What shows in empty cells and through translucent ones.</summary>
        public Rgba Background { readonly get; set; }
        /// <summary>Multiplies all that does not glow.</summary>
        public Rgba LightColor { readonly get; set; }
        /// <summary>Towards the light, with y up and z towards the viewer.</summary>
        public Float3 LightDirection { readonly get; set; }
        /// <summary>The share of the light that comes from all round, from 0 to 1.</summary>
        public float Ambient { readonly get; set; }
        /// <summary>How strongly what glows lights its surroundings, from 0 to 8.</summary>
        public float Glow { readonly get; set; }

        internal readonly unsafe MatterView Native
        {
            get
            {
                MatterView native;
                Check(matter_view_defaults(&native, (nuint)sizeof(MatterView)));
                (native.width, native.height) = (Unsigned(Width, nameof(Width)), Unsigned(Height, nameof(Height)));
                (native.stride, native.style) = (Unsigned(Stride, nameof(Stride)), (uint)Style);
                (native.region_x, native.region_y, native.region_width, native.region_height) = Region;
                (native.crisp, native.flip, native.premultiplied) = (Flag(Crisp), Flag(Flip), Flag(Premultiplied));
                (native.background, native.light_color) = (Background.Native, LightColor.Native);
                (native.light_direction, native.ambient, native.glow) = (LightDirection.Native, Ambient, Glow);
                return native;
            }
        }
    }
}
