//! Fills a Rush Hour pack in rounds. In each, every climb takes a fixed number of steps on some core,
//! and then what they found is taken in order. So the boards do not depend on the cores.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::pack::{MOST_REFUSALS, Pack, Take, component};
use super::rush_hour::Climb;
use super::{GenerateError, Lengths, too_long};
use crate::puzzle::{Metric, Puzzle};
use crate::runtime::random::Random;
use crate::runtime::schedule::{Turn, Weight};
use crate::solver::{GiveUp, Solver};

/// A level of fewer moves is no puzzle.
const USUAL_LENGTHS: Lengths = 5..=12;
/// The boards that are sought at once, and the fewest climbs that seek them.
const OPEN_SLOTS: usize = 32;
const LEAST_CLIMBS: usize = 8;
const STEPS_A_ROUND: usize = 150;
/// Outside an even pack, a board of this many steps settles for the length that it has reached.
const PATIENCE: usize = 6000;
/// Unless a time is set, a board is given up on after this many.
const MOST_STEPS: usize = 10_000_000;

/// A place in the pack.
struct Slot {
    length: usize,
    /// The length that will do once its patience has run out.
    least: usize,
    climbs: Vec<Climb>,
    steps: usize,
    refusals: usize,
    level: Option<Level>,
}

struct Level {
    puzzle: Puzzle,
    length: usize,
    /// What must differ from every other level's, if anything.
    name: Option<u64>,
}

impl Pack {
    pub(super) fn climb<E: From<GenerateError>>(
        &self,
        side: usize,
        walls: usize,
        seed: u64,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<(), E> {
        let lengths = self.lengths.clone().unwrap_or(USUAL_LENGTHS.into());
        let longest = longest(side, walls, solver)?;
        let needed = self.shares().last().map_or(lengths.least(), |share| share.0);
        if needed > longest {
            return Err(too_long("such Rush Hour board", &(needed..=needed), longest).into());
        }
        let mut seeds = Random::new(seed);
        let mut draws = Random::new(seeds.seed());
        let even = self.shares().flat_map(|(length, share)| (0..share).map(move |_| [length; 2]));
        let spread = (0..self.count).filter(|_| !self.is_even);
        let spread = spread.map(|_| {
            let length = lengths.nth(draws.between(0, lengths.count_up_to(longest) as usize - 1));
            let range = lengths.ranges().iter().find(|range| range.contains(&length));
            [length, *range.expect("the length is one of them").start()]
        });
        let mut wanted = even.chain(spread).map(|[length, least]| Slot {
            length,
            least,
            climbs: Vec::new(),
            steps: 0,
            refusals: 0,
            level: None,
        });

        let mut slots: VecDeque<Slot> = VecDeque::new();
        let mut names = HashSet::default();
        loop {
            let open = slots.iter().filter(|slot| slot.level.is_none()).count();
            slots.extend(wanted.by_ref().take(OPEN_SLOTS - open));
            let open: Vec<_> = slots.iter_mut().filter(|slot| slot.level.is_none()).collect();
            if open.is_empty() {
                return Ok(());
            }
            let new_climb = || Climb::new(side, walls, Random::new(seeds.seed()));
            let result = self.round(open, new_climb, &mut names, solver);
            // At the end, the boards that wait behind a missing one come out too.
            while let Some(slot) =
                slots.pop_front_if(|slot| slot.level.is_some() || result.is_err())
            {
                if let Some(level) = slot.level {
                    take(level.puzzle, Some(level.length))?;
                }
            }
            result?;
        }
    }

    fn round(
        &self,
        mut slots: Vec<&mut Slot>,
        mut new_climb: impl FnMut() -> Climb,
        names: &mut HashSet<u64>,
        solver: &Solver,
    ) -> Result<(), GenerateError> {
        let each = LEAST_CLIMBS.div_ceil(slots.len());
        let mut tasks = Vec::new();
        for (number, slot) in slots.iter_mut().enumerate() {
            let is_overdue = slot.steps > MOST_STEPS && self.stop_after.is_none();
            if is_overdue || slot.refusals > MOST_REFUSALS {
                return Err(GenerateError::new(format!(
                    "found no further board of {} moves: such boards are rare",
                    slot.length
                )));
            }
            slot.climbs.resize_with(each.max(slot.climbs.len()), &mut new_climb);
            let least = if slot.steps > PATIENCE { slot.least } else { slot.length };
            slot.steps += STEPS_A_ROUND * slot.climbs.len();
            let lengths = [least, slot.length];
            tasks.extend(slot.climbs.drain(..).map(|climb| (number, lengths, climb)));
        }
        let mut found = Vec::new();
        let work = |(number, lengths, mut climb), turn: &Turn| {
            let level = self.advance(&mut climb, lengths, solver, turn);
            (number, climb, level)
        };
        let count = tasks.len() as u64;
        let keep = |result| {
            found.push(result);
            Ok::<_, std::convert::Infallible>(())
        };
        let Ok(()) = solver.map(tasks, count, |_| Weight::ALONE, work, keep);
        let mut stop = Ok(());
        for (number, climb, level) in found {
            let slot = &mut slots[number];
            slot.climbs.push(climb);
            match level {
                Ok(Some(level)) if slot.level.is_none() => {
                    slot.refusals += 1;
                    let is_new = !self.excluded.contains(&level.puzzle)
                        && level.name.is_none_or(|name| names.insert(name));
                    slot.level = is_new.then_some(level);
                }
                Err(reason) if reason != GiveUp::Timeout => stop = Err(reason.into()),
                _ => {}
            }
        }
        stop
    }

    /// One climb's share of a round. It ends at a level of `most` moves, or then takes one of `least`.
    fn advance(
        &self,
        climb: &mut Climb,
        [least, most]: [usize; 2],
        solver: &Solver,
        turn: &Turn,
    ) -> Result<Option<Level>, GiveUp> {
        let metric = solver.options().metric.unwrap_or(Metric::Line);
        for _ in 0..STEPS_A_ROUND {
            match solver.job_in_turn(turn, |job| climb.step(metric, job)) {
                Err(GiveUp::Timeout) | Ok(()) if climb.path.len() > most => break,
                Err(GiveUp::Timeout) | Ok(()) => {}
                Err(reason) => return Err(reason),
            }
        }
        if climb.path.len() <= least {
            return Ok(None);
        }
        let length = most.min(climb.path.len() - 1);
        let mut layout = climb.path.swap_remove(length);
        // Levels of one climb would look alike.
        climb.restart();
        if self.is_minimal {
            layout = layout.minimal(length, |puzzle| solver.distance(puzzle, turn))?;
        }
        let puzzle = layout.puzzle();
        assert_eq!(solver.distance(&puzzle, turn)?, length, "a level has another length: {puzzle}");
        let name = if self.is_distinct {
            Some(solver.job_in_turn(turn, |job| component(&puzzle, job))?)
        } else {
            self.is_unique.then(|| FixedState::default().hash_one(&puzzle))
        };
        Ok(Some(Level { puzzle, length, name }))
    }
}

/// The longest level that there is, where that is known from Michael Fogleman's search of every
/// board, or from Collette, Raskin and Servais's.
fn longest(side: usize, walls: usize, solver: &Solver) -> Result<usize, GenerateError> {
    Ok(match (side, walls, solver.options().metric) {
        (_, _, Some(Metric::Multi)) => return Err(GiveUp::MetricUnsuited.into()),
        (6, 0, Some(Metric::Step)) => 93,
        (_, _, Some(Metric::Step)) => usize::MAX - 1,
        (6, 0, _) => 51,
        (6, 1..=2, _) => 60,
        _ => usize::MAX - 1,
    })
}
