//! What comes of solving a puzzle.

use std::fmt;

use crate::engine::tiles::MOST_SURVEYED_CELLS;
use crate::puzzle::{Metric, Move, Moves, Puzzle};

/// The result for one puzzle.
///
/// ```
/// use slidesolve::{Outcome, Solver};
///
/// let solver = Solver::default();
/// assert_eq!(solver.solve(&"2 1/3 0".parse()?), Outcome::Unsolvable);
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// An answer, already replayed on the puzzle's rules.
    Solved(Solution),
    /// It is proven that no answer exists.
    Unsolvable,
    /// The search ended early.
    #[non_exhaustive]
    GaveUp {
        /// What ended it.
        reason: GiveUp,
        /// No answer has fewer moves than this.
        lower_bound: usize,
    },
}

impl Outcome {
    /// The answer, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// Why a search ended without an answer or a proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GiveUp {
    /// The [`Cancel`](crate::Cancel) token was cancelled.
    Cancelled,
    /// The time limit passed.
    Timeout,
    /// The search did not fit in the memory limit.
    OutOfMemory,
    /// A fault in this library, with its message. Other puzzles are not affected.
    Failed(String),
    /// Neither a proof nor a short answer was found in the nodes that they may take.
    NodeLimit,
    /// Blocks have no moves in [`Metric::Multi`].
    MetricUnsuited,
    /// [`Solver::analyze_space`](crate::Solver::analyze_space) takes tile boards of up to 12 cells.
    SpaceTooLarge,
}

impl fmt::Display for GiveUp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => out.write_str("cancelled"),
            Self::Timeout => out.write_str("timeout"),
            Self::OutOfMemory => out.write_str("out of memory"),
            Self::Failed(cause) => write!(out, "internal error: {cause}"),
            Self::NodeLimit => out.write_str("no answer within the node limit"),
            Self::SpaceTooLarge => write!(
                out,
                "every position is visited only on tile boards of up to {MOST_SURVEYED_CELLS} cells"
            ),
            Self::MetricUnsuited => {
                out.write_str("the metric `multi` is for tiles; blocks have step, line and piece")
            }
        }
    }
}

impl std::error::Error for GiveUp {}

/// An answer. It prints as its moves, with spaces between them.
///
/// ```
/// let puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
/// let outcome = slidesolve::Solver::default().solve(&puzzle);
/// let solution = outcome.solution().unwrap();
/// assert_eq!(solution.to_string(), "5 8");
/// assert!(solution.is_optimal());
/// assert_eq!(puzzle.replay(solution.moves()), Ok(()));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) moves: Moves,
    pub(crate) metric: Metric,
    pub(crate) lower_bound: usize,
}

impl Solution {
    /// The moves, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.moves.iter()
    }

    /// The puzzle as it stands at the start and after each move. It ends early if `start` is not
    /// the puzzle that was solved.
    ///
    /// ```
    /// let puzzle = "1 2/0 3".parse()?;
    /// let outcome = slidesolve::Solver::default().solve(&puzzle);
    /// let positions = outcome.solution().unwrap().positions(&puzzle);
    /// assert!(positions.map(|position| position.to_string()).eq(["1 2/0 3", "1 2/3 0"]));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn positions(&self, start: &Puzzle) -> impl Iterator<Item = Puzzle> {
        let mut moves = self.moves();
        std::iter::successors(Some(start.clone()), move |position| {
            position.apply(&moves.next()?, self.metric).ok()
        })
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the puzzle was solved from the start.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it is proven that no answer is shorter.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.len()
    }

    /// No answer has fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// What counts as one move here.
    pub fn metric(&self) -> Metric {
        self.metric
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves()
            .enumerate()
            .try_for_each(|(index, step)| write!(out, "{}{step}", if index > 0 { " " } else { "" }))
    }
}
