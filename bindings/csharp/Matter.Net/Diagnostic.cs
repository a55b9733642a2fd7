using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>One error or warning in a database, scene or material.</summary>
    public sealed unsafe class Diagnostic
    {
        private readonly string whole;

        internal Diagnostic(MatterDiagnostics list, nuint index)
        {
            string Part(uint part) =>
                Text((buffer, capacity, length) =>
                    matter_diagnostics_read(list, index, part, (byte*)buffer, capacity, length));

            MatterDiagnosticInfo info;
            Check(matter_diagnostics_info(list, index, &info, (nuint)sizeof(MatterDiagnosticInfo)));
            (IsError, Line, File) = (info.is_error != 0, (int)info.line, Part(MATTER_DIAGNOSTIC_FILE));
            (Key, Message) = (Part(MATTER_DIAGNOSTIC_KEY), Part(MATTER_DIAGNOSTIC_MESSAGE));
            (Cure, whole) = (Part(MATTER_DIAGNOSTIC_CURE), Part(MATTER_DIAGNOSTIC_WHOLE));
        }

        /// <summary>Whether the diagnostic is an error. The value is false for a warning.</summary>
        public bool IsError { get; }
        /// <summary>The path of the faulty file, or the name that you gave to data in memory.</summary>
        public string File { get; }
        /// <summary>The number of the faulty line, counted from 1, or 0 if no single line is at fault.</summary>
        public int Line { get; }
        /// <summary>The faulty key of a material. The key may be empty.</summary>
        public string Key { get; }
        /// <summary>The message that says what is wrong.</summary>
        public string Message { get; }
        /// <summary>The advice on how to fix the fault.</summary>
        public string Cure { get; }

        /// <summary>Returns the whole text of the diagnostic, ready to print.</summary>
        public override string ToString() => whole;
    }
}
