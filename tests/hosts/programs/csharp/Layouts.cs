using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Matter;

internal static class Layouts
{
    // The public structs that are passed as they lie, and the structs of matter.h that they stand for.
    private static readonly (Type Twin, string Name)[] Twins =
    {
        (typeof(CellRect), "Rect"), (typeof(Rgba), "Color"), (typeof(Float3), "Vec3"), (typeof(Cell), "Cell"),
        (typeof(KeyColor), "KeyColor"), (typeof(WindVertex), "WindVertex"), (typeof(SurfacePoint), "SurfacePoint"),
        (typeof(ShadingLight), "Light"), (typeof(Shading), "Shading"), (typeof(TerrainSite), "TerrainSite"),
        (typeof(TerrainSample), "TerrainSample"), (typeof(TerrainPoint), "TerrainPoint"), (typeof(Float2), "Vec2"),
        (typeof(CellRay), "Ray"), (typeof(Hull), "Hull"), (typeof(HullSweep), "Sweep"), (typeof(CellHit), "Hit"),
        (typeof(Census), "Census"), (typeof(Chain), "Chain"), (typeof(BodyPose), "Pose"),
        (typeof(Immersion), "Immersion"), (typeof(Island), "Island"), (typeof(LiftedCell), "LiftedCell"),
        (typeof(FlyingCell), "Particle"), (typeof(CellEvent), "Event"),
    };

    internal static void Print()
    {
        Assembly assembly = typeof(Cell).Assembly;
        Type[] structs = assembly.GetTypes().Where(type => type.IsValueType && !type.IsEnum).ToArray();
        foreach (Type type in structs.Where(type => type.Namespace == "Matter.Interop" && !type.IsNested))
        {
            Console.WriteLine($"{type.Name} {Layout(type)}");
        }
        foreach ((Type twin, string name) in Twins)
        {
            string Plain(Type type) => Layout(type).Replace("_", "").ToLowerInvariant();
            Expect.That(Plain(twin) == Plain(assembly.GetType("Matter.Interop.Matter" + name)));
        }
    }

    private static string Layout(Type type)
    {
        var fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Select(field => $" {field.Name}@{Marshal.OffsetOf(type, field.Name)}+{Size(field.FieldType)}");
        return Size(type) + string.Concat(fields);
    }

    private static int Size(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
}
