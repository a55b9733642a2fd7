using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Which way a source may change temperatures.</summary>
    public enum ThermalSourceMode
    {
        /// <summary>Heats or cools towards the target.</summary>
        Maintain = (int)MATTER_SOURCE_MAINTAIN,
        /// <summary>Heats cells that are below the target.</summary>
        HeatOnly = (int)MATTER_SOURCE_HEAT_ONLY,
        /// <summary>Cools cells that are above the target.</summary>
        CoolOnly = (int)MATTER_SOURCE_COOL_ONLY,
    }

    /// <summary>A disc that drives the occupied cells in it towards a temperature. It paints nothing.</summary>
    public struct ThermalSource
    {
        /// <summary>An enabled source.</summary>
        public ThermalSource(int x, int y, double radiusCells, int targetCelsius, double degreesPerSecond,
            ThermalSourceMode mode = ThermalSourceMode.Maintain, double falloff = 0)
        {
            (X, Y, RadiusCells, TargetCelsius) = (x, y, radiusCells, targetCelsius);
            (DegreesPerSecond, Mode, Falloff, Enabled) = (degreesPerSecond, mode, falloff, true);
        }

        /// <summary>The middle cell, which may lie outside the world.</summary>
        public int X { readonly get; set; }
        /// <summary>The middle cell.</summary>
        public int Y { readonly get; set; }
        /// <summary>From 0 to 65535.</summary>
        public double RadiusCells { readonly get; set; }
        /// <summary>From 0 to 255.</summary>
        public int TargetCelsius { readonly get; set; }
        /// <summary>From 0 to 65535, in simulated time.</summary>
        public double DegreesPerSecond { readonly get; set; }
        /// <summary>Which way it may act.</summary>
        public ThermalSourceMode Mode { readonly get; set; }
        /// <summary>The share of its strength that is lost from the middle to the rim, from 0 to 1.</summary>
        public double Falloff { readonly get; set; }
        /// <summary>A disabled source stays in the world and does nothing.</summary>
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
