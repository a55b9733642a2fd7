// A mock of as much of UnityEditor as the package uses, after Unity's scripting reference.

using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        public static void MockReload() => beforeAssemblyReload();
    }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction update;

        public static event Action quitting;

        public static bool isPlaying => Application.isPlaying;

        public static void QueuePlayerLoopUpdate() => Mock.RunFrames(1);
        public static void MockQuit() => quitting();
    }

    public static class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject parent)
        {
            child.transform.parent = parent?.transform;
            child.transform.position = parent?.transform.position ?? default;
        }
    }

    public sealed class MenuItem : Attribute
    {
        public string menuItem;

        public MenuItem(string itemName, bool isValidateFunction, int priority) => menuItem = itemName;
    }

    public sealed class MenuCommand { public Object context; }
    public sealed class InitializeOnLoadMethodAttribute : Attribute { }
    public static class Selection { public static Object activeObject { get; set; } }
    public static class Undo { public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { } }
}

namespace UnityEditor.AssetImporters
{
    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public Object mainObject { get; private set; }
        public List<string> MockDependencies { get; } = new List<string>();

        public void DependsOnSourceAsset(string path) => MockDependencies.Add(path);
        public void LogImportWarning(string msg) { }
        public void LogImportError(string msg) => Mock.Errors.Add(msg);
        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => mainObject = obj;
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
        public ScriptedImporterAttribute(int version, string[] exts) { }
    }
}
