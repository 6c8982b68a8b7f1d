//! Packed positions: a `u64` where one is enough, and wider integers behind the same trait.

use std::fmt::Debug;
use std::hash::Hash;

/// A string of bits that names a position. No position is all zeros: that marks an empty slot.
pub(crate) trait Key: Copy + Debug + Ord + Hash + Send + Sync + 'static {
    const BITS: usize = 8 * size_of::<Self>();
    const ZERO: Self;

    /// A hash whose high bits depend on the whole key.
    fn mix(self) -> u64;

    /// The `width` bits that start at bit `at`, where `width` is from 1 to 64.
    fn field(self, at: usize, width: usize) -> u64;

    /// This key with the set bits of `bits` flipped, counting from bit `at`.
    fn flipped(self, at: usize, bits: u64) -> Self;
}

#[inline(always)]
fn mix_word(word: u64) -> u64 {
    (word ^ (word >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn low_bits(word: u64, width: usize) -> u64 {
    word & (u64::MAX >> (64 - width))
}

impl Key for u64 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn mix(self) -> u64 {
        mix_word(self)
    }

    #[inline(always)]
    fn field(self, at: usize, width: usize) -> u64 {
        low_bits(self >> at, width)
    }

    #[inline(always)]
    fn flipped(self, at: usize, bits: u64) -> Self {
        self ^ (bits << at)
    }
}

impl Key for u128 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn mix(self) -> u64 {
        mix_word(mix_word((self >> 64) as u64) ^ self as u64)
    }

    #[inline(always)]
    fn field(self, at: usize, width: usize) -> u64 {
        low_bits((self >> at) as u64, width)
    }

    #[inline(always)]
    fn flipped(self, at: usize, bits: u64) -> Self {
        self ^ (u128::from(bits) << at)
    }
}

/// A key of `WORDS` words, the lowest bits first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Key for Wide<WORDS> {
    const ZERO: Self = Self([0; WORDS]);

    fn mix(self) -> u64 {
        self.0.iter().fold(0, |hash, word| mix_word(hash ^ word))
    }

    #[inline(always)]
    fn field(self, at: usize, width: usize) -> u64 {
        let high = self.0.get(at / 64 + 1).copied().unwrap_or(0);
        (u128::from(high) << 64 | u128::from(self.0[at / 64])).field(at % 64, width)
    }

    #[inline(always)]
    fn flipped(mut self, at: usize, bits: u64) -> Self {
        let pair = u128::from(bits) << (at % 64);
        self.0[at / 64] ^= pair as u64;
        if let Some(high) = self.0.get_mut(at / 64 + 1) {
            *high ^= (pair >> 64) as u64;
        }
        self
    }
}

/// The bytes that a `DashMap` takes for `entries` of type `T`. Its shards double at about the same
/// time, when they are seven eighths full.
pub(super) fn map_bytes<T>(entries: usize) -> usize {
    (entries + entries / 5).next_power_of_two() * (size_of::<T>() + 1)
}
