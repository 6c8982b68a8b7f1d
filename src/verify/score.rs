//! What an answer is worth.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    /// The answer is not written as one.
    Form,
    Wrong,
    /// The board or the judge's answer is at fault, or the check gave up.
    Undecided,
}

/// The marks for one answer; see [`Solver::check`](crate::Solver::check) and
/// [`Solver::score`](crate::Solver::score).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub(crate) fault: Option<Fault>,
    pub(crate) error: Option<String>,
    pub(super) length: Option<usize>,
    pub(super) shortest: Option<usize>,
    pub(super) first_bad_move: Option<usize>,
}

impl Score {
    pub(crate) fn failed(fault: Fault, cause: impl Into<String>) -> Self {
        Self::default().failing(fault, cause)
    }

    pub(super) fn failing(self, fault: Fault, cause: impl Into<String>) -> Self {
        Self { fault: Some(fault), error: Some(cause.into()), ..self }
    }

    /// Whether the moves solve the puzzle, or the answer rightly says that nothing does.
    pub fn is_valid(&self) -> bool {
        self.fault.is_none()
    }

    /// How many moves it has, if they solve the puzzle.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// How many a shortest answer has, if that was looked for and found.
    pub fn shortest(&self) -> Option<usize> {
        self.shortest
    }

    /// How many more it has than that.
    pub fn excess(&self) -> Option<usize> {
        self.length?.checked_sub(self.shortest?)
    }

    /// The first move that cannot be read or made, counting from 1.
    pub fn first_bad_move(&self) -> Option<usize> {
        self.first_bad_move
    }

    /// What is wrong with it, or why the shortest length is not known.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}
