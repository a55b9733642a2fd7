using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    internal static class Conversions
    {
        internal static Vector2 ToUnity(this Float2 vector) => new Vector2(vector.X, vector.Y);

        internal static Float2 ToMatter(this Vector2 vector) => new Float2(vector.x, vector.y);

        internal static BodyOptions Stopping(bool rays, bool blasts) =>
            (rays ? BodyOptions.StopsRays : 0) | (blasts ? BodyOptions.StopsBlasts : 0);

        internal static BodyPose Pose(this Rigidbody2D body) =>
            new BodyPose(body.position.ToMatter(), body.rotation * Mathf.Deg2Rad);

        internal static BodyMotion Motion(this Rigidbody2D body) => new BodyMotion
        {
            Pose = body.Pose(),
            CenterOfMass = body.worldCenterOfMass.ToMatter(),
            // Unity 6 renamed the property for this.
            Velocity = body.GetPointVelocity(body.worldCenterOfMass).ToMatter(),
            Gravity = (Physics2D.gravity * body.gravityScale).ToMatter(),
            AngularVelocity = body.angularVelocity * Mathf.Deg2Rad,
            Mass = body.mass,
            Inertia = body.inertia,
        };
    }
}
