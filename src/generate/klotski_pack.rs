//! Large graded packs of Klotski. Long and distinct levels are too rare to be met by chance, so
//! every component, which is a set of layouts that reach each other, is listed first.

use std::collections::VecDeque;

use super::GenerateError;
use super::klotski::one_for_each_set;
use super::lengths::share_within;
use super::pack::{Pack, Take};
use crate::engine::blocks::BlockSolver;
use crate::puzzle::{BlockBoard, Metric, Puzzle};
use crate::runtime::random::Random;
use crate::runtime::schedule::{Turn, Weight};
use crate::solver::{GiveUp, Solver};

/// Chance fills a pack sooner than the listing does, up to so many boards or moves.
const FEW_BOARDS: u64 = 30;
const FEW_MOVES: usize = 50;

/// A component's hardest layout and its length. It has layouts of every smaller length too.
type Component = (BlockBoard, usize);

/// Those whose hardest layout takes at least `least` moves.
fn components(least: usize, metric: Metric, solver: &Solver) -> Result<Vec<Component>, GiveUp> {
    let sets = one_for_each_set();
    let count = sets.len() as u64;
    let list = |board, turn: &Turn| {
        solver.job_in_turn(turn, |job| BlockSolver::components(&board, metric, least, job))
    };
    let mut found = Vec::new();
    solver.map(
        sets,
        count,
        |_| Weight::ALONE,
        list,
        |listed| listed.map(|listed| found.extend(listed)),
    )?;
    Ok(found)
}

impl Pack {
    pub(super) fn needs_every_layout(&self) -> bool {
        let Some((longest, _)) = self.shares().last() else { return false };
        self.count > FEW_BOARDS && !self.is_minimal && (self.is_distinct || longest > FEW_MOVES)
    }

    pub(super) fn pick_klotski<E: From<GenerateError>>(
        &self,
        seed: u64,
        solver: &Solver,
        take: Take<E>,
    ) -> Result<(), E> {
        let mut levels = Vec::new();
        let result = self.pick_longest_first(&mut Random::new(seed), solver, &mut levels);
        for (puzzle, length) in levels.into_iter().rev() {
            take(puzzle, Some(length))?;
        }
        Ok(result.map_err(GenerateError::from)?)
    }

    /// The longest levels choose first, since the fewest components have them.
    fn pick_longest_first(
        &self,
        random: &mut Random,
        solver: &Solver,
        levels: &mut Vec<(Puzzle, usize)>,
    ) -> Result<(), GiveUp> {
        let metric = solver.options().metric.unwrap_or(Metric::Step);
        if metric == Metric::Multi {
            return Err(GiveUp::MetricUnsuited);
        }
        let shares: Vec<_> = self.shares().collect();
        let mut unused = components(shares[0].0, metric, solver)?;
        for (number, &(length, share)) in shares.iter().enumerate().rev() {
            let left = self.count - levels.len() as u64;
            let making_up = share_within(left, &vec![u64::MAX; number + 1])[number];
            let wanted = levels.len() + if self.is_unique { making_up } else { share } as usize;
            let mut fitting: Vec<_> =
                (0..unused.len()).filter(|&place| unused[place].1 >= length).collect();
            random.shuffle(&mut fitting);
            // Each component gives one level before any gives a second.
            let mut turns: VecDeque<_> = fitting.into_iter().map(|place| (place, None)).collect();
            let mut taken = Vec::new();
            while levels.len() < wanted
                && let Some((place, layouts)) = turns.pop_front()
            {
                let mut layouts = match layouts {
                    Some(layouts) => layouts,
                    None => self.layouts(&unused[place].0, length, metric, random, solver)?,
                };
                let Some(layout) = layouts.pop() else { continue };
                if !self.is_unique {
                    layouts.insert(0, layout.clone());
                }
                levels.push((layout, length));
                if self.is_distinct {
                    taken.push(place)
                } else {
                    turns.push_back((place, Some(layouts)))
                }
            }
            taken.sort_unstable();
            for place in taken.into_iter().rev() {
                unused.swap_remove(place);
            }
        }
        Ok(())
    }

    /// As many of a component's layouts of one length as the pack could need, in a random order.
    fn layouts(
        &self,
        board: &BlockBoard,
        length: usize,
        metric: Metric,
        random: &mut Random,
        solver: &Solver,
    ) -> Result<Vec<Puzzle>, GiveUp> {
        let starts = solver
            .with_job(|job| BlockSolver::starts(board, metric, None, &(length..=length), job))?;
        let starts = starts.expect("no limit was set");
        let mut order: Vec<_> = (0..starts.counts[0]).collect();
        random.shuffle(&mut order);
        let layouts = order.into_iter().map(|number| Puzzle::from(starts.get(0, number)));
        let most = if self.is_distinct { 1 } else { self.count as usize };
        Ok(layouts.filter(|layout| !self.excluded.contains(layout)).take(most).collect())
    }
}
