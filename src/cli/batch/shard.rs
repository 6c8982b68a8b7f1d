//! One of several parts of a job.

use std::ops::Range;
use std::str::FromStr;

/// The K-th of N parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 0.
    pub(super) part: usize,
    pub(super) parts: usize,
}

impl Shard {
    /// Dealt in turn.
    pub(super) fn is_dealt(self, index: usize) -> bool {
        index % self.parts == self.part
    }

    /// One run of `total` items.
    pub fn run(self, total: usize) -> Range<usize> {
        let bound = |part: usize| (total as u128 * part as u128 / self.parts as u128) as usize;
        bound(self.part)..bound(self.part + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(part, parts)| (part.parse::<usize>(), parts.parse())) {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => {
                Ok(Self { part: part - 1, parts })
            }
            _ => Err("a shard is K/N with K from 1 to N, such as 2/8".to_owned()),
        }
    }
}
