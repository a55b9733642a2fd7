namespace Matter
{
    /// <summary>Values for the maxCells argument of the calls that read saved bytes.</summary>
    public static class LoadLimits
    {
        /// <summary>
        /// The default limit, which allows 8192 x 4096 cells. A full world of that size takes about 330 MB.
        /// </summary>
        public const ulong DefaultMaxCells = 8192 * 4096;

        /// <summary>
        /// The limit that allows a world of any size, which may take 2.7 GB. Use this limit only for files that you
        /// trust.
        /// </summary>
        public const ulong Unlimited = ulong.MaxValue;
    }
}
