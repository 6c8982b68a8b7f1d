//! Random numbers that are the same on every platform.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG's output is fixed by its definition, and all that is built on it is here.
pub(crate) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0))
    }

    /// For another stream of numbers.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let wide = u128::from(self.0.next_u64()) * u128::from(bound);
            if wide as u64 >= bound.wrapping_neg() % bound {
                return (wide >> 64) as usize;
            }
        }
    }

    /// Uniform from `least` to `most`. Where they are equal, it uses no random number.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        if least < most { least + self.below(most - least + 1) } else { least }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
