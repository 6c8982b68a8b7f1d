//! The backward half of a breadth-first search, shared by every board with the same goal.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use dashmap::{DashMap, ReadOnlyView};
use foldhash::fast::FixedState;
use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use super::duplicates::DuplicateDetector;
use super::layers::{Layer, SideBound, next_layer};
use super::side::Side;
use crate::engine::search::key::map_bytes;
use crate::engine::search::{Key, Space};
use crate::runtime::{Job, Memory, Reservation, Stop};

type Map<K> = DashMap<K, u32, FixedState>;
type FinishedMap<K> = ReadOnlyView<K, u32, FixedState>;

/// The distance to the goal of every position within some number of moves of it.
///
/// It grows by a layer whenever the forward searches have done enough work to pay for one.
pub(crate) struct Perimeter<K> {
    pub(super) space: Arc<dyn Space<K>>,
    pub(super) bound: SideBound,
    growing: RwLock<Map<K>>,
    /// Takes over from `growing` once no position is left to add, and needs no locks.
    finished: OnceLock<FinishedMap<K>>,
    /// How many layers are wholly in the map. Part of the next may be there too.
    layers: AtomicUsize,
    /// Forward work that has not yet been spent on growing, in positions expanded.
    credit: AtomicUsize,
    frontier: Mutex<Frontier<K>>,
}

struct Frontier<K> {
    previous: Layer<K>,
    current: Layer<K>,
    /// What the next step will cost, in positions expanded.
    price: usize,
    positions: usize,
    room: Reservation,
}

impl<K: Key> Frontier<K> {
    fn fork(&self, job: &Job) -> Result<Side<K>, Stop> {
        Ok(Side::new(self.previous.copy(job.memory)?, self.current.copy(job.memory)?, job.memory))
    }
}

/// A look at the perimeter as it stood at one moment.
pub(super) enum Snapshot<'a, K> {
    Unseeded,
    Growing { map: RwLockReadGuard<'a, Map<K>>, layers: usize },
    Finished(&'a FinishedMap<K>),
}

impl<K: Key> Perimeter<K> {
    pub fn new(space: Arc<dyn Space<K>>, bound: SideBound, memory: &Memory) -> Self {
        let room = memory.reservation();
        let frontier = Frontier {
            previous: Layer::empty(memory),
            current: Layer::empty(memory),
            price: 0,
            positions: 0,
            room,
        };
        Self {
            space,
            bound,
            growing: RwLock::new(Map::with_hasher_and_shard_amount(FixedState::default(), 64)),
            finished: OnceLock::new(),
            layers: AtomicUsize::new(0),
            credit: AtomicUsize::new(0),
            frontier: Mutex::new(frontier),
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot<'_, K> {
        if let Some(finished) = self.finished.get() {
            return Snapshot::Finished(finished);
        }
        let map = self.growing.read();
        match (self.finished.get(), self.layers.load(Ordering::Acquire)) {
            (Some(finished), _) => Snapshot::Finished(finished),
            (None, 0) => Snapshot::Unseeded,
            (None, layers) => Snapshot::Growing { map, layers },
        }
    }

    /// The moves from `key` to the goal, if `snapshot` reaches that far.
    pub(super) fn depth(&self, snapshot: &Snapshot<K>, key: K) -> Option<usize> {
        match snapshot {
            Snapshot::Unseeded => self.space.is_goal(key).then_some(0),
            Snapshot::Growing { map, layers } => {
                map.get(&key).map(|depth| *depth as usize).filter(|depth| depth < layers)
            }
            Snapshot::Finished(map) => map.get(&key).map(|&depth| depth as usize),
        }
    }

    /// Credits a finished forward search. It counts twice, since more boards are likely to come.
    pub(super) fn pay(&self, expanded: usize) {
        self.credit.fetch_add(2 * expanded, Ordering::Relaxed);
    }

    /// Adds a layer if the credit covers what that costs beyond a forward layer of `forward`
    /// positions, and no other job is adding one. Says whether it did.
    pub(super) fn try_grow(&self, forward: usize, job: &Job) -> Result<bool, Stop> {
        let Some(mut frontier) = self.frontier.try_lock() else { return Ok(false) };
        let forward =
            forward.min(job.tuning.perimeter_for_one_board.saturating_sub(frontier.positions));
        let budget = forward + self.credit.load(Ordering::Relaxed);
        if frontier.price > budget || !frontier.current.may_expand(self.bound) {
            return Ok(false);
        }
        match self.grow(&mut frontier, budget, job) {
            Ok(Some(cost)) => {
                let cost = cost.saturating_sub(forward).min(budget - forward);
                self.credit.fetch_sub(cost, Ordering::Relaxed);
                Ok(true)
            }
            // Too costly, or too large for the memory that is free now.
            refused @ (Ok(None) | Err(Stop::OutOfMemory)) => {
                if refused.is_err() {
                    job.memory.set_tight();
                }
                frontier.price = 2 * budget + 64;
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }

    /// A side of one search's own that goes on from the frontier, if the perimeter still has just
    /// so many `layers`, the last is narrower than `forward`, and there is room.
    pub(super) fn fork_if_narrower(
        &self,
        layers: usize,
        forward: usize,
        job: &Job,
    ) -> Option<Side<K>> {
        let frontier = self.frontier.try_lock()?;
        let is_wanted = layers == self.layers.load(Ordering::Acquire)
            && (1..forward).contains(&frontier.current.len());
        if is_wanted { frontier.fork(job).ok() } else { None }
    }

    /// Such a side at any price, or `None` if the perimeter has changed since it had `layers`.
    /// It fails with [`Stop::NodeLimit`] if the bound leaves the side nowhere to go.
    pub(super) fn fork(&self, layers: usize, job: &Job) -> Result<Option<Side<K>>, Stop> {
        let frontier = job.wait_for(|patience| self.frontier.try_lock_for(patience))?;
        if layers != self.layers.load(Ordering::Acquire) || self.finished.get().is_some() {
            return Ok(None);
        }
        if layers > 0 && frontier.current.may_expand(self.bound) {
            return frontier.fork(job).map(Some);
        }
        if layers > 0 {
            return Err(Stop::NodeLimit);
        }
        drop(frontier);
        let goals = self.space.goals(self.bound.goal_limit::<K>(), job)?.ok_or(Stop::NodeLimit)?;
        Ok(Some(Side::new(Layer::empty(job.memory), Layer::of(goals, job.memory)?, job.memory)))
    }

    /// Adds a layer and returns its cost, unless the goals are too many for `budget`.
    fn grow(
        &self,
        frontier: &mut Frontier<K>,
        budget: usize,
        job: &Job,
    ) -> Result<Option<usize>, Stop> {
        let depth = self.layers.load(Ordering::Acquire);
        let (layer, cost) = if depth == 0 {
            let affordable = job.memory.total() / 10 / size_of::<(K, u32)>();
            let limit = budget.min(affordable).min(self.bound.goal_limit::<K>());
            let Some(goals) = self.space.goals(limit, job)? else { return Ok(None) };
            let cost = goals.len();
            (Layer::of(goals, job.memory)?, cost)
        } else {
            let last = [&mut frontier.previous, &mut frontier.current];
            let mut detector = DuplicateDetector::new(job.memory);
            let next = next_layer(&*self.space, last, &mut detector, job)?;
            (next, frontier.current.len())
        };
        let positions = frontier.positions + layer.len();
        // Perimeters outlive their boards, so they must leave room for the forward searches.
        let [before, after] = [frontier.positions, positions].map(map_bytes::<(K, u32)>);
        if job.memory.free() < after - before + job.memory.total() / 8 {
            return Err(Stop::OutOfMemory);
        }
        frontier.room.resize(after)?;
        frontier.positions = positions;

        if layer.len() == 0 {
            let mut map = self.growing.write();
            self.finished.get_or_init(|| std::mem::take(&mut *map).into_read_only());
        } else {
            let map = self.growing.read();
            job.cores().for_each(layer.chunks(job.tuning.layer_task), |keys| {
                for &key in keys {
                    map.insert(key, depth as u32);
                }
            });
            self.layers.store(depth + 1, Ordering::Release);
        }
        frontier.price = if layer.len() == 0 { usize::MAX } else { layer.len() };
        frontier.previous = std::mem::replace(&mut frontier.current, layer);
        Ok(Some(cost))
    }
}
