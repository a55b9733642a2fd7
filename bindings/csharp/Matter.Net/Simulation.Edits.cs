using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>
        /// Paints only over the cells that the filter chooses; with <see cref="Substance.Empty"/> it digs. It puts how
        /// many of each ID it has taken into an array of <see cref="BakedDatabase.IdCount"/>.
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

        /// <summary>The same for only the cells that chosen cells of the paint's shape join to cell (x, y).</summary>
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
        /// Repeats an edit before every tick, as a spring or a drain, and gives the lowest free ID. Its rate is the
        /// paint's coverage.
        /// </summary>
        public uint AddEmitter(Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            uint made;
            Check(matter_simulation_add_emitter(Handle, &given, Given(filter, nameof(filter)).Handle, &made),
                this, filter);
            return made;
        }

        /// <summary>Replaces an emitter, to move or retune it.</summary>
        public void SetEmitter(uint id, Paint paint, CellFilter filter)
        {
            MatterPaint given = paint.Native;
            Check(matter_simulation_set_emitter(Handle, id, &given, Given(filter, nameof(filter)).Handle),
                this, filter);
        }

        /// <summary>Removes an emitter.</summary>
        public void RemoveEmitter(uint id) => Check(matter_simulation_remove_emitter(Handle, id), this);

        /// <summary>The IDs of the world's emitters, in rising order.</summary>
        public uint[] EmitterIds() => List<uint>((buffer, capacity, length) =>
            matter_simulation_emitter_ids(Handle, (uint*)buffer, capacity, length));
    }
}
