using System;
using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A point on a mesh, in the mesh's own space. To shade a back face, reverse the point's normal first.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SurfacePoint
    {
        /// <summary>The point's position, which is used for triplanar mapping.</summary>
        public Float3 Position;
        /// <summary>The normal of the mesh's geometry at the point.</summary>
        public Float3 Normal;
        /// <summary>The tangent at the point: the direction in which the u coordinate increases.</summary>
        public Float3 Tangent;
        /// <summary>
        /// The tangent's sign as in glTF: 1 or -1, chosen so that the cross product of normal and tangent points up the
        /// image.
        /// </summary>
        public float TangentSign;
        /// <summary>The horizontal texture coordinate, from 0 at the left of the maps to 1 at the right.</summary>
        public float U;
        /// <summary>The vertical texture coordinate, from 0 at the top of the maps to 1 at the bottom.</summary>
        public float V;
        /// <summary>
        /// The change in the texture coordinates from one pixel to the next, which chooses the mip level.
        /// </summary>
        public float UvFootprint;
        /// <summary>
        /// The change in the position from one pixel to the next, which chooses the mip level for triplanar mapping.
        /// </summary>
        public float Footprint;
        /// <summary>The mesh's linear colour at the point. Use 1 in all three channels for no tint.</summary>
        public Float3 Tint;
        /// <summary>The mesh's alpha at the point. Use 1 to leave the material's alpha unchanged.</summary>
        public float TintAlpha;

        /// <summary>Creates a point at the given texture coordinates that faces +Z and has no tint.</summary>
        public SurfacePoint(float u, float v) : this() =>
            (U, V, Normal.Z, Tangent.X, TangentSign, Tint, TintAlpha) = (u, v, 1, 1, 1, Float3.One, 1);
    }

    /// <summary>A directional light.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShadingLight
    {
        /// <summary>The direction towards the light. The vector may have any length.</summary>
        public Float3 Direction;
        /// <summary>
        /// The light that falls on a surface that faces the light, as a linear colour. At a value of pi, white chalk
        /// shows as about 1.
        /// </summary>
        public Float3 Irradiance;

        /// <summary>Creates a light from the direction towards the light and its irradiance.</summary>
        public ShadingLight(Float3 direction, Float3 irradiance) => (Direction, Irradiance) = (direction, irradiance);
    }

    /// <summary>The flags that describe a shaded point.</summary>
    [Flags]
    public enum ShadingFlags : uint
    {
        /// <summary>No flag is set.</summary>
        None = 0,
        /// <summary>The point responds to light.</summary>
        Lit = MATTER_SHADING_LIT,
        /// <summary>The point must not be drawn.</summary>
        CutOut = MATTER_SHADING_CUT_OUT,
    }

    /// <summary>A shading: the values of a material at one point. Colours are linear.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Shading
    {
        /// <summary>The linear base colour at the point, with the maps and tints applied.</summary>
        public Float3 BaseColor;
        /// <summary>The alpha at the point, which is 1 for an opaque material.</summary>
        public float Alpha;
        /// <summary>The shading normal at the point, with the normal maps and relief applied.</summary>
        public Float3 Normal;
        /// <summary>The normal of the clear coat, which is the normal of the mesh's geometry.</summary>
        public Float3 CoatNormal;
        /// <summary>The light that the point emits, as a linear colour.</summary>
        public Float3 Emission;
        /// <summary>The roughness at the point, with wetness applied, from 0.02 to 1.</summary>
        public float Roughness;
        /// <summary>The metalness at the point, from 0 to 1.</summary>
        public float Metallic;
        /// <summary>The fraction of the ambient light that reaches the point.</summary>
        public float Occlusion;
        /// <summary>The fraction of the surface that the clear coat covers.</summary>
        public float Clearcoat;
        /// <summary>The roughness of the clear coat, from 0.02 to 1.</summary>
        public float CoatRoughness;
        /// <summary>The fraction of the diffuse light that leaves through the other side of the surface.</summary>
        public float Transmission;
        /// <summary>The shading's flags, which say whether the point is lit and whether the point is cut out.</summary>
        public ShadingFlags Flags;

        /// <summary>
        /// Evaluates the BRDF of each shading, without the cosine factor. <paramref name="views"/> and
        /// <paramref name="lights"/> hold one unit vector per shading: the direction to the viewer and the direction to
        /// the light.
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
        /// Computes the light that leaves each shading towards the viewer. <paramref name="views"/> holds one unit
        /// direction to the viewer per shading. All shadings share the lights.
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
        /// Gets the energy table of the exported material shaders. The table has two floats per texel, in rows of
        /// <paramref name="width"/> texels.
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
