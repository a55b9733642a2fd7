using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Where a body is. It is rounded to 1/1024 of a cell and 1/65536 of a turn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyPose
    {
        /// <summary>Of its origin.</summary>
        public Float2 Position;
        /// <summary>In radians, anticlockwise.</summary>
        public float Angle;

        /// <summary>From its parts.</summary>
        public BodyPose(Float2 position, float angle = 0) => (Position, Angle) = (position, angle);
    }

    /// <summary>What you need for buoyancy and drag.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Immersion
    {
        /// <summary>How many cells of the world the body covers.</summary>
        public float Area;
        /// <summary>How many of those are submerged.</summary>
        public float Submerged;
        /// <summary>The mean density of what they are submerged in, in kg a cubic metre.</summary>
        public float Density;
        /// <summary>Their middle, where buoyancy acts.</summary>
        public Float2 Center;
    }

    /// <summary>Up to 256 x 256 chosen cells that touch no other chosen cell and no edge of the world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Island
    {
        /// <summary>Of one of its cells.</summary>
        public int X;
        /// <summary>Of that cell.</summary>
        public int Y;
        /// <summary>The least rectangle that holds it.</summary>
        public CellRect Bounds;
        /// <summary>How many cells it has.</summary>
        public int Cells;
    }

    /// <summary>One cell of a lifted body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LiftedCell
    {
        /// <summary>From the body's origin to the cell's middle, before any turn.</summary>
        public int X;
        /// <summary>The same upwards.</summary>
        public int Y;
        /// <summary>What it holds.</summary>
        public Cell Cell;
    }

    /// <summary>
    /// A shape that blocks and displaces the substances whose displacement_mask has one of its layers, for any number
    /// of bodies. Its lengths are in cells, up to 256. It never changes.
    /// </summary>
    public sealed unsafe class Body : NativeObject
    {
        private Body(MatterBody made) : base(made.id) { }

        internal MatterBody Handle => new MatterBody { id = Id };

        /// <summary>A box round its origin.</summary>
        public static Body Rect(Float2 halfSize, uint layers = 1)
        {
            MatterBody made;
            Check(matter_body_rect(*(MatterVec2*)&halfSize, layers, &made));
            return new Body(made);
        }

        /// <summary>A circle round its origin.</summary>
        public static Body Circle(float radius, uint layers = 1) => Capsule(0, radius, layers);

        /// <summary>A capsule, whose circles have their middles so far above and below its origin.</summary>
        public static Body Capsule(float halfLength, float radius, uint layers = 1)
        {
            MatterBody made;
            Check(matter_body_capsule(halfLength, radius, layers, &made));
            return new Body(made);
        }

        /// <summary>A polygon of 3 to 64 corners, in either order. It need not be convex.</summary>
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
