using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The drawing styles, which decide what a picture shows of each cell.</summary>
    public enum ViewStyle
    {
        /// <summary>
        /// The style that shows each cell's lit surface from the render library. With no render library, this style
        /// equals <see cref="Plain"/>.
        /// </summary>
        Shaded = (int)MATTER_STYLE_SHADED,
        /// <summary>The style that shows each cell in the colour written in the database.</summary>
        Plain = (int)MATTER_STYLE_PLAIN,
        /// <summary>
        /// The style that shows temperature: dark blue at 0 degrees Celsius, through red and yellow, to white at 255.
        /// </summary>
        Temperature = (int)MATTER_STYLE_TEMPERATURE,
        /// <summary>The style that shows a different colour for each substance ID.</summary>
        Ids = (int)MATTER_STYLE_IDS,
        /// <summary>
        /// The style that shows each cell in the colour written in the database, and marks the awake chunks in green.
        /// </summary>
        AwakeChunks = (int)MATTER_STYLE_AWAKE_CHUNKS,
    }

    /// <summary>
    /// A view: the size, region, style and lighting of a picture of a world. Create a view with its size, and then set
    /// properties.
    /// </summary>
    public struct WorldView
    {
        /// <summary>
        /// Creates a view of the whole world, shaded and smooth, on a transparent background. The width and height are
        /// in pixels.
        /// </summary>
        public unsafe WorldView(int width, int height) : this()
        {
            MatterView native;
            Check(matter_view_defaults(&native, (nuint)sizeof(MatterView)));
            MatterVec3 toLight = native.light_direction;
            (Width, Height, Ambient, Glow) = (width, height, native.ambient, native.glow);
            (LightDirection, LightColor) = (new Float3(toLight.x, toLight.y, toLight.z), new Rgba(native.light_color));
        }

        /// <summary>The picture's width, in pixels, from 1 to 16384.</summary>
        public int Width { readonly get; set; }
        /// <summary>The picture's height, in pixels, from 1 to 16384.</summary>
        public int Height { readonly get; set; }
        /// <summary>
        /// The number of bytes from one row of your buffer to the next, or 0 for no gap between rows.
        /// </summary>
        public int Stride { readonly get; set; }
        /// <summary>
        /// The region of the world that fills the picture, in cells. If all four values are 0, the region is the whole
        /// world.
        /// </summary>
        public (double X, double Y, double Width, double Height) Region { readonly get; set; }
        /// <summary>The drawing style: shaded, plain, or one of the debug styles.</summary>
        public ViewStyle Style { readonly get; set; }
        /// <summary>Whether shaded cells are drawn as rectangles instead of with smooth outlines.</summary>
        public bool Crisp { readonly get; set; }
        /// <summary>Whether the picture's lowest row comes first, as in OpenGL and Unity textures.</summary>
        public bool Flip { readonly get; set; }
        /// <summary>Whether the picture's colours are multiplied by their alpha.</summary>
        public bool Premultiplied { readonly get; set; }
        /// <summary>The colour that shows in empty cells and through translucent cells.</summary>
        public Rgba Background { readonly get; set; }
        /// <summary>The colour of the light, which multiplies everything that does not glow.</summary>
        public Rgba LightColor { readonly get; set; }
        /// <summary>
        /// The direction towards the light, with y up and z towards the viewer. The vector may have any length.
        /// </summary>
        public Float3 LightDirection { readonly get; set; }
        /// <summary>The fraction of the light that is ambient, and so comes from all directions, from 0 to 1.</summary>
        public float Ambient { readonly get; set; }
        /// <summary>The strength with which glowing cells light their surroundings, from 0 to 8.</summary>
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
