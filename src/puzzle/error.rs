//! What can be wrong with a puzzle or with an answer to it.

use std::fmt;

/// Why some text or some cells are not a puzzle.
///
/// ```
/// use slidesolve::{Puzzle, PuzzleErrorKind};
///
/// let error = "1 2 3\n4 5 5\n7 8 0".parse::<Puzzle>().unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!((error.kind(), error.cells()), (PuzzleErrorKind::RepeatedTile, &[4, 5][..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleError {
    line: Option<usize>,
    cause: String,
    kind: PuzzleErrorKind,
    cells: Box<[usize]>,
    is_in_goal: bool,
    /// What a user of the command can do about it. The library's own text names no flag.
    advice: Option<&'static str>,
}

/// What is wrong with a board, for a program that says it in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum PuzzleErrorKind {
    /// A cell holds neither a tile nor the blank.
    NotATile,
    /// A tile's number is too large for the board.
    TileOutOfRange,
    /// A tile is there twice.
    RepeatedTile,
    /// Tiles have more than one empty cell, and no goal that has them too.
    SeveralBlanks,
    /// No cell is empty.
    NoEmptyCell,
    /// The rows differ in length, or the cells do not fit the size.
    BadSize,
    /// A piece is split, overlaps another, or has a shape that the puzzle does not allow.
    BadPiece,
    /// Blocks need a goal, and have none.
    NoGoal,
    /// Nothing settles which car of Rush Hour is the red one.
    NoRedCar,
    /// Two readings fit.
    Ambiguous,
    /// Anything else; the cause says what.
    Other,
}

impl PuzzleError {
    /// The line of the text at fault, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, in words for a person.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The kind of fault.
    pub fn kind(&self) -> PuzzleErrorKind {
        self.kind
    }

    /// The cells at fault, if any. They are numbered in reading order, from 0.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Whether the fault and its cells are in the goal, not in the start.
    pub fn is_in_goal(&self) -> bool {
        self.is_in_goal
    }

    pub(crate) fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self {
            line,
            cause: cause.into(),
            kind: PuzzleErrorKind::Other,
            cells: Box::default(),
            is_in_goal: false,
            advice: None,
        }
    }

    pub(crate) fn of_kind(kind: PuzzleErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, ..Self::new(None, cause) }
    }

    /// The cause names both readings, and how to choose.
    pub(crate) fn ambiguous(cause: impl Into<String>) -> Self {
        Self::of_kind(PuzzleErrorKind::Ambiguous, cause)
    }

    pub(crate) fn on_cells(self, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    pub(crate) fn in_goal(self) -> Self {
        Self { is_in_goal: true, ..self.within("in the goal") }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::new(Some(line), cause)
    }

    pub(crate) fn advising(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The cause, with the flag that would help.
    pub(crate) fn with_advice(&self) -> String {
        match self.advice {
            None => self.cause.clone(),
            Some(advice) if advice.starts_with("or ") => format!("{}, {advice}", self.cause),
            Some(advice) => format!("{}: {advice}", self.cause),
        }
    }

    /// Says where the fault is: "in item 3".
    pub(crate) fn within(self, place: &str) -> Self {
        Self { cause: format!("{place}, {}", self.cause), ..self }
    }

    /// Names the line, unless a more exact one is named already.
    pub(crate) fn or_at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }
}

impl From<String> for PuzzleError {
    fn from(cause: String) -> Self {
        Self::new(None, cause)
    }
}

impl From<&str> for PuzzleError {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl std::error::Error for PuzzleError {}

/// Why some moves do not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// A move cannot be read, or breaks the rules.
    #[non_exhaustive]
    BadMove {
        /// Which move, counting from 1.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// Every move is legal, but the last position is not the goal.
    GoalNotReached,
}

impl fmt::Display for ReplayError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadMove { number, cause } => write!(out, "move {number}: {cause}"),
            Self::GoalNotReached => out.write_str("the moves are legal, but do not reach the goal"),
        }
    }
}

impl std::error::Error for ReplayError {}

impl ReplayError {
    pub(crate) fn at(index: usize, cause: String) -> Self {
        Self::BadMove { number: index + 1, cause }
    }
}

/// A user's text, cut short and made safe to print in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let start: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() { format!("`{start}...`") } else { format!("`{start}`") }
}
