using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Edges of the world.</summary>
    [Flags]
    public enum WorldEdges
    {
        /// <summary>No edge.</summary>
        None = 0,
        /// <summary>At x = 0.</summary>
        Left = (int)MATTER_EDGE_LEFT,
        /// <summary>At the greatest x.</summary>
        Right = (int)MATTER_EDGE_RIGHT,
        /// <summary>At y = 0.</summary>
        Bottom = (int)MATTER_EDGE_BOTTOM,
        /// <summary>At the greatest y.</summary>
        Top = (int)MATTER_EDGE_TOP,
    }

    /// <summary>
    /// What may change while a world runs. Start from a simulation's own, or from <see cref="Default"/>.
    /// </summary>
    public struct SimulationSettings
    {
        internal SimulationSettings(MatterSettings native) =>
            (TickHz, Gravity, PressureIterations, OpenEdges, Splashing) = ((int)native.tick_hz, native.gravity,
                (int)native.pressure_iterations, (WorldEdges)native.open_edges, native.splashing);

        /// <summary>Those of a new world.</summary>
        public static unsafe SimulationSettings Default
        {
            get
            {
                MatterSettings native;
                Check(matter_settings_defaults(&native, (nuint)sizeof(MatterSettings)));
                return new SimulationSettings(native);
            }
        }

        /// <summary>Ticks in a simulated second, from 1 to 1000.</summary>
        public int TickHz { readonly get; set; }
        /// <summary>In cells a tick squared, from 0 to 8.</summary>
        public double Gravity { readonly get; set; }
        /// <summary>Rounds of levelling through pipes on every fourth tick, from 0 to 64.</summary>
        public int PressureIterations { readonly get; set; }
        /// <summary>The edges through which matter leaves the world. The others are walls.</summary>
        public WorldEdges OpenEdges { readonly get; set; }
        /// <summary>The chance, from 0 to 1, that a fast cell splashes where it meets a surface.</summary>
        public double Splashing { readonly get; set; }

        internal readonly unsafe MatterSettings Native
        {
            get
            {
                MatterSettings native;
                Check(matter_settings_defaults(&native, (nuint)sizeof(MatterSettings)));
                (native.tick_hz, native.gravity) = (Unsigned(TickHz, nameof(TickHz)), Gravity);
                native.pressure_iterations = Unsigned(PressureIterations, nameof(PressureIterations));
                (native.open_edges, native.splashing) = ((uint)OpenEdges, Splashing);
                return native;
            }
        }
    }
}
