//! How far a run has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::answer::Answer;
use crate::output::Status;
use crate::puzzle::{Board, Metric, NamedGoal, Puzzle};

/// A goal, as the summary names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalKind {
    Named(NamedGoal),
    RedCarOut,
    OnePiece,
    AsGiven,
}

impl GoalKind {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        match &puzzle.board {
            Board::Tiles(board) => board.named_goal().map_or(Self::AsGiven, Self::Named),
            Board::Blocks(board) if board.targets.len() > 1 => Self::AsGiven,
            Board::Blocks(board) if board.has_cars => Self::RedCarOut,
            Board::Blocks(_) => Self::OnePiece,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Named(NamedGoal::Last) => "blank last",
            Self::Named(NamedGoal::First) => "blank first",
            Self::Named(NamedGoal::Spiral) => "spiral",
            Self::RedCarOut => "red car to the exit",
            Self::OnePiece => "one piece to its place",
            Self::AsGiven => "as given",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub solved: u64,
    /// Those of the solved whose answers are not proven shortest.
    pub unproven: u64,
    /// Each that a board has had.
    pub goals: Vec<GoalKind>,
    pub metrics: Vec<Metric>,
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
        if let Some((goal, metric)) = answer.terms {
            if !self.goals.contains(&goal) {
                self.goals.push(goal);
            }
            if !self.metrics.contains(&metric) {
                self.metrics.push(metric);
            }
        }
        if answer.is_recalled {
            self.recalled += 1;
            return;
        }
        self.unproven += u64::from(answer.is_unproven);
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
        self.counts.lock().clone()
    }

    pub fn expected(&self) -> u64 {
        self.expected.load(Relaxed)
    }
}
