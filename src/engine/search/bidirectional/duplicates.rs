//! Duplicate detection for one layer of a breadth-first search, in a set that stays in the cache.

use crate::engine::search::Key;
use crate::runtime::{Memory, Reservation, Stop};

/// A layer is split by hash into at most this many parts.
pub(super) const MOST_PARTS: usize = 1024;
/// A set of up to this many bytes is within each job's own allowance.
const SMALL_BYTES: usize = 1 << 19;

/// Removes repeats from lists of keys.
pub(super) struct DuplicateDetector<K> {
    slots: Vec<K>,
    held: usize,
    room: Reservation,
}

impl<K: Key> DuplicateDetector<K> {
    pub fn new(memory: &Memory) -> Self {
        Self { slots: Vec::new(), held: 0, room: memory.reservation() }
    }

    fn reset(&mut self, expected: usize) -> Result<(), Stop> {
        let slots = (4 * expected).next_power_of_two().max(64);
        // The keys that it lets through take as much again, at most.
        let bytes = 2 * slots.max(self.slots.capacity()) * size_of::<K>();
        self.room.resize(bytes.saturating_sub(SMALL_BYTES))?;
        self.slots.clear();
        self.slots.reserve_exact(slots);
        self.slots.resize(slots, K::ZERO);
        self.held = 0;
        Ok(())
    }

    /// Appends to `fresh` the `keys` that were not sifted before.
    fn sift(&mut self, keys: &[K], fresh: &mut Vec<K>) -> Result<(), Stop> {
        let mut rest = keys;
        while !rest.is_empty() {
            if self.held >= self.slots.len() / 2 {
                let held: Vec<K> = self.slots.drain(..).filter(|&key| key != K::ZERO).collect();
                self.reset(2 * held.len())?;
                self.sift(&held, &mut Vec::new())?;
            }
            let (now, later) = rest.split_at(rest.len().min(self.slots.len() / 4));
            let known = fresh.len();
            fresh.extend_from_slice(now);
            let added = self.keep_new(&mut fresh[known..]);
            fresh.truncate(known + added);
            self.held += added;
            rest = later;
        }
        Ok(())
    }

    /// Inserts `keys`, moves the new ones to the front and counts them, with few branches.
    fn keep_new(&mut self, keys: &mut [K]) -> usize {
        let slots = &mut self.slots[..];
        let mask = slots.len() - 1;
        let shift = 64 - slots.len().ilog2();
        let mut added = 0;
        for index in 0..keys.len() {
            let key = keys[index];
            debug_assert!(key != K::ZERO, "zero marks an empty slot");
            // The highest bits of the hash chose the part, and are alike in all its keys.
            let mut slot = ((key.mix() << MOST_PARTS.ilog2()) >> shift) as usize;
            let is_empty = loop {
                let found = slots[slot];
                let is_empty = found == K::ZERO;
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

    /// The keys of `others` that are `known`. Neither list has repeats.
    pub fn common(&mut self, known: &[K], others: &[K]) -> Result<Vec<K>, Stop> {
        let fresh = self.new_among([known].into_iter(), [others].into_iter())?;
        let mut fresh = fresh.iter().peekable();
        Ok(others.iter().copied().filter(|key| fresh.next_if_eq(&key).is_none()).collect())
    }

    /// The `children` that are not `known`, each once.
    pub fn new_among<'a>(
        &mut self,
        known: impl Iterator<Item = &'a [K]> + Clone,
        children: impl Iterator<Item = &'a [K]>,
    ) -> Result<Vec<K>, Stop> {
        let count: usize = known.clone().map(<[K]>::len).sum();
        self.reset(count + count / 2)?;
        let mut fresh = Vec::with_capacity(2 * count);
        for keys in known {
            self.sift(keys, &mut fresh)?;
        }
        fresh.clear();
        for keys in children {
            self.sift(keys, &mut fresh)?;
        }
        Ok(fresh)
    }
}
