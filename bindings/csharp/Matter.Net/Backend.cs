using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>The kinds of backend that can run a simulation. Every backend gives the same cells.</summary>
    public enum BackendKind
    {
        /// <summary>The backend that runs simulations on the CPU.</summary>
        Cpu = (int)MATTER_BACKEND_CPU,
        /// <summary>The backend that runs on the fastest GPU adapter that wgpu finds, even a software driver.</summary>
        Gpu = (int)MATTER_BACKEND_GPU,
        /// <summary>
        /// The backend that uses a hardware GPU if the GPU passes a self-check and can hold the world, and the CPU
        /// otherwise.
        /// </summary>
        Automatic = (int)MATTER_BACKEND_AUTOMATIC,
    }

    /// <summary>
    /// A backend, which runs simulations on the CPU or on a GPU. A backend never changes. Creating a GPU backend
    /// compiles its kernels, so create one backend and share it.
    /// </summary>
    public sealed unsafe class Backend : NativeObject
    {
        internal Backend(MatterBackend made) : base(made.id) { }

        internal MatterBackend Handle => new MatterBackend { id = Id };

        /// <summary>Creates a backend. Only <see cref="BackendKind.Gpu"/> can fail because there is no GPU.</summary>
        public static Backend Create(BackendKind kind)
        {
            MatterBackend made;
            Check(matter_backend_create((uint)kind, &made));
            return new Backend(made);
        }
    }
}
