using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// Follows a simulation, and reports the islands that have lost their support. An island is held by an edge of the
    /// world, by an anchor, by a holding solid that touches it, and by any other holding cell that lies under it. This
    /// object takes one call at a time.
    /// </summary>
    public sealed unsafe class Supports : NativeObject
    {
        private Supports(MatterSupports made) : base(made.id) { }

        private MatterSupports Handle => new MatterSupports { id = Id };

        /// <summary>Creates supports that have no anchor and have seen no world.</summary>
        public static Supports Create()
        {
            MatterSupports made;
            Check(matter_supports_create(&made));
            return new Supports(made);
        }

        /// <summary>Replaces the anchors. Whatever has a cell in one of these rectangles is held.</summary>
        public void SetAnchors(CellRect[] anchors)
        {
            nuint count = Length(anchors, nameof(anchors));
            foreach (CellRect anchor in anchors) _ = anchor.Native; // This refuses a negative width or height.
            fixed (CellRect* first = anchors)
            {
                Check(matter_supports_set_anchors(Handle, (MatterRect*)first, count), this);
            }
        }

        /// <summary>
        /// Puts the islands that have come loose since the last update into <paramref name="islands"/>, and returns
        /// their number. The array is replaced if it is too short. <paramref name="falls"/> selects the cells that can
        /// fall, and <paramref name="holds"/> the cells that hold them up. The first update finds every island.
        /// </summary>
        public int Update(Simulation simulation, CellFilter falls, CellFilter holds, ref Island[] islands)
        {
            Given(islands, nameof(islands));
            Check(matter_supports_update(Handle, Given(simulation, nameof(simulation)).Handle,
                Given(falls, nameof(falls)).Handle, Given(holds, nameof(holds)).Handle), simulation, falls, holds);
            return Fill(ref islands, nameof(islands), this, (self, buffer, capacity, length) =>
                matter_supports_islands(self.Handle, (MatterIsland*)buffer, capacity, length));
        }
    }
}
