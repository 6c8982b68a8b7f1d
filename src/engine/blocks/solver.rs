//! Blind searches of a block board: picks the key and the move generator for its family, and turns
//! the search's paths into moves.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::bitboard::Bitboard;
use super::codec::Codec;
use super::dense::DenseTables;
use super::family::Family;
use super::family_solver::{FamilySolver, Hardest, Member, SolvesFamily};
use super::lanes::{self, Repeats};
use super::listed::ListedSpace;
use super::space::{BlockSpace, GridMover, Mover};
use super::{Hop, Verdict, routes};
use crate::engine::search::{FamilyCache, Key, Request, ShortestPaths, SideBound, Starts, Wide};
use crate::puzzle::{BlockBoard, BlockMove, Metric};
use crate::runtime::{Job, Reservation, Stop};

/// Enough for 1,024 pieces that all differ, on 64x64.
const MOST_WORDS: usize = 193;
/// The most pieces times cells: a codec may have an entry for each.
const MOST_PLACES: usize = 1 << 22;

/// Whether the board is sure to have keys, and tables of a bearable size to make them.
pub(crate) fn fits_keys(board: &BlockBoard) -> bool {
    let pieces = board.pieces.len();
    let cells = board.size.cells();
    pieces * cells <= MOST_PLACES
        && pieces * (cells.next_power_of_two().ilog2().max(1) as usize) < 64 * MOST_WORDS
}

pub(crate) struct BlockSolver {
    families: FamilyCache<(Family, SideBound), dyn SolvesFamily>,
    repeats: Repeats,
    dense: DenseTables,
}

impl BlockSolver {
    pub fn new() -> Self {
        Self { families: FamilyCache::new(), repeats: Repeats::new(), dense: DenseTables::new() }
    }

    /// Frees what is kept only for speed.
    pub fn forget(&self) {
        self.families.clear();
        self.dense.clear();
    }

    fn shared(
        &self,
        start: Member,
        family: Family,
        bound: SideBound,
        job: &Job,
    ) -> Result<Arc<dyn SolvesFamily>, Stop> {
        if job.memory.is_tight() && job.memory.free() < job.memory.total() / 2 {
            self.families.evict_oldest();
        }
        let key = (family, bound);
        let make = || solver_for(start, key.0.clone(), true, bound, job);
        self.families.try_get_or_make(&key, make)
    }

    /// The moves of a shortest answer, or `None` if there is no answer.
    /// Fails with [`Stop::NodeLimit`] for a board that is beyond `bound`, whatever came before it.
    pub fn solve(
        &self,
        board: &BlockBoard,
        request: &Request,
        bound: SideBound,
        job: &Job,
    ) -> Result<Option<Vec<BlockMove>>, Stop> {
        let on_lanes =
            || lanes::solve(board, request.metric, request.any, job)?.or(|| Err(Stop::NodeLimit));
        let in_family = || self.solve_in_family(board, request, bound, job);
        let in_turn = |first: &dyn Fn() -> _, second: &dyn Fn() -> _| match first() {
            Err(Stop::NodeLimit) => second(),
            hops => hops,
        };
        // The batch decides only which goes first, so it cannot change what is proven.
        let hops = match has_lanes(board) {
            false => in_family(),
            true if self.repeats.is_common(board) => in_turn(&in_family, &on_lanes),
            true => in_turn(&on_lanes, &in_family),
        };
        Ok(hops?.map(|hops| routes(board, request.metric, hops)))
    }

    fn solve_in_family(
        &self,
        board: &BlockBoard,
        request: &Request,
        bound: SideBound,
        job: &Job,
    ) -> Result<Option<Vec<Hop>>, Stop> {
        let (family, class_of) = Family::of(board, request.metric);
        let start = Member { board, class_of: &class_of };
        let looked_up = self.dense.solve(board, &family, &class_of, request.waiting, bound, job)?;
        looked_up.or(|| self.shared(start, family, bound, job)?.solve(start, request.any, job))
    }

    /// Every shortest answer, or `None` if there is no answer.
    pub fn count(
        &self,
        board: &BlockBoard,
        metric: Metric,
        job: &Job,
    ) -> Result<Option<ShortestPaths<Hop>>, Stop> {
        if has_lanes(board)
            && !self.repeats.is_common(board)
            && let Verdict::Settled(count) = lanes::count(board, metric, job)?
        {
            return Ok(count);
        }
        self.count_in_family(board, metric, job)
    }

    pub(super) fn count_in_family(
        &self,
        board: &BlockBoard,
        metric: Metric,
        job: &Job,
    ) -> Result<Option<ShortestPaths<Hop>>, Stop> {
        let (family, class_of) = Family::of(board, metric);
        let start = Member { board, class_of: &class_of };
        self.shared(start, family, SideBound::NONE, job)?.count(start, job)
    }

    /// How many positions the start can reach, and the hardest of them.
    pub fn whole_space(
        board: &BlockBoard,
        metric: Metric,
        job: &Job,
    ) -> Result<(u64, Option<Hardest>), Stop> {
        alone(board, metric, job, |solver, start| solver.whole_space(start, job))
    }

    /// A number that is the same for boards that can reach each other, if they can be solved.
    pub fn component(board: &BlockBoard, job: &Job) -> Result<u64, Stop> {
        let least_goal =
            alone(board, Metric::Step, job, |solver, start| solver.least_goal(start, job))?;
        Ok(FixedState::default().hash_one((Family::of(board, Metric::Step).0, least_goal)))
    }

    /// For each set of starts with these pieces that reach each other, its hardest and that one's
    /// length, if that is at least `least`.
    #[cfg(feature = "cli")]
    pub fn components(
        board: &BlockBoard,
        metric: Metric,
        least: usize,
        job: &Job,
    ) -> Result<Vec<Hardest>, Stop> {
        alone(board, metric, job, |solver, start| solver.components(start, least, job))
    }

    /// The starts whose length is among `lengths`: those that the board's own start can reach, or
    /// with `most_goals` all there are. `None` if listing the goals would cost more than that.
    pub fn starts(
        board: &BlockBoard,
        metric: Metric,
        most_goals: Option<usize>,
        lengths: &RangeInclusive<usize>,
        job: &Job,
    ) -> Result<Option<Starts<BlockBoard>>, Stop> {
        alone(board, metric, job, |solver, start| solver.starts(start, most_goals, lengths, job))
    }
}

fn has_lanes(board: &BlockBoard) -> bool {
    board.pieces.iter().all(|piece| piece.mobility.axis.is_some())
}

/// Runs `survey` on a solver that no other board shares, and that tells mirror images apart.
fn alone<T>(
    board: &BlockBoard,
    metric: Metric,
    job: &Job,
    survey: impl FnOnce(&dyn SolvesFamily, Member) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (family, class_of) = Family::of(board, metric);
    let start = Member { board, class_of: &class_of };
    survey(&*solver_for(start, family, false, SideBound::NONE, job)?, start)
}

fn solver_for(
    Member { board, class_of }: Member,
    family: Family,
    folds_mirrors: bool,
    bound: SideBound,
    job: &Job,
) -> Result<Arc<dyn SolvesFamily>, Stop> {
    const EMPTY_PERIMETER_BYTES: usize = 16 << 10;
    let cells = board.size.cells();
    if !fits_keys(board) {
        return Err(Stop::OutOfMemory);
    }
    // A codec has an entry for each class and cell, and a bitboard a larger one.
    let bytes_an_entry = if cells > 128 { 16 } else { 96 };
    let entries = (family.classes.len() + 1) * cells;
    let room = job.memory.reserve(EMPTY_PERIMETER_BYTES + entries * bytes_an_entry)?;
    let codec = Arc::new(Codec::new(family, folds_mirrors));
    if let Some(space) = ListedSpace::new(&codec) {
        let moves = BlockSpace { mover: Bitboard::<u64>::new(&codec), codec: Arc::clone(&codec) };
        return Ok(FamilySolver::shared(codec, Arc::new(moves), Arc::new(space), room, bound, job));
    }
    Ok(match cells {
        0..=64 => with_narrowest_key(Bitboard::<u64>::new(&codec), codec, room, bound, job),
        65..=128 => with_narrowest_key(Bitboard::<u128>::new(&codec), codec, room, bound, job),
        _ => with_narrowest_key(GridMover::new(board, class_of), codec, room, bound, job),
    })
}

fn with_narrowest_key<M: Mover + 'static>(
    mover: M,
    codec: Arc<Codec>,
    room: Reservation,
    bound: SideBound,
    job: &Job,
) -> Arc<dyn SolvesFamily> {
    let make = match codec.bits().div_ceil(64) {
        1 => with_key::<u64, M>,
        2 => with_key::<u128, M>,
        3..=4 => with_key::<Wide<4>, M>,
        5..=16 => with_key::<Wide<16>, M>,
        _ => with_key::<Wide<MOST_WORDS>, M>,
    };
    make(Arc::new(BlockSpace { codec, mover }), room, bound, job)
}

fn with_key<K: Key, M: Mover + 'static>(
    space: Arc<BlockSpace<M>>,
    room: Reservation,
    bound: SideBound,
    job: &Job,
) -> Arc<dyn SolvesFamily> {
    FamilySolver::<K>::shared(Arc::clone(&space.codec), space.clone(), space, room, bound, job)
}
