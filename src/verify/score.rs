//! The result of checking an answer.

#[cfg(feature = "cli")]
use std::borrow::Cow;

/// What is wrong with an answer. It prints as the `fault` of a record: `illegal_move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// There is none, or it only says that it gave up.
    Missing,
    /// It is not written as moves or as a verdict, or it is both.
    Unreadable,
    /// A move breaks the rules.
    IllegalMove,
    /// The moves are legal, but do not solve the puzzle.
    NotAtGoal,
    /// It is longer than the shortest, where that is required.
    NotShortest,
    /// It says that a puzzle that can be solved cannot.
    WrongVerdict,
    /// The moves solve the puzzle, but are not as many as the answer says.
    WrongCount,
}

/// What a judging system is told, from the least grave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    Form,
    Wrong,
    /// The board or the judge's answer is at fault, or the check gave up.
    Undecided,
}

/// The marks for one answer; see [`Solver::check`](crate::Solver::check) and
/// [`Solver::score`](crate::Solver::score).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub(crate) blame: Option<Blame>,
    pub(super) fault: Option<Fault>,
    pub(super) distance_left: Option<usize>,
    pub(super) first_detour: Option<usize>,
    pub(crate) error: Option<String>,
    pub(super) length: Option<usize>,
    pub(super) shortest: Option<usize>,
    pub(super) first_bad_move: Option<usize>,
    pub(super) extracted: Option<String>,
    /// It is valid, and it is known that no answer is better.
    pub(crate) is_best: bool,
}

/// A score in a record.
#[cfg(feature = "cli")]
#[derive(serde::Serialize)]
pub(crate) struct ScoreFields<'a> {
    valid: bool,
    length: Option<usize>,
    shortest: Option<usize>,
    excess: Option<usize>,
    first_bad_move: Option<usize>,
    error: Option<Cow<'a, str>>,
    version: u32,
    fault: Option<&'static str>,
    distance_left: Option<usize>,
    first_detour: Option<usize>,
    extracted: Option<Cow<'a, str>>,
}

#[cfg(feature = "cli")]
impl Score {
    /// `escape` is applied to whatever may hold a user's text.
    pub(crate) fn fields(&self, escape: fn(Cow<str>) -> Cow<str>) -> ScoreFields<'_> {
        ScoreFields {
            valid: self.is_valid(),
            length: self.length,
            shortest: self.shortest,
            excess: self.excess(),
            first_bad_move: self.first_bad_move,
            error: self.error().map(Cow::from).map(escape),
            version: 1,
            fault: self.fault.map(Into::into),
            distance_left: self.distance_left,
            first_detour: self.first_detour,
            extracted: self.extracted().map(Cow::from).map(escape),
        }
    }
}

impl Score {
    pub(crate) fn failed(fault: Fault, cause: impl Into<String>) -> Self {
        Self::default().failing(fault, cause)
    }

    pub(super) fn failing(self, fault: Fault, cause: impl Into<String>) -> Self {
        let blame = if fault == Fault::Unreadable { Blame::Form } else { Blame::Wrong };
        Self { fault: Some(fault), blame: Some(blame), error: Some(cause.into()), ..self }
    }

    /// It is not valid, though through no fault of its own.
    pub(crate) fn undecided(self, cause: impl Into<String>) -> Self {
        Self { blame: Some(Blame::Undecided), error: Some(cause.into()), ..self }
    }

    /// What is wrong with it. `None` if it is valid, or if the check could not decide.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The shortest length from the last position that it legally reached, if that was measured.
    pub fn distance_left(&self) -> Option<usize> {
        self.distance_left
    }

    /// The first legal move that does not bring the goal nearer, counting from 1, if that was measured.
    pub fn first_detour(&self) -> Option<usize> {
        self.first_detour
    }

    /// Whether the moves solve the puzzle, or the answer rightly says that nothing does.
    pub fn is_valid(&self) -> bool {
        self.blame.is_none()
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

    /// The first move that breaks the rules, counting from 1. An unreadable answer has none.
    pub fn first_bad_move(&self) -> Option<usize> {
        self.first_bad_move
    }

    /// The part of a free text that was read as its answer; see [`Solver::score_reply`](crate::Solver::score_reply).
    pub fn extracted(&self) -> Option<&str> {
        self.extracted.as_deref()
    }

    /// What is wrong with it in words, or why a length is not known.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}
