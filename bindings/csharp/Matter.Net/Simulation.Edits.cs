using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>
        /// Paints only over the cells that the filter selects. Painting <see cref="Substance.Empty"/> digs.
        /// <paramref name="taken"/> needs <see cref="BakedDatabase.IdCount"/> elements, and receives the number of
        /// replaced or changed cells of each substance ID.
        /// </summary>
        public void Edit(Paint paint, CellFilter filter, ulong[] taken)
        {
            MatterPaint given = paint.Native;
            nuint length;
            fixed (ulong* first = taken)
            {
                Check(matter_simulation_edit(Handle, &given, Given(filter, nameof(filter)).Handle, first,
                    Length(taken, nameof(taken)), &length), this, filter);
            }
        }

        /// <summary>
        /// Edits as <see cref="Edit"/> does, but only the cells that are connected to cell (x, y) through selected
        /// cells inside the paint's shape.
        /// </summary>
        public void Flood(Paint paint, CellFilter filter, int x, int y, ulong[] taken)
        {
            MatterPaint given = paint.Native;
            nuint length;
            fixed (ulong* first = taken)
            {
                Check(matter_simulation_flood(Handle, &given, Given(filter, nameof(filter)).Handle, x, y, first,
                    Length(taken, nameof(taken)), &length), this, filter);
            }
        }

        /// <summary>
        /// Adds an emitter, which repeats an edit before every tick, as a spring or a drain. The paint's coverage sets
        /// the emitter's rate. Returns the emitter's ID, which is the lowest free ID.
        /// </summary>
        public uint AddEmitter(Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            uint made;
            Check(matter_simulation_add_emitter(Handle, &given, Given(filter, nameof(filter)).Handle, &made),
                this, filter);
            return made;
        }

        /// <summary>Replaces an emitter, to move the emitter or to change its settings.</summary>
        public void SetEmitter(uint id, Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            Check(matter_simulation_set_emitter(Handle, id, &given, Given(filter, nameof(filter)).Handle),
                this, filter);
        }

        /// <summary>Removes an emitter.</summary>
        public void RemoveEmitter(uint id) => Check(matter_simulation_remove_emitter(Handle, id), this);

        /// <summary>Gets the IDs of the world's emitters, in ascending order.</summary>
        public uint[] EmitterIds() => Exactly<uint>(EmitterIds);

        /// <summary>
        /// As <see cref="EmitterIds()"/>, but into <paramref name="ids"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int EmitterIds(ref uint[] ids) =>
            Fill(ref ids, nameof(ids), this, (self, buffer, capacity, length) =>
                matter_simulation_emitter_ids(self.Handle, (uint*)buffer, capacity, length));
    }
}
