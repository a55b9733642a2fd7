using System.Collections.Generic;

namespace Matter.Hosting
{
    // Keeps a simulation's sources equal to those of its host. A rollback changes the first and not the second.
    internal sealed class SourceTable
    {
        // Far above the IDs that scenes and AddSource give.
        private const uint FirstId = 1u << 31;

        // Null where a source has gone. A snapshot may still hold one of that ID.
        private readonly List<HostedSource?> places = new List<HostedSource?>();
        private Simulation? simulation;
        private int restores;
        private bool hasMissedAChange;

        internal uint Add(HostedSource source)
        {
            if (!places.Contains(null)) places.Add(null);
            int place = places.IndexOf(null);
            places[place] = source;
            return FirstId + (uint)place;
        }

        internal void Remove(uint id)
        {
            places[(int)(id - FirstId)] = null;
            Erase(id);
        }

        // Writes every source again if the simulation is new, or may differ.
        internal void Follow(Simulation? current)
        {
            if (current == simulation && (current?.Restores ?? 0) == restores && !hasMissedAChange) return;
            (simulation, restores, hasMissedAChange) = (current, current?.Restores ?? 0, false);
            for (int place = 0; place < places.Count; place++)
            {
                if (places[place] is HostedSource source) source.Apply();
                else Erase(FirstId + (uint)place);
            }
        }

        // Gives why the settings were refused, or null.
        internal string? Write(uint id, in ThermalSource settings)
        {
            try
            {
                if (simulation is { IsClosed: false }) simulation.PutSource(id, settings);
            }
            catch (MatterException error) when (error.Error == MatterError.Busy)
            {
                hasMissedAChange = true;
            }
            catch (MatterException error)
            {
                Erase(id);
                return error.Message;
            }
            return null;
        }

        private void Erase(uint id)
        {
            try
            {
                using var removal = Command.RemoveSource(id);
                if (simulation is { IsClosed: false }) simulation.Apply(removal);
            }
            catch (MatterException)
            {
                hasMissedAChange = true;
            }
        }
    }
}
