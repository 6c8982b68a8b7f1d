//! Sliding blocks: blind search on keys, and heuristic search on whole positions.
//!
//! There are several ways to list a position's moves, each the fastest for the boards that it suits:
//!
//! | Module | Boards | A position is |
//! |---|---|---|
//! | [`lanes`] | Every piece keeps to an axis | A bit for each place of each piece |
//! | [`dense`] | A small family that comes often | An index into a table |
//! | [`listed`] | Up to 64 cells, and straight moves | A key of the [`codec`] |
//! | [`bitboard`] | Up to 128 cells | The same |
//! | [`space::GridMover`] | Any | The same, unpacked for each expansion |
//! | [`grid`] | Any, in heuristic search, where a key would be too wide | A list of anchors |

mod as_tiles;
mod bitboard;
mod codec;
mod dense;
mod distance;
mod domain;
mod family;
mod family_solver;
mod goals;
mod grid;
mod guidance;
pub(crate) mod informed;
mod lanes;
mod listed;
mod orientation;
mod solver;
mod space;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use as_tiles::{as_tiles, block_moves};
pub(crate) use lanes::hardest_path;
pub(crate) use solver::{BlockSolver, fits_keys};

use crate::puzzle::{BlockBoard, BlockMove, Metric, Reach};
use crate::runtime::Stop;

/// The legal moves that make these hops, each by its first route.
pub(crate) fn routes(
    board: &BlockBoard,
    metric: Metric,
    hops: impl IntoIterator<Item = Hop>,
) -> Vec<BlockMove> {
    let mut position = board.position();
    let mut reach = Reach::new(board);
    let mut moves = Vec::new();
    for hop in hops {
        let made = reach.move_for(&position, hop, metric);
        position.put(made.piece, hop[1]);
        moves.push(made);
    }
    moves
}

/// What a search that suits only some boards makes of one.
enum Verdict<T> {
    /// What was found, or `None` for a proof that there is no answer.
    Settled(Option<T>),
    /// The board is left to the general search.
    Declined,
}

impl<T> Verdict<T> {
    /// What was settled, or else what `search` finds.
    fn or(self, search: impl FnOnce() -> Result<Option<T>, Stop>) -> Result<Option<T>, Stop> {
        match self {
            Self::Settled(found) => Ok(found),
            Self::Declined => search(),
        }
    }
}

/// A move as the piece's anchor before and after. Such pairs sort in move order.
pub(crate) type Hop = [usize; 2];
