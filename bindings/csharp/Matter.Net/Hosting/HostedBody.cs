using System;
using static Matter.Hosting.Vectors;

namespace Matter.Hosting
{
    /// <summary>
    /// The twin, in the cells of a <see cref="SimulationHost"/>, of a body in a physics engine. The twin displaces
    /// cells, and gives the forces of liquids and blasts on the engine's body.
    /// </summary>
    public sealed class HostedBody : HostedPart
    {
        private readonly BodyOutline outline = new BodyOutline();
        private readonly uint[] ids = new uint[1];
        private readonly Immersion[] immersions = new Immersion[1];
        private readonly Float2[] currents = new Float2[1];
        private CellFrame frame;
        private (float CellSize, uint Layers, bool IsSquare) made;
        private Body? shape;
        private BodyPose enginePose, pose, writtenPose;
        private bool teleports;
        private float liquidDensity;
        // The centre of buoyancy, in the engine's units along the body's axes, so that it turns with the body.
        private Float2 center;
        // The velocity of the liquid around the body, in the engine's units per second.
        private Float2 current;

        /// <summary>
        /// The liquid that the body displaced in the last frame, as a fraction of its own area. It is from 0 to 1, or
        /// more for a boat with a dry hold.
        /// </summary>
        public float Submerged { get; private set; }

        /// <summary>
        /// Sets the body's host, which may be null, its shape, its layers, and its pose in the engine's units. Call
        /// this in every frame. The twin pushes aside the cells on its way from its last pose.
        /// </summary>
        public void Set(SimulationHost? host, CellFrame frame, BodyOutline outline, uint layers, BodyPose pose)
        {
            (this.frame, enginePose) = (frame, pose);
            Float2 middle = Along(pose.Position, Turned(outline.Offset, pose.Angle), 1);
            this.pose = new BodyPose(frame.ToCells(middle), pose.Angle - frame.Angle + outline.Angle);
            bool hasOtherShape = this.outline.CopyFrom(outline, 0.05f * frame.CellSize) ||
                (layers, frame.IsSquare) != (made.Layers, made.IsSquare) ||
                Math.Abs(frame.CellSize - made.CellSize) > 0.001f * frame.CellSize;
            if (hasOtherShape)
            {
                Release();
                made = (frame.CellSize, layers, frame.IsSquare);
            }
            // A pose may have been refused, as that of a body that has fallen out of the world for a long time.
            bool mayBeMended = Problem != null && shape != null && !IsSame(this.pose, writtenPose);
            Place(host, host?.Bodies, hasOtherShape || mayBeMended);
        }

        /// <summary>Makes the twin's next move touch no cell on the way, as for a respawn.</summary>
        public void Teleport() => teleports = true;

        /// <summary>
        /// Gives the force and the torque of buoyancy and drag for a physics step of <paramref name="seconds"/>. Apply
        /// the force at the centre of mass. <paramref name="density"/> is the body's, in kilograms per cubic metre, so
        /// the engine's mass may be in any unit. <paramref name="drag"/> is the rate, per second, at which a liquid
        /// brings a submerged body of the liquid's own density to the velocity of its current.
        /// </summary>
        public (Float2 Force, float Torque) LiquidForces(in BodyMotion body, float density, float drag, float seconds)
        {
            if (!IsActive || Submerged == 0 || !(density > 0 && drag >= 0 && seconds > 0)) return default;
            float displacedPerMass = Submerged * liquidDensity / density;
            Float2 lift = Scaled(body.Gravity, -displacedPerMass * body.Mass);
            Float2 liftedAt = Along(body.Pose.Position, Turned(center, body.Pose.Angle), 1);
            float turning = Cross(Between(body.CenterOfMass, liftedAt), lift);
            // The drag acts on the velocity at the end of the step, so it cannot overshoot for a light body.
            float rate = drag * displacedPerMass, slowing = rate / (1 + rate * seconds);
            Float2 drift = Between(current, body.Velocity);
            Float2 momentum = Along(Scaled(drift, body.Mass), Along(lift, body.Gravity, body.Mass), seconds);
            float spin = body.Inertia * body.AngularVelocity + turning * seconds;
            return (Along(lift, momentum, -slowing), turning - slowing * spin);
        }

        /// <summary>
        /// Gives the change of velocity from an event, which is zero unless the event is a blast. The change is
        /// <paramref name="speed"/> at the blast's centre, and falls to zero at twice the blast's reach.
        /// </summary>
        public Float2 BlastKick(in CellEvent happened, float speed)
        {
            if (!IsActive || happened.Kind != CellEventKind.Blast) return default;
            Float2 middle = frame.FromCells(new Float2(happened.X + 0.5f, happened.Y + 0.5f));
            Float2 away = Between(middle, frame.FromCells(pose.Position));
            float distance = Length(away), reach = frame.CellSize * (float)Math.Sqrt(happened.Count / Math.PI);
            float share = 1 - distance / (2 * reach);
            return share > 0 && distance > 0 ? Scaled(away, speed * share / distance) : default;
        }

        internal override Command ToCommand(Command? reuse)
        {
            if (!made.IsSquare)
            {
                throw new ArgumentException("a body needs cells that are square and not mirrored; give the world's " +
                    "rectangle the proportions of its width and height, and a positive scale");
            }
            shape ??= outline.ToBody(made.CellSize, made.Layers);
            (writtenPose, teleports) = (pose, false);
            return Command.SetBody(Id, shape, pose, reuse);
        }

        internal override void Release()
        {
            shape?.Dispose();
            (shape, Submerged) = (null, 0);
        }

        // Moves the twin, and measures it in its new place. No step is running.
        internal void Couple(Simulation simulation, CellFilter liquids)
        {
            Submerged = 0;
            if (Problem != null || IsUnwritten) return;
            try
            {
                if (teleports) simulation.TeleportBody(Id, pose);
                else if (!IsSame(pose, writtenPose)) simulation.MoveBody(Id, pose);
                (writtenPose, teleports, ids[0]) = (pose, false, Id);
                simulation.Immersion(liquids, ids, immersions, QueryTime.Recent);
                current = default;
                if (immersions[0].Submerged > 0 && !Host!.Paused)
                {
                    simulation.Currents(liquids, ids, currents, QueryTime.Recent);
                    Float2 inOneSecond = Scaled(currents[0], simulation.Settings.TickHz);
                    current = Between(frame.FromCells(default), frame.FromCells(inOneSecond));
                }
            }
            catch (MatterException error)
            {
                if (error.Error != MatterError.Busy) Table?.Refuse(this, error);
                return;
            }
            Immersion found = immersions[0];
            (Submerged, liquidDensity) = (found.Submerged > 0 ? found.Submerged / found.Area : 0, found.Density);
            center = Turned(Between(enginePose.Position, frame.FromCells(found.Center)), -enginePose.Angle);
        }

        private static bool IsSame(BodyPose first, BodyPose second) => first.Angle.Equals(second.Angle) &&
            first.Position.X.Equals(second.Position.X) && first.Position.Y.Equals(second.Position.Y);
    }
}
