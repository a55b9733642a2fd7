using UnityEngine;

namespace Matter
{
    /// <summary>What the importer makes of a .matterdb file.</summary>
    [PreferBinarySerialization]
    public sealed class MatterDatabaseAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] internal byte[] baked;
        [SerializeField, HideInInspector] internal byte[] renderLibrary;

        /// <summary>The baked database, for you to dispose of.</summary>
        public BakedDatabase Load() => BakedDatabase.FromBytes(baked);
    }
}
