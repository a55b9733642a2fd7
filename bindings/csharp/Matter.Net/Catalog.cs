using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What an asset is.</summary>
    public enum AssetKind
    {
        /// <summary>A .material.json.</summary>
        Material = (int)MATTER_ASSET_MATERIAL,
        /// <summary>An image file.</summary>
        Texture = (int)MATTER_ASSET_TEXTURE,
        /// <summary>A terrain's materials by role.</summary>
        MaterialSet = (int)MATTER_ASSET_MATERIAL_SET,
        /// <summary>A terrain palette.</summary>
        Palette = (int)MATTER_ASSET_PALETTE,
    }

    /// <summary>Finds assets by their asset:// IDs. Many threads may read it while none changes it.</summary>
    public sealed unsafe class Catalog : NativeObject
    {
        internal Catalog(MatterCatalog made) : base(made.id) { }

        internal MatterCatalog Handle => new MatterCatalog { id = Id };

        /// <summary>An empty one.</summary>
        public static Catalog Create()
        {
            MatterCatalog made;
            Check(matter_catalog_create(&made));
            return new Catalog(made);
        }

        /// <summary>Reads every .asset.json manifest in and under a folder.</summary>
        public static Catalog Scan(string folder)
        {
            MatterCatalog made;
            fixed (byte* folderText = Utf8(folder, nameof(folder)))
            {
                Check(matter_catalog_scan(folderText, &made));
            }
            return new Catalog(made);
        }

        /// <summary>Adds a copy of a file's contents, in the place of any other asset of that ID.</summary>
        public void Insert(string assetId, AssetKind kind, byte[] bytes)
        {
            fixed (byte* assetIdText = Utf8(assetId, nameof(assetId)))
            fixed (byte* data = bytes)
            {
                Check(matter_catalog_insert(Handle, assetIdText, (uint)kind, data, Length(bytes, nameof(bytes))), this);
            }
        }
    }
}
