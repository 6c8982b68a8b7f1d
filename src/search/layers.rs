//! One step of a breadth-first search: from the last two layers to the next.
//!
//! Moves can be undone, so a child is either new or in one of those two layers. Duplicates are
//! therefore found in a small set that stays in the cache, not in a map of everything seen.

use super::{Key, Space};
use crate::resources::{Job, Reservation, Stop};

/// Parents in one task. A narrower layer is not worth another thread.
pub(super) const TASK: usize = 2048;

/// Removes repeats from lists of keys.
pub(super) struct DuplicateDetector<K> {
    slots: Vec<K>,
    held: usize,
}

impl<K: Key> DuplicateDetector<K> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), held: 0 }
    }

    fn reset(&mut self, expected: usize) {
        self.slots.clear();
        self.slots.resize((4 * expected).next_power_of_two().max(64), K::zeroed());
        self.held = 0;
    }

    /// Appends to `fresh` the `keys` that were not sifted before.
    fn sift(&mut self, keys: &[K], fresh: &mut Vec<K>) {
        let mut rest = keys;
        while !rest.is_empty() {
            if self.held >= self.slots.len() / 2 {
                let held: Vec<K> = self.slots.drain(..).filter(|&key| key != K::zeroed()).collect();
                self.reset(2 * held.len());
                self.sift(&held, &mut Vec::new());
            }
            let (now, later) = rest.split_at(rest.len().min(self.slots.len() / 4));
            let known = fresh.len();
            fresh.extend_from_slice(now);
            let added = self.keep_new(&mut fresh[known..]);
            fresh.truncate(known + added);
            self.held += added;
            rest = later;
        }
    }

    /// Inserts `keys`, moves the new ones to the front and counts them, with few branches.
    fn keep_new(&mut self, keys: &mut [K]) -> usize {
        let slots = &mut self.slots[..];
        let (mask, shift) = (slots.len() - 1, 64 - slots.len().ilog2());
        let mut added = 0;
        for index in 0..keys.len() {
            let key = keys[index];
            // The highest bits of the hash chose the part, and are alike in all its keys.
            let mut slot = ((key.mix() << MOST_PARTS.ilog2()) >> shift) as usize;
            let is_empty = loop {
                let found = slots[slot];
                let is_empty = found == K::zeroed();
                if std::hint::select_unpredictable(is_empty, key, found) == key {
                    break is_empty;
                }
                slot = (slot + 1) & mask;
            };
            slots[slot] = key;
            keys[added] = key;
            added += usize::from(is_empty);
        }
        added
    }

    /// The `children` that are not `known`, each once.
    fn new_among<'a>(
        &mut self,
        known: impl Iterator<Item = &'a [K]> + Clone,
        children: impl Iterator<Item = &'a [K]>,
    ) -> Vec<K> {
        let count: usize = known.clone().map(<[K]>::len).sum();
        self.reset(count + count / 2);
        let mut fresh = Vec::with_capacity(2 * count);
        known.for_each(|keys| self.sift(keys, &mut fresh));
        fresh.clear();
        children.for_each(|keys| self.sift(keys, &mut fresh));
        fresh
    }
}

const MOST_PARTS: usize = 1024;

/// Keys sorted into parts by hash, so that each part can be sifted on its own.
struct Parted<K> {
    keys: Vec<K>,
    starts: Vec<u32>,
}

impl<K: Key> Parted<K> {
    fn new(unsorted: &[K], parts: usize, room: &Reservation) -> Result<Self, Stop> {
        room.grow(size_of_val(unsorted) + 4 * parts)?;
        let part_of = |key: K| (((key.mix() >> 32) * parts as u64) >> 32) as usize;
        let mut starts = vec![0; parts + 1];
        unsorted.iter().for_each(|&key| starts[part_of(key)] += 1);
        (0..parts).for_each(|part| starts[part + 1] += starts[part]);
        let mut keys = unsorted.to_vec();
        for &key in unsorted {
            let start = &mut starts[part_of(key)];
            *start -= 1;
            keys[*start as usize] = key;
        }
        Ok(Self { keys, starts })
    }

    fn part(&self, part: usize) -> &[K] {
        &self.keys[self.starts[part] as usize..self.starts[part + 1] as usize]
    }
}

/// The layer after `current`, whose bytes are added to `kept`.
pub(super) fn next_layer<K: Key>(
    space: &dyn Space<K>,
    [previous, current]: [&[K]; 2],
    detector: &mut DuplicateDetector<K>,
    kept: &Reservation,
    job: &Job,
) -> Result<Vec<K>, Stop> {
    // Wide keys make tasks shorter, to keep each one's memory and time small.
    let task = (TASK * size_of::<u64>() / size_of::<K>()).max(8);
    let room = job.memory.reservation();
    let children_of = |parents: &[K]| {
        let mut children = Vec::with_capacity(8 * parents.len());
        space.expand(parents, &mut children);
        job.spend(children.len()).map(|()| children)
    };
    if current.len() <= 2 * task {
        let children = children_of(current)?;
        let mut layer =
            detector.new_among([previous, current].into_iter(), [&children[..]].into_iter());
        layer.shrink_to_fit();
        return kept.grow(size_of_val(&layer[..])).map(|()| layer);
    }

    let parts = (current.len() / task * 2).min(MOST_PARTS);
    let known = previous.chunks(8 * task).chain(current.chunks(8 * task));
    let known = try_map(job, known, |keys| Parted::new(keys, parts, &room))?;
    let children = try_map(job, current.chunks(task), |parents| {
        job.spend(0)?;
        Parted::new(&children_of(parents)?, parts, &room)
    })?;
    let fresh = try_map(job, 0..parts, |part| {
        job.spend(0)?;
        let known = known.iter().map(|keys| keys.part(part));
        let mut fresh =
            DuplicateDetector::new().new_among(known, children.iter().map(|keys| keys.part(part)));
        fresh.shrink_to_fit();
        room.grow(size_of_val(&fresh[..])).map(|()| fresh)
    })?;
    kept.grow(fresh.iter().map(|keys| size_of_val(&keys[..])).sum())?;
    Ok(fresh.concat())
}

fn try_map<T, R: Send>(
    job: &Job,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    let stopped = std::sync::OnceLock::new();
    let items = items.take_while(|_| stopped.get().is_none());
    let results =
        job.cores.map(items, |item| work(item).map_err(|stop| *stopped.get_or_init(|| stop)));
    results.into_iter().collect()
}
