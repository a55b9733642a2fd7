using UnityEngine;

namespace Matter
{
    /// <summary>The asset that the importers create from a .matterworld or a .matterscene file.</summary>
    [PreferBinarySerialization]
    public sealed class MatterWorldAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] internal byte[] bytes;
        [SerializeField, HideInInspector] internal bool isSnapshot;
    }
}
