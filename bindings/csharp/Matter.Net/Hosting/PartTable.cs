using System;
using System.Collections.Generic;

namespace Matter.Hosting
{
    // Keeps a simulation's sources, emitters or bodies equal to those of its host. A rollback changes the first and not
    // the second.
    internal sealed class PartTable
    {
        private delegate int IdReader(Simulation simulation, ref uint[] ids);

        // Emitters and bodies have IDs below 4096, and scenes and the Add methods take the lowest.
        private const uint FirstOfFewIds = 3072, FewIds = 1024;

        private static LiftedBody[] lifted = Array.Empty<LiftedBody>();

        private readonly string noun;
        private readonly uint firstId, capacity;
        private readonly IdReader readIds;
        private readonly Func<uint, Command?, Command> removal;
        // Null where a part has gone.
        private readonly List<HostedPart?> places = new List<HostedPart?>();
        // No place before this one is free.
        private int firstFree;
        private uint[] ids = Array.Empty<uint>();
        private Command? command;
        private Simulation? simulation;
        private (int Restores, int Reloads) history;
        private bool hasMissedAChange;

        private PartTable(string noun, uint firstId, uint capacity, IdReader readIds,
            Func<uint, Command?, Command> removal) =>
            (this.noun, this.firstId, this.capacity, this.readIds, this.removal) =
                (noun, firstId, capacity, readIds, removal);

        internal List<HostedPart?> Places => places;

        internal static PartTable OfSources() => new PartTable("thermal sources", 1u << 31, int.MaxValue,
            (Simulation world, ref uint[] ids) => world.SourceIds(ref ids), Command.RemoveSource);

        internal static PartTable OfEmitters() => new PartTable("emitters", FirstOfFewIds, FewIds,
            (Simulation world, ref uint[] ids) => world.EmitterIds(ref ids), Command.RemoveEmitter);

        internal static PartTable OfBodies() => new PartTable("bodies", FirstOfFewIds, FewIds,
            ShapedBodyIds, Command.RemoveBody);

        internal uint Add(HostedPart part)
        {
            int place = places.IndexOf(null, firstFree);
            if (place < 0)
            {
                place = places.Count;
                places.Add(null);
            }
            firstFree = place + 1;
            places[place] = part;
            return firstId + (uint)place;
        }

        internal void Remove(uint id)
        {
            places[(int)(id - firstId)] = null;
            firstFree = Math.Min(firstFree, (int)(id - firstId));
            Erase(id);
        }

        // Writes every part again if the simulation is new or may differ, and otherwise those that it has missed.
        internal void Follow(Simulation? current)
        {
            (int Restores, int Reloads) now = (current?.Restores ?? 0, current?.Reloads ?? 0);
            bool hasOtherDatabase = current != simulation || now.Reloads != history.Reloads;
            bool mayDiffer = hasOtherDatabase || now.Restores != history.Restores;
            if (!mayDiffer && !hasMissedAChange) return;
            (simulation, history, hasMissedAChange) = (current, now, false);
            foreach (HostedPart? part in places)
            {
                if (hasOtherDatabase) part?.Release();
                if (part != null && (mayDiffer || part.IsUnwritten)) Write(part);
            }
            if (current != null)
            {
                EraseStrays(current);
                return;
            }
            command?.Dispose();
            command = null;
        }

        internal void Write(HostedPart part)
        {
            (part.Problem, part.IsUnwritten) = (null, false);
            if (simulation is not { IsClosed: false }) return;
            if (part.Id - firstId >= capacity)
            {
                part.Problem = $"a simulation hosts at most {capacity} {noun}; disable others, and enable this again";
                return;
            }
            try
            {
                command = part.ToCommand(command);
                part.IsUnwritten = !simulation.TryApply(command);
                hasMissedAChange |= part.IsUnwritten;
            }
            catch (Exception error) when (error is MatterException or ArgumentException)
            {
                Refuse(part, error);
            }
        }

        internal void Refuse(HostedPart part, Exception error)
        {
            part.Problem = error.Message;
            Erase(part.Id);
        }

        // The pieces of a lifted body take the highest IDs, and are no part of any host.
        private static int ShapedBodyIds(Simulation world, ref uint[] ids)
        {
            (int count, int kept) = (world.BodyIds(ref ids), 0);
            (int liftedCount, int next) = (world.LiftedBodies(ref lifted), 0);
            for (int index = 0; index < count; index++)
            {
                if (next < liftedCount && lifted[next].BodyId == ids[index]) next++;
                else ids[kept++] = ids[index];
            }
            return kept;
        }

        // A snapshot or a saved world may hold parts that have gone since, or those of another host.
        private void EraseStrays(Simulation world)
        {
            try
            {
                int count = world.IsClosed ? 0 : readIds(world, ref ids);
                for (int index = 0; index < count; index++)
                {
                    long place = (long)ids[index] - firstId;
                    bool isWanted = place < 0 || place < places.Count && places[(int)place] is { Problem: null };
                    if (!isWanted) Erase(ids[index]);
                }
            }
            catch (MatterException)
            {
                hasMissedAChange = true;
            }
        }

        private void Erase(uint id)
        {
            if (simulation is not { IsClosed: false } || id - firstId >= capacity) return;
            try
            {
                hasMissedAChange |= !simulation.TryApply(command = removal(id, command));
            }
            catch (MatterException)
            {
                hasMissedAChange = true;
            }
        }
    }
}
