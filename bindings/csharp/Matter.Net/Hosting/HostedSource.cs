namespace Matter.Hosting
{
    /// <summary>
    /// A thermal source that may be created before its simulation starts, and may outlive the simulation. With no
    /// simulation or with invalid settings, the source is inactive and throws nothing.
    /// </summary>
    public sealed class HostedSource
    {
        private SimulationHost? host;
        private ThermalSource settings;
        private uint id;

        /// <summary>Whether the thermal source is in a running simulation.</summary>
        public bool IsActive => host?.Simulation != null && Problem == null;

        /// <summary>The reason why the simulation refused the thermal source, or null.</summary>
        public string? Problem { get; private set; }

        /// <summary>
        /// Sets the source's host, which may be null, and the source's settings. Call this in every frame: unchanged
        /// values cost nothing.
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

        /// <summary>Removes the source from its host. The source acts on no further tick.</summary>
        public void Clear()
        {
            host?.Sources.Remove(id);
            (host, Problem) = (null, null);
        }

        internal void Apply() => Problem = host?.Sources.Write(id, settings);
    }
}
