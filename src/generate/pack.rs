//! A whole set of boards: graded, distinct or minimal, and perhaps cut short.

use std::time::Duration;

use super::Lengths;
use crate::engine::blocks::BlockSolver;
use crate::puzzle::{Board, Puzzle};
use crate::runtime::{Job, Stop};

/// This many boards in a row that are refused end the run.
pub(super) const MOST_REFUSALS: usize = 2000;

#[derive(Clone)]
pub(crate) struct Pack {
    pub count: u64,
    pub lengths: Option<Lengths>,
    pub is_unique: bool,
    /// Each length gets an equal share, the shortest first.
    pub is_even: bool,
    /// No board can be reached from another.
    pub is_distinct: bool,
    /// Taking away any piece that the goal does not name shortens the answer.
    pub is_minimal: bool,
    pub stop_after: Option<Duration>,
}

/// Takes each board, with its length where that is known.
pub(super) type Take<'a, E> = &'a mut dyn FnMut(Puzzle, Option<usize>) -> Result<(), E>;

impl Pack {
    pub fn of_one(lengths: Option<Lengths>) -> Self {
        Self {
            count: 1,
            lengths,
            is_unique: false,
            is_even: false,
            is_distinct: false,
            is_minimal: false,
            stop_after: None,
        }
    }

    /// In an even pack, each length that gets boards, and how many.
    pub(super) fn shares(&self) -> impl Iterator<Item = (usize, u64)> + use<> {
        let lengths = self.lengths.clone().filter(|_| self.is_even);
        let least = lengths.as_ref().map_or(0, |lengths| *lengths.start());
        let span = lengths.map_or(0, |lengths| (lengths.end() - least) as u128 + 1);
        let count = u128::from(self.count);
        // Fewer boards than lengths are spread over the range.
        let used = span.min(count);
        (0..used).map(move |number| {
            let length = least + (number * (span - 1) / (used - 1).max(1)) as usize;
            (length, (count / used + u128::from(number < count % used)) as u64)
        })
    }
}

/// The same for block boards that can reach each other, and can be solved.
pub(super) fn component(puzzle: &Puzzle, job: &Job) -> Result<u64, Stop> {
    let Board::Blocks(board) = &puzzle.board else { unreachable!("only blocks can be distinct") };
    BlockSolver::component(board, job)
}
