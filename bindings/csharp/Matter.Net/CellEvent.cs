using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What an event is of. Skip a kind that you do not know.</summary>
    public enum CellEventKind
    {
        /// <summary>Pairs of cells have reacted. The substances are the reaction's inputs.</summary>
        Reaction = (int)MATTER_EVENT_REACTION,
        /// <summary>Cells have caught fire.</summary>
        Ignition = (int)MATTER_EVENT_IGNITION,
        /// <summary>Cells have frozen, melted, boiled or condensed, from the first substance to the second.</summary>
        PhaseChange = (int)MATTER_EVENT_PHASE_CHANGE,
        /// <summary>Cells have been splashed up.</summary>
        Splash = (int)MATTER_EVENT_SPLASH,
        /// <summary>Blasts have reached this many cells. The substance is the explosive, or empty.</summary>
        Blast = (int)MATTER_EVENT_BLAST,
    }

    /// <summary>All that happened of one kind and to the same substances, in one chunk and one tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellEvent
    {
        /// <summary>The tick in which it happened, or before which its command was applied.</summary>
        public ulong Tick;
        /// <summary>What happened.</summary>
        public CellEventKind Kind;
        /// <summary>To how many cells, or pairs of cells.</summary>
        public uint Count;
        /// <summary>The mean of the places, which lies in the chunk.</summary>
        public int X;
        /// <summary>The same upwards.</summary>
        public int Y;
        /// <summary>The ID of the first substance.</summary>
        public ushort Substance;
        /// <summary>That of the second.</summary>
        public ushort OtherSubstance;
        private readonly uint reserved;
    }

    public sealed unsafe partial class Simulation
    {
        /// <summary>Keeps up to so many events from now on. With 0, as at first, none is noted.</summary>
        public void SetEventCapacity(int capacity) =>
            Check(matter_simulation_set_event_capacity(Handle, Unsigned(capacity, nameof(capacity))), this);

        /// <summary>
        /// Moves the events since the last call into an array, which it replaces if that is too short, and counts them.
        /// <paramref name="lost"/> is the sum of the counts of those that did not fit the capacity.
        /// </summary>
        public int TakeEvents(ref CellEvent[] events, out ulong lost)
        {
            while (true)
            {
                nuint count;
                ulong dropped = 0;
                int status;
                fixed (CellEvent* first = events)
                {
                    status = matter_simulation_take_events(Handle, (MatterEvent*)first, Length(events, nameof(events)),
                        &count, &dropped);
                }
                lost = dropped;
                if (!Grew(status, ref events, count, this)) return (int)count;
            }
        }
    }
}
