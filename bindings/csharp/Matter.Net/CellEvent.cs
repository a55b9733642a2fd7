using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public unsafe partial struct CellEvent
    {
        /// <summary>The radius and the strength of a blast, and whether the event has come again after a restore.</summary>
        public EventDetails Details
        {
            get
            {
                (CellEvent self, EventDetails details) = (this, default);
                Check(matter_event_details(*(MatterEvent*)&self, (MatterEventDetails*)&details));
                return details;
            }
        }
    }

    public sealed unsafe partial class Simulation
    {
        // A host is taking the events for its listeners.
        private bool areEventsLent;

        /// <summary>
        /// Sets how many events the simulation keeps from now on, at most 1048576. With 0, the default, no events are
        /// recorded. On a GPU, each tick of a world that records events waits for those events.
        /// </summary>
        public void SetEventCapacity(int capacity)
        {
            RequireOwnEvents();
            Check(matter_simulation_set_event_capacity(Handle, Unsigned(capacity, nameof(capacity))), this);
        }

        /// <summary>
        /// Moves the events since the last call into <paramref name="events"/>, and returns their number. The array is
        /// replaced if it is too short. <paramref name="lost"/> receives the sum of the counts of the events that did
        /// not fit the event capacity.
        /// </summary>
        public int TakeEvents(ref CellEvent[] events, out ulong lost)
        {
            RequireOwnEvents();
            return TakeLentEvents(ref events, out lost);
        }

        /// <summary>
        /// Sets which kinds of event the simulation records from now on. At first they are the kinds up to
        /// <see cref="CellEventKind.Blast"/>. The later kinds take time in each tick that changes cells.
        /// </summary>
        public void SetEventKinds(params CellEventKind[] kinds)
        {
            RequireOwnEvents();
            uint bits = 0;
            foreach (CellEventKind kind in Given(kinds, nameof(kinds))) bits |= BitOf(kind);
            SetLentEventKinds(bits);
        }

        /// <summary>Measures what the selected cells in an area are doing, for steady sounds.</summary>
        public Activity GetActivity(CellFilter filter, CellRect area, QueryTime when = QueryTime.Now)
        {
            MatterRect question = area.Native;
            Activity answer;
            ulong tick;
            Check(matter_simulation_activity(Handle, Given(filter, nameof(filter)).Handle, (uint)when, &question, 1,
                (MatterActivity*)&answer, 1, &tick), this, filter);
            return answer;
        }

        // An unknown kind gets a bit that the library refuses.
        internal static uint BitOf(CellEventKind kind) => 1u << (int)Math.Min((uint)kind, 31);

        internal void SetLentEventKinds(uint bits) => Check(matter_simulation_set_event_kinds(Handle, bits), this);

        // A capacity of 0 gives them back.
        internal void LendEvents(uint capacity)
        {
            Check(matter_simulation_set_event_capacity(Handle, capacity), this);
            areEventsLent = capacity > 0;
        }

        internal int TakeLentEvents(ref CellEvent[] events, out ulong lost)
        {
            ulong dropped = 0;
            int count = Fill(ref events, nameof(events), (self: this, lost: (IntPtr)(&dropped)),
                (given, buffer, capacity, length) => matter_simulation_take_events(given.self.Handle,
                    (MatterEvent*)buffer, capacity, length, (ulong*)given.lost));
            lost = dropped;
            return count;
        }

        private void RequireOwnEvents()
        {
            if (!areEventsLent) return;
            throw new InvalidOperationException("the simulation's host takes its events, for components such as " +
                "Matter Events and Matter Rigidbody; listen to EventHappened of the host or manager instead");
        }
    }
}
