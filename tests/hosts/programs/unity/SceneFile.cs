using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Matter;
using UnityEngine;
using UnityEngine.Events;
using static Expect;
using Fields = System.Collections.Generic.Dictionary<string, object>;
using Object = UnityEngine.Object;

// Loads a .unity file into the mock engine. A script's fields in the file must be exactly those that Unity serializes.
internal sealed class SceneFile
{
    private static readonly Dictionary<string, int> ClassIds = new Dictionary<string, int>
    {
        ["GameObject"] = 1, ["Transform"] = 4, ["Camera"] = 20, ["MeshRenderer"] = 23, ["MeshFilter"] = 33,
        ["Rigidbody2D"] = 50, ["CircleCollider2D"] = 58, ["BoxCollider2D"] = 61, ["MonoBehaviour"] = 114,
    };

    private readonly Dictionary<string, (string Class, Fields Fields)> documents = new();
    private readonly Dictionary<string, Object> objects = new Dictionary<string, Object> { ["0"] = null };

    internal SceneFile(string path)
    {
        string[] parts = File.ReadAllText(path).Replace("\r", "").Split(new[] { "--- !u!" }, StringSplitOptions.None);
        That(parts[0] == "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
        foreach (string[] lines in parts.Skip(1).Select(part => part.TrimEnd('\n').Split('\n')))
        {
            (string[] ids, string name, int at) = (lines[0].Split('&'), lines[1].TrimEnd(':'), 2);
            That(int.Parse(ids[0]) == ClassIds[name]);
            documents.Add(ids[1], (name, (Fields)Block(lines, ref at, "  ")));
            That(at == lines.Length);
        }
        var owners = documents.Where(pair => pair.Value.Class == "GameObject").ToList();
        foreach (var owner in owners) Create(owner.Key, owner.Value.Fields);
        That(objects.Count == documents.Count + 1);
        foreach (var pair in documents) Fill(objects[pair.Key], pair.Value.Fields);
        foreach (var owner in owners)
        {
            ((GameObject)objects[owner.Key]).SetActive(owner.Value.Fields["m_IsActive"] is "1");
        }
    }

    internal T Find<T>(string name) =>
        objects.Values.OfType<GameObject>().Single(own => own.name == name).GetComponent<T>();

    // The little of YAML that Unity writes: maps, lists that are not indented, and maps on one line.
    private static object Block(string[] lines, ref int at, string indent)
    {
        var (items, fields) = (new List<object>(), new Fields());
        while (at < lines.Length && lines[at].StartsWith(indent + "- "))
        {
            lines[at] = indent + "  " + lines[at].Substring(indent.Length + 2);
            bool isValue = lines[at].Trim()[0] == '{' || !lines[at].Contains(":");
            items.Add(isValue ? Value(lines[at++].Trim()) : Block(lines, ref at, indent + "  "));
        }
        while (items.Count == 0 && at < lines.Length && Regex.IsMatch(lines[at], $@"^{indent}\w"))
        {
            string[] pair = lines[at++].Substring(indent.Length).Split(new[] { ':' }, 2);
            bool isList = at < lines.Length && lines[at].StartsWith(indent + "- ");
            fields.Add(pair[0],
                pair[1] != "" ? Value(pair[1].Trim()) : Block(lines, ref at, isList ? indent : indent + "  "));
        }
        return items.Count > 0 ? items : fields;
    }

    private static object Value(string text) => text == "[]" ? new List<object>() : !text.StartsWith("{") ? text :
        Regex.Matches(text, @"(\w+): ([^,}]+)").Cast<Match>()
            .ToDictionary(pair => pair.Groups[1].Value, pair => (object)pair.Groups[2].Value);

    private static object At(object node, params string[] keys) =>
        keys.Aggregate(node, (own, key) => ((Fields)own)[key]);

    private static Type ScriptOf(object reference)
    {
        That(At(reference, "fileID") is "11500000" && At(reference, "type") is "3");
        string meta = Directory.GetFiles(Path.Combine(Program.Package, "Runtime"), "*.cs.meta")
            .Single(file => File.ReadAllLines(file).Contains($"guid: {At(reference, "guid")}"));
        return typeof(MatterSimManager).Assembly.GetType("Matter." + Path.GetFileName(meta).Split('.')[0], true);
    }

    private void Create(string id, Fields fields)
    {
        var owner = new GameObject((string)fields["m_Name"]);
        owner.SetActive(false);
        objects.Add(id, owner);
        foreach (string part in ((List<object>)fields["m_Component"]).Select(own => At(own, "component", "fileID")))
        {
            (string name, Fields own) = documents[part];
            That(id.Equals(At(own, "m_GameObject", "fileID")));
            Type type = name == "MonoBehaviour"
                ? ScriptOf(own["m_Script"])
                : typeof(Object).Assembly.GetType("UnityEngine." + name, true);
            objects.Add(part, name == "Transform" ? owner.transform : owner.AddComponent(type));
        }
    }

    private void Fill(Object target, Fields fields)
    {
        if (target is MonoBehaviour)
        {
            FillFields(target, fields.Where(pair => !pair.Key.StartsWith("m_"))
                .ToDictionary(own => own.Key, own => own.Value));
            return;
        }
        // Of Unity's own components, the mock has the settings that matter here.
        foreach (string name in new[] { "localPosition", "localRotation", "localScale", "size", "radius", "mass" })
        {
            PropertyInfo property = target.GetType().GetProperty(name);
            string key = "m_" + char.ToUpperInvariant(name[0]) + name.Substring(1);
            property?.SetValue(target, Convert(property.PropertyType, fields[key]));
        }
    }

    private object FillFields(object target, Fields fields)
    {
        FieldInfo[] serialized = target.GetType()
            .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Where(field => !field.IsInitOnly && (field.IsPublic || field.IsDefined(typeof(SerializeField)))).ToArray();
        if (!new HashSet<string>(fields.Keys).SetEquals(serialized.Select(field => field.Name)))
        {
            throw new InvalidDataException(
                $"the fields of {target.GetType()} are not {string.Join(", ", fields.Keys)}");
        }
        foreach (FieldInfo field in serialized) field.SetValue(target, Convert(field.FieldType, fields[field.Name]));
        return target;
    }

    private object Convert(Type type, object node)
    {
        if (typeof(Object).IsAssignableFrom(type)) return objects[(string)At(node, "fileID")];
        if (type == typeof(bool)) return node is "1";
        if (type.IsEnum) return Enum.GetValues(type).Cast<object>().Single(value => $"{value:D}".Equals(node));
        if (node is string text) return System.Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        object made = Activator.CreateInstance(type);
        if (made is UnityEventBase unityEvent)
        {
            foreach (object call in (List<object>)At(node, "m_PersistentCalls", "m_Calls"))
            {
                // A call with a fixed bool, in play mode.
                That(At(call, "m_Mode") is "6" && At(call, "m_CallState") is "2");
                Object target = objects[(string)At(call, "m_Target", "fileID")];
                MethodInfo method =
                    target.GetType().GetMethod((string)At(call, "m_MethodName"), new[] { typeof(bool) });
                object[] arguments = { At(call, "m_Arguments", "m_BoolArgument") is "1" };
                unityEvent.MockPersistentCalls += () => method.Invoke(target, arguments);
            }
            return made;
        }
        if (made is not IList list) return FillFields(made, (Fields)node);
        Type element = type.GenericTypeArguments[0];
        That(element.IsDefined(typeof(SerializableAttribute)) || typeof(Object).IsAssignableFrom(element));
        foreach (object item in (List<object>)node) list.Add(Convert(element, item));
        return list;
    }
}
