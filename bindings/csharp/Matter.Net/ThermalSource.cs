using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The directions in which a thermal source may change temperatures.</summary>
    public enum ThermalSourceMode
    {
        /// <summary>The mode in which a thermal source heats or cools cells towards its target temperature.</summary>
        Maintain = (int)MATTER_SOURCE_MAINTAIN,
        /// <summary>
        /// The mode in which a thermal source only heats cells that are below its target temperature.
        /// </summary>
        HeatOnly = (int)MATTER_SOURCE_HEAT_ONLY,
        /// <summary>
        /// The mode in which a thermal source only cools cells that are above its target temperature.
        /// </summary>
        CoolOnly = (int)MATTER_SOURCE_COOL_ONLY,
    }

    /// <summary>
    /// A thermal source: a disc that heats or cools the occupied cells inside it towards a target temperature. A source
    /// paints no cells.
    /// </summary>
    public struct ThermalSource
    {
        /// <summary>Creates an enabled thermal source that is centred on cell (x, y).</summary>
        public ThermalSource(int x, int y, double radiusCells, int targetCelsius, double degreesPerSecond,
            ThermalSourceMode mode = ThermalSourceMode.Maintain, double falloff = 0)
        {
            (X, Y, RadiusCells, TargetCelsius) = (x, y, radiusCells, targetCelsius);
            (DegreesPerSecond, Mode, Falloff, Enabled) = (degreesPerSecond, mode, falloff, true);
        }

        /// <summary>The x coordinate of the source's centre cell, which may be outside the world.</summary>
        public int X { readonly get; set; }
        /// <summary>The y coordinate of the source's centre cell, which may be outside the world.</summary>
        public int Y { readonly get; set; }
        /// <summary>The source's radius, in cells, from 0 to 65535.</summary>
        public double RadiusCells { readonly get; set; }
        /// <summary>The source's target temperature, in degrees Celsius, from 0 to 255.</summary>
        public int TargetCelsius { readonly get; set; }
        /// <summary>
        /// The rate at which the source changes temperatures, in degrees Celsius per simulated second, from 0 to 65535.
        /// </summary>
        public double DegreesPerSecond { readonly get; set; }
        /// <summary>The source's mode, which says whether the source heats, cools or does both.</summary>
        public ThermalSourceMode Mode { readonly get; set; }
        /// <summary>
        /// The fraction of the source's strength that is lost between its centre and its rim, from 0 to 1.
        /// </summary>
        public double Falloff { readonly get; set; }
        /// <summary>Whether the source is enabled. A disabled source stays in the world and does nothing.</summary>
        public bool Enabled { readonly get; set; }

        internal readonly unsafe MatterThermalSource Native
        {
            get
            {
                MatterThermalSource native;
                Check(matter_thermal_source_defaults(&native, (nuint)sizeof(MatterThermalSource)));
                (native.x, native.y, native.radius, native.target) = (X, Y, RadiusCells, TargetCelsius);
                (native.strength, native.falloff) = (DegreesPerSecond, Falloff);
                (native.mode, native.enabled) = ((uint)Mode, Flag(Enabled));
                return native;
            }
        }

        // Equals would box both, and == would find NaN changed in every frame.
        internal readonly bool IsSameAs(ThermalSource other) =>
            (X, Y, TargetCelsius, Mode, Enabled) == (other.X, other.Y, other.TargetCelsius, other.Mode, other.Enabled)
            && RadiusCells.Equals(other.RadiusCells) && DegreesPerSecond.Equals(other.DegreesPerSecond)
            && Falloff.Equals(other.Falloff);
    }
}
