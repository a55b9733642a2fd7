using System;

namespace Matter.Hosting
{
    /// <summary>An engine's side of <see cref="Debris{TPiece}"/>. Everything is in the engine's units.</summary>
    public interface IPieceMaker<TPiece>
    {
        /// <summary>Creates a dynamic body that has the pose and the velocities of <paramref name="motion"/>.</summary>
        TPiece Create(in BodyMotion motion);

        /// <summary>
        /// Gives a body its mass and its outline. Each loop of the outline ends with its first corner again, and runs
        /// anticlockwise around matter or clockwise around a hole.
        /// </summary>
        void Reshape(TPiece piece, ArraySegment<Float2> outline, float mass);

        /// <summary>Gets the state of a body. Returns false if the engine has destroyed the body.</summary>
        bool TryGetMotion(TPiece piece, out BodyMotion motion);

        /// <summary>Applies a force at a body's centre of mass, and a torque, for one step of physics.</summary>
        void Push(TPiece piece, Float2 force, float torque);

        /// <summary>Destroys a body.</summary>
        void Destroy(TPiece piece);
    }
}
