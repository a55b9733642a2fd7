using System.Runtime.InteropServices;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The kinds of event. Skip any kind that you do not know.</summary>
    public enum CellEventKind
    {
        /// <summary>Pairs of cells have reacted. The event's two substances are the reaction's inputs.</summary>
        Reaction = (int)MATTER_EVENT_REACTION,
        /// <summary>Cells have caught fire. Both of the event's substances are the fuel.</summary>
        Ignition = (int)MATTER_EVENT_IGNITION,
        /// <summary>
        /// Cells have frozen, melted, boiled or condensed, from the event's first substance to its second.
        /// </summary>
        PhaseChange = (int)MATTER_EVENT_PHASE_CHANGE,
        /// <summary>Cells have been splashed up. Both of the event's substances are the splashed substance.</summary>
        Splash = (int)MATTER_EVENT_SPLASH,
        /// <summary>
        /// Blasts have reached <see cref="CellEvent.Count"/> cells. The event's substance is the explosive, or empty if
        /// there was no explosive.
        /// </summary>
        Blast = (int)MATTER_EVENT_BLAST,
    }

    /// <summary>
    /// An event: the sum of everything of one kind that happened to the same substances, in one chunk of 64 x 64 cells
    /// during one tick.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellEvent
    {
        /// <summary>
        /// The tick in which the event happened. If a command caused the event, the tick before which the command was
        /// applied.
        /// </summary>
        public ulong Tick;
        /// <summary>The kind of event.</summary>
        public CellEventKind Kind;
        /// <summary>The number of cells, or pairs of cells, that the event happened to.</summary>
        public uint Count;
        /// <summary>The mean x coordinate of the event's cells. The mean lies inside the event's chunk.</summary>
        public int X;
        /// <summary>The mean y coordinate of the event's cells. The mean lies inside the event's chunk.</summary>
        public int Y;
        /// <summary>The ID of the event's first substance.</summary>
        public ushort Substance;
        /// <summary>The ID of the event's second substance.</summary>
        public ushort OtherSubstance;
        private readonly uint reserved;
    }

    public sealed unsafe partial class Simulation
    {
        /// <summary>
        /// Sets how many events the simulation keeps from now on, at most 1048576. With 0, the default, no events are
        /// recorded. On a GPU, each tick of a world that records events waits for those events.
        /// </summary>
        public void SetEventCapacity(int capacity) =>
            Check(matter_simulation_set_event_capacity(Handle, Unsigned(capacity, nameof(capacity))), this);

        /// <summary>
        /// Moves the events since the last call into <paramref name="events"/>, and returns their number. The array is
        /// replaced if it is too short. <paramref name="lost"/> receives the sum of the counts of the events that did
        /// not fit the event capacity.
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
