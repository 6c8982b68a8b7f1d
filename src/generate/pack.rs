//! A whole set of boards: graded, distinct or minimal, and perhaps cut short.

use std::hash::BuildHasher;
use std::time::Duration;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::LengthSet;
use crate::engine::blocks::BlockSolver;
use crate::puzzle::{Board, Puzzle};
use crate::runtime::{Job, Stop};

/// This many boards in a row that are refused end the run.
pub(super) const MOST_REFUSALS: usize = 2000;

/// Boards that must not be made. Only their starts count, whatever the goals and the labels.
#[derive(Clone, Default)]
pub(crate) struct Excluded(HashSet<u64>);

impl Excluded {
    fn name(puzzle: &Puzzle) -> u64 {
        let hasher = FixedState::default();
        match &puzzle.board {
            Board::Tiles(board) => hasher.hash_one((board.size, &board.start)),
            Board::Blocks(board) => {
                let pieces = board.pieces.iter().map(|piece| (piece.anchor, &piece.shape));
                hasher.hash_one((board.size, &board.floor, Vec::from_iter(pieces)))
            }
        }
    }

    #[cfg(feature = "cli")]
    pub fn add(&mut self, puzzle: &Puzzle) {
        self.0.insert(Self::name(puzzle));
    }

    #[cfg(feature = "cli")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        !self.0.is_empty() && self.0.contains(&Self::name(puzzle))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pack {
    pub count: u64,
    pub lengths: Option<LengthSet>,
    pub is_unique: bool,
    /// Each length gets an equal share, the shortest first.
    pub is_even: bool,
    /// No board can be reached from another.
    pub is_distinct: bool,
    /// Taking away any piece that the goal does not name shortens the answer.
    pub is_minimal: bool,
    #[cfg(feature = "cli")]
    pub is_unsolvable: bool,
    pub excluded: Excluded,
    pub stop_after: Option<Duration>,
}

/// Takes each board, with its length where that is known.
pub(super) type Take<'a, E> = &'a mut dyn FnMut(Puzzle, Option<usize>) -> Result<(), E>;

impl Pack {
    pub fn of_one(lengths: Option<LengthSet>) -> Self {
        Self { count: 1, lengths, ..Self::default() }
    }

    /// In an even pack, each length that gets boards, and how many.
    pub(super) fn shares(&self) -> impl Iterator<Item = (usize, u64)> {
        self.lengths.iter().filter(|_| self.is_even).flat_map(|lengths| lengths.shares(self.count))
    }
}

/// The same for block boards that can reach each other, and can be solved.
pub(super) fn component(puzzle: &Puzzle, job: &Job) -> Result<u64, Stop> {
    let Board::Blocks(board) = &puzzle.board else { unreachable!("only blocks can be distinct") };
    BlockSolver::component(board, job)
}
