using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What your GPU offers a terrain, and how good it is to look.</summary>
    public sealed class TerrainOptions
    {
        internal MatterTerrainOptions Native;

        /// <summary>The defaults.</summary>
        public unsafe TerrainOptions()
        {
            fixed (MatterTerrainOptions* native = &Native) Check(matter_terrain_options_defaults(native,
                (nuint)sizeof(MatterTerrainOptions)));
        }

        /// <summary>A larger image is refused; 0 means 8192.</summary>
        public int MaxSide { get => (int)Native.max_side; set => Native.max_side = Unsigned(value, nameof(value)); }
        /// <summary>The side of the arrays' highest tier, in texels.</summary>
        public int GreatestSide
        {
            get => (int)Native.greatest_side;
            set => Native.greatest_side = Unsigned(value, nameof(value));
        }
        /// <summary>They are halved as far as this to fit the budget.</summary>
        public int LeastSide
        {
            get => (int)Native.least_side;
            set => Native.least_side = Unsigned(value, nameof(value));
        }
        /// <summary>The most layers of a texture array.</summary>
        public int MaxLayers
        {
            get => (int)Native.max_layers;
            set => Native.max_layers = Unsigned(value, nameof(value));
        }
        /// <summary>Whether materials blend. Without it each triangle has one.</summary>
        public bool Blending { get => Native.blending != 0; set => Native.blending = Flag(value); }
        /// <summary>The distance from the viewer at which detail normals start to fade.</summary>
        public float DetailFadeStart { get => Native.detail_fade_start; set => Native.detail_fade_start = value; }
        /// <summary>The distance at which they are gone.</summary>
        public float DetailFadeEnd { get => Native.detail_fade_end; set => Native.detail_fade_end = value; }
        /// <summary>The bytes that the five arrays may take together.</summary>
        public ulong MemoryBudget { get => Native.memory_budget; set => Native.memory_budget = value; }
    }

    /// <summary>
    /// Where each role of a terrain begins. They are tried in this order, and what is left is ground.
    /// </summary>
    public sealed class RoleRules
    {
        internal MatterRoleRules Native;

        /// <summary>The defaults.</summary>
        public unsafe RoleRules()
        {
            fixed (MatterRoleRules* native = &Native) Check(matter_role_rules_defaults(native,
                (nuint)sizeof(MatterRoleRules)));
        }

        /// <summary>The least water of underwater.</summary>
        public float UnderwaterWater { get => Native.underwater_water; set => Native.underwater_water = value; }
        /// <summary>The least slope of cliff, in degrees.</summary>
        public float CliffSlope { get => Native.cliff_slope; set => Native.cliff_slope = value; }
        /// <summary>The least slope of rock, in degrees.</summary>
        public float RockSlope { get => Native.rock_slope; set => Native.rock_slope = value; }
        /// <summary>The least altitude of snow.</summary>
        public float SnowAltitude { get => Native.snow_altitude; set => Native.snow_altitude = value; }
        /// <summary>The least moisture of wet ground.</summary>
        public float WetMoisture { get => Native.wet_moisture; set => Native.wet_moisture = value; }
        /// <summary>The least erosion of sediment.</summary>
        public float SedimentErosion { get => Native.sediment_erosion; set => Native.sediment_erosion = value; }
        /// <summary>The least moisture of grass.</summary>
        public float GrassMoisture { get => Native.grass_moisture; set => Native.grass_moisture = value; }
        /// <summary>The greatest moisture of sand.</summary>
        public float SandMoisture { get => Native.sand_moisture; set => Native.sand_moisture = value; }
        /// <summary>The greatest slope of sand, in degrees.</summary>
        public float SandSlope { get => Native.sand_slope; set => Native.sand_slope = value; }
    }

    /// <summary>What your generator knows of one point of the field.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainSite
    {
        /// <summary>In degrees from level.</summary>
        public float Slope;
        /// <summary>How much erosion has carried over it, from 0 to 1.</summary>
        public float Erosion;
        /// <summary>From 0 to 1.</summary>
        public float Moisture;
        /// <summary>How far water covers it, from 0 to 1.</summary>
        public float Water;
        /// <summary>From 0 at the terrain's lowest point to 1 at its highest.</summary>
        public float Altitude;
        /// <summary>Its biome's linear colour.</summary>
        public Float3 Tint;
        private uint allowSnow;

        /// <summary>One with no tint, where snow may lie.</summary>
        public TerrainSite(float slope, float altitude, float moisture) : this() =>
            (Slope, Altitude, Moisture, Tint, AllowSnow) = (slope, altitude, moisture, Float3.One, true);

        /// <summary>Whether its biome has snow.</summary>
        public bool AllowSnow { readonly get => allowSnow != 0; set => allowSnow = Flag(value); }
    }

    /// <summary>What one point of the field is made of.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainSample
    {
        /// <summary>An index of <see cref="PbrTerrain.Materials"/>.</summary>
        public int Material;
        /// <summary>A linear colour.</summary>
        public Float3 Tint;

        /// <summary>Sets every field.</summary>
        public TerrainSample(int material, Float3 tint) => (Material, Tint) = (material, tint);
    }

    /// <summary>A place in one square of the field.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TerrainPoint
    {
        /// <summary>The sample at (x, z).</summary>
        public TerrainSample Corner00;
        /// <summary>At (x + 1, z).</summary>
        public TerrainSample Corner10;
        /// <summary>At (x, z + 1).</summary>
        public TerrainSample Corner01;
        /// <summary>At (x + 1, z + 1).</summary>
        public TerrainSample Corner11;
        /// <summary>From 0 to 1 across the square.</summary>
        public float WithinX;
        /// <summary>From 0 to 1 across the square.</summary>
        public float WithinZ;
        /// <summary>From the viewer.</summary>
        public float Distance;
        /// <summary>In the terrain's own space. Its U, V and tangent are not used.</summary>
        public SurfacePoint Point;
    }
}
