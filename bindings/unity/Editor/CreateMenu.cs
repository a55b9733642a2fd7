using UnityEditor;
using UnityEngine;

namespace Matter.Editor
{
    internal static class CreateMenu
    {
        // A cell is a tenth of a unit, so that things of about a metre are about ten cells wide.
        [MenuItem("GameObject/Matter/World", false, 10)]
        private static void CreateWorld(MenuCommand command)
        {
            GameObject created = Begin(command, "Matter World");
            created.transform.localScale = new Vector3(25.6f, 14.4f, 1);
            created.AddComponent<MeshFilter>().sharedMesh = Resources.GetBuiltinResource<Mesh>("Quad.fbx");
            created.AddComponent<MeshRenderer>().sharedMaterial =
                AssetDatabase.GetBuiltinExtraResource<Material>("Sprites-Default.mat");
            created.AddComponent<MatterSimManager>().height = 144;
            created.AddComponent<MatterTextureView>();
            created.AddComponent<MatterTerrain>();
            Finish(created);
        }

        [MenuItem("GameObject/Matter/Heating Source", false, 11)]
        private static void CreateHeatingSource(MenuCommand command) =>
            CreateSource(command, "Heating Source", ThermalSourceMode.HeatOnly, 150);

        [MenuItem("GameObject/Matter/Cooling Source", false, 12)]
        private static void CreateCoolingSource(MenuCommand command) =>
            CreateSource(command, "Cooling Source", ThermalSourceMode.CoolOnly, 0);

        [MenuItem("GameObject/Matter/Emitter", false, 13)]
        private static void CreateEmitter(MenuCommand command) => CreatePart<MatterEmitter>(command, "Emitter");

        [MenuItem("GameObject/Matter/Drain", false, 14)]
        private static void CreateDrain(MenuCommand command) => CreatePart<MatterDrain>(command, "Drain");

        [MenuItem("GameObject/Matter/Blast", false, 15)]
        private static void CreateBlast(MenuCommand command) => CreatePart<MatterBlast>(command, "Blast");

        [MenuItem("GameObject/Matter/Character", false, 16)]
        private static void CreateCharacter(MenuCommand command) => CreatePart<MatterCharacter>(command, "Character");

        [MenuItem("GameObject/Matter/Debris", false, 17)]
        private static void CreateDebris(MenuCommand command) => CreatePart<MatterDebris>(command, "Debris");

        private static void CreateSource(MenuCommand command, string name, ThermalSourceMode mode, int targetCelsius)
        {
            GameObject created = Begin(command, name);
            MatterSimManager manager = created.GetComponentInParent<MatterSimManager>();
            if (manager == null) manager = MatterSimManager.Only(Application.isPlaying, out _);
            created.AddComponent<MatterThermalSource>().Configure(manager, targetCelsius, 20, 8, mode);
            Finish(created);
        }

        private static void CreatePart<T>(MenuCommand command, string name) where T : MatterPart
        {
            GameObject created = Begin(command, name);
            created.AddComponent<T>();
            Finish(created);
        }

        private static GameObject Begin(MenuCommand command, string name)
        {
            var created = new GameObject(name);
            GameObjectUtility.SetParentAndAlign(created, command.context as GameObject);
            return created;
        }

        private static void Finish(GameObject created)
        {
            Undo.RegisterCreatedObjectUndo(created, "Create " + created.name);
            Selection.activeObject = created;
        }
    }
}
