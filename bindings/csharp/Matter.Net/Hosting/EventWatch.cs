using System;

namespace Matter.Hosting
{
    /// <summary>A choice among a simulation's events, such as those that are to play one sound.</summary>
    public sealed class EventWatch
    {
        private (BakedDatabase?, string?) lookedUp;
        private ushort? substanceId;
        private double lastTime = double.NegativeInfinity;

        /// <summary>The kind of event to choose.</summary>
        public CellEventKind Kind { get; set; }
        /// <summary>The name of a substance that the event must involve. Null or "" allows any.</summary>
        public string? Substance { get; set; }
        /// <summary>The fewest cells that the event must have happened to.</summary>
        public int MinimumCount { get; set; }
        /// <summary>The circle, in cells, in which the event must lie. A radius of 0 allows the whole world.</summary>
        public (int X, int Y, float Radius) Region { get; set; }
        /// <summary>The least time between two chosen events, in seconds.</summary>
        public double Cooldown { get; set; }
        /// <summary>Whether to leave out an event that comes again after a rollback.</summary>
        public bool SkipsRepeats { get; set; }
        /// <summary>The reason why no event can be chosen, or null. <see cref="Follow"/> sets it.</summary>
        public string? Problem { get; private set; }

        /// <summary>Finds <see cref="Substance"/> in the host's simulation, if either has changed.</summary>
        public void Follow(SimulationHost? host)
        {
            BakedDatabase? database = host?.Simulation is { IsClosed: false } ? host.Database : null;
            if (lookedUp == (database, Substance)) return;
            (lookedUp, substanceId, Problem) = ((database, Substance), null, null);
            try
            {
                if (!string.IsNullOrEmpty(Substance)) substanceId = database?.Find(Substance!);
            }
            catch (Exception error) when (error is MatterException or ArgumentException)
            {
                Problem = error.Message;
            }
        }

        /// <summary>Returns whether to choose an event of the host that is heard at a time in seconds.</summary>
        public bool Accepts(SimulationHost host, in CellEvent happened, double time)
        {
            Follow(host);
            var offset = new Float2((float)happened.X - Region.X, (float)happened.Y - Region.Y);
            bool isChosen = Problem == null && happened.Kind == Kind && happened.Count >= MinimumCount &&
                (substanceId == null || substanceId == happened.Substance || substanceId == happened.OtherSubstance) &&
                (Region.Radius <= 0 || Vectors.Length(offset) <= Region.Radius) && time - lastTime >= Cooldown &&
                !(SkipsRepeats && happened.Details.IsRepeat);
            if (isChosen) lastTime = time;
            return isChosen;
        }
    }
}
