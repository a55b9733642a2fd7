using System.Runtime.InteropServices;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Which cells a query sees of a world on a GPU. On the CPU the two are the same.</summary>
    public enum QueryTime
    {
        /// <summary>The cells as they are. It waits for those that have changed.</summary>
        Now = (int)MATTER_QUERY_NOW,
        /// <summary>The newest that have arrived. It asks for newer ones, so use it in every frame.</summary>
        Recent = (int)MATTER_QUERY_RECENT,
    }

    /// <summary>In cells. Cell (x, y) is the square from there to (x + 1, y + 1).</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Float2
    {
        /// <summary>To the right.</summary>
        public float X;
        /// <summary>Upwards.</summary>
        public float Y;

        /// <summary>From its parts.</summary>
        public Float2(float x, float y) => (X, Y) = (x, y);
    }

    /// <summary>The line from its origin to its origin plus its travel.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellRay
    {
        /// <summary>Where it starts.</summary>
        public Float2 Origin;
        /// <summary>Its direction and length.</summary>
        public Float2 Travel;

        /// <summary>From its parts.</summary>
        public CellRay(Float2 origin, Float2 travel) => (Origin, Travel) = (origin, travel);
    }

    /// <summary>An upright box with rounded corners, at least 1/8 of a cell across.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hull
    {
        /// <summary>Its middle.</summary>
        public Float2 Center;
        /// <summary>Half the width and height of the box.</summary>
        public Float2 HalfSize;
        /// <summary>How far it reaches beyond the box.</summary>
        public float Radius;

        /// <summary>A box.</summary>
        public static Hull Rect(Float2 center, Float2 halfSize) => new Hull { Center = center, HalfSize = halfSize };

        /// <summary>A circle.</summary>
        public static Hull Circle(Float2 center, float radius) => Capsule(center, 0, radius);

        /// <summary>A capsule, whose circles have their middles so far above and below its own.</summary>
        public static Hull Capsule(Float2 center, float halfLength, float radius) =>
            new Hull { Center = center, HalfSize = new Float2(0, halfLength), Radius = radius };
    }

    /// <summary>A hull that is to move.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HullSweep
    {
        /// <summary>Where it starts.</summary>
        public Hull Hull;
        /// <summary>How far it is to move.</summary>
        public Float2 Travel;

        /// <summary>From its parts.</summary>
        public HullSweep(Hull hull, Float2 travel) => (Hull, Travel) = (hull, travel);
    }

    /// <summary>The first cell in the way. With none, its distance and position are the whole travel's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellHit
    {
        private readonly uint found;
        /// <summary>Of the cell.</summary>
        public int X;
        /// <summary>Of the cell.</summary>
        public int Y;
        /// <summary>An ID.</summary>
        public ushort Substance;
        /// <summary>In degrees Celsius.</summary>
        public short Temperature;
        /// <summary>How far the ray or the hull has come.</summary>
        public float Distance;
        /// <summary>Of length 1, away from the cell. It is zero for a ray that starts inside the cell.</summary>
        public Float2 Normal;
        /// <summary>Where the ray ends, or where to put the hull's centre.</summary>
        public Float2 Position;

        /// <summary>Whether there is one.</summary>
        public readonly bool Found => found != 0;
    }

    /// <summary>The chosen cells that a hull overlaps. To touch one is not to overlap it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Census
    {
        /// <summary>How many they are.</summary>
        public ulong Cells;
        /// <summary>In degrees Celsius; 0 of no cells.</summary>
        public double MeanTemperature;
    }
}
