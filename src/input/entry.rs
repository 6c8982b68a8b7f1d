//! What reading gives: an entry for each board.

use std::ops::ControlFlow;

use crate::puzzle::{Board, Puzzle, PuzzleError};

pub(super) const NO_BOARD: &str = "there is no board here";

/// How a board was written, which decides how its answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Line,
    Grid,
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub puzzle: Puzzle,
    /// Its goal came from the settings.
    pub uses_given_goal: bool,
}

impl From<Board> for Parsed {
    fn from(board: Board) -> Self {
        Self { puzzle: board.into(), uses_given_goal: false }
    }
}

pub(super) type Reading = Result<Parsed, PuzzleError>;

/// One board of an input, or the reason that it is not one; see [`Reader`](crate::Reader).
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its number in its input, from 1.
    pub(crate) index: usize,
    pub(crate) line: usize,
    /// The input that it took up, with the comments before it.
    pub(crate) bytes: usize,
    pub(crate) id: Option<String>,
    pub(crate) title: Option<String>,
    /// Its record's other keys or columns, each with its value as JSON.
    pub(crate) extra: Vec<(String, String)>,
    pub(crate) layout: Layout,
    pub(crate) board: Reading,
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(1, Layout::Line, Ok(Parsed { puzzle, uses_given_goal: false }))
    }
}

impl Entry {
    #[inline]
    pub(super) fn new(line: usize, layout: Layout, board: Reading) -> Self {
        let board = board.map_err(|fault| fault.or_at(line));
        Self { index: 1, line, bytes: 0, id: None, title: None, extra: Vec::new(), layout, board }
    }

    pub(crate) fn refusal(line: usize, cause: impl Into<PuzzleError>) -> Self {
        Self::new(line, Layout::Line, Err(cause.into()))
    }

    /// A file that holds nothing is more likely a mistake than an empty batch.
    pub(crate) fn for_empty_file() -> Self {
        Self::refusal(1, NO_BOARD)
    }

    /// The puzzle, unless the board is invalid.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.board.as_ref().ok().map(|parsed| &parsed.puzzle)
    }

    /// Why the board is invalid, if it is.
    pub fn error(&self) -> Option<&PuzzleError> {
        self.board.as_ref().err()
    }

    /// The line of its fault, or else where it starts.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn blamed_line(&self) -> usize {
        self.error().and_then(PuzzleError::line).unwrap_or(self.line)
    }

    /// The id that the input gives the board.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Whether its goal is the one that the [`Reader`](crate::Reader) has for boards that state none.
    pub fn uses_given_goal(&self) -> bool {
        self.board.as_ref().is_ok_and(|parsed| parsed.uses_given_goal)
    }

    /// The line where it starts, counting from 1.
    pub fn line(&self) -> usize {
        self.line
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

impl<F: FnMut(Entry) -> ControlFlow<()>> Sink for F {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        self(entry)
    }
}

impl Sink for Vec<Entry> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        self.push(entry);
        ControlFlow::Continue(())
    }
}
