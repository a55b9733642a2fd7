using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// Cells to write over whatever is there. What lies outside the world is cut off. All lengths are in cells.
    /// </summary>
    public struct Paint
    {
        private MatterPaint native;

        private unsafe Paint(uint shape, ushort substance, int x, int y, int radius)
        {
            MatterPaint made;
            Check(matter_paint_defaults(&made, (nuint)sizeof(MatterPaint)));
            (made.shape, made.substance, made.x, made.y) = (shape, substance, x, y);
            made.radius = Unsigned(radius, nameof(radius));
            native = made;
        }

        internal readonly MatterPaint Native =>
            native.struct_size != 0 ? native : Rect(Substance.Empty, default).native;

        /// <summary>Fills a rectangle.</summary>
        public static Paint Rect(ushort substance, CellRect rect)
        {
            var paint = new Paint(MATTER_SHAPE_RECT, substance, rect.X, rect.Y, 0);
            (paint.native.width, paint.native.height) = (rect.Native.width, rect.Native.height);
            return paint;
        }

        /// <summary>Fills a circle. At radius 0 it is one cell.</summary>
        public static Paint Circle(ushort substance, int x, int y, int radius) =>
            new Paint(MATTER_SHAPE_CIRCLE, substance, x, y, radius);

        /// <summary>Draws a stroke with round ends. Nothing leaks through it.</summary>
        public static Paint Line(ushort substance, int x, int y, int toX, int toY, int radius)
        {
            var paint = new Paint(MATTER_SHAPE_LINE, substance, x, y, radius);
            (paint.native.to_x, paint.native.to_y) = (toX, toY);
            return paint;
        }

        /// <summary>The same at 0 to 255 degrees, and not at the substance's starting temperature.</summary>
        public readonly Paint WithTemperature(short celsius)
        {
            var paint = new Paint { native = Native };
            paint.native.temperature = celsius;
            return paint;
        }

        /// <summary>The same for only a share of the cells, from 0 to 1.</summary>
        public readonly Paint WithCoverage(double share)
        {
            var paint = new Paint { native = Native };
            paint.native.coverage = share;
            return paint;
        }
    }
}
