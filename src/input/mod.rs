//! From text to puzzles.
//!
//! ```text
//! bytes ──source──▶ lines ──segment──▶ one board's frame ──parse──▶ Entry
//!                         ╰─containers─▶ JSON, CSV, properties ─╯
//! ```

mod calls;
mod cells;
mod containers;
mod context;
mod entry;
mod goal;
mod line;
mod lookahead;
mod names;
mod parse;
#[cfg(test)]
mod properties;
mod reader;
mod segment;
mod settings;
mod source;
#[cfg(test)]
mod spellings;
mod usage;
mod wording;

use std::str::FromStr;

pub use entry::Entry;
pub(crate) use entry::{Layout, Remark, Sink};
pub use reader::Reader;
pub(crate) use segment::{entries_of, read};
pub(crate) use settings::{Dialect, Goal, Settings};
pub(crate) use source::{Feed, decode, text_of};
pub(crate) use usage::Usage;

use crate::puzzle::{Puzzle, PuzzleError};

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut entries = entries_of(text.as_bytes(), &Settings::default()).into_iter();
        let first = entries.next().ok_or(entry::NO_BOARD)?.board?;
        let Some(second) = entries.next() else { return Ok(first.puzzle) };
        Err(second.board.err().unwrap_or(PuzzleError::at(second.line, "there is a second board")))
    }
}
