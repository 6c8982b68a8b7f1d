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

mod batch;
mod blocks;
mod cli;
mod files;
mod generate;
mod input;
mod output;
mod puzzle;
mod resources;
mod search;
mod solver;
mod tiles;
mod verify;

/// The binary's entry point. It is not part of the library's interface.
#[doc(hidden)]
pub use cli::run as __run_command;
pub use puzzle::{Direction, Metric, Move, Puzzle, PuzzleError, ReplayError, Rule};
pub use resources::Cancel;
pub use search::Algorithm;
pub use solver::{Effort, GiveUp, Options, Outcome, Solution, Solver};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
