//! A whole set of boards: graded, distinct or minimal, and perhaps cut short.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{GenerateError, Lengths};
use crate::engine::blocks::BlockSolver;
use crate::input::{Settings, only_entry};
use crate::puzzle::{Board, NamedGoal, Puzzle, PuzzleError, Size};
use crate::runtime::{Job, Stop};

/// This many boards in a row that are refused end the run.
pub(super) const MOST_REFUSALS: usize = 2000;

#[derive(Clone)]
pub(crate) enum Theme {
    Klotski,
    RushHour { side: usize, walls: usize },
    Like(Puzzle),
}

impl Theme {
    pub fn rush_hour(size: Size, walls: usize) -> Result<Self, PuzzleError> {
        if size.rows != size.columns || !(5..=8).contains(&size.rows) {
            return Err("Rush Hour is made on a square, from 5x5 to 8x8".into());
        }
        if walls > size.rows {
            return Err("there can be no more walls than a side has cells".into());
        }
        Ok(Self::RushHour { side: size.rows, walls })
    }

    /// The goal of the settings is read as it would be for such a board.
    pub fn tiles(size: Size, settings: &Settings) -> Result<Self, PuzzleError> {
        let sample = Puzzle::tiles(size.rows, size.columns, &NamedGoal::Last.tiles(size))?;
        let settings = Settings { goal: settings.goal.clone(), ..Settings::default() };
        Ok(Self::Like(only_entry(&sample.to_string(), &settings).board?.puzzle))
    }
}

#[derive(Clone)]
pub(crate) struct Pack {
    pub theme: Theme,
    pub count: u64,
    pub seed: Option<u64>,
    pub lengths: Option<Lengths>,
    pub is_unique: bool,
    /// Each length gets an equal share, the shortest first.
    pub is_even: bool,
    /// No board can be reached from another.
    pub is_distinct: bool,
    /// Taking away any piece that the goal does not name shortens the answer.
    pub is_minimal: bool,
    pub stop_after: Option<Duration>,
}

/// Takes each board, with its length where that is known.
pub(super) type Take<'a, E> = &'a mut dyn FnMut(Puzzle, Option<usize>) -> Result<(), E>;

impl Pack {
    pub fn of_one(theme: Theme) -> Self {
        Self {
            theme,
            count: 1,
            seed: None,
            lengths: None,
            is_unique: false,
            is_even: false,
            is_distinct: false,
            is_minimal: false,
            stop_after: None,
        }
    }

    pub(super) fn is_graded(&self) -> bool {
        self.is_even || self.is_distinct || self.is_minimal
    }

    pub(super) fn check(&self) -> Result<(), GenerateError> {
        let fault = match &self.theme {
            _ if self.is_even && self.lengths.is_none() => "an even pack needs a range of lengths",
            _ if self.lengths.as_ref().is_some_and(Lengths::is_empty) => {
                "the least length is above the greatest"
            }
            Theme::Like(Puzzle { board: Board::Tiles(_), .. })
                if self.is_distinct || self.is_minimal =>
            {
                "only blocks can be distinct or minimal: all tile boards reach each other"
            }
            _ => return Ok(()),
        };
        Err(GenerateError(fault.to_owned()))
    }

    /// In an even pack, each length that gets boards, and how many.
    pub(super) fn shares(&self) -> impl Iterator<Item = (usize, u64)> + use<> {
        let lengths = self.lengths.clone().filter(|_| self.is_even);
        let least = lengths.as_ref().map_or(0, |lengths| *lengths.start());
        let span = lengths.map_or(0, |lengths| (lengths.end() - least) as u128 + 1);
        let count = u128::from(self.count);
        // Fewer boards than lengths are spread over the range.
        let used = span.min(count);
        (0..used).map(move |number| {
            let length = least + (number * (span - 1) / (used - 1).max(1)) as usize;
            (length, (count / used + u128::from(number < count % used)) as u64)
        })
    }

    pub(super) fn missing(&self, made: &BTreeMap<Option<usize>, u64>) -> Option<String> {
        let lacking = self.count - made.values().sum::<u64>();
        let short = self.shares().filter_map(|(length, share)| {
            let lacking = share - made.get(&Some(length)).unwrap_or(&0);
            (lacking > 0).then(|| format!("{lacking} of length {length}"))
        });
        let list = Vec::from_iter(short).join(", ");
        let list = if list.is_empty() { list } else { format!(": {list}") };
        (lacking > 0)
            .then(|| format!("time is up, with {lacking} of {} boards missing{list}", self.count))
    }
}

/// The same for block boards that can reach each other, and can be solved.
pub(super) fn component(puzzle: &Puzzle, job: &Job) -> Result<u64, Stop> {
    let Board::Blocks(board) = &puzzle.board else { unreachable!("only blocks can be distinct") };
    BlockSolver::component(board, job)
}
