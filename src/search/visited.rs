//! The map in which the two sides of [`astar`](super::astar) meet: a depth from each end for each key.

use bytemuck::{Pod, Zeroable};
use dashmap::DashMap;
use foldhash::fast::FixedState;

use super::key::map_bytes;
use super::{End, Key};
use crate::resources::{Pages, Stop, prefetch};

/// The least known depth from each end in 16 bits, stored inverted so that zero means unreached.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct EndDepths(u32);

impl EndDepths {
    /// The depth from an end that has not reached the key: more than any path.
    pub const UNREACHED: usize = u16::MAX as usize;

    #[inline(always)]
    pub fn from(self, end: End) -> usize {
        usize::from(!(self.0 >> (16 * end as u32)) as u16)
    }

    #[inline(always)]
    fn lowered(self, end: End, depth: usize) -> Self {
        Self(self.0 + ((self.from(end).saturating_sub(depth) as u32) << (16 * end as u32)))
    }
}

/// What a search needs of its map.
pub(super) trait VisitedMap<K> {
    /// Lowers the key's depth from `end`, and returns the depths from before.
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths;

    /// Says that `key` is about to be used.
    fn expect(&self, _key: K) {}
}

/// The map for a search that threads share.
pub(super) type SharedMap<K> = DashMap<K, EndDepths, FixedState>;

impl<K: Key> VisitedMap<K> for &SharedMap<K> {
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths {
        let mut depths = self.entry(key).or_default();
        let before = *depths;
        *depths = before.lowered(end, depth);
        before
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Slot<K> {
    key: K,
    depths: EndDepths,
}

/// The map for a search on one thread: open addressing, without locks, so slots can be prefetched.
pub(super) struct Unshared<'a, K> {
    slots: &'a mut [Slot<K>],
}

impl<K: Key> Unshared<'_, K> {
    #[inline(always)]
    fn home(slots: &[Slot<K>], key: K) -> usize {
        (key.mix() >> (64 - slots.len().trailing_zeros())) as usize
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline(always)]
    fn find(slots: &[Slot<K>], key: K) -> usize {
        let mut index = Self::home(slots, key);
        loop {
            let found = slots[index].key;
            if std::hint::select_unpredictable(found == K::zeroed(), key, found) == key {
                return index;
            }
            index = (index + 1) & (slots.len() - 1);
        }
    }
}

impl<K: Key> VisitedMap<K> for Unshared<'_, K> {
    #[inline(always)]
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths {
        let slot = &mut self.slots[Self::find(self.slots, key)];
        let before = slot.depths;
        *slot = Slot { key, depths: before.lowered(end, depth) };
        before
    }

    #[inline(always)]
    fn expect(&self, key: K) {
        prefetch(&self.slots[Self::home(self.slots, key)]);
    }
}

/// The smallest table, and the largest that is kept for the next search.
const FIRST_SLOTS: usize = 1 << 14;
const KEPT_SLOTS: usize = 1 << 18;

/// Either map, with the means to grow it and to change from the one to the other.
pub(super) struct Visited<K> {
    /// Tables of rising size. Fresh pages are slow to touch, so the small ones are reused.
    tables: Vec<Pages<Slot<K>>>,
    in_use: usize,
    pub shared: Option<SharedMap<K>>,
}

impl<K: Key> Visited<K> {
    pub fn new() -> Self {
        Self { tables: Vec::new(), in_use: 0, shared: None }
    }

    /// Frees all but the small tables.
    pub fn trim(&mut self) {
        self.tables.retain(|table| table.len() <= KEPT_SLOTS);
        self.shared = None;
    }

    pub fn clear(&mut self) -> Result<(), Stop> {
        self.trim();
        self.open(0, FIRST_SLOTS)
    }

    fn open(&mut self, index: usize, slots: usize) -> Result<(), Stop> {
        match self.tables.get_mut(index) {
            Some(table) => table.fill(Slot::zeroed()),
            None => self.tables.push(Pages::zeroed(slots)?),
        }
        self.in_use = index;
        Ok(())
    }

    pub fn unshared(&mut self) -> Unshared<'_, K> {
        Unshared { slots: &mut self.tables[self.in_use] }
    }

    /// The slots of the table to change to before `keys` keys are held, if there must be a change.
    fn next_size(&self, keys: usize) -> Option<usize> {
        let slots = self.tables[self.in_use].len();
        // Small tables stay sparse, because each clash costs a mispredicted branch.
        let (spread, growth) = if slots <= KEPT_SLOTS / 2 { (3, 4) } else { (2, 2) };
        (spread * keys > slots).then_some(growth * slots)
    }

    /// The most bytes held on the way to room for `keys` keys, beyond the tables always kept.
    pub fn bytes_for(&self, keys: usize, shared: bool) -> usize {
        let bytes = |slots| if slots > KEPT_SLOTS { Pages::<Slot<K>>::footprint(slots) } else { 0 };
        let now = bytes(self.tables[self.in_use].len());
        if shared {
            now + map_bytes::<(K, EndDepths)>(keys)
        } else {
            now + self.next_size(keys).map_or(0, bytes)
        }
    }

    pub fn make_room(&mut self, keys: usize) -> Result<(), Stop> {
        let Some(slots) = self.next_size(keys) else { return Ok(()) };
        self.open(self.in_use + 1, slots)?;
        let (smaller, larger) = self.tables.split_at_mut(self.in_use);
        let (old, new) = (&smaller[self.in_use - 1][..], &mut larger[0][..]);
        // Gathering the full slots first spares a mispredicted branch for each.
        let mut full = [Slot::zeroed(); 64];
        for slots in old.chunks(full.len()) {
            let mut count = 0;
            for slot in slots {
                full[count % 64] = *slot;
                count += usize::from({ slot.key } != K::zeroed());
            }
            full[..count].iter().for_each(|slot| new[Unshared::find(new, slot.key)] = *slot);
        }
        if old.len() > KEPT_SLOTS {
            self.in_use -= 1;
            self.tables.remove(self.in_use);
        }
        Ok(())
    }

    /// Moves every key to a map that threads can share.
    pub fn share(&mut self) {
        let shared = SharedMap::with_hasher_and_shard_amount(FixedState::default(), 1024);
        for slot in self.tables[self.in_use].iter().filter(|slot| { slot.key } != K::zeroed()) {
            shared.insert(slot.key, slot.depths);
        }
        self.trim();
        (self.in_use, self.shared) = (0, Some(shared));
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> EndDepths {
        match &self.shared {
            Some(shared) => shared.get(&key).map(|depths| *depths).unwrap_or_default(),
            None => {
                let slots = &self.tables[self.in_use][..];
                slots[Unshared::find(slots, key)].depths
            }
        }
    }
}
