using System;
using System.Runtime.InteropServices;
using Matter.Interop;

namespace Matter
{
    /// <summary>
    /// Owns one object of the native library. Dispose of it from any thread and in any order; if you do not, the
    /// finalizer does.
    /// </summary>
    public abstract class NativeObject : SafeHandle
    {
        // An IntPtr would be too short for it in a 32-bit process.
        private readonly ulong id;

        internal NativeObject(ulong id) : base(IntPtr.Zero, true) => this.id = id;

        /// <inheritdoc/>
        public override bool IsInvalid => id == 0;

        /// <summary>The id of its handle in matter.h, to share it with your own native code.</summary>
        public ulong Id => IsClosed ? throw new ObjectDisposedException(GetType().Name) : id;

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.matter_destroy(id) == Native.MATTER_OK;
    }
}
