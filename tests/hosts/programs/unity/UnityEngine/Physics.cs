using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Physics2D
    {
        public static Vector2 gravity { get; set; } = new Vector2(0, -9.81f);

        // The height of the highest enabled edge below a point.
        public static float MockGroundBelow(Vector2 point)
        {
            float highest = float.NegativeInfinity;
            foreach (Component component in Mock.Components)
            {
                if (component is not EdgeCollider2D { isActiveAndEnabled: true } edge) continue;
                Matrix4x4 toScene = edge.transform.localToWorldMatrix;
                for (int index = 1; index < edge.MockPoints.Count; index++)
                {
                    Vector3 from = toScene.MultiplyPoint(edge.MockPoints[index - 1]);
                    Vector3 to = toScene.MultiplyPoint(edge.MockPoints[index]);
                    float share = (point.x - from.x) / (to.x - from.x), height = from.y + share * (to.y - from.y);
                    if (share >= 0 && share <= 1 && height <= point.y) highest = Math.Max(highest, height);
                }
            }
            return highest;
        }
    }

    // It moves as Box2D's bodies do. Its only contact is with the edge below its origin, half its scale away.
    public sealed class Rigidbody2D : Component
    {
        private Vector2 force;
        private float torque;

        public Vector2 position { get => transform.position; set => transform.position = value; }

        public float rotation
        {
            get => transform.localRotation.Radians / Mathf.Deg2Rad;
            set => transform.localRotation = Quaternion.Euler(0, 0, value);
        }

        public Vector2 MockVelocity { get; set; }
        public float angularVelocity { get; set; }
        public float mass { get; set; } = 1;
        public float inertia { get; set; } = 0.25f;
        public float gravityScale { get; set; } = 1;
        public bool simulated { get; set; } = true;
        public RigidbodyType2D bodyType { get; set; }
        public Vector2 worldCenterOfMass => position;

        public Vector2 GetPointVelocity(Vector2 point) => MockVelocity +
            new Vector2(position.y - point.y, point.x - position.x) * (angularVelocity * Mathf.Deg2Rad);

        public void AddTorque(float torque) => this.torque += torque;
        public void AddForce(Vector2 force) => AddForce(force, ForceMode2D.Force);

        public void AddForce(Vector2 force, ForceMode2D mode)
        {
            if (mode == ForceMode2D.Impulse) MockVelocity += force * (1 / mass);
            else this.force += force;
        }

        internal void Step()
        {
            if (bodyType != RigidbodyType2D.Dynamic || !Owner.activeSelf) return;
            float seconds = Time.fixedDeltaTime;
            float lowest = Physics2D.MockGroundBelow(position) + transform.localScale.y / 2;
            MockVelocity += (Physics2D.gravity * gravityScale + force * (1 / mass)) * seconds;
            angularVelocity += torque / inertia * seconds / Mathf.Deg2Rad;
            (position, rotation) = (position + MockVelocity * seconds, rotation + angularVelocity * seconds);
            if (position.y < lowest) (position, MockVelocity) = (new Vector2(position.x, lowest), default);
            (force, torque) = (default, 0);
        }
    }

    public class Collider2D : Behaviour
    {
        public Vector2 offset { get; set; }
        public bool isTrigger { get; set; }
        public PhysicsMaterial2D sharedMaterial { get; set; }
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public readonly List<Vector2> MockPoints = new List<Vector2>(256);

        public bool useAdjacentStartPoint { get; set; }
        public bool useAdjacentEndPoint { get; set; }
        public Vector2 adjacentStartPoint { get; set; }
        public Vector2 adjacentEndPoint { get; set; }
        public int MockRebuilds { get; private set; }

        public bool SetPoints(List<Vector2> points)
        {
            if (points.Count < 2) return false;
            MockPoints.Clear();
            foreach (Vector2 point in points) MockPoints.Add(point);
            MockRebuilds++;
            return true;
        }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;
        public float edgeRadius { get; set; }
    }

    public sealed class CircleCollider2D : Collider2D { public float radius { get; set; } = 0.5f; }

    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;
        public CapsuleDirection2D direction { get; set; }
    }

    public sealed class PolygonCollider2D : Collider2D
    {
        private readonly Dictionary<int, Vector2[]> paths = new Dictionary<int, Vector2[]>();

        public int pathCount { get; set; }

        public void SetPath(int index, List<Vector2> points) => SetPath(index, points.ToArray());

        public void SetPath(int index, Vector2[] points) => (paths[index], pathCount) = (points, Math.Max(pathCount, 1));

        public int GetPath(int index, List<Vector2> points)
        {
            points.Clear();
            foreach (Vector2 point in paths[index]) points.Add(point);
            return points.Count;
        }
    }

    public class Collision2D
    {
        public Vector2 relativeVelocity => MockVelocity;
        public Vector2 MockVelocity { get; set; }
    }

    public sealed class PhysicsMaterial2D : Object { }
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }
    public enum ForceMode2D { Force, Impulse }
    public enum CapsuleDirection2D { Vertical, Horizontal }
}
