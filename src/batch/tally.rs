//! How far a run has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::output::Status;
use crate::resources::lock;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub solved: u64,
    pub unsolvable: u64,
    pub invalid: u64,
    pub given_up: u64,
    /// The sum of the answers' lengths.
    pub moves: u64,
    /// Inputs that `--resume` found finished, and the invalid boards in them.
    pub skipped: u64,
    pub skipped_invalid: u64,
    pub unreadable: u64,
}

impl Counts {
    pub fn boards(&self) -> u64 {
        self.solved + self.unsolvable + self.invalid + self.given_up
    }

    pub(super) fn add(&mut self, status: Status, moves: usize) {
        self.moves += moves as u64;
        *match status {
            Status::Solved => &mut self.solved,
            Status::Unsolvable => &mut self.unsolvable,
            Status::Invalid => &mut self.invalid,
            Status::Timeout | Status::OutOfMemory | Status::Failed => &mut self.given_up,
        } += 1;
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(super) counts: Mutex<Counts>,
    /// The boards that the run is thought to have, judging by the bytes that have come.
    pub(super) expected: AtomicU64,
    pub(super) started: AtomicU64,
}

impl Tally {
    /// About how many boards no worker has begun.
    pub(super) fn waiting(&self) -> u64 {
        self.expected().saturating_sub(self.started.load(Relaxed))
    }

    pub fn counts(&self) -> Counts {
        *lock(&self.counts)
    }

    pub fn expected(&self) -> u64 {
        self.expected.load(Relaxed)
    }
}
