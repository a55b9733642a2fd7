using System;
using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The kind of material that chance is to make.</summary>
    public enum RandomMode
    {
        /// <summary>Earth, stone and plants.</summary>
        Natural = (int)MATTER_RANDOM_NATURAL,
        /// <summary>Skins and shells.</summary>
        Creature = (int)MATTER_RANDOM_CREATURE,
        /// <summary>Bare metals.</summary>
        Metal = (int)MATTER_RANDOM_METAL,
        /// <summary>Anything in range.</summary>
        Chaos = (int)MATTER_RANDOM_CHAOS,
    }

    /// <summary>What chance leaves alone.</summary>
    [Flags]
    public enum MaterialLocks
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>The base colour.</summary>
        Color = (int)MATTER_LOCK_COLOR,
        /// <summary>Roughness, metalness, wetness and the clear coat.</summary>
        Finish = (int)MATTER_LOCK_FINISH,
        /// <summary>Fine relief.</summary>
        Detail = (int)MATTER_LOCK_DETAIL,
        /// <summary>Surface character.</summary>
        Character = (int)MATTER_LOCK_CHARACTER,
        /// <summary>Emission.</summary>
        Emission = (int)MATTER_LOCK_EMISSION,
        /// <summary>Alpha, opacity, blending and depth writing.</summary>
        Opacity = (int)MATTER_LOCK_OPACITY,
        /// <summary>Character, emission and opacity, which terrain refuses.</summary>
        Default = (int)MATTER_LOCK_DEFAULT,
    }

    /// <summary>How a surface combines with what lies behind it.</summary>
    public enum MaterialBlend
    {
        /// <summary>It hides it.</summary>
        Opaque = (int)MATTER_BLEND_OPAQUE,
        /// <summary>By its alpha.</summary>
        Alpha = (int)MATTER_BLEND_ALPHA,
        /// <summary>It adds its light.</summary>
        Additive = (int)MATTER_BLEND_ADDITIVE,
    }

    /// <summary>Which faces are not drawn.</summary>
    public enum MaterialCull
    {
        /// <summary>Those that face away.</summary>
        Back = (int)MATTER_CULL_BACK,
        /// <summary>Those that face the viewer.</summary>
        Front = (int)MATTER_CULL_FRONT,
        /// <summary>Both sides are drawn.</summary>
        None = (int)MATTER_CULL_NONE,
    }

    /// <summary>A vertex that the wind may move.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WindVertex
    {
        /// <summary>The world position of its mesh's root, which gives each copy its own phase.</summary>
        public Float3 Instance;
        /// <summary>How far above that root it is.</summary>
        public float LocalY;

        /// <summary>Sets every field.</summary>
        public WindVertex(Float3 instance, float localY) => (Instance, LocalY) = (instance, localY);
    }

    /// <summary>A material as it is authored, without its maps. It never changes.</summary>
    public sealed unsafe class PbrMaterial : NativeObject
    {
        internal PbrMaterial(MatterMaterial made) : base(made.id) { }

        internal MatterMaterial Handle => new MatterMaterial { id = Id };

        private MatterMaterialInfo Info
        {
            get
            {
                MatterMaterialInfo info;
                Check(matter_material_info(Handle, &info, (nuint)sizeof(MatterMaterialInfo)), this);
                return info;
            }
        }

        /// <summary>How it combines with what lies behind it.</summary>
        public MaterialBlend Blend => (MaterialBlend)Info.blend;

        /// <summary>Which faces are not drawn.</summary>
        public MaterialCull Cull => (MaterialCull)Info.cull;

        /// <summary>Whether nearer surfaces hide it.</summary>
        public bool DepthTest => Info.depth_test != 0;

        /// <summary>Whether it hides farther surfaces that are drawn later.</summary>
        public bool DepthWrite => Info.depth_write != 0;

        /// <summary>Points whose alpha is below this are not drawn.</summary>
        public float AlphaCutoff => Info.alpha_cutoff;

        /// <summary>Whether its vertices sway.</summary>
        public bool HasWind => Info.has_wind != 0;

        /// <summary>Whether many copies can share one draw call.</summary>
        public bool CanBeInstanced => Info.can_be_instanced != 0;

        /// <summary>The names of the built-in materials.</summary>
        public static string[] PresetNames()
        {
            MatterTexts made;
            Check(matter_material_preset_names(&made));
            return Take(made);
        }

        /// <summary>One of the built-in materials, such as "wet-frog".</summary>
        public static PbrMaterial Preset(string name)
        {
            MatterMaterial made;
            fixed (byte* nameText = Utf8(name, nameof(name)))
            {
                Check(matter_material_preset(nameText, &made));
            }
            return new PbrMaterial(made);
        }

        /// <summary>Reads a .material.json file.</summary>
        public static PbrMaterial Load(string path)
        {
            MatterMaterial made;
            fixed (byte* pathText = Utf8(path, nameof(path)))
            {
                Check(matter_material_load(pathText, &made));
            }
            return new PbrMaterial(made);
        }

        /// <summary>Reads JSON. The file name names it in diagnostics.</summary>
        public static PbrMaterial FromJson(string json, string fileName)
        {
            byte[] bytes = Contents(json, nameof(json));
            MatterMaterial made;
            fixed (byte* data = bytes)
            fixed (byte* fileNameText = Utf8(fileName, nameof(fileName)))
            {
                Check(matter_material_from_json(data, (nuint)bytes.Length, fileNameText, &made));
            }
            return new PbrMaterial(made);
        }

        /// <summary>The text of its file.</summary>
        public string ToJson()
        {
            MatterBytes made;
            Check(matter_material_to_json(Handle, &made), this);
            return System.Text.Encoding.UTF8.GetString(Take(made));
        }

        /// <summary>The values that are valid but have no effect.</summary>
        public Diagnostic[] Warnings()
        {
            MatterDiagnostics made;
            Check(matter_material_warnings(Handle, &made), this);
            return Take(made);
        }

        /// <summary>The asset IDs of its maps and shaders.</summary>
        public string[] Dependencies()
        {
            MatterTexts made;
            Check(matter_material_dependencies(Handle, &made), this);
            return Take(made);
        }

        /// <summary>How it responds to light, a sentence or two on each topic.</summary>
        public string[] Explain()
        {
            MatterTexts made;
            Check(matter_material_explain(Handle, &made), this);
            return Take(made);
        }

        /// <summary>
        /// A copy with all that is not locked drawn anew. A mode and a seed give the same on every platform.
        /// </summary>
        public PbrMaterial Random(RandomMode mode, ulong seed, MaterialLocks locks = MaterialLocks.Default)
        {
            MatterMaterial made;
            Check(matter_material_random(Handle, (uint)mode, seed, (uint)locks, &made), this);
            return new PbrMaterial(made);
        }

        /// <summary>What to add to the world position of each vertex at a time.</summary>
        public void Wind(double seconds, WindVertex[] vertices, Float3[] displacements)
        {
            fixed (WindVertex* input = vertices)
            fixed (Float3* output = displacements)
            {
                Check(matter_material_wind(Handle, seconds, (MatterWindVertex*)input, Length(vertices,
                    nameof(vertices)), (MatterVec3*)output, Length(displacements, nameof(displacements))), this);
            }
        }
    }
}
