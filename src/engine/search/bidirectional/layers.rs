//! One step of a breadth-first search: from the last two layers to the next.
//!
//! Moves can be undone, so a child is either new or in one of those two layers. Duplicates are
//! therefore found in a small set that stays in the cache, not in a map of everything seen.

use super::duplicates::{DuplicateDetector, MOST_PARTS};
use crate::engine::search::{Key, Space};
use crate::runtime::{Job, Memory, Reservation, Stop};

/// The waves in which a very wide layer is expanded.
const WAVES: usize = 4;
/// Children are made in batches of at most this many bytes, with a check of the limits after each.
const BATCH_BYTES: usize = 1 << 20;

/// Under a bound, the most bytes of children that a layer may have. It keeps a search within 2 GB.
const MOST_CHILD_BYTES: u64 = 800 << 20;

/// `parts` is a power of two.
#[inline(always)]
fn part_of<K: Key>(key: K, parts: usize) -> usize {
    (((key.mix() >> 32) * parts as u64) >> 32) as usize
}

/// The positions at one depth, in parts by hash, so that each part can be sifted on its own.
pub(super) struct Layer<K> {
    pub parts: Vec<Vec<K>>,
    cost: Cost,
    room: Reservation,
}

/// What it took to reach a layer from the first.
#[derive(Clone, Copy, Default)]
struct Cost {
    parents: u64,
    children: u64,
}

/// The nodes that each side of a search may generate.
///
/// A side's layers depend on nothing but the puzzle. So whether the sides meet within the bound is
/// the same however many of those layers other boards have already paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SideBound(pub u64);

impl SideBound {
    pub const NONE: Self = Self(u64::MAX);

    /// The most that listing the goals may cost, in positions expanded.
    pub(super) fn goal_limit<K>(self) -> usize {
        (self.0 / 16 / size_of::<K>() as u64).try_into().unwrap_or(usize::MAX)
    }
}

impl<K: Key> Layer<K> {
    pub fn empty(memory: &Memory) -> Self {
        Self { parts: vec![Vec::new()], cost: Cost::default(), room: memory.reservation() }
    }

    pub fn of(mut keys: Vec<K>, memory: &Memory) -> Result<Self, Stop> {
        keys.shrink_to_fit();
        let room = memory.reserve(size_of_val(&keys[..]))?;
        Ok(Self { parts: vec![keys], cost: Cost::default(), room })
    }

    pub fn copy(&self, memory: &Memory) -> Result<Self, Stop> {
        let room = memory.reserve(self.len() * size_of::<K>())?;
        Ok(Self { parts: self.parts.clone(), cost: self.cost, room })
    }

    /// Whether the next layer should stay within `bound`, at the children a parent of those before.
    pub fn may_expand(&self, bound: SideBound) -> bool {
        let Cost { parents, children } = self.cost;
        let foreseen = self.len() as u64 * children.div_ceil(parents.max(1));
        let key_bytes = size_of::<K>() as u64;
        // A node with a key of one word counts as one, and each further word adds a third.
        let nodes = (children + foreseen) * (key_bytes / 8 + 2) / 3;
        bound == SideBound::NONE || nodes <= bound.0 && foreseen * key_bytes <= MOST_CHILD_BYTES
    }

    pub fn len(&self) -> usize {
        self.parts.iter().map(Vec::len).sum()
    }

    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.parts.iter().flatten().copied()
    }

    pub fn chunks(&self, most: usize) -> impl Iterator<Item = &[K]> + Clone {
        self.parts.iter().flat_map(move |part| part.chunks(most))
    }

    /// Gives it at least `parts` parts.
    fn split(&mut self, parts: usize, memory: &Memory) -> Result<(), Stop> {
        let finer = parts / self.parts.len();
        if finer > 1 {
            let largest = self.parts.iter().map(Vec::len).max().unwrap_or(0);
            let _room = memory.reserve(largest * size_of::<K>())?;
            let split = |keys: Vec<K>| {
                let parted = Parted::new(&keys, finer, |key| part_of(key, parts) % finer);
                (0..finer).map(move |part| parted.part(part).to_vec())
            };
            self.parts = std::mem::take(&mut self.parts).into_iter().flat_map(split).collect();
        }
        Ok(())
    }

    /// The positions that are in both.
    pub fn common(&mut self, other: &mut Self, job: &Job) -> Result<Vec<K>, Stop> {
        let parts = self.parts.len().max(other.parts.len());
        self.split(parts, job.memory)?;
        other.split(parts, job.memory)?;
        let common = try_map(job, self.parts.iter().zip(&other.parts), |(own, other)| {
            DuplicateDetector::new(job.memory).common(own, other)
        });
        Ok(common?.concat())
    }
}

/// Keys sorted by their part.
struct Parted<K> {
    keys: Vec<K>,
    starts: Vec<u32>,
}

impl<K: Key> Parted<K> {
    fn new(unsorted: &[K], parts: usize, part_of: impl Fn(K) -> usize) -> Self {
        let mut starts = vec![0; parts + 1];
        for &key in unsorted {
            starts[part_of(key)] += 1;
        }
        for part in 0..parts {
            starts[part + 1] += starts[part];
        }
        let mut keys = unsorted.to_vec();
        for &key in unsorted {
            let start = &mut starts[part_of(key)];
            *start -= 1;
            keys[*start as usize] = key;
        }
        Self { keys, starts }
    }

    fn part(&self, part: usize) -> &[K] {
        &self.keys[self.starts[part] as usize..self.starts[part + 1] as usize]
    }
}

/// The children of `parents`, with room for `copies` of them, unless they are few.
pub(super) fn children_of<K: Key>(
    space: &dyn Space<K>,
    parents: &[K],
    copies: usize,
    job: &Job,
) -> Result<(Vec<K>, Reservation), Stop> {
    let most_bytes = space.most_children().max(1) * size_of::<K>();
    let mut room = job.memory.reservation();
    let mut children = Vec::with_capacity((8 * parents.len()).min(BATCH_BYTES / size_of::<K>()));
    for batch in parents.chunks((BATCH_BYTES / most_bytes).max(1)) {
        // A few children are within each job's own allowance.
        let before = children.len();
        room.resize(
            copies * (before * size_of::<K>() + most_bytes).saturating_sub(BATCH_BYTES / 8),
        )?;
        space.expand(batch, &mut children);
        job.spend(children.len() - before)?;
    }
    room.resize(copies * size_of_val(&children[..]).saturating_sub(BATCH_BYTES / 8))?;
    Ok((children, room))
}

/// The layer after `current`.
pub(super) fn next_layer<K: Key>(
    space: &dyn Space<K>,
    [previous, current]: [&mut Layer<K>; 2],
    detector: &mut DuplicateDetector<K>,
    job: &Job,
) -> Result<Layer<K>, Stop> {
    // Wide keys make tasks shorter, to keep each one's memory and time small.
    let task = (job.tuning.layer_task * size_of::<u64>() / size_of::<K>()).max(8);
    let mut cost = Cost { parents: current.cost.parents + current.len() as u64, ..current.cost };
    if let ([known], [parents]) = (&previous.parts[..], &current.parts[..])
        && parents.len() <= 2 * task
    {
        let (children, _room) = children_of(space, parents, 1, job)?;
        cost.children += children.len() as u64;
        let fresh =
            detector.new_among([&known[..], parents].into_iter(), [&children[..]].into_iter())?;
        return Ok(Layer { cost, ..Layer::of(fresh, job.memory)? });
    }

    let tasks = current.len() / task;
    let parts = tasks
        .next_power_of_two()
        .min(MOST_PARTS)
        .max(previous.parts.len())
        .max(current.parts.len());
    previous.split(parts, job.memory)?;
    current.split(parts, job.memory)?;
    let mut next = Layer { parts: vec![Vec::new(); parts], cost, room: job.memory.reservation() };
    let chunks: Vec<_> = current.chunks(8 * task).collect();
    let waves = if tasks < job.tuning.waves_from_tasks { 1 } else { WAVES };
    for wave in chunks.chunks(chunks.len().div_ceil(waves).max(1)) {
        let room = job.memory.reservation();
        let children = try_map(job, wave.iter(), |parents| {
            let (children, _room) = children_of(space, parents, 1, job)?;
            room.grow(size_of_val(&children[..]) + size_of::<u32>() * parts)?;
            Ok(Parted::new(&children, parts, |key| part_of(key, parts)))
        })?;
        next.cost.children += children.iter().map(|parted| parted.keys.len() as u64).sum::<u64>();
        try_map(job, next.parts.iter_mut().enumerate(), |(part, found)| {
            job.spend(0)?;
            let known = [&previous.parts[part][..], &current.parts[part], found];
            let mut detector = DuplicateDetector::new(job.memory);
            let fresh = detector
                .new_among(known.into_iter(), children.iter().map(|keys| keys.part(part)))?;
            next.room.grow(size_of_val(&fresh[..]))?;
            found.reserve_exact(fresh.len());
            found.extend(fresh);
            Ok(())
        })?;
    }
    Ok(next)
}

fn try_map<T, R: Send>(
    job: &Job,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    let stopped = std::sync::OnceLock::new();
    let items = items.take_while(|_| stopped.get().is_none());
    let results =
        job.cores().map(items, |item| work(item).map_err(|stop| *stopped.get_or_init(|| stop)));
    results.into_iter().collect()
}
