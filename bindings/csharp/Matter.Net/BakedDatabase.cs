using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>How a substance moves.</summary>
    public enum Phase
    {
        /// <summary>That of empty.</summary>
        None = (int)MATTER_PHASE_NONE,
        /// <summary>Never moves by itself.</summary>
        Solid = (int)MATTER_PHASE_SOLID,
        /// <summary>Falls and piles up.</summary>
        Powder = (int)MATTER_PHASE_POWDER,
        /// <summary>Falls and levels.</summary>
        Liquid = (int)MATTER_PHASE_LIQUID,
        /// <summary>Rises and drifts.</summary>
        Gas = (int)MATTER_PHASE_GAS,
    }

    /// <summary>One entry of a baked database.</summary>
    public sealed class Substance
    {
        /// <summary>The ID of empty. Painting with it erases.</summary>
        public const ushort Empty = MATTER_EMPTY;

        internal Substance(ushort id, string name, string displayName, MatterSubstanceInfo info, string[] tags)
        {
            (Id, Name, DisplayName, Tags) = (id, name, displayName, tags);
            (Phase, BaseColor, Density) = ((Phase)info.phase, new Rgba(info.base_color), info.density);
        }

        /// <summary>Its place in the database.</summary>
        public ushort Id { get; }
        /// <summary>What files and code know it by.</summary>
        public string Name { get; }
        /// <summary>What players see.</summary>
        public string DisplayName { get; }
        /// <summary>How it moves.</summary>
        public Phase Phase { get; }
        /// <summary>As authored.</summary>
        public Rgba BaseColor { get; }
        /// <summary>In kg a cubic metre.</summary>
        public float Density { get; }
        /// <summary>Without their #.</summary>
        public string[] Tags { get; }
    }

    /// <summary>Substances and reactions that are ready to simulate. It never changes.</summary>
    public sealed unsafe class BakedDatabase : NativeObject
    {
        internal BakedDatabase(MatterBakedDatabase made) : base(made.id) { }

        internal MatterBakedDatabase Handle => new MatterBakedDatabase { id = Id };

        private MatterBakedInfo Info
        {
            get
            {
                MatterBakedInfo info;
                Check(matter_baked_info(Handle, &info, (nuint)sizeof(MatterBakedInfo)), this);
                return info;
            }
        }

        /// <summary>How many IDs are in use, that of empty included.</summary>
        public int IdCount => (int)Info.id_count;

        /// <summary>Identifies the simulation data. Names and colours do not enter it.</summary>
        public ulong Fingerprint => Info.fingerprint;

        /// <summary>The embedded starter library, baked.</summary>
        public static BakedDatabase Starter()
        {
            MatterBakedDatabase made;
            Check(matter_baked_starter(&made));
            return new BakedDatabase(made);
        }

        /// <summary>Reads a baked file, or reads and bakes a TOML file.</summary>
        public static BakedDatabase Load(string path)
        {
            MatterBakedDatabase made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_baked_load(pathText, &made));
            }
            return new BakedDatabase(made);
        }

        /// <summary>Reads the contents of a baked file, which need not be trusted.</summary>
        public static BakedDatabase FromBytes(byte[] bytes)
        {
            MatterBakedDatabase made;
            fixed (byte* data = bytes)
            {
                Check(matter_baked_from_bytes(data, Length(bytes, nameof(bytes)), &made));
            }
            return new BakedDatabase(made);
        }

        /// <summary>The contents of a baked file.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_baked_to_bytes(Handle, &made), this);
            return Take(made);
        }

        /// <summary>The ID of the substance with this name. Look it up once, and keep it.</summary>
        public ushort Find(string name)
        {
            ushort made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Check(matter_baked_find(Handle, nameText, &made), this);
            }
            return made;
        }

        /// <summary>Every substance by ID, with empty first.</summary>
        public Substance[] Substances()
        {
            MatterTexts made;
            Check(matter_baked_names(Handle, &made), this);
            string[] names = Take(made);
            Check(matter_baked_display_names(Handle, &made), this);
            string[] displayNames = Take(made);
            var substances = new Substance[names.Length];
            for (int id = 0; id < substances.Length; id++)
            {
                MatterSubstanceInfo info;
                Check(matter_baked_substance_info(Handle, (ushort)id, &info, (nuint)sizeof(MatterSubstanceInfo)), this);
                Check(matter_baked_substance_tags(Handle, (ushort)id, &made), this);
                substances[id] = new Substance((ushort)id, names[id], displayNames[id], info, Take(made));
            }
            return substances;
        }

        /// <summary>What to send a peer before a lockstep game.</summary>
        public byte[] Handshake()
        {
            MatterBytes made;
            Check(matter_baked_handshake(Handle, &made), this);
            return Take(made);
        }

        /// <summary>Throws if the peer that sent this would not get the same cells from the same commands.</summary>
        public void CheckHandshake(byte[] bytes)
        {
            fixed (byte* data = bytes)
            {
                Check(matter_baked_check_handshake(Handle, data, Length(bytes, nameof(bytes))), this);
            }
        }
    }
}
