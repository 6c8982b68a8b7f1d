//! Tests of the reader as a whole.

mod empties;
mod halting;
mod properties;
mod spellings;
