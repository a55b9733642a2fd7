using System;

namespace Matter.Hosting
{
    /// <summary>
    /// A mapping of a world's cells onto a rectangle in an object's local XY plane, centred on the object's origin.
    /// Cells need not be square.
    /// </summary>
    public readonly struct GridMapping
    {
        private readonly int width;
        private readonly int height;

        /// <summary>
        /// Creates the mapping of a world of <paramref name="width"/> x <paramref name="height"/> cells onto a
        /// rectangle of <paramref name="sizeX"/> x <paramref name="sizeY"/> local units.
        /// </summary>
        public GridMapping(int width, int height, float sizeX, float sizeY) =>
            (this.width, this.height, CellWidth, CellHeight) = (width, height, sizeX / width, sizeY / height);

        /// <summary>The width of one cell, in local units.</summary>
        public float CellWidth { get; }
        /// <summary>The height of one cell, in local units.</summary>
        public float CellHeight { get; }

        /// <summary>
        /// Finds the cell under a local position. The cell may be outside the world. Returns false if the cell's
        /// coordinates cannot be computed, for example when the rectangle has zero size.
        /// </summary>
        public bool TryGetCell(float localX, float localY, out int x, out int y)
        {
            double column = Math.Floor((double)localX / CellWidth + width / 2.0);
            double row = Math.Floor((double)localY / CellHeight + height / 2.0);
            bool exists = Math.Abs(column) <= int.MaxValue && Math.Abs(row) <= int.MaxValue;
            (x, y) = exists ? ((int)column, (int)row) : (0, 0);
            return exists;
        }

        /// <summary>Returns the local position of a cell's centre.</summary>
        public (float X, float Y) CenterOf(int x, int y) =>
            ((x + 0.5f - width / 2f) * CellWidth, (y + 0.5f - height / 2f) * CellHeight);
    }
}
