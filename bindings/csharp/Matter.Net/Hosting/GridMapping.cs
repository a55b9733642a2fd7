using System;

namespace Matter.Hosting
{
    /// <summary>
    /// Lays a world on a rectangle in an object's local XY plane, centred on its origin. Cells need not be square.
    /// </summary>
    public readonly struct GridMapping
    {
        private readonly int width;
        private readonly int height;

        /// <summary>For a world of so many cells on a rectangle of so many units.</summary>
        public GridMapping(int width, int height, float sizeX, float sizeY) =>
            (this.width, this.height, CellWidth, CellHeight) = (width, height, sizeX / width, sizeY / height);

        /// <summary>In local units.</summary>
        public float CellWidth { get; }
        /// <summary>In local units.</summary>
        public float CellHeight { get; }

        /// <summary>
        /// The cell under a local position, which may lie outside the world. False if there is no such number, as with
        /// a rectangle of no size.
        /// </summary>
        public bool TryGetCell(float localX, float localY, out int x, out int y)
        {
            double column = Math.Floor((double)localX / CellWidth + width / 2.0);
            double row = Math.Floor((double)localY / CellHeight + height / 2.0);
            bool exists = Math.Abs(column) <= int.MaxValue && Math.Abs(row) <= int.MaxValue;
            (x, y) = exists ? ((int)column, (int)row) : (0, 0);
            return exists;
        }

        /// <summary>The local position of a cell's middle.</summary>
        public (float X, float Y) CenterOf(int x, int y) =>
            ((x + 0.5f - width / 2f) * CellWidth, (y + 0.5f - height / 2f) * CellHeight);
    }
}
