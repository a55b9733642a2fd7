using System;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The reasons why a call can fail. Later releases may add more reasons.</summary>
    public enum MatterError
    {
        /// <summary>An object has been destroyed.</summary>
        Handle = MATTER_ERROR_HANDLE,
        /// <summary>A value is out of range or unknown.</summary>
        Argument = MATTER_ERROR_ARGUMENT,
        /// <summary>An array is too short.</summary>
        ShortBuffer = MATTER_ERROR_SHORT_BUFFER,
        /// <summary>Nothing has the given name or ID.</summary>
        NotFound = MATTER_ERROR_NOT_FOUND,
        /// <summary>A database, scene or material has faults, or its file cannot be used.</summary>
        Content = MATTER_ERROR_CONTENT,
        /// <summary>Saved bytes are damaged, or hold a different kind of data than the call reads.</summary>
        Data = MATTER_ERROR_DATA,
        /// <summary>Two things do not belong together, such as a snapshot and another database.</summary>
        Mismatch = MATTER_ERROR_MISMATCH,
        /// <summary>A file cannot be read or written, or the native library cannot be loaded.</summary>
        File = MATTER_ERROR_FILE,
        /// <summary>
        /// The work would exceed a documented limit, or needs threads or memory for cells that the machine cannot
        /// provide.
        /// </summary>
        Limit = MATTER_ERROR_LIMIT,
        /// <summary>The requested backend is not available on this machine, or cannot hold the world.</summary>
        Backend = MATTER_ERROR_BACKEND,
        /// <summary>Another thread is in a call on the same object.</summary>
        Busy = MATTER_ERROR_BUSY,
        /// <summary>
        /// Matter had an internal fault, or ran out of memory. Dispose of the object that you called.
        /// </summary>
        Failed = MATTER_ERROR_FAILED,
    }

    /// <summary>
    /// The exception for a call that the native library refused, with the library's message. The failed call has
    /// changed nothing.
    /// </summary>
    public sealed class MatterException : Exception
    {
        internal MatterException(MatterError error, string message, Diagnostic[] diagnostics, Exception? cause = null)
            : base(message, cause) => (Error, Diagnostics) = (error, diagnostics);

        /// <summary>The kind of failure.</summary>
        public MatterError Error { get; }
        /// <summary>A diagnostic for each fault, if the error is <see cref="MatterError.Content"/>.</summary>
        public Diagnostic[] Diagnostics { get; }
    }
}
