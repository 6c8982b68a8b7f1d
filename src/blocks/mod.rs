//! Sliding blocks: blind search on keys, and heuristic search on whole positions.

mod as_tiles;
mod bitboard;
mod codec;
mod dense;
mod distance;
mod domain;
mod family;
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

/// The legal moves that make these hops, each by its first route.
fn routes(
    board: &BlockBoard,
    metric: Metric,
    hops: impl IntoIterator<Item = Hop>,
) -> Vec<BlockMove> {
    let mut position = board.position();
    let mut reach = Reach::new(board);
    let play = |hop: Hop| {
        let made = reach.move_for(&position, hop, metric);
        position.put(made.piece, hop[1]);
        made
    };
    hops.into_iter().map(play).collect()
}

/// A move as the piece's anchor before and after. Such pairs sort in move order.
pub(crate) type Hop = [usize; 2];
