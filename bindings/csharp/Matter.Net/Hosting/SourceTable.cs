using System;
using System.Collections.Generic;
using System.Linq;

namespace Matter.Hosting
{
    // Keeps a simulation's sources equal to those of its host. A rollback changes the first and not the second.
    internal sealed class SourceTable
    {
        // Far above the IDs that scenes and AddSource give.
        private const uint FirstId = 1u << 31;

        // Null where a source has gone.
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
            foreach (HostedSource? source in places) source?.Apply();
            // A snapshot may hold sources that have gone since, or those of another host.
            Try(world =>
            {
                foreach (uint id in world.SourceIds().Where(id => id >= FirstId))
                {
                    if (places.ElementAtOrDefault((int)(id - FirstId)) == null) world.RemoveSource(id);
                }
            });
        }

        // Gives why the settings were refused, or null.
        internal string? Write(uint id, ThermalSource settings)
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

        private void Erase(uint id) => Try(world =>
        {
            using var removal = Command.RemoveSource(id);
            world.Apply(removal);
        });

        private void Try(Action<Simulation> change)
        {
            try
            {
                if (simulation is { IsClosed: false }) change(simulation);
            }
            catch (MatterException)
            {
                hasMissedAChange = true;
            }
        }
    }
}
