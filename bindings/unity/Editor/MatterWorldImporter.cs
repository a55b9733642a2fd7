using System;
using Matter.Hosting;
using UnityEditor.AssetImporters;

namespace Matter.Editor
{
    [ScriptedImporter(Importing.Version, new[] { "matterworld", "matterscene" })]
    internal sealed class MatterWorldImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            string path = context.assetPath;
            bool isScene = path.EndsWith(".matterscene", StringComparison.OrdinalIgnoreCase);
            AssetImport import = isScene ? AssetImport.OfScene(path) : AssetImport.OfSavedWorld(path);
            Importing.Finish<MatterWorldAsset>(context, import, asset =>
                (asset.bytes, asset.isSnapshot) = (import.Bytes ?? Array.Empty<byte>(), isScene));
        }
    }
}
