using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>
        /// Adds a body, which acts from the next tick on. Returns the body's ID, which is the lowest free ID.
        /// </summary>
        public uint AddBody(Body body, BodyPose pose)
        {
            uint made;
            Check(matter_simulation_add_body(Handle, Given(body, nameof(body)).Handle, *(MatterPose*)&pose, &made),
                this, body);
            return made;
        }

        /// <summary>
        /// Gives a body another shape or other layers, and puts the body at the pose without touching the cells on the
        /// way. Any cells that the body had lifted return to the world.
        /// </summary>
        public void SetBody(uint id, Body body, BodyPose pose) => Check(
            matter_simulation_set_body(Handle, id, Given(body, nameof(body)).Handle, *(MatterPose*)&pose), this, body);

        /// <summary>Moves a body to its pose for the next tick. The body pushes aside the cells on its way.</summary>
        public void MoveBody(uint id, BodyPose pose) =>
            Check(matter_simulation_move_bodies(Handle, &id, (MatterPose*)&pose, 1), this);

        /// <summary>
        /// Moves each listed body to its pose for the next tick. Each body pushes aside the cells on its way.
        /// </summary>
        public void MoveBodies(uint[] ids, BodyPose[] poses)
        {
            nuint count = Length(ids, nameof(ids));
            if (Length(poses, nameof(poses)) < count)
                throw new ArgumentException(
                    $"poses has {poses.Length} elements; pass one for each of the {count} IDs", nameof(poses));
            fixed (uint* firstId = ids)
            fixed (BodyPose* firstPose = poses)
            {
                Check(matter_simulation_move_bodies(Handle, firstId, (MatterPose*)firstPose, count), this);
            }
        }

        /// <summary>Puts a body at a pose without touching the cells on the way, as for a respawn.</summary>
        public void TeleportBody(uint id, BodyPose pose) =>
            Check(matter_simulation_teleport_body(Handle, id, *(MatterPose*)&pose), this);

        /// <summary>Sets how a body acts. The pieces that it breaks into get the same options.</summary>
        public void SetBodyOptions(uint id, BodyOptions options) =>
            Check(matter_simulation_set_body_options(Handle, id, (uint)options), this);

        /// <summary>Gets how a body acts.</summary>
        public BodyOptions GetBodyOptions(uint id)
        {
            uint options;
            Check(matter_simulation_body_options(Handle, id, &options), this);
            return (BodyOptions)options;
        }

        /// <summary>Gets the ID of the body that covers a cell, such as one that a ray has hit, or null.</summary>
        public uint? BodyAt(int x, int y)
        {
            int id;
            Check(matter_simulation_body_at(Handle, x, y, &id), this);
            return id < 0 ? null : (uint?)id;
        }

        /// <summary>Removes a body, and deletes the cells that it has lifted.</summary>
        public void DiscardBody(uint id) => Check(matter_simulation_discard_body(Handle, id), this);

        /// <summary>Removes a body. Cells that it has lifted return to the world.</summary>
        public void RemoveBody(uint id) => Check(matter_simulation_remove_body(Handle, id), this);

        /// <summary>Gets the IDs of the simulation's bodies, in ascending order.</summary>
        public uint[] BodyIds() => Exactly<uint>(BodyIds);

        /// <summary>
        /// As <see cref="BodyIds()"/>, but into <paramref name="ids"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int BodyIds(ref uint[] ids) =>
            Fill(ref ids, nameof(ids), this, (self, buffer, capacity, length) =>
                matter_simulation_body_ids(self.Handle, (uint*)buffer, capacity, length));

        /// <summary>Gets the position and angle of a body.</summary>
        public BodyPose GetBodyPose(uint id)
        {
            BodyPose pose;
            Check(matter_simulation_body_pose(Handle, id, (MatterPose*)&pose), this);
            return pose;
        }

        /// <summary>
        /// Measures how far each listed body is submerged in the cells that the filter selects. For buoyancy, select
        /// the liquids. Returns the tick that the answers describe.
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

        /// <summary>
        /// Measures the mean velocity, in cells per tick, of the selected cells beside and under each listed body.
        /// Apply drag to the body's velocity minus this current. Returns the tick that the answers describe.
        /// </summary>
        public ulong Currents(CellFilter filter, uint[] ids, Float2[] currents, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            fixed (uint* questions = ids)
            fixed (Float2* answers = currents)
            {
                Check(matter_simulation_currents(Handle, Given(filter, nameof(filter)).Handle, (uint)when, questions,
                    Length(ids, nameof(ids)), (MatterVec2*)answers, Length(currents, nameof(currents)), &tick),
                    this, filter);
            }
            return tick;
        }

        /// <summary>Finds the islands that have a cell in an area, such as the area around a blast.</summary>
        public Island[] Islands(CellFilter filter, CellRect area) =>
            Exactly((ref Island[] islands) => Islands(filter, area, ref islands));

        /// <summary>
        /// As <see cref="Islands(CellFilter, CellRect)"/>, but into <paramref name="islands"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int Islands(CellFilter filter, CellRect area, ref Island[] islands) =>
            Fill(ref islands, nameof(islands), (self: this, filter: Given(filter, nameof(filter)), area),
                (given, buffer, capacity, length) => matter_simulation_islands(given.self.Handle, given.filter.Handle,
                    given.area.Native, (MatterIsland*)buffer, capacity, length));

        /// <summary>
        /// Takes the island that contains cell (x, y) out of the world, and makes the island a body. Returns the body's
        /// ID, which is the lowest free ID. The lifted cells are still counted, saved and drawn.
        /// </summary>
        public uint Lift(CellFilter filter, int x, int y, uint layers = 1)
        {
            uint made;
            Check(matter_simulation_lift(Handle, Given(filter, nameof(filter)).Handle, x, y, layers, &made), this,
                filter);
            return made;
        }

        /// <summary>
        /// Gets the cells that a body has lifted, lowest row first. Use them to build the body's shape in a physics
        /// engine.
        /// </summary>
        public LiftedCell[] LiftedCells(uint id) => Exactly((ref LiftedCell[] cells) => LiftedCells(id, ref cells));

        /// <summary>
        /// As <see cref="LiftedCells(uint)"/>, but into <paramref name="cells"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int LiftedCells(uint id, ref LiftedCell[] cells) =>
            Fill(ref cells, nameof(cells), (self: this, id), (given, buffer, capacity, length) =>
                matter_simulation_lifted_cells(given.self.Handle, given.id, (MatterLiftedCell*)buffer, capacity,
                    length));

        /// <summary>
        /// Gets what each lifted body is like now. Call this after each tick, since lifted bodies lose cells and split.
        /// </summary>
        public LiftedBody[] LiftedBodies() => Exactly<LiftedBody>(LiftedBodies);

        /// <summary>
        /// As <see cref="LiftedBodies()"/>, but into <paramref name="bodies"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int LiftedBodies(ref LiftedBody[] bodies) =>
            Fill(ref bodies, nameof(bodies), this, (self, buffer, capacity, length) =>
                matter_simulation_lifted_bodies(self.Handle, (MatterLiftedBody*)buffer, capacity, length));

        /// <summary>
        /// Gets the corners of a lifted body's outline, in cells from its origin, before it is rotated. Each loop ends
        /// with its first corner again, and runs anticlockwise around cells or clockwise around a hole.
        /// </summary>
        public Float2[] LiftedOutline(uint id) => Exactly((ref Float2[] corners) => LiftedOutline(id, ref corners));

        /// <summary>
        /// As <see cref="LiftedOutline(uint)"/>, but into <paramref name="corners"/>.
        /// Returns the number of elements written. The array is replaced if it is too short.
        /// </summary>
        public int LiftedOutline(uint id, ref Float2[] corners) =>
            Fill(ref corners, nameof(corners), (self: this, id), (given, buffer, capacity, length) =>
                matter_simulation_lifted_outline(given.self.Handle, given.id, (MatterVec2*)buffer, capacity, length));

        /// <summary>Removes a body, and puts its lifted cells back into the world at their current positions.</summary>
        public void StampBody(uint id) => Check(matter_simulation_stamp_body(Handle, id), this);
    }
}
