using UnityEditor;
using UnityEngine;

namespace Matter.Editor
{
    internal static class SourceMenu
    {
        [MenuItem("GameObject/Matter/Heating Source", false, 10)]
        private static void CreateHeatingSource(MenuCommand command) =>
            Create(command, "Heating Source", ThermalSourceMode.HeatOnly, 150);

        [MenuItem("GameObject/Matter/Cooling Source", false, 11)]
        private static void CreateCoolingSource(MenuCommand command) =>
            Create(command, "Cooling Source", ThermalSourceMode.CoolOnly, 0);

        private static void Create(MenuCommand command, string name, ThermalSourceMode mode, int targetCelsius)
        {
            var created = new GameObject(name);
            GameObjectUtility.SetParentAndAlign(created, command.context as GameObject);
            MatterThermalSource source = created.AddComponent<MatterThermalSource>();
            source.Configure(created.GetComponentInParent<MatterSimManager>(), targetCelsius, 20, 8, mode);
            Undo.RegisterCreatedObjectUndo(created, "Create " + name);
            Selection.activeObject = created;
        }
    }
}
