using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>
    /// A blast, which spreads from one cell in straight lines. The blast's force equals its strength at the centre, and
    /// falls to zero at its radius. A cell whose hardness is less than the force gives way, and any other cell stops
    /// the blast.
    /// </summary>
    public struct Blast
    {
        /// <summary>
        /// Creates a blast that shatters solids, throws powder and liquid, heats cells and sets fuel on fire. The
        /// position and radius are in cells.
        /// </summary>
        public unsafe Blast(int x, int y, int radius, int strength)
        {
            MatterBlast usual;
            Check(matter_blast_defaults(&usual, (nuint)sizeof(MatterBlast)));
            (X, Y, Radius, Strength, Layers) = (x, y, radius, strength, usual.layers);
            (Breaks, Ignites, Temperature, Flames) = (true, true, usual.temperature, usual.flames);
        }

        /// <summary>
        /// Creates an impact wave: a blast that only throws powder and liquid. The position and radius are in cells.
        /// </summary>
        public static Blast Wave(int x, int y, int radius, int strength) =>
            new Blast(x, y, radius, strength) { Breaks = false, Ignites = false, Temperature = 0 };

        /// <summary>The x coordinate of the cell at the centre of the blast.</summary>
        public int X { readonly get; set; }
        /// <summary>The y coordinate of the cell at the centre of the blast.</summary>
        public int Y { readonly get; set; }
        /// <summary>The blast's radius, in cells, from 1 to 256.</summary>
        public int Radius { readonly get; set; }
        /// <summary>
        /// The blast's force at its centre, from 1 to 255, on the same scale as a substance's <c>hardness</c>.
        /// </summary>
        public int Strength { readonly get; set; }
        /// <summary>
        /// The blast's layer bits. The blast throws the powders and liquids whose <c>impact_wave_mask</c> has one of
        /// these bits.
        /// </summary>
        public uint Layers { readonly get; set; }
        /// <summary>Whether the blast shatters solids. If not, every solid stops the blast.</summary>
        public bool Breaks { readonly get; set; }
        /// <summary>Whether the blast sets fuel on fire.</summary>
        public bool Ignites { readonly get; set; }
        /// <summary>
        /// The temperature to which the blast heats cells at full force, from 0 to 255 degrees Celsius. A blast never
        /// cools a cell.
        /// </summary>
        public short Temperature { readonly get; set; }
        /// <summary>
        /// The ID of a substance, such as fire, that the blast leaves in up to half of the empty cells.
        /// </summary>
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

    /// <summary>A particle: a cell that has been thrown and is in flight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct FlyingCell
    {
        /// <summary>
        /// The particle's position, in cells. If the world's top edge is open, the position may be above the world.
        /// </summary>
        public Float2 Position;
        /// <summary>The particle's velocity, in cells per tick.</summary>
        public Float2 Velocity;
        /// <summary>
        /// The cell that the particle carries. The cell does not cool, age or react until the particle lands.
        /// </summary>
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

        /// <summary>
        /// Copies the cells that are in flight into <paramref name="particles"/>, and returns their number. The array
        /// is replaced if it is too short.
        /// </summary>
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
