//! What a task asks of the scheduler.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::engine::tiles::BLIND_CELLS;
use crate::puzzle::{Board, Puzzle};

/// A chunk is sent when its tasks' shares reach this.
pub(super) const CHUNK: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Weight {
    /// How much of a chunk it fills: quick boards travel together, so that channels cost little.
    pub(super) share: usize,
    /// About the memory of the board and its answer.
    pub(super) bytes: usize,
    /// The same for boards that are likely to share a perimeter, and 0 where that does not matter.
    pub(super) family: u64,
}

impl Weight {
    /// A task that needs no search.
    pub const SLIGHT: Self = Self { share: 1, bytes: 512, family: 0 };

    /// One that is long enough to go to a core by itself.
    pub const ALONE: Self = Self { share: CHUNK, ..Self::SLIGHT };

    pub fn of(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        match &puzzle.board {
            Board::Tiles(_) if size.cells() <= BLIND_CELLS => Self::SLIGHT,
            Board::Tiles(_) => Self {
                share: CHUNK,
                bytes: 8 * size.cells() * (size.rows + size.columns),
                family: 0,
            },
            Board::Blocks(board) => {
                let shapes =
                    board.pieces.iter().map(|piece| FixedState::default().hash_one(&piece.shape));
                let is_quick = size.cells() <= 20 || board.has_cars && size.cells() <= 36;
                let placed = board.pieces.len() + board.targets.len();
                Self {
                    share: if is_quick { CHUNK / 8 } else { CHUNK },
                    bytes: 384 + 136 * placed + 8 * size.cells(),
                    family: shapes.fold(1, u64::wrapping_add),
                }
            }
        }
    }

    /// A board that is only held, and needs no search.
    #[cfg(feature = "cli")]
    pub fn unsearched(puzzle: &Puzzle) -> Self {
        Self { share: 1, family: 0, ..Self::of(puzzle) }
    }

    /// With `bytes` more, for text that travels with it.
    #[cfg(feature = "cli")]
    pub fn plus(self, bytes: usize) -> Self {
        Self { bytes: self.bytes + bytes, ..self }
    }
}
