//! Checks and scores other people's answers.

mod claims;
mod judge;
mod moves;
mod pairing;
mod score;

pub(crate) use claims::{Claim, claims_of};
pub(crate) use judge::{Demand, Judge, contest_fault};
pub(crate) use moves::{given_moves, read_moves};
pub(crate) use pairing::{Paired, pair};
pub(crate) use score::Fault;
pub use score::Score;
