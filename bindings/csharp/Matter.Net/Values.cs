using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;

namespace Matter
{
    /// <summary>A rectangle of cells or pixels.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellRect
    {
        /// <summary>The leftmost column.</summary>
        public int X;
        /// <summary>The first row, which of cells is the lowest.</summary>
        public int Y;
        /// <summary>How many columns it covers.</summary>
        public int Width;
        /// <summary>How many rows it covers.</summary>
        public int Height;

        /// <summary>Sets every field.</summary>
        public CellRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        internal readonly MatterRect Native =>
            new MatterRect { x = X, y = Y, width = Unsigned(Width, nameof(Width)), height = Unsigned(Height,
                nameof(Height)) };
    }

    /// <summary>An sRGB colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rgba
    {
        /// <summary>Red.</summary>
        public byte R;
        /// <summary>Green.</summary>
        public byte G;
        /// <summary>Blue.</summary>
        public byte B;
        /// <summary>Opacity.</summary>
        public byte A;

        /// <summary>Sets every field.</summary>
        public Rgba(byte r, byte g, byte b, byte a) => (R, G, B, A) = (r, g, b, a);

        internal Rgba(MatterColor color) : this(color.r, color.g, color.b, color.a) { }

        internal readonly MatterColor Native => new MatterColor { r = R, g = G, b = B, a = A };
    }

    /// <summary>A position, a direction or a linear colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Float3
    {
        /// <summary>Or red.</summary>
        public float X;
        /// <summary>Or green.</summary>
        public float Y;
        /// <summary>Or blue.</summary>
        public float Z;

        /// <summary>Sets every field.</summary>
        public Float3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>As a tint, this changes nothing.</summary>
        public static Float3 One => new Float3(1, 1, 1);

        internal readonly MatterVec3 Native => new MatterVec3 { x = X, y = Y, z = Z };
    }
}
