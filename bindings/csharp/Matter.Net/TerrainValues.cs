using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// The limits of your GPU and the quality that you want, for loading a terrain. The defaults are wgpu's limits and
    /// high quality.
    /// </summary>
    public sealed class TerrainOptions
    {
        internal MatterTerrainOptions Native;

        /// <summary>Creates terrain options that have the default values.</summary>
        public unsafe TerrainOptions()
        {
            fixed (MatterTerrainOptions* native = &Native) Check(matter_terrain_options_defaults(native,
                (nuint)sizeof(MatterTerrainOptions)));
        }

        /// <summary>
        /// The largest allowed width or height of an image, in pixels. A larger image is refused. The limit is at most
        /// 16384, and 0 means 8192.
        /// </summary>
        public int MaxSide { get => (int)Native.max_side; set => Native.max_side = Unsigned(value, nameof(value)); }
        /// <summary>
        /// The width and height of the terrain's texture arrays at their highest quality tier, in texels, from 1 to
        /// 16384.
        /// </summary>
        public int GreatestSide
        {
            get => (int)Native.greatest_side;
            set => Native.greatest_side = Unsigned(value, nameof(value));
        }
        /// <summary>
        /// The smallest width and height, in texels, to which the texture arrays may be halved to fit the memory
        /// budget.
        /// </summary>
        public int LeastSide
        {
            get => (int)Native.least_side;
            set => Native.least_side = Unsigned(value, nameof(value));
        }
        /// <summary>The maximum number of layers in a texture array.</summary>
        public int MaxLayers
        {
            get => (int)Native.max_layers;
            set => Native.max_layers = Unsigned(value, nameof(value));
        }
        /// <summary>Whether the terrain's materials blend. Without blending, each triangle has one material.</summary>
        public bool Blending { get => Native.blending != 0; set => Native.blending = Flag(value); }
        /// <summary>The distance from the viewer at which detail normals start to fade.</summary>
        public float DetailFadeStart { get => Native.detail_fade_start; set => Native.detail_fade_start = value; }
        /// <summary>The distance from the viewer at which detail normals have faded out completely.</summary>
        public float DetailFadeEnd { get => Native.detail_fade_end; set => Native.detail_fade_end = value; }
        /// <summary>The number of bytes that the five texture arrays may take together, including mip levels.</summary>
        public ulong MemoryBudget { get => Native.memory_budget; set => Native.memory_budget = value; }
    }

    /// <summary>
    /// The thresholds that choose the role of each point of a terrain. The roles are tried in the order underwater,
    /// cliff, rock, snow, wet ground, sediment, grass and sand. A point that matches no role is ground.
    /// </summary>
    public sealed class RoleRules
    {
        internal MatterRoleRules Native;

        /// <summary>Creates role rules that have the default thresholds.</summary>
        public unsafe RoleRules()
        {
            fixed (MatterRoleRules* native = &Native) Check(matter_role_rules_defaults(native,
                (nuint)sizeof(MatterRoleRules)));
        }

        /// <summary>The minimum water cover, from 0 to 1, for the role <c>underwater</c>.</summary>
        public float UnderwaterWater { get => Native.underwater_water; set => Native.underwater_water = value; }
        /// <summary>The minimum slope, in degrees, for the role <c>cliff</c>.</summary>
        public float CliffSlope { get => Native.cliff_slope; set => Native.cliff_slope = value; }
        /// <summary>The minimum slope, in degrees, for the role <c>rock</c>.</summary>
        public float RockSlope { get => Native.rock_slope; set => Native.rock_slope = value; }
        /// <summary>The minimum altitude, from 0 to 1, for the role <c>snow</c>.</summary>
        public float SnowAltitude { get => Native.snow_altitude; set => Native.snow_altitude = value; }
        /// <summary>The minimum moisture, from 0 to 1, for the role <c>wet_ground</c>.</summary>
        public float WetMoisture { get => Native.wet_moisture; set => Native.wet_moisture = value; }
        /// <summary>The minimum erosion, from 0 to 1, for the role <c>sediment</c>.</summary>
        public float SedimentErosion { get => Native.sediment_erosion; set => Native.sediment_erosion = value; }
        /// <summary>The minimum moisture, from 0 to 1, for the role <c>grass</c>.</summary>
        public float GrassMoisture { get => Native.grass_moisture; set => Native.grass_moisture = value; }
        /// <summary>The maximum moisture, from 0 to 1, for the role <c>sand</c>.</summary>
        public float SandMoisture { get => Native.sand_moisture; set => Native.sand_moisture = value; }
        /// <summary>The maximum slope, in degrees, for the role <c>sand</c>.</summary>
        public float SandSlope { get => Native.sand_slope; set => Native.sand_slope = value; }
    }

    /// <summary>A site: what your terrain generator knows about one point of the terrain.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainSite
    {
        /// <summary>The slope at the site, in degrees from horizontal.</summary>
        public float Slope;
        /// <summary>The amount of material that erosion has carried over the site, from 0 to 1.</summary>
        public float Erosion;
        /// <summary>The moisture at the site, from 0 to 1.</summary>
        public float Moisture;
        /// <summary>The degree to which water covers the site, from 0 to 1.</summary>
        public float Water;
        /// <summary>The site's altitude, from 0 at the terrain's lowest point to 1 at its highest.</summary>
        public float Altitude;
        /// <summary>The linear colour of the site's biome. Use 1 in all three channels for no tint.</summary>
        public Float3 Tint;
        private uint allowSnow;

        /// <summary>Creates a site that has no tint and allows snow. The slope is in degrees.</summary>
        public TerrainSite(float slope, float altitude, float moisture) : this() =>
            (Slope, Altitude, Moisture, Tint, AllowSnow) = (slope, altitude, moisture, Float3.One, true);

        /// <summary>Whether the site's biome can have snow.</summary>
        public bool AllowSnow { readonly get => allowSnow != 0; set => allowSnow = Flag(value); }
    }

    /// <summary>A sample: the material and tint of one point of the terrain's grid.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainSample
    {
        /// <summary>The sample's material, as an index into the list from <see cref="PbrTerrain.Materials"/>.</summary>
        public int Material;
        /// <summary>The sample's tint, as a linear colour.</summary>
        public Float3 Tint;

        /// <summary>Creates a sample from a material index and a linear tint.</summary>
        public TerrainSample(int material, Float3 tint) => (Material, Tint) = (material, tint);
    }

    /// <summary>
    /// A point inside one square of the terrain's grid, with the samples at the square's four corners.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainPoint
    {
        /// <summary>The sample at the square's corner (x, z).</summary>
        public TerrainSample Corner00;
        /// <summary>The sample at the square's corner (x + 1, z).</summary>
        public TerrainSample Corner10;
        /// <summary>The sample at the square's corner (x, z + 1).</summary>
        public TerrainSample Corner01;
        /// <summary>The sample at the square's corner (x + 1, z + 1).</summary>
        public TerrainSample Corner11;
        /// <summary>The point's position across the square along x, from 0 to 1.</summary>
        public float WithinX;
        /// <summary>The point's position across the square along z, from 0 to 1.</summary>
        public float WithinZ;
        /// <summary>The point's distance from the viewer, which fades the detail normals.</summary>
        public float Distance;
        /// <summary>
        /// The surface point, in the terrain's own space. The point's texture coordinates and tangent are not used.
        /// </summary>
        public SurfacePoint Point;
    }
}
