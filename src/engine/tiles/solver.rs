//! The searches that prove a tile board's shortest answer, and what they keep between boards.
//!
//! Each gives the cells that the blank visits. All need a solvable board.

use std::time::Duration;

use super::multi::{self, Orientation};
use super::packed::TileKey;
use super::plain;
use super::policy::TablePolicy;
use super::pruning::MovePruning;
use super::search::{Kept, Proof, Prover, Search, Stores};
use super::tables::{TableFolder, TableStore, Tier};
use crate::engine::search::{FamilyCache, Method, Request, ShortestPaths};
use crate::puzzle::{Metric, NamedGoal, Size, TileBoard};
use crate::runtime::{Job, Stop};

/// Boards of up to this many cells are searched blind, against a perimeter that they share.
pub(crate) const BLIND_CELLS: usize = 10;

pub(crate) struct TileSolver {
    pub tables: TableStore,
    step_policy: TablePolicy,
    multi_policy: TablePolicy,
    prunings: FamilyCache<(Size, usize), MovePruning>,
    narrow: Kept<u64>,
    wide: Kept<u128>,
}

/// Calls a method of [`Search`] with the narrowest key that holds the board.
macro_rules! with_key {
    ($solver:ident, $board:ident, $request:ident, $job:ident, $($call:tt)*) => {{
        let shared = $solver.shared();
        if $board.size.cells() <= u64::CELLS {
            Search { shared, kept: &$solver.narrow, $board, $request, $job }.$($call)*
        } else {
            Search { shared, kept: &$solver.wide, $board, $request, $job }.$($call)*
        }
    }};
}

/// Whether the board is known to need a fifth more moves than a random one of its size.
fn looks_hard(size: Size, job: &Job) -> bool {
    2 * job.lower_bound() >= size.cells() * (size.rows + size.columns)
}

/// Whether tables of this price can be had in half the time that is left.
fn fits_in_time(price: u64, job: &Job) -> bool {
    /// What a unit of price takes on one slow core.
    const UNIT: Duration = Duration::from_nanos(50);
    job.time_left().is_none_or(|left| u128::from(price) <= left.as_nanos() / UNIT.as_nanos() / 2)
}

impl TileSolver {
    pub fn new(cache: Option<TableFolder>) -> Self {
        Self {
            tables: TableStore::new(cache),
            step_policy: TablePolicy::default(),
            multi_policy: TablePolicy::default(),
            prunings: FamilyCache::new(),
            narrow: Kept::new(),
            wide: Kept::new(),
        }
    }

    /// Frees what is kept only for speed.
    pub fn forget(&self) {
        self.tables.clear();
        self.narrow.clear();
        self.wide.clear();
    }

    /// For a board that a key can hold.
    pub fn blind(
        &self,
        board: &TileBoard,
        request: &Request,
        job: &Job,
    ) -> Result<Vec<usize>, Stop> {
        with_key!(self, board, request, job, blind())
    }

    pub fn count_blind(
        &self,
        board: &TileBoard,
        request: &Request,
        job: &Job,
    ) -> Result<ShortestPaths<u16>, Stop> {
        with_key!(self, board, request, job, count_blind())
    }

    /// IDA* without tables.
    pub fn plain(&self, board: &TileBoard, metric: Metric, job: &Job) -> Result<Vec<usize>, Stop> {
        if metric == Metric::Multi {
            return multi::plain_ida(board, job.lower_bound(), job);
        }
        let pruning = self.shared().pruning(board.size, 8);
        plain::search(board, job.lower_bound(), &pruning, job)
    }

    fn shared(&self) -> Stores<'_> {
        Stores { tables: &self.tables, prunings: &self.prunings }
    }

    pub fn on_tier(
        &self,
        board: &TileBoard,
        tier: Tier,
        prover: Prover,
        request: &Request,
        job: &Job,
    ) -> Result<Proof, Stop> {
        with_key!(self, board, request, job, on_tier(tier, prover))
    }

    /// Searches with the tables that are worth having, and again whenever larger ones become so.
    pub fn on_tables(
        &self,
        board: &TileBoard,
        prover: Prover,
        request: &Request,
        job: &Job,
    ) -> Result<Proof, Stop> {
        let is_multi = request.metric == Metric::Multi;
        let size = board.size;
        let policy = if is_multi { &self.multi_policy } else { &self.step_policy };
        loop {
            let price = |tier| self.price(board, is_multi, tier);
            let (planned, nodes) = policy.plan(size, request.waiting, looks_hard(size, job), price);
            // A* needs tables, so whoever asks for it by name gets at least the small ones.
            let tier =
                planned.or((prover == Prover::AStar && nodes < u64::MAX).then_some(Tier::Small));
            let tier = self.tier_in_time(board, is_multi, tier, job);
            let before = job.generated();
            let result = job.within(nodes, || match tier {
                Some(Tier::Large) if is_multi => {
                    Ok((multi::on_tables(board, &self.tables, request.any, job)?, Method::Ida))
                }
                Some(tier) if !is_multi => self.on_tier(
                    board,
                    tier,
                    self.affordable(prover, board, tier, job),
                    request,
                    job,
                ),
                _ => Ok((self.plain(board, request.metric, job)?, Method::Ida)),
            });
            policy.record(size, planned, job.generated() - before, matches!(result, Ok(Some(_))));
            match (result, tier) {
                (Ok(Some(found)), _) => return Ok(found),
                (Ok(None), _) => {}
                (Err(Stop::OutOfMemory), Some(tier)) => {
                    policy.rule_out(size, tier);
                    self.tables.clear();
                }
                (Err(stop), _) => return Err(stop),
            }
        }
    }

    /// IDA* stands in for bidirectional A* until the large tables toward the start pay.
    fn affordable(&self, prover: Prover, board: &TileBoard, tier: Tier, job: &Job) -> Prover {
        let blank = board.start_blank();
        if prover != Prover::AStarThenIda
            || tier != Tier::Large
            || self.tables.has(board.size, tier, blank)
        {
            return prover;
        }
        let price = self.tables.price(board.size, tier, &[blank]);
        let pays = self.step_policy.repays_starts(board.size, price);
        if pays && fits_in_time(price, job) { prover } else { Prover::Ida }
    }

    /// The highest tier up to `wanted` whose tables can be had in time.
    fn tier_in_time(
        &self,
        board: &TileBoard,
        is_multi: bool,
        wanted: Option<Tier>,
        job: &Job,
    ) -> Option<Tier> {
        if !job.has_deadline() {
            return wanted;
        }
        let is_at_hand = |tier| !is_multi && self.tables.has(board.size, tier, board.goal_blank());
        let mut tiers = Tier::ALL.into_iter().filter(|&tier| Some(tier) <= wanted);
        tiers
            .rfind(|&tier| is_at_hand(tier) || fits_in_time(self.price(board, is_multi, tier), job))
    }

    /// The multi-tile metric has only large tables.
    fn price(&self, board: &TileBoard, is_multi: bool, tier: Tier) -> u64 {
        match (is_multi, tier) {
            (true, Tier::Small) => 0,
            (true, _) => Orientation::both(board)
                .iter()
                .map(|orientation| self.tables.multi_price(orientation.size, orientation.goal_row))
                .max()
                .unwrap_or(0),
            (false, Tier::Small) => {
                self.tables.price(board.size, tier, &[board.goal_blank(), board.start_blank()])
            }
            (false, _) => self.tables.price(board.size, tier, &[board.goal_blank()]),
        }
    }

    /// Counts the answers of `length` steps, which is the shortest.
    pub fn count_on_tables(
        &self,
        board: &TileBoard,
        length: usize,
        request: &Request,
        job: &Job,
    ) -> Result<ShortestPaths<u16>, Stop> {
        let price = |tier| self.price(board, false, tier);
        let (planned, _) = self.step_policy.plan(board.size, request.waiting, false, price);
        let tier = planned.unwrap_or(Tier::Small);
        let before = job.generated();
        let count = with_key!(self, board, request, job, count_on_tier(tier, length));
        self.step_policy.record(board.size, planned, job.generated() - before, false);
        count
    }

    /// Puts the tables for boards of `size` in the cache: for steps all, and for pushes those
    /// toward a blank in a corner.
    pub fn prepare(&self, size: Size, metric: Metric, job: &Job) -> Result<(), Stop> {
        if metric != Metric::Multi {
            return self.tables.prepare(size, job);
        }
        let solved = TileBoard::solved(size, NamedGoal::Last.tiles(size));
        for orientation in Orientation::both(&solved) {
            self.tables.multi_tables(orientation.size, orientation.goal_row, job)?;
        }
        Ok(())
    }
}
