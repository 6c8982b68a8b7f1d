//! Shortest answers to sliding puzzles: numbered tiles on any rectangle, and sliding blocks such
//! as Klotski and Rush Hour.
//!
//! Parse or build a [`Puzzle`], give it to a [`Solver`], and read the [`Outcome`].
//!
//! ```
//! use slidesolve::{Move, Outcome, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "
//!      1  2  3  4
//!      5  6  7  8
//!      9 10  * 11
//!     13 14 15 12"
//!     .parse()?;
//! let Outcome::Solved(solution) = Solver::default().solve(&puzzle) else { panic!("it is solvable") };
//! assert!(solution.moves().eq([Move::Tile(11), Move::Tile(12)]));
//! assert!(solution.is_optimal());
//! # Ok::<(), slidesolve::PuzzleError>(())
//! ```
//!
//! Of a puzzle's shortest answers, the solver gives the first in a fixed order of moves, so the
//! answer does not depend on threads, tables or the algorithm. [`Options`] can relax that, and set
//! limits on time, cores and memory.
//!
//! | To | See |
//! |---|---|
//! | Drive a game | [`Puzzle::legal_moves`], [`Puzzle::apply`], [`Solver::solve_within`] |
//! | Read and solve many | [`Reader`], [`Solver::solve_all`], [`Solver::solve_each`] |
//! | Change options for a call, or cancel it | [`Solver::with`] |
//! | Report | [`Solver::record`], [`Solver::progress`], [`Puzzle::to_svg`] |
//! | Design levels | [`Generator`], [`Solver::analyze`] |
//! | Mark answers | [`Solver::check`], [`Solver::score`], [`extract_answer`] |

#[cfg(feature = "cli")]
mod cli;
mod engine;
mod generate;
mod input;
mod output;
mod puzzle;
#[cfg(feature = "python")]
mod python;
mod runtime;
mod solver;
mod verify;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;

/// The binary's entry point. It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as __run_command;
pub use generate::{GenerateError, Generator};
pub use input::{Entry, Reader};
pub use output::Record;
pub use puzzle::{
    BlockBuilder, Cell, Direction, Metric, Move, Puzzle, PuzzleError, PuzzleErrorKind, ReplayError,
    Rule,
};
pub use runtime::Cancel;
pub use solver::{
    Algorithm, Analysis, Effort, GiveUp, Limits, Options, Outcome, Progress, Solution, Solver,
};
pub use verify::{Fault, Score, extract_answer};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
