using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A paint: a shape to fill with one substance, replacing whatever is there. Any part outside the world is cut off.
    /// All lengths are in cells.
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

        /// <summary>Creates a paint that fills a rectangle of cells.</summary>
        public static Paint Rect(ushort substance, CellRect rect)
        {
            var paint = new Paint(MATTER_SHAPE_RECT, substance, rect.X, rect.Y, 0);
            (paint.native.width, paint.native.height) = (rect.Native.width, rect.Native.height);
            return paint;
        }

        /// <summary>
        /// Creates a paint that fills a circle. The radius is in cells, and a radius of 0 paints one cell.
        /// </summary>
        public static Paint Circle(ushort substance, int x, int y, int radius) =>
            new Paint(MATTER_SHAPE_CIRCLE, substance, x, y, radius);

        /// <summary>Creates a paint that draws a line with round ends. Nothing can leak through the line.</summary>
        public static Paint Line(ushort substance, int x, int y, int toX, int toY, int radius)
        {
            var paint = new Paint(MATTER_SHAPE_LINE, substance, x, y, radius);
            (paint.native.to_x, paint.native.to_y) = (toX, toY);
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint that paints cells at 0 to 255 degrees Celsius, instead of at the substance's
        /// starting temperature.
        /// </summary>
        public readonly Paint WithTemperature(short celsius)
        {
            var paint = new Paint { native = Native };
            paint.native.temperature = celsius;
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint that paints only a fraction of the shape's cells, from 0 to 1.
        /// </summary>
        public readonly Paint WithCoverage(double share)
        {
            var paint = new Paint { native = Native };
            paint.native.coverage = share;
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint whose powders and liquids start at a velocity, in cells per tick. Each part is
        /// from -8 to 8. Other phases ignore it.
        /// </summary>
        public readonly Paint WithVelocity(Float2 velocity)
        {
            var paint = new Paint { native = Native };
            paint.native.velocity = velocity.Native;
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint, for an edit or an emitter, that takes only the cells whose <c>hardness</c> is
        /// less than a strength from 0 to 255.
        /// </summary>
        public readonly Paint WithStrength(int strength)
        {
            var paint = new Paint { native = Native };
            paint.native.strength = (int)Unsigned(strength, nameof(strength));
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint, for an edit or an emitter, that changes exactly <paramref name="count"/>
        /// cells, or all that it can if those are fewer. It takes the cells that are nearest to the start of a flood or
        /// a line, or else to the middle of the shape.
        /// </summary>
        public readonly Paint WithMaxCells(int count)
        {
            var paint = new Paint { native = Native };
            paint.native.max_cells = (int)Unsigned(count, nameof(count));
            return paint;
        }

        /// <summary>
        /// Returns a copy of this paint, for an edit or an emitter, that writes no substance and raises temperatures by
        /// 0 to 255 degrees. It stops at the paint's temperature, if the paint has one.
        /// </summary>
        public readonly Paint Heating(int degrees) => WithEffect(MATTER_EFFECT_HEAT, degrees);

        /// <summary>As <see cref="Heating"/>, but lowers temperatures.</summary>
        public readonly Paint Cooling(int degrees) => WithEffect(MATTER_EFFECT_COOL, degrees);

        /// <summary>
        /// Returns a copy of this paint, for an edit or an emitter, that writes no substance and sets fuel on fire.
        /// </summary>
        public readonly Paint Igniting() => WithEffect(MATTER_EFFECT_IGNITE, 0);

        /// <summary>
        /// Returns a copy of this paint, for an edit or an emitter, that writes no substance. It puts out cells, cools
        /// fuel to below its ignition point, and erases flames.
        /// </summary>
        public readonly Paint Extinguishing() => WithEffect(MATTER_EFFECT_EXTINGUISH, 0);

        private readonly Paint WithEffect(uint effect, int degrees)
        {
            var paint = new Paint { native = Native };
            (paint.native.effect, paint.native.degrees) = (effect, Unsigned(degrees, nameof(degrees)));
            return paint;
        }
    }
}
