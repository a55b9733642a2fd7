//! A 64-bit FNV-1a hash that is the same on every platform. It detects accidents, not tampering.

use serde::Serialize;

pub(super) fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data with known lengths always encodes")
}

/// Hashes a value's postcard encoding, which has no padding and one byte order.
pub(crate) fn digest(value: &impl Serialize) -> u64 {
    checksum(&encode(value))
}
