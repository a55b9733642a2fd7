using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;

namespace Matter
{
    /// <summary>A rectangle of cells or pixels.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellRect
    {
        /// <summary>The rectangle's leftmost column.</summary>
        public int X;
        /// <summary>The rectangle's first row. In a rectangle of cells, the first row is the lowest row.</summary>
        public int Y;
        /// <summary>The number of columns that the rectangle covers.</summary>
        public int Width;
        /// <summary>The number of rows that the rectangle covers.</summary>
        public int Height;

        /// <summary>Creates a rectangle from its leftmost column, first row, width and height.</summary>
        public CellRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        internal readonly MatterRect Native =>
            new MatterRect { x = X, y = Y, width = Unsigned(Width, nameof(Width)), height = Unsigned(Height,
                nameof(Height)) };
    }

    /// <summary>An sRGB colour with alpha. Each channel is from 0 to 255.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rgba
    {
        /// <summary>The red channel, from 0 to 255.</summary>
        public byte R;
        /// <summary>The green channel, from 0 to 255.</summary>
        public byte G;
        /// <summary>The blue channel, from 0 to 255.</summary>
        public byte B;
        /// <summary>The alpha channel, from 0 for transparent to 255 for opaque.</summary>
        public byte A;

        /// <summary>Creates a colour from its red, green, blue and alpha channels.</summary>
        public Rgba(byte r, byte g, byte b, byte a) => (R, G, B, A) = (r, g, b, a);

        internal Rgba(MatterColor color) : this(color.r, color.g, color.b, color.a) { }

        internal readonly MatterColor Native => new MatterColor { r = R, g = G, b = B, a = A };
    }

    /// <summary>A position, a direction or a linear colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Float3
    {
        /// <summary>The x component of a vector, or the red channel of a colour.</summary>
        public float X;
        /// <summary>The y component of a vector, or the green channel of a colour.</summary>
        public float Y;
        /// <summary>The z component of a vector, or the blue channel of a colour.</summary>
        public float Z;

        /// <summary>Creates a vector or a colour from its three components.</summary>
        public Float3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>The value (1, 1, 1), which changes nothing when used as a tint.</summary>
        public static Float3 One => new Float3(1, 1, 1);

        internal readonly MatterVec3 Native => new MatterVec3 { x = X, y = Y, z = Z };
    }
}
