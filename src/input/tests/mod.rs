//! Tests of the reader as a whole.

mod halting;
mod properties;
mod spellings;
