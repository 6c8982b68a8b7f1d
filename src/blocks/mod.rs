//! Sliding blocks: blind search on keys, and heuristic search on whole positions.

mod as_tiles;
mod bitboard;
mod codec;
mod distance;
mod family;
mod goals;
mod grid;
mod guidance;
pub(crate) mod informed;
mod listed;
mod playout;
mod solver;
mod space;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use as_tiles::{as_tiles, block_moves};
pub(crate) use solver::{BlockSolver, fits_keys};

/// A move as the piece's anchor before and after. Such pairs sort in move order.
pub(crate) type Hop = [usize; 2];
