//! The map in which the two sides of [`bae_star`](super::bae_star) meet: a depth from each end for each key.
//!
//! It is one `DashMap`. A job that has it to itself reaches the shards without their locks.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use dashmap::{DashMap, SharedValue};

use crate::engine::search::{End, Key};

/// The most keys that the map keeps room for between searches. More would not stay in the cache.
const KEPT_KEYS: usize = 12_500;

/// The least known depth from each end in 16 bits, stored inverted so that zero means unreached.
#[derive(Clone, Copy, Default)]
pub(super) struct EndDepths(u32);

impl EndDepths {
    /// The depth from an end that has not reached the key: more than any path.
    pub const UNREACHED: usize = u16::MAX as usize;

    #[inline(always)]
    pub fn from(self, end: End) -> usize {
        usize::from(!(self.0 >> (16 * end as u32)) as u16)
    }

    /// Lowers the depth from `end`, and returns the depths from before.
    #[inline(always)]
    fn lower(&mut self, end: End, depth: usize) -> Self {
        let fall = self.from(end).saturating_sub(depth) as u32;
        std::mem::replace(self, Self(self.0 + (fall << (16 * end as u32))))
    }
}

/// One multiplication for each word of a key.
#[derive(Clone, Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            let product = u128::from(self.0 ^ u64::from_ne_bytes(*word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline(always)]
fn hash<K: Key>(key: K) -> u64 {
    BuildHasherDefault::<KeyHasher>::new().hash_one(key)
}

/// A way into the map.
pub(super) trait Access<K> {
    /// Lowers the key's depth from `end`, and returns the depths from before.
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths;

    fn depths(&mut self, key: K) -> EndDepths;
}

pub(super) struct Visited<K>(DashMap<K, EndDepths, BuildHasherDefault<KeyHasher>>);

/// With locks, for threads that share the map.
impl<K: Key> Access<K> for &Visited<K> {
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths {
        self.0.entry(key).or_default().lower(end, depth)
    }

    fn depths(&mut self, key: K) -> EndDepths {
        self.0.get(&key).map(|depths| *depths).unwrap_or_default()
    }
}

/// Without locks.
impl<K: Key> Access<K> for Visited<K> {
    #[inline(always)]
    fn record(&mut self, key: K, end: End, depth: usize) -> EndDepths {
        let code = hash(key);
        let shard = self.0.determine_shard(code as usize);
        let table = self.0.shards_mut()[shard].get_mut();
        if let Some((_, depths)) = table.get_mut(code, |entry| entry.0 == key) {
            return depths.get_mut().lower(end, depth);
        }
        let mut depths = EndDepths::default();
        let before = depths.lower(end, depth);
        table.insert(code, (key, SharedValue::new(depths)), |entry| hash(entry.0));
        before
    }

    #[inline(always)]
    fn depths(&mut self, key: K) -> EndDepths {
        let shard = self.0.determine_shard(hash(key) as usize);
        let entry = self.0.shards_mut()[shard].get_mut().get(hash(key), |entry| entry.0 == key);
        entry.map(|(_, depths)| *depths.get()).unwrap_or_default()
    }
}

impl<K: Key> Visited<K> {
    pub fn new(cores: usize) -> Self {
        let shards = (4 * cores).next_power_of_two();
        Self(DashMap::with_hasher_and_shard_amount(BuildHasherDefault::new(), shards))
    }

    /// Empties the map, and frees what only a hard board needs.
    pub fn clear(&mut self) {
        let kept = KEPT_KEYS / self.0.shards().len();
        for shard in self.0.shards_mut() {
            shard.get_mut().clear();
            shard.get_mut().shrink_to(kept, |entry| hash(entry.0));
        }
    }

    /// The most bytes held on the way to `keys` keys. The shards double one at a time.
    pub fn bytes_for(&self, keys: usize) -> usize {
        let buckets = (keys.max(KEPT_KEYS) / 4 * 5).next_power_of_two();
        (buckets + buckets / self.0.shards().len()) * (size_of::<(K, EndDepths)>() + 1)
    }
}
