//! What an answer is worth.

use super::{Claim, Demand, Judge};
use crate::puzzle::{Notation, Puzzle};
use crate::solver::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    /// The answer is not written as one.
    Form,
    Wrong,
    /// The board or the judge's answer is at fault, or the check gave up.
    Undecided,
}

/// The marks for one answer; see [`Solver::check`] and [`Solver::score`].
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

impl Solver {
    /// Replays an answer as a person or a model wrote it, in any notation that the command reads.
    /// Directions are the way that the blank goes. It searches only to test `unsolvable`.
    ///
    /// ```
    /// let (solver, puzzle) = (slidesolve::Solver::default(), "1 2 3/4 0 6/7 5 8".parse()?);
    /// assert_eq!(solver.check(&puzzle, "down, right").length(), Some(2));
    /// assert_eq!(solver.check(&puzzle, "5 1").first_bad_move(), Some(2));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle, answer: &str) -> Score {
        self.mark(puzzle, answer, Demand::Valid)
    }

    /// Like [`Solver::check`], and also finds the shortest length.
    ///
    /// ```
    /// let score = slidesolve::Solver::default().score(&"1 2/0 3".parse()?, "UDR");
    /// assert_eq!((score.is_valid(), score.shortest(), score.excess()), (true, Some(1), Some(2)));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn score(&self, puzzle: &Puzzle, answer: &str) -> Score {
        self.mark(puzzle, answer, Demand::Measured)
    }

    fn mark(&self, puzzle: &Puzzle, answer: &str, demand: Demand) -> Score {
        let judge = Judge { solver: self, notation: Notation::Blank, demand, is_contested: false };
        let claim = Claim::new(1, Ok(answer.to_owned()));
        self.with_turn(&self.options().cancel, |turn| {
            judge.case(puzzle, None, turn).score(Some(&claim))
        })
    }
}
