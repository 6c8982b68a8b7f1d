//! Makes the boards of a [`Pack`], within its time.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use crossbeam::channel::{RecvTimeoutError, bounded};
use foldhash::HashSet;

use super::pack::{Pack, Take, component};
use super::{GenerateError, Generator, Lengths, shortest};
use crate::puzzle::{Board, Puzzle};
use crate::runtime::Cancel;
use crate::runtime::random::Random;
use crate::solver::Solver;
#[cfg(feature = "cli")]
use crate::{
    input::{Settings, only_entry},
    puzzle::{NamedGoal, PuzzleError, Size},
};

#[derive(Clone)]
pub(crate) enum Theme {
    #[cfg(feature = "cli")]
    Klotski,
    RushHour {
        side: usize,
        walls: usize,
    },
    Like(Puzzle),
}

impl Theme {
    #[cfg(feature = "cli")]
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
    #[cfg(feature = "cli")]
    pub fn tiles(size: Size, settings: &Settings) -> Result<Self, PuzzleError> {
        let sample = Puzzle::tiles(size.rows, size.columns, &NamedGoal::Last.tiles(size))?;
        let settings = Settings { goal: settings.goal.clone(), ..Settings::default() };
        Ok(Self::Like(only_entry(&sample.to_string(), &settings).board?.puzzle))
    }
}

impl Pack {
    /// Gives out the boards in order. If time runs out, says which are missing.
    pub fn make<E: From<GenerateError>>(
        &self,
        theme: &Theme,
        seed: Option<u64>,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<Option<String>, E> {
        self.check(theme)?;
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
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
            match *theme {
                Theme::RushHour { side, walls } => {
                    self.climb(side, walls, seed, solver, &mut counted)
                }
                _ => self.draw(theme, seed, solver, &mut counted),
            }
        });
        match result {
            Err(_) if time_is_up.is_cancelled() && !has_failed_to_take => Ok(self.missing(&made)),
            result => result.map(|()| None),
        }
    }

    fn generator(&self, theme: &Theme, lengths: Option<Lengths>, seed: u64) -> Generator {
        let mut generator = match theme {
            #[cfg(feature = "cli")]
            Theme::Klotski => Generator::klotski(),
            Theme::RushHour { .. } => Generator::rush_hour(),
            Theme::Like(puzzle) => Generator::like(puzzle),
        };
        if let Some(lengths) = lengths.or(self.is_graded().then_some(1..=usize::MAX)) {
            generator = generator.lengths(lengths);
        }
        if self.is_unique { generator.seed(seed).unique() } else { generator.seed(seed) }
    }

    fn is_graded(&self) -> bool {
        self.is_even || self.is_distinct || self.is_minimal
    }

    fn check(&self, theme: &Theme) -> Result<(), GenerateError> {
        let fault = match theme {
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

    /// Draws boards, and refuses those that lack what is asked for.
    fn draw<E: From<GenerateError>>(
        &self,
        theme: &Theme,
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
            let mut generator = self.generator(theme, lengths, seed);
            generator.check_supply(count, solver)?;
            for _ in 0..count {
                let (puzzle, length) = generator.draw_if(solver, |puzzle, length| {
                    self.admits(puzzle, length, &mut components, solver)
                })?;
                take(puzzle, length)?;
            }
        }
        Ok(())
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
