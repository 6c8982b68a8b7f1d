//! From text to puzzles. [`reader`] finds where each board begins and ends; the other files each
//! understand one form.

mod blocks;
mod csv;
mod cursor;
mod drawing;
mod fields;
mod json;
mod label_rows;
mod lines;
mod number_rows;
mod one_line;
mod reader;
mod rectangles;
mod settings;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::ControlFlow;
use std::str::FromStr;

pub(crate) use lines::{Feed, decode};
pub(crate) use reader::read;
pub(crate) use settings::{Dialect, Goal, Matching, Settings};

use crate::puzzle::{Puzzle, PuzzleError};

/// How a board was written, which decides how its answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Line,
    Grid,
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub puzzle: Puzzle,
    pub warning: Option<&'static str>,
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, warning: None }
    }
}

type Reading = Result<Parsed, PuzzleError>;

/// One board of an input, or the reason that it is not one.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub line: usize,
    /// The input that it took up, with the comments before it.
    pub bytes: usize,
    pub id: Option<String>,
    pub layout: Layout,
    pub board: Reading,
}

impl Entry {
    /// A file that holds nothing is more likely a mistake than an empty batch.
    pub fn for_empty_file() -> Self {
        Self {
            line: 1,
            bytes: 0,
            id: None,
            layout: Layout::Line,
            board: Err(PuzzleError::at(1, NO_BOARD)),
        }
    }
}

/// Receives entries as they are read. A break ends the reading.
pub(crate) trait Sink {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()>;

    /// Called before each wait for a stream that has nothing more to give yet.
    fn idle(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Sink for Vec<Entry> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        self.push(entry);
        ControlFlow::Continue(())
    }
}

const NO_BOARD: &str = "there is no board here";

pub(crate) fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    _ = read(Feed::Ready(Box::new(bytes)), settings, &mut entries)
        .expect("memory can always be read");
    entries
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut entries = entries_of(text.as_bytes(), &Settings::default()).into_iter();
        let first = entries.next().ok_or(NO_BOARD)?.board?;
        match entries.next() {
            Some(second) => Err(second
                .board
                .err()
                .unwrap_or(PuzzleError::at(second.line, "there is a second board"))),
            None => Ok(first.puzzle),
        }
    }
}
