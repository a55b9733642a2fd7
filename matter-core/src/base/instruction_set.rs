//! The choice of vector instructions at run time.

use fearless_simd::Level;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Simd;

/// A family of vector instructions. All give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// What every processor of the build's target has: SSE2 on x86-64, NEON on AArch64.
    Baseline,
    /// x86-64-v2.
    Sse42,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as on Ice Lake, Zen 4 and later. Earlier processors with AVX-512 use AVX2.
    Avx512,
}

impl InstructionSet {
    /// The instruction sets that this processor has, the fastest last.
    pub fn available() -> Vec<Self> {
        let all = [Self::Baseline, Self::Sse42, Self::Avx2, Self::Avx512];
        all.into_iter().filter(|set| set.level().is_some()).collect()
    }

    pub(crate) fn level(self) -> Option<Level> {
        match self {
            Self::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse42 => Level::new().as_sse4_2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().map(Simd::level),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => None,
        }
    }
}
