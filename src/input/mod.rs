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
#[cfg(test)]
pub(crate) mod halting;
mod line;
mod lookahead;
mod names;
mod parse;
mod reader;
mod rough;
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

/// The board of a text that must hold just one.
pub(crate) fn only_entry(text: &str, settings: &Settings) -> Entry {
    let mut entries = entries_of(text.as_bytes(), settings).into_iter();
    let first = entries.next().unwrap_or_else(Entry::for_empty_file);
    match entries.next().filter(|_| first.board.is_ok()) {
        None => first,
        Some(second) if second.board.is_err() => second,
        Some(second) => Entry::refusal(second.line, "there is a second board"),
    }
}

/// Cells with spaces between them and perhaps `/` after each row, none of which is an id.
#[cfg(feature = "python")]
pub(crate) fn entry_of_cells(text: &str, settings: &Settings) -> Entry {
    if text.trim_matches('/').is_empty() {
        return Entry::for_empty_file();
    }
    let board = parse::Statement::default().read(parse::Passage::text(1, text), settings);
    Entry::new(1, Layout::Line, board)
}

#[cfg(feature = "python")]
pub(crate) fn entry_of_numbers(numbers: &[i64], settings: &Settings) -> Entry {
    let tiles: Vec<_> = numbers.iter().map(|&number| number as u32).collect();
    match parse::tiles::whole_board(&tiles, settings) {
        Some(parsed) => Entry::new(1, Layout::Line, Ok(parsed)),
        None => {
            entry_of_cells(&Vec::from_iter(numbers.iter().map(i64::to_string)).join(" "), settings)
        }
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Ok(only_entry(text, &Settings::default()).board?.puzzle)
    }
}
