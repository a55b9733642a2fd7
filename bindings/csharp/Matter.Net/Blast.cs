using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A wave that spreads from one cell in straight lines. Its force falls from its strength in the middle to nothing
    /// at its radius. A cell whose hardness is less gives way, and any other stops it.
    /// </summary>
    public struct Blast
    {
        /// <summary>One that shatters solids, throws powder and liquid, heats and ignites.</summary>
        public unsafe Blast(int x, int y, int radius, int strength)
        {
            MatterBlast usual;
            Check(matter_blast_defaults(&usual, (nuint)sizeof(MatterBlast)));
            (X, Y, Radius, Strength, Layers) = (x, y, radius, strength, usual.layers);
            (Breaks, Ignites, Temperature, Flames) = (true, true, usual.temperature, usual.flames);
        }

        /// <summary>An impact wave, which only throws powder and liquid.</summary>
        public static Blast Wave(int x, int y, int radius, int strength) =>
            new Blast(x, y, radius, strength) { Breaks = false, Ignites = false, Temperature = 0 };

        /// <summary>Of the middle cell.</summary>
        public int X { readonly get; set; }
        /// <summary>Of the middle cell.</summary>
        public int Y { readonly get; set; }
        /// <summary>In cells, from 1 to 256.</summary>
        public int Radius { readonly get; set; }
        /// <summary>From 1 to 255.</summary>
        public int Strength { readonly get; set; }
        /// <summary>It throws the substances whose impact_wave_mask has one of these bits.</summary>
        public uint Layers { readonly get; set; }
        /// <summary>Whether it shatters solids. Otherwise every solid stops it.</summary>
        public bool Breaks { readonly get; set; }
        /// <summary>Whether it lights fuel.</summary>
        public bool Ignites { readonly get; set; }
        /// <summary>What it heats cells to at full force, from 0 to 255 degrees Celsius.</summary>
        public short Temperature { readonly get; set; }
        /// <summary>The ID of what it leaves in up to half of the empty cells, such as fire.</summary>
        public ushort Flames { readonly get; set; }

        internal readonly unsafe MatterBlast Native => new MatterBlast
        {
            struct_size = (uint)sizeof(MatterBlast),
            x = X,
            y = Y,
            radius = Unsigned(Radius, nameof(Radius)),
            strength = Unsigned(Strength, nameof(Strength)),
            layers = Layers,
            breaks = Flag(Breaks),
            ignites = Flag(Ignites),
            temperature = Temperature,
            flames = Flames,
        };
    }

    /// <summary>A cell in flight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct FlyingCell
    {
        /// <summary>Over an open top it may lie above the world.</summary>
        public Float2 Position;
        /// <summary>In cells a tick.</summary>
        public Float2 Velocity;
        /// <summary>What it holds.</summary>
        public Cell Cell;
    }

    public sealed unsafe partial class Simulation
    {
        /// <summary>Sets off a blast or an impact wave now.</summary>
        public void Blast(Blast blast)
        {
            MatterBlast given = blast.Native;
            Check(matter_simulation_blast(Handle, &given), this);
        }

        /// <summary>Puts the particles into an array, which it replaces if too short, and counts them.</summary>
        public int Particles(ref FlyingCell[] particles)
        {
            while (true)
            {
                nuint count;
                int status;
                fixed (FlyingCell* first = particles)
                {
                    status = matter_simulation_particles(Handle, (MatterParticle*)first,
                        Length(particles, nameof(particles)), &count);
                }
                if (!Grew(status, ref particles, count, this)) return (int)count;
            }
        }
    }
}
