namespace Matter.Hosting
{
    /// <summary>
    /// The shape and abilities of a <see cref="HostedCharacter"/>. Lengths are in the engine's units, and speeds in
    /// units per second.
    /// </summary>
    public struct CharacterSettings
    {
        /// <summary>The width and height of the character's capsule.</summary>
        public Float2 Size { get; set; }
        /// <summary>The top speed on the ground and in the air.</summary>
        public float WalkSpeed { get; set; }
        /// <summary>The top speed in a liquid.</summary>
        public float SwimSpeed { get; set; }
        /// <summary>The height of a jump.</summary>
        public float JumpHeight { get; set; }
        /// <summary>The highest step that the character walks up or down.</summary>
        public float StepHeight { get; set; }
        /// <summary>The steepest slope that the character stands on, in degrees, up to 82.</summary>
        public float SlopeDegrees { get; set; }
        /// <summary>The multiple of the world's gravity that acts on the character.</summary>
        public float GravityScale { get; set; }
        /// <summary>The character's density, in kilograms per cubic metre.</summary>
        public float Density { get; set; }
        /// <summary>The layers of the body with which the character pushes cells aside, or 0 for no body.</summary>
        public uint Layers { get; set; }
        /// <summary>The layers of the bodies that stop and carry the character.</summary>
        public uint SolidLayers { get; set; }
    }
}
