//! Checks and scores other people's answers.
//!
//! ```text
//! free text ──extract──▶ answer ──drawings, lexer──▶ tokens ──replay, player──▶ judge ──▶ Score
//! ```

mod drawings;
mod extract;
#[cfg(feature = "cli")]
mod hint;
mod judge;
mod lexer;
mod line;
mod marked;
mod nearness;
mod player;
mod replay;
mod score;
#[cfg(test)]
mod tests;

pub(crate) use judge::{Claim, Demand, Judge};
pub(crate) use replay::{Ending, Reading};
pub use score::{Fault, Score};
#[cfg(feature = "cli")]
pub(crate) use {
    line::Says,
    score::{Blame, ScoreFields},
};

use crate::puzzle::{Notation, Puzzle};
use crate::solver::Solver;

/// The part of a free text, such as a language model's, that is its answer, without Markdown and LaTeX.
///
/// That is what stands in the last `<answer>` tags. Else it is the last marked part that holds moves
/// or a verdict: a `\boxed{}`, a fenced block, or what follows a label such as `Answer:`. Else it is
/// the last line or sentence. [`Solver::score_reply`] does better, since it knows the puzzle's labels.
///
/// ```
/// use slidesolve::{Fault, Solver, extract_answer};
///
/// let answer = extract_answer(r"The blank goes down, so $\boxed{\text{D, L}}$.");
/// let score = Solver::default().score(&"1 2 3/4 0 6/7 5 8".parse()?, &answer);
/// assert_eq!(score.fault(), Some(Fault::NotAtGoal));
/// assert_eq!((score.first_detour(), score.distance_left()), (Some(2), Some(2)));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
pub fn extract_answer(text: &str) -> String {
    extract::plain(extract::extract(text, None, None))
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
        self.mark(puzzle, answer, Demand::default(), false)
    }

    /// Like [`Solver::check`], and also finds the shortest length and how near the answer came.
    ///
    /// ```
    /// let score = slidesolve::Solver::default().score(&"1 2/0 3".parse()?, "UDR");
    /// assert_eq!((score.is_valid(), score.shortest(), score.excess()), (true, Some(1), Some(2)));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn score(&self, puzzle: &Puzzle, answer: &str) -> Score {
        self.mark(puzzle, answer, Demand { is_measured: true, ..Demand::default() }, false)
    }

    /// Like [`Solver::score`], for the answer in a free text; see [`extract_answer`].
    ///
    /// ```
    /// let reply = "Answer: right\n\nThat solves it.";
    /// let score = slidesolve::Solver::default().score_reply(&"1 2/0 3".parse()?, reply);
    /// assert_eq!((score.is_valid(), score.extracted()), (true, Some("right")));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn score_reply(&self, puzzle: &Puzzle, reply: &str) -> Score {
        self.mark(puzzle, reply, Demand { is_measured: true, ..Demand::default() }, true)
    }

    fn mark(&self, puzzle: &Puzzle, answer: &str, demand: Demand, extracts: bool) -> Score {
        let judge = Judge {
            solver: self,
            notation: Notation::Blank,
            demand,
            extracts,
            is_contested: false,
        };
        let claim = Claim { metric: None, text: Ok(answer.to_owned()) };
        self.with_turn(|turn| judge.case(puzzle, None, turn).score(Some(&claim)))
    }
}
