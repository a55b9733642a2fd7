using static Matter.Hosting.Vectors;

namespace Matter.Hosting
{
    // What the liquid around one body does to that body's twin in a physics engine.
    internal sealed class Buoyancy
    {
        private readonly uint[] ids = new uint[1];
        private readonly Immersion[] immersions = new Immersion[1];
        private readonly Float2[] currents = new Float2[1];
        private float liquidDensity;
        // The centre of buoyancy, in the engine's units along the body's axes, so that it turns with the body.
        private Float2 center;
        // The velocity of the liquid around the body, in the engine's units per second.
        private Float2 current;

        internal float Submerged { get; set; }

        // The share of a body's weight that the liquid bears.
        internal float Bears(float density) => Submerged * liquidDensity / density;

        internal void Measure(Simulation simulation, CellFilter liquids, uint id, CellFrame frame, BodyPose enginePose,
            bool isPaused)
        {
            (ids[0], current) = (id, default);
            simulation.Immersion(liquids, ids, immersions, QueryTime.Recent);
            Immersion found = immersions[0];
            if (found.Submerged > 0 && !isPaused)
            {
                simulation.Currents(liquids, ids, currents, QueryTime.Recent);
                Float2 inOneSecond = Scaled(currents[0], simulation.Settings.TickHz);
                current = Between(frame.FromCells(default), frame.FromCells(inOneSecond));
            }
            (Submerged, liquidDensity) = (found.Submerged > 0 ? found.Submerged / found.Area : 0, found.Density);
            center = Turned(Between(enginePose.Position, frame.FromCells(found.Center)), -enginePose.Angle);
        }

        internal (Float2 Force, float Torque) Forces(in BodyMotion body, float density, float drag, float seconds)
        {
            if (Submerged == 0 || !(density > 0 && drag >= 0 && seconds > 0)) return default;
            float displacedPerMass = Bears(density);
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
    }
}
