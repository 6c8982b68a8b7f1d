//! The IDA* family: depth-first searches within a rising bound.

mod ancestry;
pub(crate) mod ida;
pub(crate) mod ida_in_place;
