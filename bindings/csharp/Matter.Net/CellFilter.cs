using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A filter, which selects the cells that a query or an edit applies to. A filter never changes, so create it once
    /// and keep it.
    /// </summary>
    public sealed unsafe class CellFilter : NativeObject
    {
        private CellFilter(MatterFilter made) : base(made.id) { }

        internal MatterFilter Handle => new MatterFilter { id = Id };

        /// <summary>Creates a filter that selects what a character can stand on: terrain that is at rest.</summary>
        public static CellFilter Ground()
        {
            MatterFilter made;
            Check(matter_filter_ground(&made));
            return new CellFilter(made);
        }

        /// <summary>
        /// Creates a filter that selects the cells that match any of the given phases, substances or tags. An empty
        /// array selects nothing, and <see cref="Phase.None"/> selects the empty cells. The filter starts from every
        /// occupied cell only if all three arrays are null. The other arguments narrow the selection: to the substances
        /// whose <c>displacement_mask</c> has one of the layers, to terrain, and to cells that are solid or supported.
        /// </summary>
        public static CellFilter Create(Phase[]? phases = null, ushort[]? substances = null, string[]? tags = null,
            uint layers = 0, bool terrain = false, bool atRest = false)
        {
            MatterFilterOptions options;
            Check(matter_filter_options_defaults(&options, (nuint)sizeof(MatterFilterOptions)));
            (options.layers, options.terrain, options.at_rest) = (layers, Flag(terrain), Flag(atRest));
            options.phases = Bits(phases);
            var names = new Utf8List(tags ?? Array.Empty<string>(), nameof(tags));
            // An empty array is pinned as null, which would mean that there is no list.
            ushort none = 0;
            ushort* noIds = phases == null && substances == null && tags == null ? null : &none;
            MatterFilter made;
            fixed (ushort* ids = substances)
            fixed (byte* joined = names.Joined)
            fixed (byte** starts = names.Starts(joined))
            {
                Check(matter_filter_create(&options, ids == null ? noIds : ids, (nuint)(substances?.Length ?? 0),
                    tags == null ? null : starts, names.Count, &made));
            }
            return new CellFilter(made);
        }

        /// <summary>
        /// Creates a filter that selects this filter's cells, except those that match any of the given phases,
        /// substances or tags.
        /// </summary>
        public CellFilter Except(Phase[]? phases = null, ushort[]? substances = null, string[]? tags = null)
        {
            MatterNarrowing narrowing = Unnarrowed();
            narrowing.excluded_phases = Bits(phases);
            return Narrow(narrowing, substances, tags);
        }

        /// <summary>
        /// Creates a filter that selects those of this filter's cells whose temperature is in a range, within 0 to 255
        /// degrees Celsius. An empty cell has 0.
        /// </summary>
        public CellFilter WithTemperature(int min, int max)
        {
            MatterNarrowing narrowing = Unnarrowed();
            (narrowing.min_temperature, narrowing.max_temperature) = (min, max);
            return Narrow(narrowing);
        }

        /// <summary>
        /// Creates a filter that selects those of this filter's cells whose <c>hardness</c> is in a range, within 0 to
        /// 255. An empty cell has 0.
        /// </summary>
        public CellFilter WithHardness(int min, int max)
        {
            MatterNarrowing narrowing = Unnarrowed();
            (narrowing.min_hardness, narrowing.max_hardness) = (min, max);
            return Narrow(narrowing);
        }

        /// <summary>
        /// Creates a filter that selects those of this filter's cells that are on fire, or else those that are not. A
        /// flame is a substance, and is not on fire itself.
        /// </summary>
        public CellFilter WithBurning(bool isBurning = true)
        {
            MatterNarrowing narrowing = Unnarrowed();
            narrowing.burning = isBurning ? MATTER_BURNING_YES : MATTER_BURNING_NO;
            return Narrow(narrowing);
        }

        private static uint Bits(Phase[]? phases)
        {
            uint bits = 0;
            foreach (Phase phase in phases ?? Array.Empty<Phase>()) bits |= 1u << (int)Math.Min((uint)phase, 31);
            return bits;
        }

        private static MatterNarrowing Unnarrowed()
        {
            MatterNarrowing narrowing;
            Check(matter_narrowing_defaults(&narrowing, (nuint)sizeof(MatterNarrowing)));
            return narrowing;
        }

        private CellFilter Narrow(MatterNarrowing narrowing, ushort[]? substances = null, string[]? tags = null)
        {
            var names = new Utf8List(tags ?? Array.Empty<string>(), nameof(tags));
            MatterFilter made;
            fixed (ushort* ids = substances)
            fixed (byte* joined = names.Joined)
            fixed (byte** starts = names.Starts(joined))
            {
                Check(matter_filter_narrow(Handle, &narrowing, ids, (nuint)(substances?.Length ?? 0), starts,
                    names.Count, &made), this);
            }
            return new CellFilter(made);
        }
    }
}
