using System.Runtime.InteropServices;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// The choice of which cells a query sees when the world is on a GPU. On the CPU, both choices give the same cells.
    /// </summary>
    public enum QueryTime
    {
        /// <summary>
        /// The query sees the cells as they are now. On a GPU, the query waits for the chunks that have changed since
        /// the last query.
        /// </summary>
        Now = (int)MATTER_QUERY_NOW,
        /// <summary>
        /// The query sees the newest cells that have arrived from a GPU, and requests newer cells, so use this mode in
        /// every frame.
        /// </summary>
        Recent = (int)MATTER_QUERY_RECENT,
    }

    /// <summary>
    /// A position or a direction in a world, in cells. Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Float2
    {
        /// <summary>The x component, in cells. Positive x points right.</summary>
        public float X;
        /// <summary>The y component, in cells. Positive y points up.</summary>
        public float Y;

        /// <summary>Creates a vector from its x and y components, in cells.</summary>
        public Float2(float x, float y) => (X, Y) = (x, y);
    }

    /// <summary>A ray: the line from <see cref="Origin"/> to <see cref="Origin"/> + <see cref="Travel"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellRay
    {
        /// <summary>The point where the ray starts, in cells.</summary>
        public Float2 Origin;
        /// <summary>The ray's direction and length, in cells.</summary>
        public Float2 Travel;

        /// <summary>Creates a ray from its starting point and its travel, both in cells.</summary>
        public CellRay(Float2 origin, Float2 travel) => (Origin, Travel) = (origin, travel);
    }

    /// <summary>A hull: an upright box with rounded corners, at least 1/8 of a cell across.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hull
    {
        /// <summary>The centre of the hull, in cells.</summary>
        public Float2 Center;
        /// <summary>Half the width and half the height of the hull's box, in cells.</summary>
        public Float2 HalfSize;
        /// <summary>The distance that the hull extends beyond its box, in cells.</summary>
        public float Radius;

        /// <summary>Creates a box hull from its centre and half its width and height, in cells.</summary>
        public static Hull Rect(Float2 center, Float2 halfSize) => new Hull { Center = center, HalfSize = halfSize };

        /// <summary>Creates a circular hull from its centre and radius, in cells.</summary>
        public static Hull Circle(Float2 center, float radius) => Capsule(center, 0, radius);

        /// <summary>
        /// Creates a capsule hull. The centres of its two circles are <paramref name="halfLength"/> cells above and
        /// below <paramref name="center"/>.
        /// </summary>
        public static Hull Capsule(Float2 center, float halfLength, float radius) =>
            new Hull { Center = center, HalfSize = new Float2(0, halfLength), Radius = radius };
    }

    /// <summary>A sweep: a hull and the movement to test for that hull.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HullSweep
    {
        /// <summary>The hull at its starting position.</summary>
        public Hull Hull;
        /// <summary>The direction and distance of the hull's movement, in cells.</summary>
        public Float2 Travel;

        /// <summary>Creates a sweep from a hull and the hull's movement in cells.</summary>
        public HullSweep(Hull hull, Float2 travel) => (Hull, Travel) = (hull, travel);
    }

    /// <summary>
    /// The first cell that a ray or a sweep hits. If nothing is hit, <see cref="Distance"/> and <see cref="Position"/>
    /// describe the end of the whole travel.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellHit
    {
        private readonly uint found;
        /// <summary>The x coordinate of the cell that was hit.</summary>
        public int X;
        /// <summary>The y coordinate of the cell that was hit.</summary>
        public int Y;
        /// <summary>The substance ID of the cell that was hit.</summary>
        public ushort Substance;
        /// <summary>The temperature of the cell that was hit, in degrees Celsius.</summary>
        public short Temperature;
        /// <summary>The distance that the ray or the hull travelled, in cells.</summary>
        public float Distance;
        /// <summary>
        /// The unit normal at the hit, which points away from the cell. The normal is zero for a ray that starts inside
        /// the cell.
        /// </summary>
        public Float2 Normal;
        /// <summary>
        /// For a ray, the point where the ray ends, in cells. For a sweep, the place to put the hull's centre, which is
        /// 1/128 of a cell back along the normal.
        /// </summary>
        public Float2 Position;

        /// <summary>Whether a cell was hit.</summary>
        public readonly bool Found => found != 0;
    }

    /// <summary>
    /// A summary of the selected cells that a hull overlaps. A cell that only touches the hull does not count.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Census
    {
        /// <summary>The number of selected cells that the hull overlaps.</summary>
        public ulong Cells;
        /// <summary>
        /// The mean temperature of the overlapped cells, in degrees Celsius, or 0 if there are no such cells.
        /// </summary>
        public double MeanTemperature;
    }
}
