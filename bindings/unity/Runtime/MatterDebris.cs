using System;
using System.Collections.Generic;
using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>
    /// A component that makes cells fall as <c>Rigidbody2D</c>s when nothing holds them up. The pieces go on burning
    /// and breaking, and become ground again when they have come to rest. They have this object's layer and tag.
    /// </summary>
    [DisallowMultipleComponent, AddComponentMenu("Matter/Matter Debris")]
    public sealed class MatterDebris : MatterPart, IPieceMaker<Rigidbody2D>
    {
        [Tooltip("The solids that can fall: names, or tags such as #organic. All other ground holds them up.")]
        public List<string> substances = new List<string> { "wood" };
        [Tooltip("The pieces stop the simulation's rays.")]
        public bool stopsRays;
        [Tooltip("The pieces shield what lies behind them from blasts.")]
        public bool stopsBlasts;
        [Tooltip("How fast a liquid of a piece's own density slows it, per second."), Min(0)]
        public float drag = 7;
        [Tooltip("Whatever has a cell at one of these objects never falls.")]
        public List<Transform> anchors = new List<Transform>();

        private readonly List<CellRect> anchored = new List<CellRect>();
        private readonly List<Vector2> path = new List<Vector2>();
        private Debris<Rigidbody2D> debris;

        /// <summary>The number of pieces that are bodies now.</summary>
        public int Count => debris?.Count ?? 0;

        Rigidbody2D IPieceMaker<Rigidbody2D>.Create(in BodyMotion motion)
        {
            var piece = new GameObject("Matter Debris") { layer = gameObject.layer, tag = gameObject.tag };
            float degrees = motion.Pose.Angle / Mathf.Deg2Rad;
            piece.transform.position = motion.Pose.Position.ToUnity();
            piece.transform.localRotation = Quaternion.Euler(0, 0, degrees);
            Rigidbody2D body = piece.AddComponent<Rigidbody2D>();
            piece.AddComponent<PolygonCollider2D>();
            // Unity 6 renamed the property for the velocity.
            body.AddForce(motion.Velocity.ToUnity() * body.mass, ForceMode2D.Impulse);
            body.angularVelocity = motion.AngularVelocity / Mathf.Deg2Rad;
            return body;
        }

        void IPieceMaker<Rigidbody2D>.Reshape(Rigidbody2D piece, ArraySegment<Float2> outline, float mass)
        {
            if (piece == null) return;
            PolygonCollider2D collider = piece.GetComponent<PolygonCollider2D>();
            // Each setter would rebuild an enabled collider.
            (collider.enabled, collider.pathCount) = (false, 0);
            path.Clear();
            for (int index = 0; index < outline.Count; index++)
            {
                Vector2 corner = outline.Array[outline.Offset + index].ToUnity();
                if (path.Count == 0 || !corner.Equals(path[0]))
                {
                    path.Add(corner);
                    continue;
                }
                collider.SetPath(collider.pathCount++, path);
                path.Clear();
            }
            (collider.enabled, piece.mass) = (true, mass);
        }

        bool IPieceMaker<Rigidbody2D>.TryGetMotion(Rigidbody2D piece, out BodyMotion motion)
        {
            motion = piece != null ? piece.Motion() : default;
            return piece != null;
        }

        void IPieceMaker<Rigidbody2D>.Push(Rigidbody2D piece, Float2 force, float torque)
        {
            piece.AddForce(force.ToUnity());
            piece.AddTorque(torque);
        }

        void IPieceMaker<Rigidbody2D>.Destroy(Rigidbody2D piece)
        {
            if (piece != null) Destroy(piece.gameObject);
        }

        private protected override void Join(MatterSimManager manager) =>
            debris = new Debris<Rigidbody2D>(manager.Host, this);

        private protected override void Leave(SimulationHost host)
        {
            debris.Dispose();
            debris = null;
        }

        private protected override string Refresh(MatterSimManager manager)
        {
            anchored.Clear();
            foreach (Transform anchor in anchors ??= new List<Transform>())
            {
                if (anchor == null || !manager.TryGetCell(anchor.position, out int x, out int y)) continue;
                anchored.Add(new CellRect(x, y, 1, 1));
            }
            debris.Options = BodyOptions.StaysLoose | Conversions.Stopping(stopsRays, stopsBlasts);
            debris.Set(manager.Frame, substances ??= new List<string>(), anchored);
            return manager.Frame.IsSquare ? debris.Problem : "debris needs cells that are square and not mirrored; " +
                "give the world's rectangle the proportions of its width and height, and a positive scale";
        }

        private void FixedUpdate() => debris?.Float(drag, Time.fixedDeltaTime);
    }
}
