using System;
using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A place on a mesh, in the mesh's own space. To shade a back face, turn its normal round first.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SurfacePoint
    {
        /// <summary>For triplanar mapping.</summary>
        public Float3 Position;
        /// <summary>Of the geometry.</summary>
        public Float3 Normal;
        /// <summary>The way that U grows.</summary>
        public Float3 Tangent;
        /// <summary>As in glTF: 1 or -1.</summary>
        public float TangentSign;
        /// <summary>From 0 at the left of the maps to 1 at their right.</summary>
        public float U;
        /// <summary>From 0 at the top of the maps to 1 at their bottom.</summary>
        public float V;
        /// <summary>How far U and V change from one pixel to the next, which chooses the mip.</summary>
        public float UvFootprint;
        /// <summary>The same for the position.</summary>
        public float Footprint;
        /// <summary>The mesh's linear colour.</summary>
        public Float3 Tint;
        /// <summary>The mesh's alpha.</summary>
        public float TintAlpha;

        /// <summary>One that faces +Z, with no tint.</summary>
        public SurfacePoint(float u, float v) : this() =>
            (U, V, Normal.Z, Tangent.X, TangentSign, Tint, TintAlpha) = (u, v, 1, 1, 1, Float3.One, 1);
    }

    /// <summary>Light from one direction.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShadingLight
    {
        /// <summary>Towards the light. Its length does not matter.</summary>
        public Float3 Direction;
        /// <summary>What falls on a surface that faces it. At pi, white chalk shows as about 1.</summary>
        public Float3 Irradiance;

        /// <summary>Sets every field.</summary>
        public ShadingLight(Float3 direction, Float3 irradiance) => (Direction, Irradiance) = (direction, irradiance);
    }

    /// <summary>What else is known of a point.</summary>
    [Flags]
    public enum ShadingFlags : uint
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>It responds to light.</summary>
        Lit = MATTER_SHADING_LIT,
        /// <summary>It is not to be drawn.</summary>
        CutOut = MATTER_SHADING_CUT_OUT,
    }

    /// <summary>What a material is at one point. Colours are linear.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Shading
    {
        /// <summary>With the maps and tints in it.</summary>
        public Float3 BaseColor;
        /// <summary>1 for an opaque material.</summary>
        public float Alpha;
        /// <summary>With the normal maps and relief in it.</summary>
        public Float3 Normal;
        /// <summary>That of the geometry, which the coat follows.</summary>
        public Float3 CoatNormal;
        /// <summary>The light that it gives off.</summary>
        public Float3 Emission;
        /// <summary>After wetness, from 0.02 to 1.</summary>
        public float Roughness;
        /// <summary>From 0 to 1.</summary>
        public float Metallic;
        /// <summary>The share of ambient light that arrives.</summary>
        public float Occlusion;
        /// <summary>The share of it that the coat covers.</summary>
        public float Clearcoat;
        /// <summary>From 0.02 to 1.</summary>
        public float CoatRoughness;
        /// <summary>The share of diffuse light that leaves through the other side.</summary>
        public float Transmission;
        /// <summary>Whether it is lit, and whether it is cut out.</summary>
        public ShadingFlags Flags;

        /// <summary>
        /// The BRDF of each shading, without the cosine, for its own unit directions to the viewer and to the light.
        /// </summary>
        public static unsafe void Brdf(Shading[] shadings, Float3[] views, Float3[] lights, Float3[] values)
        {
            nuint count = Length(shadings, nameof(shadings));
            fixed (Shading* input = shadings)
            fixed (Float3* view = OneEach(views, count, nameof(views)))
            fixed (Float3* light = OneEach(lights, count, nameof(lights)))
            fixed (Float3* output = values)
            {
                Check(matter_brdf((MatterShading*)input, (MatterVec3*)view, (MatterVec3*)light, count,
                    (MatterVec3*)output, Length(values, nameof(values))));
            }
        }

        /// <summary>
        /// The light that leaves each shading along its own unit direction to the viewer. All share the lights.
        /// </summary>
        public static unsafe void Shade(Shading[] shadings, Float3[] views, ShadingLight[] lights, Float3 ambient,
            Float3[] colors)
        {
            nuint count = Length(shadings, nameof(shadings));
            fixed (Shading* input = shadings)
            fixed (Float3* view = OneEach(views, count, nameof(views)))
            fixed (ShadingLight* light = lights)
            fixed (Float3* output = colors)
            {
                Check(matter_shade((MatterShading*)input, (MatterVec3*)view, count, (MatterLight*)light,
                    Length(lights, nameof(lights)), ambient.Native, (MatterVec3*)output, Length(colors,
                        nameof(colors))));
            }
        }

        /// <summary>
        /// The energy table of the exported material shaders: two floats a texel, in rows of a width.
        /// </summary>
        public static unsafe float[] ReadEnergyTable(out int width)
        {
            uint* texels = stackalloc uint[1];
            float[] floats = List<float>((buffer, capacity, length) =>
                matter_read_energy_table((float*)buffer, capacity, length, texels));
            width = (int)*texels;
            return floats;
        }

        private static Float3[] OneEach(Float3[] items, nuint count, string name) =>
            Length(items, name) >= count
                ? items
                : throw new ArgumentException($"it holds {items.Length}; give one for each of {count} shadings", name);
    }
}
