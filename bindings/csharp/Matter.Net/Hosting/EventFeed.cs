using System;

namespace Matter.Hosting
{
    // Hands a simulation's events to any number of listeners. The simulation records events only while there is one.
    internal sealed class EventFeed
    {
        private const uint Capacity = 4096;

        private const uint DefaultKinds = (2u << (int)CellEventKind.Blast) - 1;

        // By kind.
        private readonly int[] listeners = new int[Enum.GetValues(typeof(CellEventKind)).Length];
        private uint kinds = DefaultKinds, writtenKinds;
        private CellEvent[] events = Array.Empty<CellEvent>();
        private Simulation? recording;

        internal event Action<CellEvent>? Happened;

        internal void CountListener(CellEventKind kind, int change)
        {
            if ((uint)kind >= listeners.Length) return;
            listeners[(int)kind] = Math.Max(listeners[(int)kind] + change, 0);
            uint bit = Simulation.BitOf(kind);
            kinds = DefaultKinds | (listeners[(int)kind] > 0 ? kinds | bit : kinds & ~bit);
        }

        // Call it before a step.
        internal void Follow(Simulation? simulation)
        {
            if (simulation != recording) recording = null;
            bool isWanted = Happened != null;
            if (simulation == null || isWanted == (recording != null) && (!isWanted || kinds == writtenKinds)) return;
            if (isWanted != (recording != null)) simulation.LendEvents(isWanted ? Capacity : 0);
            simulation.SetLentEventKinds(writtenKinds = isWanted ? kinds : DefaultKinds);
            recording = isWanted ? simulation : null;
        }

        internal void Deliver()
        {
            Simulation? simulation = recording;
            int count = simulation?.TakeLentEvents(ref events, out _) ?? 0;
            // A listener may end the simulation.
            for (int index = 0; index < count && recording == simulation; index++) Happened?.Invoke(events[index]);
        }
    }
}
