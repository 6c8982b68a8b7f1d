//! A byte for every position of a small family that comes often, such as Klotski's: its steps to the
//! goal. That takes a tenth of a perimeter's memory, but is of no use until it is whole.
//!
//! A position is a *frame*, which is a layout of the larger pieces, and a choice of the cells left
//! for the 1x1 pieces.

mod frames;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

use frames::{Frames, MOST_FREE, Position, is_plain_cell};

use super::family::{Family, Lane};
use super::{Hop, Verdict};
use crate::engine::bits::choose;
use crate::engine::search::{FamilyCache, SideBound};
use crate::puzzle::{BlockBoard, Floor, Metric};
use crate::runtime::{Job, Reservation, Stop};

const UNREACHED: u8 = u8::MAX;
const LEAST_BOARDS: u64 = 4;
const MOST_POSITIONS: usize = 1 << 24;

/// For each set of free cells, its number among the sets of as many. Those of fewer cells come first.
static RANKS: LazyLock<Box<[u16; 1 << MOST_FREE]>> = LazyLock::new(|| {
    let mut ranks = Box::new([0; 1 << MOST_FREE]);
    let mut counts = [0; MOST_FREE + 1];
    for (set, rank) in ranks.iter_mut().enumerate() {
        *rank = counts[set.count_ones() as usize];
        counts[set.count_ones() as usize] += 1;
    }
    ranks
});

/// The tables of the families that have come, and the frames that they share.
pub(super) struct DenseTables {
    frames: FamilyCache<Family, Option<Frames>>,
    families: FamilyCache<(Family, SideBound), FamilyState>,
    boards: AtomicU64,
}

#[derive(Default)]
struct FamilyState {
    boards: AtomicU64,
    frames: OnceLock<Arc<Option<Frames>>>,
    is_begun: AtomicBool,
    table: OnceLock<Table>,
}

impl DenseTables {
    pub fn new() -> Self {
        Self { frames: FamilyCache::new(), families: FamilyCache::new(), boards: AtomicU64::new(0) }
    }

    pub fn clear(&self) {
        self.families.clear();
        self.frames.clear();
    }

    /// The first shortest answer, if the family has a table or now earns one.
    /// `waiting` boards of any family are still to come.
    pub fn solve(
        &self,
        board: &BlockBoard,
        family: &Family,
        class_of: &[usize],
        waiting: u64,
        bound: SideBound,
        job: &Job,
    ) -> Result<Verdict<Vec<Hop>>, Stop> {
        let is_suited = family.metric == Metric::Step
            && family.size.cells() <= 32
            && !family.floor.contains(&Floor::Gate)
            && family.classes.iter().all(|class| class.lane == Lane::Free);
        if !is_suited {
            return Ok(Verdict::Declined);
        }
        let state = self.families.get_or_make(&(family.clone(), bound), Arc::default);
        if state.table.get().is_none() {
            self.fill_if_it_pays(&state, family, waiting, bound, job)?;
        }
        let frames = state.frames.get().and_then(|frames| frames.as_ref().as_ref());
        let Some((table, frames)) = state.table.get().zip(frames) else {
            return Ok(Verdict::Declined);
        };
        self.boards.fetch_add(1, Relaxed);
        Ok(Verdict::Settled(table.answer(frames, frames.position_of(board, family, class_of))))
    }

    fn fill_if_it_pays(
        &self,
        state: &FamilyState,
        family: &Family,
        waiting: u64,
        bound: SideBound,
        job: &Job,
    ) -> Result<(), Stop> {
        let all = self.boards.fetch_add(1, Relaxed) + 1;
        let own = state.boards.fetch_add(1, Relaxed) + 1;
        // One board says nothing of how many will follow.
        let foreseen = own + waiting.saturating_mul(own - 1) / all;
        let is_bulk = all + waiting >= job.tuning.least_dense_batch;
        if foreseen < LEAST_BOARDS || !is_bulk || job.has_deadline() {
            return Ok(());
        }
        let frames = state.frames.get_or_init(|| {
            let classes =
                family.classes.iter().filter(|class| !is_plain_cell(class)).cloned().collect();
            let larger = Family { classes, ..family.clone() };
            self.frames.get_or_make(&larger, || Arc::new(Frames::new(&larger, job.memory)))
        });
        let Some(frames) = frames.as_ref() else { return Ok(()) };
        let singles = family
            .classes
            .iter()
            .filter(|class| is_plain_cell(class))
            .map(|class| class.count)
            .sum();
        let positions = frames.len() * choose(frames.free_cells, singles);
        // A table must settle no board that a search would give up on. A key has at most two words.
        let is_within_bound = 2 * positions as u64 * family.most_moves() as u64 <= bound.0;
        let pays = is_within_bound
            && positions <= MOST_POSITIONS.min(job.memory.free() / 16)
            && positions as u64 <= foreseen.saturating_mul(job.tuning.dense_positions_a_board);
        // Other jobs search as usual meanwhile.
        if pays && !state.is_begun.swap(true, Relaxed) {
            match job.off_the_clock(|| Table::filled(frames, singles, job)) {
                Ok(table) => _ = state.table.set(table),
                Err(Stop::OutOfMemory) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

struct Table {
    depths: Vec<u8>,
    a_frame: usize,
    _room: Reservation,
}

impl Table {
    #[inline(always)]
    fn index(&self, ranks: &[u16; 1 << MOST_FREE], position: Position) -> usize {
        usize::from(position.frame) * self.a_frame
            + usize::from(ranks[usize::from(position.singles)])
    }

    /// One pass backward from the goals. A family that is deeper than a byte counts as too large.
    fn filled(frames: &Frames, singles: usize, job: &Job) -> Result<Self, Stop> {
        let a_frame = choose(frames.free_cells, singles);
        let positions = frames.len() * a_frame;
        let mut table = Self {
            _room: job.memory.reserve(positions)?,
            depths: vec![UNREACHED; positions],
            a_frame,
        };
        let ranks = &**RANKS;
        let sets =
            (0..1_u32 << frames.free_cells).filter(|set| set.count_ones() as usize == singles);
        let sets: Vec<_> = sets.map(|set| set as u16).collect();
        // The frames that have a position in the last layer, and in the next.
        let mut in_layer = vec![false; frames.len()];
        let mut in_next = vec![false; frames.len()];
        for frame in frames.goals().map(usize::from) {
            table.depths[frame * a_frame..][..a_frame].fill(0);
            in_layer[frame] = true;
        }
        let mut parents = Vec::new();
        let mut children = Vec::new();
        for depth in 1..UNREACHED {
            job.check_cancel()?;
            for frame in (0..frames.len()).filter(|&frame| in_layer[frame]) {
                let own = &table.depths[frame * a_frame..][..a_frame];
                parents.clear();
                parents.extend(memchr::memchr_iter(depth - 1, own).map(|rank| sets[rank]));
                frames.each_step(frame as u16, &parents, &mut children, |reached, children| {
                    let depths = &mut table.depths[usize::from(reached) * a_frame..][..a_frame];
                    let mut has_new = false;
                    for &singles in children {
                        let known = &mut depths[usize::from(ranks[usize::from(singles)])];
                        has_new |= *known == UNREACHED;
                        *known = depth.min(*known);
                    }
                    in_next[usize::from(reached)] |= has_new;
                });
            }
            if !in_next.contains(&true) {
                return Ok(table);
            }
            std::mem::swap(&mut in_layer, &mut in_next);
            in_next.fill(false);
        }
        Err(Stop::OutOfMemory)
    }

    fn answer(&self, frames: &Frames, mut position: Position) -> Option<Vec<Hop>> {
        let ranks = &**RANKS;
        let length =
            Some(self.depths[self.index(ranks, position)]).filter(|&depth| depth != UNREACHED)?;
        let mut hops = Vec::with_capacity(length.into());
        for depth in (0..length).rev() {
            let is_nearer =
                |(_, next): &(Hop, Position)| self.depths[self.index(ranks, *next)] == depth;
            let nearer = frames.moves(position).filter(is_nearer);
            let (hop, next) =
                nearer.min_by_key(|(hop, _)| *hop).expect("a neighbour is nearer the goal");
            hops.push(hop);
            position = next;
        }
        Some(hops)
    }
}
