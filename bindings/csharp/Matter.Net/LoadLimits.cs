namespace Matter
{
    /// <summary>Values for the maxCells argument of the calls that read saved bytes.</summary>
    public static class LoadLimits
    {
        /// <summary>Allows 8192 x 4096 cells, which take about 330 MB when full.</summary>
        public const ulong DefaultMaxCells = 8192 * 4096;

        /// <summary>Allows every world, which may take 2.7 GB. Use it only for files that you trust.</summary>
        public const ulong Unlimited = ulong.MaxValue;
    }
}
