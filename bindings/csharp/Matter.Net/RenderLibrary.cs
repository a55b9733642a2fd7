using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>A storage buffer of the exported world shader.</summary>
    public enum RenderRecords
    {
        /// <summary>A record for each substance ID.</summary>
        Surfaces = (int)MATTER_RECORDS_SURFACES,
        /// <summary>A record for each texture set.</summary>
        TextureSets = (int)MATTER_RECORDS_TEXTURE_SETS,
    }

    /// <summary>A texture array of the exported world shader.</summary>
    public enum RenderArray
    {
        /// <summary>The albedos.</summary>
        Albedo = (int)MATTER_LAYER_ALBEDO,
        /// <summary>The shapes.</summary>
        Shape = (int)MATTER_LAYER_SHAPE,
        /// <summary>The emissions.</summary>
        Emission = (int)MATTER_LAYER_EMISSION,
    }

    /// <summary>The baked surfaces of a database. It never changes.</summary>
    public sealed unsafe class RenderLibrary : NativeObject
    {
        internal RenderLibrary(MatterRenderLibrary made) : base(made.id) { }

        internal MatterRenderLibrary Handle => new MatterRenderLibrary { id = Id };

        private MatterRenderLibraryInfo Info
        {
            get
            {
                MatterRenderLibraryInfo info;
                Check(matter_render_library_info(Handle, &info, (nuint)sizeof(MatterRenderLibraryInfo)), this);
                return info;
            }
        }

        /// <summary>How many layers each array has.</summary>
        public int LayerCount => (int)Info.layer_count;

        /// <summary>In texels: the side of a map, and half as much again for its mips.</summary>
        public int LayerWidth => (int)Info.layer_width;

        /// <summary>In texels: the side of a map.</summary>
        public int LayerHeight => (int)Info.layer_height;

        /// <summary>That of the starter library. Its maps are generated, which takes about a second.</summary>
        public static RenderLibrary Starter()
        {
            MatterRenderLibrary made;
            Check(matter_render_library_starter(&made));
            return new RenderLibrary(made);
        }

        /// <summary>Reads a baked file's contents, which need not be trusted.</summary>
        public static RenderLibrary FromBytes(byte[] bytes)
        {
            MatterRenderLibrary made;
            fixed (byte* data = bytes)
            {
                Check(matter_render_library_from_bytes(data, Length(bytes, nameof(bytes)), &made));
            }
            return new RenderLibrary(made);
        }

        /// <summary>The contents of a baked file.</summary>
        public byte[] ToBytes()
        {
            MatterBytes made;
            Check(matter_render_library_to_bytes(Handle, &made), this);
            return Take(made);
        }

        /// <summary>The images and materials that it was baked from, for you to watch.</summary>
        public string[] Files()
        {
            MatterTexts made;
            Check(matter_render_library_files(Handle, &made), this);
            return Take(made);
        }

        /// <summary>A storage buffer, for a host that shades for itself.</summary>
        public byte[] ReadRecords(RenderRecords records) =>
            List<byte>((buffer, capacity, length) =>
                matter_render_library_read_records(Handle, (uint)records, (byte*)buffer, capacity, length));

        /// <summary>One layer of an array: four bytes a texel, top row first.</summary>
        public byte[] ReadLayer(RenderArray array, int layer) =>
            List<byte>((buffer, capacity, length) =>
                matter_render_library_read_layer(Handle, (uint)array, Unsigned(layer, nameof(layer)), (byte*)buffer,
                    capacity, length));

        /// <summary>The words of the palette, and the frame's first_life_word.</summary>
        public uint[] ReadPalette(BakedDatabase database, ViewStyle style, out uint firstLifeWord)
        {
            uint* first = stackalloc uint[1];
            uint[] words = List<uint>((buffer, capacity, length) =>
                matter_render_library_read_palette(Handle, Given(database, nameof(database)).Handle, (uint)style,
                    (uint*)buffer, capacity, length, first));
            firstLifeWord = *first;
            return words;
        }
    }
}
