using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The edges of the world, as flags.</summary>
    [Flags]
    public enum WorldEdges
    {
        /// <summary>No edge of the world.</summary>
        None = 0,
        /// <summary>The world's left edge, at x = 0.</summary>
        Left = (int)MATTER_EDGE_LEFT,
        /// <summary>The world's right edge, at the greatest x.</summary>
        Right = (int)MATTER_EDGE_RIGHT,
        /// <summary>The world's bottom edge, at y = 0.</summary>
        Bottom = (int)MATTER_EDGE_BOTTOM,
        /// <summary>The world's top edge, at the greatest y.</summary>
        Top = (int)MATTER_EDGE_TOP,
    }

    /// <summary>
    /// The settings that can be changed while a world runs. Start from <see cref="Simulation.Settings"/> or from
    /// <see cref="Default"/>.
    /// </summary>
    public struct SimulationSettings
    {
        internal SimulationSettings(MatterSettings native) =>
            (TickHz, Gravity, PressureIterations, OpenEdges, Splashing) = ((int)native.tick_hz, native.gravity,
                (int)native.pressure_iterations, (WorldEdges)native.open_edges, native.splashing);

        /// <summary>The settings of a new world.</summary>
        public static unsafe SimulationSettings Default
        {
            get
            {
                MatterSettings native;
                Check(matter_settings_defaults(&native, (nuint)sizeof(MatterSettings)));
                return new SimulationSettings(native);
            }
        }

        /// <summary>The number of ticks per simulated second, from 1 to 1000.</summary>
        public int TickHz { readonly get; set; }
        /// <summary>The acceleration of gravity, in cells per tick squared, from 0 to 8.</summary>
        public double Gravity { readonly get; set; }
        /// <summary>
        /// The number of pressure rounds, which level liquid through pipes, on every fourth tick, from 0 to 64.
        /// </summary>
        public int PressureIterations { readonly get; set; }
        /// <summary>The edges through which matter leaves the world. All other edges are walls.</summary>
        public WorldEdges OpenEdges { readonly get; set; }
        /// <summary>The chance, from 0 to 1, that a fast cell splashes when it hits a surface.</summary>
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
