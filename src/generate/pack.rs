//! A whole set of boards: graded, distinct or minimal, and perhaps cut short.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crossbeam::channel::{RecvTimeoutError, bounded};
use foldhash::HashSet;

use super::{GenerateError, Generator, Lengths, shortest};
use crate::blocks::BlockSolver;
use crate::input::{Settings, only_entry};
use crate::puzzle::{Board, NamedGoal, Puzzle, PuzzleError, Size};
use crate::random::Random;
use crate::resources::{Cancel, Job, Stop};
use crate::solver::{GiveUp, Solver};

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
    #[cfg(all(feature = "web", target_family = "wasm"))]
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

    /// Gives out the boards in order. If time runs out, says which are missing.
    pub fn make<E: From<GenerateError>>(
        &self,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<Option<String>, E> {
        self.check()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let time_is_up = Cancel::new();
        let solver = &solver.with(|options| options.cancel(&time_is_up));
        let mut made = BTreeMap::new();
        let mut has_failed_to_take = false;
        let mut counted = |puzzle, length| {
            *made.entry(length).or_insert(0) += 1;
            let taken = take(puzzle, length);
            has_failed_to_take |= taken.is_err();
            taken
        };
        let result = std::thread::scope(|scope| {
            let (_running, ended) = bounded::<()>(0);
            if let Some(time) = self.stop_after {
                let time_is_up = &time_is_up;
                scope.spawn(move || {
                    if ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                        time_is_up.cancel();
                    }
                });
            }
            match self.theme {
                Theme::RushHour { side, walls } if self.is_graded() || (side, walls) != (6, 0) => {
                    self.climb(side, walls, seed, solver, &mut counted)
                }
                _ => self.draw(seed, solver, &mut counted),
            }
        });
        match result {
            Err(_) if time_is_up.is_cancelled() && !has_failed_to_take => Ok(self.missing(&made)),
            result => result.map(|()| None),
        }
    }

    fn is_graded(&self) -> bool {
        self.is_even || self.is_distinct || self.is_minimal
    }

    fn check(&self) -> Result<(), GenerateError> {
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

    fn missing(&self, made: &BTreeMap<Option<usize>, u64>) -> Option<String> {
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

    fn generator(&self, lengths: Option<Lengths>, seed: u64) -> Generator {
        let mut generator = match &self.theme {
            Theme::Klotski => Generator::klotski(),
            Theme::RushHour { .. } => Generator::rush_hour(),
            Theme::Like(puzzle) => Generator::like(puzzle),
        };
        if let Some(lengths) = lengths.or(self.is_graded().then_some(1..=usize::MAX)) {
            generator = generator.lengths(lengths);
        }
        if self.is_unique { generator.seed(seed).unique() } else { generator.seed(seed) }
    }

    /// Draws boards, and refuses those that lack what is asked for.
    fn draw<E: From<GenerateError>>(
        &self,
        seed: u64,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<(), E> {
        let mut seeds = Random::new(seed);
        let even =
            self.shares().map(|(length, share)| (Some(length..=length), seeds.seed(), share));
        let whole = (!self.is_even).then(|| (self.lengths.clone(), seed, self.count));
        let mut components = HashSet::default();
        for (lengths, seed, count) in even.chain(whole) {
            let mut generator = self.generator(lengths, seed);
            generator.check_supply(count, solver)?;
            for _ in 0..count {
                let (puzzle, length) = self.draw_one(&mut generator, &mut components, solver)?;
                take(puzzle, length)?;
            }
        }
        Ok(())
    }

    fn draw_one(
        &self,
        generator: &mut Generator,
        components: &mut HashSet<u64>,
        solver: &Solver,
    ) -> super::MadeBoard {
        for _ in 0..MOST_REFUSALS {
            if solver.options().cancel.is_cancelled() {
                return Err(GiveUp::Cancelled.into());
            }
            let (puzzle, length) = generator.draw(solver)?;
            match self.admits(&puzzle, length, components, solver) {
                Ok(true) => return Ok((puzzle, length)),
                Err(error) if !error.is_timeout() => return Err(error),
                _ => {}
            }
        }
        Err(GenerateError(format!(
            "{MOST_REFUSALS} boards in a row were not distinct or not minimal: there may be no more"
        )))
    }

    /// Whether the board is as minimal and as distinct as is asked. If so, its component is taken.
    fn admits(
        &self,
        puzzle: &Puzzle,
        length: Option<usize>,
        components: &mut HashSet<u64>,
        solver: &Solver,
    ) -> Result<bool, GenerateError> {
        if self.is_minimal && !is_minimal(puzzle, length, solver)? {
            return Ok(false);
        }
        if !self.is_distinct {
            return Ok(true);
        }
        let component = solver.with_job(|job| component(puzzle, job))?;
        Ok(components.insert(component))
    }
}

/// The same for block boards that can reach each other, and can be solved.
pub(super) fn component(puzzle: &Puzzle, job: &Job) -> Result<u64, Stop> {
    let Board::Blocks(board) = &puzzle.board else { unreachable!("only blocks can be distinct") };
    BlockSolver::component(board, job)
}

fn is_minimal(
    puzzle: &Puzzle,
    length: Option<usize>,
    solver: &Solver,
) -> Result<bool, GenerateError> {
    let Board::Blocks(board) = &puzzle.board else { unreachable!("only blocks can be minimal") };
    for piece in (0..board.pieces.len()).filter(|&piece| board.pieces[piece].role.is_none()) {
        let mut fewer = board.clone();
        fewer.pieces.remove(piece);
        let answer = shortest(&Puzzle::from(Board::Blocks(fewer)), true, solver)?;
        if answer.map(|moves| moves.len()) == length {
            return Ok(false);
        }
    }
    Ok(true)
}
