using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    // Each batch gives the tick that its answers describe.
    public sealed unsafe partial class Simulation
    {
        /// <summary>Finds the first selected cell on each ray. Returns the tick that the answers describe.</summary>
        public ulong Raycast(CellFilter filter, CellRay[] rays, CellHit[] hits, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            fixed (CellRay* questions = rays)
            fixed (CellHit* answers = hits)
            {
                Check(matter_simulation_raycast(Handle, Given(filter, nameof(filter)).Handle, (uint)when,
                    (MatterRay*)questions, Length(rays, nameof(rays)), (MatterHit*)answers, Length(hits, nameof(hits)),
                    &tick), this, filter);
            }
            return tick;
        }

        /// <summary>
        /// Finds the first selected cell that stops each moving hull. A hull may slide along cells that it touches.
        /// Cells that are inside a hull at the start do not stop that hull. Returns the tick that the answers describe.
        /// </summary>
        public ulong Sweep(CellFilter filter, HullSweep[] sweeps, CellHit[] hits, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            fixed (HullSweep* questions = sweeps)
            fixed (CellHit* answers = hits)
            {
                Check(matter_simulation_sweep(Handle, Given(filter, nameof(filter)).Handle, (uint)when,
                    (MatterSweep*)questions, Length(sweeps, nameof(sweeps)), (MatterHit*)answers,
                    Length(hits, nameof(hits)), &tick), this, filter);
            }
            return tick;
        }

        /// <summary>Finds the first cell on one ray, in the cells as they are now.</summary>
        public CellHit Raycast(CellFilter filter, CellRay ray)
        {
            CellHit hit;
            ulong tick;
            Check(matter_simulation_raycast(Handle, Given(filter, nameof(filter)).Handle, (uint)QueryTime.Now,
                (MatterRay*)&ray, 1, (MatterHit*)&hit, 1, &tick), this, filter);
            return hit;
        }

        /// <summary>Finds the first cell that stops one hull, in the cells as they are now.</summary>
        public CellHit Sweep(CellFilter filter, HullSweep sweep)
        {
            CellHit hit;
            ulong tick;
            Check(matter_simulation_sweep(Handle, Given(filter, nameof(filter)).Handle, (uint)QueryTime.Now,
                (MatterSweep*)&sweep, 1, (MatterHit*)&hit, 1, &tick), this, filter);
            return hit;
        }

        /// <summary>
        /// Counts the selected cells that each hull overlaps. Returns the tick that the answers describe.
        /// </summary>
        public ulong Census(CellFilter filter, Hull[] hulls, Census[] censuses, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            fixed (Hull* questions = hulls)
            fixed (Census* answers = censuses)
            {
                Check(matter_simulation_census(Handle, Given(filter, nameof(filter)).Handle, (uint)when,
                    (MatterHull*)questions, Length(hulls, nameof(hulls)), (MatterCensus*)answers,
                    Length(censuses, nameof(censuses)), &tick), this, filter);
            }
            return tick;
        }

        /// <summary>
        /// Counts the selected cells of each substance that one hull overlaps. <paramref name="counts"/> needs
        /// <see cref="BakedDatabase.IdCount"/> elements, and is indexed by substance ID. Returns the tick that the
        /// answers describe.
        /// </summary>
        public ulong CountsIn(CellFilter filter, Hull hull, ulong[] counts, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            nuint length;
            fixed (ulong* first = counts)
            {
                Check(matter_simulation_counts_in(Handle, Given(filter, nameof(filter)).Handle, (uint)when,
                    *(MatterHull*)&hull, first, Length(counts, nameof(counts)), &length, &tick), this, filter);
            }
            return tick;
        }
    }
}
