using System;
using static Matter.Hosting.Vectors;

namespace Matter.Hosting
{
    /// <summary>
    /// A character that walks, jumps and swims in the cells of a <see cref="SimulationHost"/>. Its directions are
    /// those of the world's cells. With no simulation or with invalid settings, it stays in place and throws nothing.
    /// </summary>
    public sealed class HostedCharacter
    {
        // The rates, per second, at which the velocity follows the input on the ground and elsewhere.
        private const float GroundGrip = 30, AirGrip = 10;
        // A jump that is asked for this soon before landing, or this soon after leaving the ground, still happens.
        private const float JumpGraceSeconds = 0.1f;
        // A character swims if this much of it is submerged.
        private const float SwimmingDepth = 0.5f;
        // A longer frame is cut short, as the simulation's is.
        private const float MostTicks = 4;

        private readonly HostedBody twin = new HostedBody();
        private readonly BodyOutline outline = new BodyOutline();
        private CharacterState state;
        private float sinceJump = float.PositiveInfinity, sinceGround = float.PositiveInfinity;
        private ulong[] counts = Array.Empty<ulong>();
        private SimulationHost? host;
        private string? problem;

        /// <summary>The wish to move, with each part from -1 to 1. The vertical part counts only in a liquid.</summary>
        public Float2 Input { get; set; }

        /// <summary>The result of the last move, in cells.</summary>
        public CharacterMovement Movement { get; private set; }

        /// <summary>Whether the character is deep enough in a liquid to swim.</summary>
        public bool IsSwimming => Movement.Submerged >= SwimmingDepth;

        /// <summary>The reason why the simulation refused the character, or null.</summary>
        public string? Problem => problem ?? twin.Problem;

        /// <summary>The velocity in cells per tick. Set it for a knock-back.</summary>
        public Float2 VelocityCells
        {
            get => state.Velocity;
            set => state.Velocity = value;
        }

        /// <summary>Jumps in the next move, if the character stands or floats at a surface.</summary>
        public void Jump() => sinceJump = 0;

        /// <summary>Stops the character, and makes its body's next move touch no cell on the way.</summary>
        public void Teleport()
        {
            (state, Movement) = (default, default);
            twin.Teleport();
        }

        /// <summary>Removes the character from its host.</summary>
        public void Clear()
        {
            twin.Clear();
            (host, problem, state, Movement) = (null, null, default, default);
        }

        /// <summary>
        /// Counts the cells of a substance that the character touches. Returns 0 while the character is inactive, and
        /// throws if the database has no such substance.
        /// </summary>
        public int Touched(string substance)
        {
            if (host?.Simulation == null || Problem != null || state.Hull.Radius == 0) return 0;
            ushort id = host.Database.Find(substance);
            if (counts.Length != host.Database.IdCount) counts = new ulong[host.Database.IdCount];
            state.HasBody &= twin.IsActive;
            host.Simulation.Touched(state, counts, QueryTime.Recent);
            return (int)counts[id];
        }

        /// <summary>
        /// Moves the character from <paramref name="position"/> for a frame of <paramref name="seconds"/>, and returns
        /// its new position. Call this from the host's <see cref="SimulationHost.Synced"/>, so that it never waits.
        /// </summary>
        public Float2 Move(SimulationHost host, CellFrame frame, in CharacterSettings settings, Float2 position,
            float seconds)
        {
            (this.host, problem) = (host, null);
            if (host.Simulation == null) return position;
            if (!frame.IsSquare)
            {
                problem = "a character needs cells that are square and not mirrored; give the world's rectangle the " +
                    "proportions of its width and height, and a positive scale";
                return position;
            }
            if (!host.Paused && seconds > 0 && TryMove(host.Simulation, frame, settings, position, seconds))
            {
                position = frame.FromCells(state.Hull.Center);
            }
            outline.SetCapsule(settings.Size.X, Math.Max(settings.Size.X, settings.Size.Y));
            bool hasBody = settings.Layers != 0 && problem == null;
            twin.Set(hasBody ? host : null, frame, outline, settings.Layers, new BodyPose(position, frame.Angle));
            return position;
        }

        private bool TryMove(Simulation world, CellFrame frame, in CharacterSettings settings, Float2 position,
            float seconds)
        {
            SimulationSettings rules = world.Settings;
            CharacterMover mover = CharacterMover.Default;
            mover.StepHeight = settings.StepHeight / frame.CellSize;
            mover.MaxSlope = (float)Math.Round(Math.Tan(settings.SlopeDegrees * Math.PI / 180), 3);
            (mover.GravityScale, mover.Density) = (settings.GravityScale, settings.Density);
            (mover.BodyLayers, mover.Ticks) = (settings.SolidLayers, Math.Min(seconds * rules.TickHz, MostTicks));

            CharacterState moved = state;
            // Converting an unchanged position back and forth would make a character creep.
            bool isWhereLeft = state.Hull.Radius > 0 &&
                Length(Between(frame.FromCells(state.Hull.Center), position)) == 0;
            Float2 half = Scaled(settings.Size, 0.5f / frame.CellSize);
            moved.Hull = Hull.Capsule(isWhereLeft ? state.Hull.Center : frame.ToCells(position),
                Math.Max(half.Y - half.X, 0), half.X);
            (moved.HasBody, moved.BodyId) = twin.IsActive && !twin.IsUnwritten ? (true, twin.Id) : (false, 0);
            moved.Velocity = Steered(settings, frame.CellSize, rules, mover.Ticks);
            try
            {
                Movement = world.MoveCharacter(host!.Ground, mover, moved, QueryTime.Recent);
                state = Movement.Character;
                return true;
            }
            catch (MatterException error)
            {
                // After a rollback the body may be missing until the host has written it again.
                if (error.Error is not (MatterError.Busy or MatterError.NotFound)) problem = error.Message;
                return false;
            }
        }

        // Gives the velocity in cells per tick.
        private Float2 Steered(in CharacterSettings settings, float cellSize, in SimulationSettings rules, float ticks)
        {
            static float Clamped(float part) => Math.Max(-1, Math.Min(1, part));
            float seconds = ticks / rules.TickHz;
            float speed = (IsSwimming ? settings.SwimSpeed : settings.WalkSpeed) / cellSize / rules.TickHz;
            float grip = 1 - (float)Math.Exp(-(Movement.Ground.Found ? GroundGrip : AirGrip) * seconds);
            Float2 velocity = state.Velocity;
            // With no input, a swimmer is left to the current.
            if (!IsSwimming || Input.X != 0) velocity.X += grip * (speed * Clamped(Input.X) - velocity.X);
            if (IsSwimming && Input.Y != 0) velocity.Y += grip * (speed * Clamped(Input.Y) - velocity.Y);

            bool isAtSurface = IsSwimming && Movement.Submerged < 0.95f;
            if (Movement.Ground.Found || isAtSurface) sinceGround = 0;
            if (Math.Max(sinceJump, sinceGround) <= JumpGraceSeconds)
            {
                float gravity = (float)rules.Gravity * settings.GravityScale;
                // Gravity acts after each move, which would add half a move to the height.
                velocity.Y = (float)Math.Sqrt(Math.Max(2 * gravity * settings.JumpHeight / cellSize, 0)) -
                    gravity * ticks / 2;
                sinceJump = sinceGround = float.PositiveInfinity;
            }
            (sinceJump, sinceGround) = (sinceJump + seconds, sinceGround + seconds);
            return velocity;
        }
    }
}
