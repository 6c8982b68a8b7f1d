//! A pure parser for each form: from a board's own text and the settings to a puzzle or an error.
//! None of them sees another board's lines.

mod blocks;
pub(super) mod brackets;
mod drawing;
mod goal_drawing;
mod labels;
pub(super) mod numbered;
pub(super) mod one_line;
pub(super) mod record;
pub(super) mod rectangles;
pub(super) mod rush_hour;
pub(super) mod scramble;
mod statement;
pub(super) mod tiles;

pub(super) use blocks::Stated;
pub(super) use drawing::{Drawing, KLOTSKI};
pub(super) use statement::{Passage, Statement, without_suffixes};
