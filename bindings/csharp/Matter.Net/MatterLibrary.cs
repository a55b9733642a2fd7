using System;
using Matter.Interop;
using static Matter.Interop.Calls;
using static Matter.Interop.Native;

namespace Matter
{
    /// <summary>Facts about the native library.</summary>
    public static unsafe class MatterLibrary
    {
        /// <summary>Its release.</summary>
        public static Version Version =>
            new Version((int)Info.version / 1_000_000, (int)Info.version / 1000 % 1000, (int)Info.version % 1000);
        /// <summary>Peers and replays need equal rules versions.</summary>
        public static int RulesVersion => (int)Info.rules_version;
        /// <summary>Whether it was built with the GPU backend.</summary>
        public static bool HasGpuBackend => Info.has_gpu_backend != 0;
        /// <summary>How many native objects are alive, to find those that are never disposed of.</summary>
        public static long LiveObjects => (long)Info.live_objects;

        private static MatterLibraryInfo Info
        {
            get
            {
                MatterLibraryInfo info;
                Check(matter_library_info(&info, (nuint)sizeof(MatterLibraryInfo)));
                return info;
            }
        }
    }
}
