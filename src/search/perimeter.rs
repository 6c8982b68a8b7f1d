//! The backward half of a breadth-first search, shared by every board with the same goal.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use dashmap::{DashMap, ReadOnlyView};
use foldhash::fast::FixedState;

use super::key::map_bytes;
use super::layers::{DuplicateDetector, TASK, next_layer};
use super::sketch::{self, Sketch};
use super::{Key, Space};
use crate::resources::{Job, Memory, Reservation, Stop};

type Map<K> = DashMap<K, u32, FixedState>;

/// The distance to the goal of every position within some number of moves of it.
///
/// It grows by a layer whenever the forward searches have done enough work to pay for one.
pub(crate) struct Perimeter<K> {
    pub(super) space: Box<dyn Space<K>>,
    growing: RwLock<Map<K>>,
    /// Takes over from `growing` once no position is left to add, and needs no locks.
    finished: OnceLock<Finished<K>>,
    /// How many layers are wholly in the map. Part of the next may be there too.
    layers: AtomicUsize,
    /// Forward work that has not yet been spent on growing, in positions expanded.
    credit: AtomicUsize,
    frontier: Mutex<Frontier<K>>,
}

struct Frontier<K> {
    previous: Vec<K>,
    current: Vec<K>,
    /// What the next step will cost, in positions expanded.
    price: usize,
    positions: usize,
    room: Reservation,
}

pub(super) struct Finished<K> {
    map: ReadOnlyView<K, u32, FixedState>,
    sketch: Sketch,
}

impl<K: Key> Finished<K> {
    fn new(map: Map<K>) -> Self {
        let map = map.into_read_only();
        let sketch = Sketch::new(map.len(), map.iter().map(|(&key, &depth)| (key, depth as usize)));
        Self { map, sketch }
    }
}

/// A look at the perimeter as it stood at one moment.
pub(super) enum Snapshot<'a, K> {
    Unseeded,
    Growing { map: RwLockReadGuard<'a, Map<K>>, layers: usize },
    Finished(&'a Finished<K>),
}

impl<K: Key> Perimeter<K> {
    pub fn new(space: Box<dyn Space<K>>, memory: &Memory) -> Self {
        let room = memory.reservation();
        let frontier = Frontier { previous: vec![], current: vec![], price: 0, positions: 0, room };
        Self {
            space,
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
        let map = self.growing.read().unwrap_or_else(PoisonError::into_inner);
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
            Snapshot::Finished(Finished { map, .. }) => map.get(&key).map(|&depth| depth as usize),
        }
    }

    /// Whether `key` is at `depth`, given that it is beside a position at `depth + 1`.
    pub(super) fn is_nearer(&self, snapshot: &Snapshot<K>, key: K, depth: usize) -> bool {
        let sketched = match snapshot {
            Snapshot::Finished(finished) => finished.sketch.is_at(key, depth),
            _ => None,
        };
        sketched.unwrap_or_else(|| self.depth(snapshot, key) == Some(depth))
    }

    /// Credits a finished forward search. It counts twice, since more boards are likely to come.
    pub(super) fn pay(&self, expanded: usize) {
        self.credit.fetch_add(2 * expanded, Ordering::Relaxed);
    }

    /// Adds a layer if the credit covers what that costs beyond a forward layer of `rival`
    /// positions, and no other job is adding one. Says whether it did.
    pub(super) fn try_grow(&self, rival: usize, job: &Job) -> Result<bool, Stop> {
        let Ok(mut frontier) = self.frontier.try_lock() else { return Ok(false) };
        let means = rival + self.credit.load(Ordering::Relaxed);
        if frontier.price > means {
            return Ok(false);
        }
        match self.grow(&mut frontier, means, job) {
            Ok(Some(cost)) => {
                let cost = cost.saturating_sub(rival).min(means - rival);
                self.credit.fetch_sub(cost, Ordering::Relaxed);
                Ok(true)
            }
            // Too dear, or too large for the memory that is free now.
            Ok(None) | Err(Stop::OutOfMemory) => {
                frontier.price = 2 * means + 64;
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }

    /// Adds a layer and returns its cost, unless the goals are too many for `means`.
    fn grow(
        &self,
        frontier: &mut Frontier<K>,
        means: usize,
        job: &Job,
    ) -> Result<Option<usize>, Stop> {
        let depth = self.layers.load(Ordering::Acquire);
        let held = job.memory.reservation();
        let (layer, cost) = if depth == 0 {
            let affordable = job.memory.total() / 4 / map_bytes::<(K, u32)>(1);
            let Some(goals) = self.space.goals(means.min(affordable)) else { return Ok(None) };
            let cost = goals.len();
            (goals, cost)
        } else {
            let last = [&frontier.previous[..], &frontier.current[..]];
            (
                next_layer(&*self.space, last, &mut DuplicateDetector::new(), &held, job)?,
                frontier.current.len(),
            )
        };
        let positions = frontier.positions + layer.len();
        let listed = size_of::<K>() * (frontier.current.len() + layer.len());
        // Perimeters outlive their boards, so they must leave room for the forward searches.
        if job.memory.free() < map_bytes::<(K, u32)>(layer.len()) + job.memory.total() / 8 {
            return Err(Stop::OutOfMemory);
        }
        let sketched = sketch::BYTES_A_KEY * positions;
        frontier.room.resize(map_bytes::<(K, u32)>(positions) + sketched + listed)?;
        frontier.positions = positions;

        if layer.is_empty() {
            let mut map = self.growing.write().unwrap_or_else(PoisonError::into_inner);
            self.finished.get_or_init(|| Finished::new(std::mem::take(&mut *map)));
        } else {
            let map = self.growing.read().unwrap_or_else(PoisonError::into_inner);
            job.cores.for_each(layer.chunks(TASK), |keys| {
                keys.iter().for_each(|&key| _ = map.insert(key, depth as u32));
            });
            self.layers.store(depth + 1, Ordering::Release);
        }
        frontier.price = if layer.is_empty() { usize::MAX } else { layer.len() };
        frontier.previous = std::mem::replace(&mut frontier.current, layer);
        Ok(Some(cost))
    }
}
