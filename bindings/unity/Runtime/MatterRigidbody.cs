using System;
using System.Collections.Generic;
using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>
    /// A component that makes a <c>Rigidbody2D</c> push cells aside, float, feel drag and be thrown by blasts.
    /// </summary>
    [DisallowMultipleComponent, RequireComponent(typeof(Rigidbody2D)), AddComponentMenu("Matter/Matter Rigidbody")]
    public sealed class MatterRigidbody : MatterPart
    {
        private const string NoShape = "the body has no shape; add a box, circle, capsule or polygon collider (2D) " +
            "that is not a trigger";

        [Tooltip("The collider on this object that gives the shape. Leave this empty to use the first that is not a " +
            "trigger.")]
        public Collider2D shape;
        [Tooltip("In kg per cubic metre, whatever the Rigidbody 2D's mass. The body floats in any denser liquid. " +
            "Water has 1000."), Min(1)]
        public float density = 500;
        [Tooltip("How fast a liquid of the body's own density slows it, per second."), Min(0)]
        public float drag = 7;
        [Tooltip("The speed that a blast gives the body at the blast's centre, in units per second."), Min(0)]
        public float blastSpeed = 15;
        [Tooltip("Bits. The body displaces the substances whose displacement_mask has one of them.")]
        public int layers = 1;
        [Tooltip("The body stops the simulation's rays.")]
        public bool stopsRays;
        [Tooltip("The body shields the cells behind it from blasts.")]
        public bool stopsBlasts;

        private readonly HostedBody hosted = new HostedBody();
        private readonly BodyOutline outline = new BodyOutline();
        private readonly List<Collider2D> colliders = new List<Collider2D>();
        private readonly List<Vector2> path = new List<Vector2>();
        private Rigidbody2D body;

        /// <summary>Whether the body is in a running simulation.</summary>
        public bool IsActive => hosted.IsActive;

        /// <summary>The liquid that the body displaces, as a fraction of its area. A boat's can exceed 1.</summary>
        public float Submerged => hosted.Submerged;

        private bool IsDynamic => body.bodyType == RigidbodyType2D.Dynamic;

        /// <summary>
        /// Moves the body to a position in the scene without touching the cells on the way, as for a respawn.
        /// </summary>
        public void Teleport(Vector2 position)
        {
            GetComponent<Rigidbody2D>().position = position;
            hosted.Teleport();
            if (isActiveAndEnabled) Update();
        }

        /// <inheritdoc/>
        protected override void OnEnable()
        {
            body = GetComponent<Rigidbody2D>();
            base.OnEnable();
        }

        private protected override void Join(MatterSimManager manager) => manager.Host.EventHappened += Feel;

        private protected override void Leave(SimulationHost host)
        {
            host.EventHappened -= Feel;
            hosted.Clear();
        }

        private protected override string Refresh(MatterSimManager manager)
        {
            Collider2D collider = shape != null ? shape : FirstSolidCollider();
            bool hasShape = TryOutline(collider);
            bool isPresent = hasShape && collider.enabled && body.simulated;
            hosted.Set(isPresent ? manager.Host : null, manager.Frame, outline, (uint)layers, body.Pose());
            hosted.Options = Conversions.Stopping(stopsRays, stopsBlasts);
            return hasShape ? hosted.Problem : NoShape;
        }

        private Collider2D FirstSolidCollider()
        {
            GetComponents(colliders);
            foreach (Collider2D collider in colliders)
            {
                if (!collider.isTrigger) return collider;
            }
            return null;
        }

        private bool TryOutline(Collider2D collider)
        {
            if (collider == null) return false;
            // A negative scale mirrors the shape. So does half a turn about Y, with which games also flip a sprite.
            Vector2 scale = transform.lossyScale;
            if (transform.forward.z < 0) scale.x = -scale.x;
            outline.Offset = Vector2.Scale(collider.offset, scale).ToMatter();
            switch (collider)
            {
                case BoxCollider2D box:
                    float rim = 2 * box.edgeRadius;
                    outline.SetBox(Math.Abs(box.size.x * scale.x) + rim, Math.Abs(box.size.y * scale.y) + rim);
                    return true;
                case CircleCollider2D circle:
                    float diameter = 2 * circle.radius * Math.Max(Math.Abs(scale.x), Math.Abs(scale.y));
                    outline.SetCapsule(diameter, diameter);
                    return true;
                case CapsuleCollider2D capsule:
                    float width = Math.Abs(capsule.size.x * scale.x), height = Math.Abs(capsule.size.y * scale.y);
                    // A capsule that is too short for its direction is a circle.
                    if (capsule.direction == CapsuleDirection2D.Vertical) height = Math.Max(width, height);
                    else width = Math.Max(width, height);
                    outline.SetCapsule(width, height);
                    return true;
                case PolygonCollider2D { pathCount: > 0 } polygon:
                    polygon.GetPath(0, path);
                    outline.Corners.Clear();
                    foreach (Vector2 corner in path) outline.Corners.Add(Vector2.Scale(corner, scale).ToMatter());
                    return true;
                default:
                    return false;
            }
        }

        private void FixedUpdate()
        {
            if (hosted.Submerged == 0 || !IsDynamic) return;
            (Float2 force, float torque) = hosted.LiquidForces(body.Motion(), density, drag, Time.fixedDeltaTime);
            body.AddForce(force.ToUnity());
            body.AddTorque(torque);
        }

        private void Feel(CellEvent happened)
        {
            Vector2 kick = hosted.BlastKick(happened, blastSpeed).ToUnity();
            if (kick.magnitude > 0 && IsDynamic) body.AddForce(kick * body.mass, ForceMode2D.Impulse);
        }
    }
}
