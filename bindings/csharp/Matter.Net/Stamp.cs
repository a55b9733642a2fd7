using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Cells to paste into any world. It never changes.</summary>
    public sealed unsafe class Stamp : NativeObject
    {
        internal Stamp(MatterStamp made) : base(made.id) { }

        internal MatterStamp Handle => new MatterStamp { id = Id };

        private MatterStampInfo Info
        {
            get
            {
                MatterStampInfo info;
                Check(matter_stamp_info(Handle, &info, (nuint)sizeof(MatterStampInfo)), this);
                return info;
            }
        }

        /// <summary>In cells.</summary>
        public int Width => (int)Info.width;

        /// <summary>In cells.</summary>
        public int Height => (int)Info.height;

        /// <summary>
        /// Reads a stamp, or the cells of a saved world or a snapshot, unless there are more than so many.
        /// </summary>
        public static Stamp FromBytes(byte[] bytes, ulong maxCells = LoadLimits.DefaultMaxCells)
        {
            MatterLoadLimits limits = Limits(maxCells);
            MatterStamp made;
            fixed (byte* data = bytes)
            {
                Check(matter_stamp_from_bytes(data, Length(bytes, nameof(bytes)), &limits, &made));
            }
            return new Stamp(made);
        }

        /// <summary>The contents of a .matterstamp file.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_stamp_to_bytes(Handle, &made), this);
            return Take(made);
        }
    }
}
