//! Sliding blocks: their keys and moves, and the perimeters that a batch shares.

mod bitboard;
mod codec;
mod family;
mod goals;
mod listed;
mod solver;
mod space;
#[cfg(test)]
mod tests;

pub(crate) use solver::BlockSolver;
