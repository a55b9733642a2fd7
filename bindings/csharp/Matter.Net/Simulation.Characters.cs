using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    public partial struct CharacterMover
    {
        /// <summary>The default settings. Start from these, since a zeroed mover is not valid.</summary>
        public static CharacterMover Default => new CharacterMover(Defaults);
    }

    public partial struct CharacterState
    {
        /// <summary>Creates a character that is at rest and has no body.</summary>
        public CharacterState(Hull hull) : this() => Hull = hull;
    }

    public sealed unsafe partial class Simulation
    {
        /// <summary>
        /// Moves each character by its velocity, and then applies gravity, buoyancy and drag to that velocity. The
        /// selected cells stop a character, and so do the bodies on the mover's layers. The world does not change.
        /// Returns the tick that the answers describe.
        /// </summary>
        public ulong MoveCharacters(CellFilter filter, in CharacterMover mover, CharacterState[] characters,
            CharacterMovement[] movements, QueryTime when = QueryTime.Now)
        {
            fixed (CharacterState* questions = characters)
            fixed (CharacterMovement* answers = movements)
            {
                return MoveCharacters(filter, mover, questions, Length(characters, nameof(characters)), answers,
                    Length(movements, nameof(movements)), when);
            }
        }

        /// <summary>Moves one character, as <c>MoveCharacters</c> does.</summary>
        public CharacterMovement MoveCharacter(CellFilter filter, in CharacterMover mover, CharacterState character,
            QueryTime when = QueryTime.Now)
        {
            CharacterMovement movement;
            MoveCharacters(filter, mover, &character, 1, &movement, 1, when);
            return movement;
        }

        /// <summary>
        /// Counts the cells of each substance that a character touches. <paramref name="counts"/> needs
        /// <see cref="BakedDatabase.IdCount"/> elements, and is indexed by substance ID. Returns the tick that the
        /// answers describe.
        /// </summary>
        public ulong Touched(CharacterState character, ulong[] counts, QueryTime when = QueryTime.Now)
        {
            ulong tick;
            nuint length;
            fixed (ulong* first = counts)
            {
                Check(matter_simulation_touched(Handle, (uint)when, (MatterCharacter*)&character, first,
                    Length(counts, nameof(counts)), &length, &tick), this);
            }
            return tick;
        }

        private ulong MoveCharacters(CellFilter filter, in CharacterMover mover, CharacterState* characters,
            nuint count, CharacterMovement* movements, nuint capacity, QueryTime when)
        {
            MatterMover settings = mover.Native;
            ulong tick;
            Check(matter_simulation_move_characters(Handle, Given(filter, nameof(filter)).Handle, (uint)when, &settings,
                (MatterCharacter*)characters, count, (MatterMovement*)movements, capacity, &tick), this, filter);
            return tick;
        }
    }
}
