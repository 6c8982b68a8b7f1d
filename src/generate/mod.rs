//! Random boards. A seed gives the same on every platform; `CHANGELOG.md` lists any change to that.

#[cfg(feature = "cli")]
mod filling;
mod generator;
mod klotski;
#[cfg(feature = "cli")]
mod klotski_pack;
mod lengths;
mod like;
mod pack;
mod rounds;
mod rush_hour;
#[cfg(feature = "cli")]
mod theme;
mod tiles;
mod unsolvable;

use std::fmt;
use std::ops::RangeInclusive;

pub use generator::Generator;
pub(crate) use klotski::KlotskiMaker;
pub(crate) use lengths::LengthSet;
pub(crate) use tiles::TileMaker;
#[cfg(feature = "cli")]
pub(crate) use {
    filling::Shortfall,
    pack::{Excluded, Pack},
    theme::{Kind, Theme},
};

use crate::puzzle::{BlockBoard, Board, Moves, Puzzle};
use crate::runtime::random::Random;
use crate::solver::{Effort, GiveUp, Outcome, Solver};

type Starts = crate::engine::search::Starts<BlockBoard>;
type Lengths = RangeInclusive<usize>;

/// A board, and its shortest length if that is known.
type MadeBoard = Result<(Puzzle, Option<usize>), GenerateError>;

/// Why no board could be made. Its text says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GenerateError {
    cause: String,
    /// There are no boards of the length, or no more.
    is_exhausted: bool,
}

impl GenerateError {
    fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), is_exhausted: false }
    }

    fn exhausted(cause: String) -> Self {
        Self { cause, is_exhausted: true }
    }

    fn is_timeout(&self) -> bool {
        *self == GiveUp::Timeout.into()
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for GenerateError {}

impl From<GiveUp> for GenerateError {
    fn from(reason: GiveUp) -> Self {
        Self::new(format!("gave up: {reason}"))
    }
}

/// The moves of a shortest answer, if there is one: the first, unless `any`.
fn shortest(puzzle: &Puzzle, any: bool, solver: &Solver) -> Result<Option<Moves>, GenerateError> {
    match solver.with_turn(|turn| solver.attempt_as(puzzle, Effort::Shortest, any, turn).outcome) {
        Outcome::Solved(solution) => Ok(Some(solution.moves)),
        Outcome::Unsolvable => Ok(None),
        Outcome::GaveUp { reason, .. } => Err(reason.into()),
    }
}

/// A point on a block puzzle's first shortest answer that is one of `lengths` from its end.
fn point_on_answer(
    puzzle: &Puzzle,
    lengths: &Lengths,
    solver: &Solver,
    random: &mut Random,
) -> Result<Option<(Puzzle, Option<usize>)>, GenerateError> {
    let (Board::Blocks(board), Some(Moves::Blocks { moves, .. })) =
        (&puzzle.board, shortest(puzzle, false, solver)?)
    else {
        return Ok(None);
    };
    if moves.len() < *lengths.start() {
        return Ok(None);
    }
    let mut position = board.position();
    let length = random.between(*lengths.start(), moves.len().min(*lengths.end()));
    for step in &moves[..moves.len() - length] {
        position.play(step, solver.metric_for(puzzle)).expect("the answer was replayed");
    }
    Ok(Some((Puzzle::from(board.started_at(position.anchors())), Some(length))))
}

/// One of `starts`, each length as likely as another. `least` is the first of those lengths.
fn pick_start(starts: &Starts, least: usize, random: &mut Random) -> (Puzzle, Option<usize>) {
    let place = random.below(starts.counts.len());
    let board = starts.get(place, random.below(starts.counts[place]));
    (Puzzle::from(board), Some(least + place))
}

/// The error for lengths beyond the `longest` that any `kind` of board has.
fn too_long(kind: &str, lengths: &Lengths, longest: usize) -> GenerateError {
    GenerateError::exhausted(format!(
        "no {kind} needs {} moves: the most is {longest}",
        lengths.start()
    ))
}
