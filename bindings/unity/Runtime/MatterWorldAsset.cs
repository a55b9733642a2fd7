using UnityEngine;

namespace Matter
{
    /// <summary>What the importers make of a .matterworld or a .matterscene file.</summary>
    [PreferBinarySerialization]
    public sealed class MatterWorldAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] internal byte[] bytes;
        [SerializeField, HideInInspector] internal bool isSnapshot;
    }
}
