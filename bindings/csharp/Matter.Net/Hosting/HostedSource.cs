namespace Matter.Hosting
{
    /// <summary>
    /// A thermal source that may exist before its simulation does, and outlast it. With no simulation or with invalid
    /// settings it is inactive, and throws nothing.
    /// </summary>
    public sealed class HostedSource
    {
        private SimulationHost? host;
        private ThermalSource settings;
        private uint id;

        /// <summary>Whether it is in a running simulation.</summary>
        public bool IsActive => host?.Simulation != null && Problem == null;

        /// <summary>Why its simulation refused it, or null.</summary>
        public string? Problem { get; private set; }

        /// <summary>
        /// Gives it a host, which may be null, and settings. Call it in every frame: unchanged values cost nothing.
        /// </summary>
        public void Set(SimulationHost? host, ThermalSource settings)
        {
            if (host == this.host && settings.IsSameAs(this.settings)) return;
            if (host != this.host)
            {
                Clear();
                (this.host, id) = (host, host?.Sources.Add(this) ?? 0);
            }
            this.settings = settings;
            Apply();
        }

        /// <summary>Takes it out of its host. It acts on no further tick.</summary>
        public void Clear()
        {
            host?.Sources.Remove(id);
            (host, Problem) = (null, null);
        }

        internal void Apply() => Problem = host?.Sources.Write(id, settings);
    }
}
