//! How far a run has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::answer::Answer;
use crate::output::Status;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub solved: u64,
    pub unsolvable: u64,
    pub invalid: u64,
    pub given_up: u64,
    /// The sum of the answers' lengths.
    pub moves: u64,
    /// Boards that `--resume` found in the journal.
    pub recalled: u64,
    /// Inputs that could not be read, and outputs that could not be written.
    pub io_errors: u64,
}

impl Counts {
    pub fn boards(&self) -> u64 {
        self.solved + self.unsolvable + self.invalid + self.given_up
    }

    pub(super) fn add(&mut self, answer: &Answer) {
        if answer.is_recalled {
            self.recalled += 1;
            return;
        }
        self.moves += answer.length as u64;
        match answer.status {
            Status::Solved => self.solved += 1,
            Status::Unsolvable => self.unsolvable += 1,
            Status::Invalid => self.invalid += 1,
            Status::Timeout | Status::OutOfMemory | Status::Failed => self.given_up += 1,
        }
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(super) counts: Mutex<Counts>,
    /// The boards that the run is thought to have, judging by the bytes that have come.
    pub expected: AtomicU64,
}

impl Tally {
    /// For work that is no batch, and counts for itself.
    pub fn set_done(&self, done: u64) {
        self.counts.lock().solved = done;
    }

    pub fn expect(&self, boards: u64) {
        self.expected.store(boards, Relaxed);
    }

    pub fn counts(&self) -> Counts {
        *self.counts.lock()
    }

    pub fn expected(&self) -> u64 {
        self.expected.load(Relaxed)
    }
}
