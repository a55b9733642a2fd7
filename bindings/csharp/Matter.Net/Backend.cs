using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>What is to run simulations. Every backend gives the same cells.</summary>
    public enum BackendKind
    {
        /// <summary>The CPU.</summary>
        Cpu = (int)MATTER_BACKEND_CPU,
        /// <summary>The fastest adapter that wgpu finds, even a software driver.</summary>
        Gpu = (int)MATTER_BACKEND_GPU,
        /// <summary>A hardware GPU that passes a self-check and can hold the world, or else the CPU.</summary>
        Automatic = (int)MATTER_BACKEND_AUTOMATIC,
    }

    /// <summary>What runs simulations. Making one for a GPU compiles kernels, so make one and share it.</summary>
    public sealed unsafe class Backend : NativeObject
    {
        internal Backend(MatterBackend made) : base(made.id) { }

        internal MatterBackend Handle => new MatterBackend { id = Id };

        /// <summary>Only <see cref="BackendKind.Gpu"/> can fail for want of a GPU.</summary>
        public static Backend Create(BackendKind kind)
        {
            MatterBackend made;
            Check(matter_backend_create((uint)kind, &made));
            return new Backend(made);
        }
    }
}
