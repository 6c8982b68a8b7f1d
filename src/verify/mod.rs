//! Checks and scores other people's answers.

mod claim;
mod extract;
#[cfg(feature = "cli")]
mod hint;
mod judge;
mod moves;
mod nearness;
mod positions;
mod score;
mod worded;

pub(crate) use claim::Claim;
use extract::extract;
pub(crate) use judge::{Demand, Judge};
use moves::replay_text;
pub use score::{Fault, Score};
#[cfg(feature = "cli")]
pub(crate) use {moves::given_moves, score::Blame, worded::are_words};

use crate::puzzle::{Notation, Puzzle};
use crate::solver::Solver;

/// The part of a free text, such as a language model's, that is its answer: what is in the last
/// `<answer>` tags; else in the last `\boxed{}`; else in the last fenced block; else after the last
/// `Answer:`; else all of it. Markdown and LaTeX are taken out.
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
    extract(text)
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
        self.mark(puzzle, Some(answer), Notation::Blank, Demand::default())
    }

    /// Like [`Solver::check`], and also finds the shortest length and how near the answer came.
    ///
    /// ```
    /// let score = slidesolve::Solver::default().score(&"1 2/0 3".parse()?, "UDR");
    /// assert_eq!((score.is_valid(), score.shortest(), score.excess()), (true, Some(1), Some(2)));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn score(&self, puzzle: &Puzzle, answer: &str) -> Score {
        self.mark(
            puzzle,
            Some(answer),
            Notation::Blank,
            Demand { is_measured: true, must_be_shortest: false },
        )
    }

    pub(crate) fn mark(
        &self,
        puzzle: &Puzzle,
        answer: Option<&str>,
        notation: Notation,
        demand: Demand,
    ) -> Score {
        let judge = Judge { solver: self, notation, demand, is_contested: false };
        let claim = answer.map(|answer| Claim::new(1, Ok(answer.to_owned())));
        self.with_turn(|turn| judge.case(puzzle, None, turn).score(claim.as_ref()))
    }
}
