using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Chooses the cells of a query or an edit. It never changes, so make one and keep it.</summary>
    public sealed unsafe class CellFilter : NativeObject
    {
        private CellFilter(MatterFilter made) : base(made.id) { }

        internal MatterFilter Handle => new MatterFilter { id = Id };

        /// <summary>What one can stand on: terrain that is at rest.</summary>
        public static CellFilter Ground()
        {
            MatterFilter made;
            Check(matter_filter_ground(&made));
            return new CellFilter(made);
        }

        /// <summary>
        /// Phases, substances and tags add up, and an empty array chooses nothing. Only when all three are null does
        /// the filter start from every occupied cell.
        /// <see cref="Phase.None"/> adds the empty cells. The rest narrow that: to the substances whose
        /// displacement_mask has one of the layers, to terrain, and to what is solid or supported.
        /// </summary>
        public static CellFilter Create(Phase[]? phases = null, ushort[]? substances = null, string[]? tags = null,
            uint layers = 0, bool terrain = false, bool atRest = false)
        {
            MatterFilterOptions options;
            Check(matter_filter_options_defaults(&options, (nuint)sizeof(MatterFilterOptions)));
            (options.layers, options.terrain, options.at_rest) = (layers, Flag(terrain), Flag(atRest));
            foreach (Phase phase in phases ?? Array.Empty<Phase>())
                options.phases |= 1u << (int)Math.Min((uint)phase, 31);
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
    }
}
