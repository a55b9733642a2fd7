using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>
    /// A component that walks, jumps and swims in the cells, and moves its object. It needs no collider and no
    /// <c>Rigidbody2D</c>. Set <see cref="Input"/> and call <see cref="Jump"/> from your own script.
    /// </summary>
    [DisallowMultipleComponent, AddComponentMenu("Matter/Matter Character")]
    public sealed class MatterCharacter : MatterPart
    {
        [Tooltip("The width and height of the character's capsule, in units, whatever the object's scale.")]
        public Vector2 size = new Vector2(0.7f, 1.4f);
        [Tooltip("In units per second."), Min(0)]
        public float walkSpeed = 6;
        [Tooltip("In units per second."), Min(0)]
        public float swimSpeed = 5;
        [Tooltip("In units."), Min(0)]
        public float jumpHeight = 1.5f;
        [Tooltip("The highest step that the character walks up or down, in units."), Min(0)]
        public float stepHeight = 0.3f;
        [Tooltip("The steepest slope that the character stands on, in degrees."), Range(0, 82)]
        public float slopeLimit = 51;
        [Tooltip("The multiple of the cells' gravity that acts on the character."), Range(0, 16)]
        public float gravityScale = 0.5f;
        [Tooltip("In kg per cubic metre. The character floats in any denser liquid. Water has 1000."), Min(1)]
        public float density = 800;
        [Tooltip("Bits. The character displaces the substances whose displacement_mask has one of them. With 0, " +
            "cells pass through the character.")]
        public int layers = 1;
        [Tooltip("Bits. Matter Rigidbodies, characters and other bodies that have one of these layers stop and carry " +
            "the character.")]
        public int solidLayers = 1;

        private readonly HostedCharacter hosted = new HostedCharacter();

        /// <summary>The wish to move, with each part from -1 to 1. The vertical part counts only in a liquid.</summary>
        public Vector2 Input
        {
            get => hosted.Input.ToUnity();
            set => hosted.Input = value.ToMatter();
        }

        /// <summary>The velocity in cells per tick. Set it for a knock-back.</summary>
        public Vector2 VelocityCells
        {
            get => hosted.VelocityCells.ToUnity();
            set => hosted.VelocityCells = value.ToMatter();
        }

        /// <summary>What the character stood on, was in and touched after its last move. Lengths are in cells.</summary>
        public CharacterMovement Movement => hosted.Movement;

        /// <summary>Whether the character stands on something.</summary>
        public bool IsGrounded => hosted.Movement.Ground.Found;

        /// <summary>Whether the character is deep enough in a liquid to swim.</summary>
        public bool IsSwimming => hosted.IsSwimming;

        /// <summary>
        /// Jumps, if the character stands or floats at a surface, or does so within a tenth of a second.
        /// </summary>
        public void Jump() => hosted.Jump();

        /// <summary>Counts the cells of the substance with this name that the character touches.</summary>
        public int Touched(string substance) => hosted.Touched(substance);

        /// <summary>
        /// Moves the character to a position in the scene without touching the cells on the way, as for a respawn.
        /// </summary>
        public void Teleport(Vector2 position)
        {
            Place(position);
            hosted.Teleport();
        }

        private protected override void Join(MatterSimManager manager) => manager.Host.Synced += Move;

        private protected override void Leave(SimulationHost host)
        {
            host.Synced -= Move;
            hosted.Clear();
        }

        private protected override string Refresh(MatterSimManager manager) => hosted.Problem;

        private void Move()
        {
            var settings = new CharacterSettings
            {
                Size = size.ToMatter(),
                WalkSpeed = walkSpeed,
                SwimSpeed = swimSpeed,
                JumpHeight = jumpHeight,
                StepHeight = stepHeight,
                SlopeDegrees = slopeLimit,
                GravityScale = gravityScale,
                Density = density,
                Layers = (uint)layers,
                SolidLayers = (uint)solidLayers,
            };
            Vector2 position = transform.position;
            Place(hosted.Move(Followed.Host, Followed.Frame, settings, position.ToMatter(), Time.deltaTime).ToUnity());
        }

        private void Place(Vector2 position) =>
            transform.position = new Vector3(position.x, position.y, transform.position.z);
    }
}
