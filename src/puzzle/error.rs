//! What can be wrong with a puzzle or with an answer to it.

use std::fmt;

/// Why some text or some cells are not a puzzle.
///
/// ```
/// let error = "1 2 3\n4 5\n7 8 0".parse::<slidesolve::Puzzle>().unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleError {
    line: Option<usize>,
    cause: String,
    /// What a user of the command can do about it. The library's own text names no flag.
    advice: Option<&'static str>,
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

    pub(crate) fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), advice: None }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::new(Some(line), cause)
    }

    pub(crate) fn advising(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The cause, with the flag that would help.
    pub(crate) fn with_advice(&self) -> String {
        self.advice.map_or_else(|| self.cause.clone(), |advice| format!("{}: {advice}", self.cause))
    }

    /// Says where the fault is: "in the goal".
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
