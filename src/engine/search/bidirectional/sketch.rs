//! A summary of a finished perimeter that is small enough to stay in the processor's cache.
//!
//! A position's neighbours are at most one move nearer or further, so a depth modulo three tells
//! them apart. Each slot has a bit for each remainder, set by all the keys that fall on it.

use crate::engine::search::Key;

/// Two slots to a byte. About one question in ten is then left open.
pub(super) const BYTES_A_KEY: usize = 2;

pub(super) struct Sketch(Vec<u8>);

impl Sketch {
    pub fn new<K: Key>(keys: usize, depths: impl Iterator<Item = (K, usize)>) -> Self {
        let mut sketch = Self(vec![0; BYTES_A_KEY * keys + 1]);
        for (key, depth) in depths {
            let (byte, shift) = sketch.slot(key);
            sketch.0[byte] |= 1 << (depth % 3) << shift;
        }
        sketch
    }

    /// Whether `key` is at `depth`, if the slot settles it. The key must be one of the sketch's,
    /// and less than three moves from that depth.
    pub fn is_at<K: Key>(&self, key: K, depth: usize) -> Option<bool> {
        let (byte, shift) = self.slot(key);
        let seen = self.0[byte] >> shift & 0b111;
        let asked = 1 << (depth % 3);
        (seen & asked == 0 || seen == asked).then_some(seen == asked)
    }

    fn slot<K: Key>(&self, key: K) -> (usize, usize) {
        let slot = ((u128::from(key.mix()) * 2 * self.0.len() as u128) >> 64) as usize;
        (slot / 2, slot % 2 * 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_most_questions_and_none_wrongly() {
        let depths = || (1..=10_000u64).map(|n| (n * n * n, 2 + n as usize % 31));
        let sketch = Sketch::new(10_000, depths());
        let mut settled = 0;
        for (key, depth) in depths() {
            for asked in depth - 2..=depth + 2 {
                let said = sketch.is_at(key, asked);
                assert_ne!(said, Some(asked != depth));
                settled += usize::from(said.is_some());
            }
        }
        assert!(settled > 40_000, "{settled} of 50,000");
    }
}
