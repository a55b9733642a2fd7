using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>Adds a body, which acts from the next tick on, and gives the lowest free ID.</summary>
        public uint AddBody(Body body, BodyPose pose)
        {
            uint made;
            Check(matter_simulation_add_body(Handle, Given(body, nameof(body)).Handle, *(MatterPose*)&pose, &made),
                this, body);
            return made;
        }

        /// <summary>
        /// Gives a body another shape or other layers, and puts it at the pose without sweeping the way there. Cells
        /// that it had lifted return to the world.
        /// </summary>
        public void SetBody(uint id, Body body, BodyPose pose) => Check(
            matter_simulation_set_body(Handle, id, Given(body, nameof(body)).Handle, *(MatterPose*)&pose), this, body);

        /// <summary>Moves a body to where it is to be in the next tick, and pushes aside the cells on its way.</summary>
        public void MoveBody(uint id, BodyPose pose) =>
            Check(matter_simulation_move_bodies(Handle, &id, (MatterPose*)&pose, 1), this);

        /// <summary>The same for each of several.</summary>
        public void MoveBodies(uint[] ids, BodyPose[] poses)
        {
            nuint count = Length(ids, nameof(ids));
            if (Length(poses, nameof(poses)) < count)
                throw new ArgumentException("give one for each ID", nameof(poses));
            fixed (uint* firstId = ids)
            fixed (BodyPose* firstPose = poses)
            {
                Check(matter_simulation_move_bodies(Handle, firstId, (MatterPose*)firstPose, count), this);
            }
        }

        /// <summary>Puts a body at a pose without touching the cells on the way, as for a respawn.</summary>
        public void TeleportBody(uint id, BodyPose pose) =>
            Check(matter_simulation_teleport_body(Handle, id, *(MatterPose*)&pose), this);

        /// <summary>Removes a body, and deletes the cells that it has lifted.</summary>
        public void DiscardBody(uint id) => Check(matter_simulation_discard_body(Handle, id), this);

        /// <summary>Removes a body. Cells that it has lifted return to the world.</summary>
        public void RemoveBody(uint id) => Check(matter_simulation_remove_body(Handle, id), this);

        /// <summary>The IDs of its bodies, in rising order.</summary>
        public uint[] BodyIds() => List<uint>((buffer, capacity, length) =>
            matter_simulation_body_ids(Handle, (uint*)buffer, capacity, length));

        /// <summary>Where a body is.</summary>
        public BodyPose GetBodyPose(uint id)
        {
            BodyPose pose;
            Check(matter_simulation_body_pose(Handle, id, (MatterPose*)&pose), this);
            return pose;
        }

        /// <summary>
        /// Finds how far each body is submerged in the chosen cells, which for buoyancy are the liquids, and gives the
        /// tick that it saw.
        /// </summary>
        public ulong Immersion(CellFilter filter, uint[] ids, Immersion[] immersions, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            fixed (uint* questions = ids)
            fixed (Immersion* answers = immersions)
            {
                Check(matter_simulation_immersion(Handle, Given(filter, nameof(filter)).Handle, (uint)when, questions,
                    Length(ids, nameof(ids)), (MatterImmersion*)answers, Length(immersions, nameof(immersions)),
                    &tick), this, filter);
            }
            return tick;
        }

        /// <summary>The islands that have a cell in an area, such as the surroundings of a blast.</summary>
        public Island[] Islands(CellFilter filter, CellRect area) => List<Island>((buffer, capacity, length) =>
            matter_simulation_islands(Handle, Given(filter, nameof(filter)).Handle, area.Native,
                (MatterIsland*)buffer, capacity, length));

        /// <summary>
        /// Takes the island that has cell (x, y) out of the world as a body, and gives the lowest free ID. Its cells
        /// are still counted, saved and drawn.
        /// </summary>
        public uint Lift(CellFilter filter, int x, int y, uint layers = 1)
        {
            uint made;
            Check(matter_simulation_lift(Handle, Given(filter, nameof(filter)).Handle, x, y, layers, &made), this,
                filter);
            return made;
        }

        /// <summary>The cells that a body has lifted, lowest row first.</summary>
        public LiftedCell[] LiftedCells(uint id) => List<LiftedCell>((buffer, capacity, length) =>
            matter_simulation_lifted_cells(Handle, id, (MatterLiftedCell*)buffer, capacity, length));

        /// <summary>Removes a body, and puts the cells that it has lifted back where they now are.</summary>
        public void StampBody(uint id) => Check(matter_simulation_stamp_body(Handle, id), this);
    }
}
