//! Makes the boards of a [`Pack`], within its time.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use crossbeam::channel::{RecvTimeoutError, bounded};
use foldhash::HashSet;

use super::generator::too_few;
use super::lengths::share_within;
use super::pack::{Pack, Take, component};
use super::{GenerateError, Generator, LengthSet, Lengths, MadeBoard, Theme, shortest};
use crate::puzzle::{Board, Puzzle};
use crate::runtime::Cancel;
use crate::runtime::random::Random;
use crate::solver::{Options, Solver};

/// How a pack differs from what was asked for.
pub(crate) enum Shortfall {
    /// Some lengths have too few boards, but the others have made up the count.
    MadeUp(String),
    Missing(String),
}

impl Pack {
    /// Gives out the boards in order. Each knows the metric that it was made for.
    pub fn make<E: From<GenerateError>>(
        &self,
        theme: &Theme,
        seed: Option<u64>,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<Option<Shortfall>, E> {
        self.check(theme)?;
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let time_is_up = Cancel::new();
        let stated = if let Theme::Like(puzzle) = theme { puzzle.stated_metric } else { None };
        let metric = solver.options().metric.or(stated);
        let solver = &solver.with(|options| Options { metric, ..options }.cancel(&time_is_up));
        let mut made = BTreeMap::new();
        let mut has_failed_to_take = false;
        let mut counted = |puzzle: Puzzle, length| {
            *made.entry(length).or_insert(0) += 1;
            let taken = take(
                Puzzle { stated_metric: metric.map(|_| puzzle.metric(metric)), ..puzzle },
                length,
            );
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
                Theme::RushHour { side, walls } if !self.is_unsolvable => {
                    self.climb(side, walls, seed, solver, &mut counted)
                }
                Theme::Klotski if self.needs_every_layout() => {
                    self.pick_klotski(seed, solver, &mut counted)
                }
                _ if self.is_even => self.draw_evenly(theme, seed, solver, &mut counted),
                _ => self.draw(theme, seed, solver, &mut counted),
            }
        });
        match result {
            Err(_) if time_is_up.is_cancelled() && !has_failed_to_take => {
                Ok(self.shortfall(&made, "time is up"))
            }
            result => result.map(|()| self.shortfall(&made, "there are no more such boards")),
        }
    }

    fn generator(&self, theme: &Theme, lengths: Option<Lengths>, seed: u64) -> Generator {
        let mut generator = match *theme {
            Theme::Klotski => Generator::klotski(),
            Theme::RushHour { side, walls } => Generator::rush_hour_of(side, walls),
            Theme::Like(ref puzzle) => Generator::like(puzzle),
        };
        if let Some(lengths) = lengths.or(self.is_graded().then_some(1..=usize::MAX)) {
            generator = generator.lengths(lengths);
        }
        if self.is_unsolvable {
            generator = generator.unsolvable();
        }
        if self.is_unique { generator.seed(seed).unique() } else { generator.seed(seed) }
    }

    fn is_graded(&self) -> bool {
        self.is_even || self.is_distinct || self.is_minimal
    }

    fn check(&self, theme: &Theme) -> Result<(), GenerateError> {
        Err(GenerateError::new(match theme {
            _ if self.is_even && self.lengths.is_none() => "an even pack needs a range of lengths",
            _ if self.is_unsolvable && (self.lengths.is_some() || self.is_graded()) => {
                "a board that cannot be solved has no length, and is neither distinct nor minimal"
            }
            Theme::Like(Puzzle { board: Board::Tiles(_), .. })
                if self.is_distinct || self.is_minimal =>
            {
                "only blocks can be distinct or minimal: all tile boards reach each other"
            }
            _ => return Ok(()),
        }))
    }

    fn shortfall(&self, made: &BTreeMap<Option<usize>, u64>, cause: &str) -> Option<Shortfall> {
        let mut by_lack = BTreeMap::<_, Vec<_>>::new();
        for (length, share) in self.shares() {
            let lack = share.saturating_sub(*made.get(&Some(length)).unwrap_or(&0));
            by_lack.entry(lack).or_default().push(length..=length);
        }
        by_lack.remove(&0);
        let named = |lengths: &[Lengths]| {
            let plural = if lengths.len() > 1 { "s" } else { "" };
            format!("length{plural} {}", LengthSet::from_iter(lengths.iter().cloned()))
        };
        let lacking = self.count - made.values().sum::<u64>();
        if lacking == 0 {
            let short: Vec<_> = by_lack.into_values().flatten().collect();
            let note = || {
                format!(
                    "there are too few boards of {}: all that there are have been made, and the other lengths make up the count",
                    named(&short)
                )
            };
            return (!short.is_empty()).then(|| Shortfall::MadeUp(note()));
        }
        let part = |(lack, lengths): (&u64, &Vec<_>)| {
            format!("{lack}{} of {}", if lengths.len() > 1 { " each" } else { "" }, named(lengths))
        };
        let list = Vec::from_iter(by_lack.iter().map(part)).join("; ");
        let list = if list.is_empty() { list } else { format!(": {list}") };
        Some(Shortfall::Missing(format!(
            "{cause}, with {lacking} of {} boards missing{list}",
            self.count
        )))
    }

    /// Each board comes from one of the ranges of lengths, the wider ones more often.
    fn draw<E: From<GenerateError>>(
        &self,
        theme: &Theme,
        seed: u64,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<(), E> {
        /// No range counts for more, since it may run far past the longest board.
        const WIDEST: usize = 200;
        let mut random = Random::new(seed);
        let mut sources = Vec::new();
        match self.lengths.as_ref().map(LengthSet::ranges) {
            Some(ranges @ [_, _, ..]) => sources.extend(ranges.iter().map(|range| {
                let weight = (range.end() - range.start()).min(WIDEST) + 1;
                (weight, self.generator(theme, Some(range.clone()), random.seed()))
            })),
            one => sources.push((1, self.generator(theme, one.map(|one| one[0].clone()), seed))),
        }
        let supplies = sources.iter_mut().map(|source| self.supply(&mut source.1, solver));
        self.check_supply(&supplies.collect::<Result<Vec<_>, _>>()?)?;
        let mut components = HashSet::default();
        let mut left = self.count;
        while left > 0 {
            let mut drawn = random.below(sources.iter().map(|source| source.0).sum());
            let is_passed = |source: &&(usize, _)| {
                drawn.checked_sub(source.0).map(|rest| drawn = rest).is_some()
            };
            let place = sources.iter().take_while(is_passed).count();
            match self.draw_one(&mut sources[place].1, &mut components, solver) {
                Err(error) if error.is_exhausted && sources.len() > 1 => {
                    drop(sources.remove(place))
                }
                made => {
                    let (puzzle, length) = made?;
                    take(puzzle, length)?;
                    left -= 1;
                }
            }
        }
        Ok(())
    }

    /// In a unique pack, a length that has too few boards leaves the rest of its share to the others.
    fn draw_evenly<E: From<GenerateError>>(
        &self,
        theme: &Theme,
        seed: u64,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<(), E> {
        let mut seeds = Random::new(seed);
        let mut generators = Vec::new();
        let mut supplies = Vec::new();
        for (length, _) in self.shares() {
            let mut generator = self.generator(theme, Some(length..=length), seeds.seed());
            match self.supply(&mut generator, solver) {
                // No board is this long, so none is longer.
                Err(error) if error.is_exhausted && self.is_unique && !supplies.is_empty() => break,
                supply => supplies.push(supply?),
            }
            generators.push(generator);
        }
        self.check_supply(&supplies)?;
        let mut components = HashSet::default();
        let mut left = self.count;
        for (number, mut generator) in generators.into_iter().enumerate() {
            for _ in 0..share_within(left, &supplies[number..])[0] {
                let (puzzle, length) = match self.draw_one(&mut generator, &mut components, solver)
                {
                    Err(error) if error.is_exhausted && self.is_unique => break,
                    made => made?,
                };
                take(puzzle, length)?;
                left -= 1;
            }
        }
        Ok(())
    }

    /// How many boards the generator can give, or `u64::MAX` if there is no telling.
    fn supply(&self, generator: &mut Generator, solver: &Solver) -> Result<u64, GenerateError> {
        let supply = generator.supply(solver)?.filter(|_| self.is_unique);
        Ok(supply.map_or(u64::MAX, |supply| {
            let may_run_out = supply.saturating_sub(self.excluded.len()) < self.count as usize;
            let listed = generator.listed().filter(|_| may_run_out && self.excluded.len() > 0);
            listed.map_or(supply, |boards| {
                boards.filter(|board| !self.excluded.contains(board)).count()
            }) as u64
        }))
    }

    fn check_supply(&self, supplies: &[u64]) -> Result<(), GenerateError> {
        match supplies.iter().copied().fold(0, u64::saturating_add) {
            supply if supply < self.count => Err(too_few(supply as usize)),
            _ => Ok(()),
        }
    }

    fn draw_one(
        &self,
        generator: &mut Generator,
        components: &mut HashSet<u64>,
        solver: &Solver,
    ) -> MadeBoard {
        generator.draw_if(solver, |puzzle, length| {
            Ok(!self.excluded.contains(puzzle)
                && self.admits(puzzle, length, components, solver)?)
        })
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
        let answer = shortest(&Puzzle::from(fewer), true, solver)?;
        if answer.map(|moves| moves.len()) == length {
            return Ok(false);
        }
    }
    Ok(true)
}
