using System;
using System.Runtime.InteropServices;
using Matter.Interop;

namespace Matter
{
    /// <summary>
    /// The owner of one object of the native library. You may dispose of such objects from any thread and in any order.
    /// If you do not dispose of an object, the finalizer does.
    /// </summary>
    public abstract class NativeObject : SafeHandle
    {
        // An IntPtr would be too short for it in a 32-bit process.
        private readonly ulong id;

        internal NativeObject(ulong id) : base(IntPtr.Zero, true) => this.id = id;

        /// <inheritdoc/>
        public override bool IsInvalid => id == 0;

        /// <summary>
        /// The <c>id</c> of the object's handle in matter.h, for sharing the object with your own native code.
        /// </summary>
        public ulong Id => IsClosed ? throw new ObjectDisposedException(GetType().Name) : id;

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.matter_destroy(id) == Native.MATTER_OK;
    }
}
