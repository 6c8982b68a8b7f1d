//! Checks other people's answers.

mod claims;
mod judge;

pub(crate) use judge::{Fault, Finding, Rules};
