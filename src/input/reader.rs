//! The public reader of many boards.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use super::entry::Entry;
use super::settings::{Goal, Settings};
use super::source::{Feed, LineReader};
use super::text::{Reading, only_entry};
use crate::puzzle::{Puzzle, PuzzleError, Rule, Size};

/// Reads any number of boards, in any form that the command reads. A bad one fails alone.
///
/// ```
/// use slidesolve::Reader;
///
/// let reader = Reader::new().size(2, 3)?.goal("first")?;
/// let text = "easy: 1 0 2 3 4 5\n1 1 2 3 4 5\n";
/// let entries: Vec<_> = reader.read(text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(entries[0].id(), Some("easy"));
/// assert_eq!(entries[0].puzzle().unwrap().to_string(), "1 0 2/3 4 5 -> 0 1 2/3 4 5");
/// assert_eq!(entries[1].error().unwrap().line(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader(pub(crate) Settings);

impl Reader {
    /// A reader that takes each board as it states itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// The goal of boards that state none: `last`, `first`, `spiral`, a board, or Rush Hour's red car.
    ///
    /// # Errors
    /// If the text is none of these.
    pub fn goal(self, text: &str) -> Result<Self, PuzzleError> {
        Ok(Self(Settings { goal: Some(Goal::of(text)?), ..self.0 }))
    }

    /// The shape of boards that do not show theirs.
    ///
    /// # Errors
    /// If a side is outside 1 to 256.
    pub fn size(self, rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        Ok(Self(Settings { size: Some(Size::checked(rows, columns)?), ..self.0 }))
    }

    /// Adds a rule for every block board.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.0.rules.push(rule);
        self
    }

    /// An entry for each board, read as it is asked for; only a list in brackets is read all at once.
    /// An error of `bytes` is the last item.
    pub fn read<'a, R: Read + Send + 'a>(
        &self,
        bytes: R,
    ) -> impl Iterator<Item = io::Result<Entry>> + Send + use<'a, R> {
        let mut reading =
            Some(Reading::new(LineReader::new(Feed::ready(bytes), self.0.longest_line()), &self.0));
        let mut ready = VecDeque::new();
        std::iter::from_fn(move || {
            while ready.is_empty() {
                let mut entries = Vec::new();
                let has_more = reading.as_mut()?.step(&mut entries);
                reading.take_if(|_| !matches!(has_more, Ok(true)));
                ready.extend(entries.into_iter().map(Ok).chain(has_more.err().map(Err)));
            }
            ready.pop_front()
        })
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Ok(only_entry(text, &Settings::default()).board?.puzzle)
    }
}
