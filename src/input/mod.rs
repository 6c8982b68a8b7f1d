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

use std::ops::ControlFlow;

use crate::puzzle::{Puzzle, PuzzleError};

/// The one board so far, or the first reason that there is not just one.
struct OnlyEntry(Option<Entry>);

impl Sink for OnlyEntry {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        let is_second = self.0.is_some() && entry.board.is_ok();
        let entry =
            if is_second { Entry::refusal(entry.line, "there is a second board") } else { entry };
        let is_sound = self.0.insert(entry).board.is_ok();
        if is_sound { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// The board of a text that must hold just one.
pub(crate) fn only_entry(text: &str, settings: &Settings) -> Entry {
    let mut only = OnlyEntry(None);
    _ = read(Feed::ready(text.as_bytes()), settings, &mut only).expect("memory can always be read");
    only.0.unwrap_or_else(Entry::for_empty_file)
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
