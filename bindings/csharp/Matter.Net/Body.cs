using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// The position and angle of a body. A pose is rounded to 1/1024 of a cell and 1/65536 of a turn.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyPose
    {
        /// <summary>The position of the body's origin, in cells, up to a million in either direction.</summary>
        public Float2 Position;
        /// <summary>The body's angle, in radians, anticlockwise.</summary>
        public float Angle;

        /// <summary>Creates a pose from a position in cells and an anticlockwise angle in radians.</summary>
        public BodyPose(Float2 position, float angle = 0) => (Position, Angle) = (position, angle);
    }

    /// <summary>A measurement of how far a body is submerged, from which you can compute buoyancy and drag.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Immersion
    {
        /// <summary>The number of world cells that the body covers.</summary>
        public float Area;
        /// <summary>The number of cells that the body covers and that are submerged.</summary>
        public float Submerged;
        /// <summary>
        /// The mean density of the matter in which the body is submerged, in kilograms per cubic metre, or 0 if the
        /// body is not submerged.
        /// </summary>
        public float Density;
        /// <summary>
        /// The centre of buoyancy, in cells: the centre of the body's submerged part, or the body's position if no part
        /// is submerged.
        /// </summary>
        public Float2 Center;
    }

    /// <summary>
    /// An island: a group of up to 256 x 256 selected cells that touches no other selected cell and no edge of the
    /// world.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Island
    {
        /// <summary>The x coordinate of one cell of the island.</summary>
        public int X;
        /// <summary>The y coordinate of the island's cell whose x coordinate is <see cref="X"/>.</summary>
        public int Y;
        /// <summary>The smallest rectangle that contains the island, in cells.</summary>
        public CellRect Bounds;
        /// <summary>The number of cells in the island.</summary>
        public int Cells;
    }

    /// <summary>One cell of a lifted body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LiftedCell
    {
        /// <summary>
        /// The x offset from the body's origin to the cell's centre, in cells, before the body is rotated.
        /// </summary>
        public int X;
        /// <summary>
        /// The y offset from the body's origin to the cell's centre, in cells, before the body is rotated.
        /// </summary>
        public int Y;
        /// <summary>The contents of the lifted cell.</summary>
        public Cell Cell;
    }

    /// <summary>
    /// The shape and layers of a body. A body blocks and displaces the substances whose <c>displacement_mask</c> has
    /// one of the body's layers. Any number of bodies can share one shape. Lengths are in cells, up to 256. A shape
    /// never changes.
    /// </summary>
    public sealed unsafe class Body : NativeObject
    {
        private Body(MatterBody made) : base(made.id) { }

        internal MatterBody Handle => new MatterBody { id = Id };

        /// <summary>
        /// Creates a box shape that is centred on the body's origin, from half its width and height in cells.
        /// </summary>
        public static Body Rect(Float2 halfSize, uint layers = 1)
        {
            MatterBody made;
            Check(matter_body_rect(*(MatterVec2*)&halfSize, layers, &made));
            return new Body(made);
        }

        /// <summary>Creates a circle shape that is centred on the body's origin. The radius is in cells.</summary>
        public static Body Circle(float radius, uint layers = 1) => Capsule(0, radius, layers);

        /// <summary>
        /// Creates a capsule shape. The centres of its two circles are <paramref name="halfLength"/> cells above and
        /// below the body's origin.
        /// </summary>
        public static Body Capsule(float halfLength, float radius, uint layers = 1)
        {
            MatterBody made;
            Check(matter_body_capsule(halfLength, radius, layers, &made));
            return new Body(made);
        }

        /// <summary>
        /// Creates a polygon shape from 3 to 64 corners, in cells, clockwise or anticlockwise. The polygon may be
        /// concave.
        /// </summary>
        public static Body Polygon(Float2[] corners, uint layers = 1)
        {
            MatterBody made;
            fixed (Float2* first = corners)
            {
                Check(matter_body_polygon((MatterVec2*)first, Length(corners, nameof(corners)), layers, &made));
            }
            return new Body(made);
        }
    }
}
