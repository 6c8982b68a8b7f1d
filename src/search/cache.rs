//! Perimeters kept between boards, for as long as boards keep asking for them.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::resources::lock;

/// Each use keeps an entry for this many more boards, up to [`LONGEST_IDLE`].
const IDLE_A_USE: u64 = 256;
const LONGEST_IDLE: u64 = 1 << 16;

/// A shared value for each family of boards.
pub(crate) struct FamilyCache<F, V: ?Sized>(Mutex<Entries<F, V>>);

struct Entries<F, V: ?Sized> {
    by_family: HashMap<F, Cached<V>>,
    /// Counts the boards that have asked.
    clock: u64,
}

struct Cached<V: ?Sized> {
    value: Arc<V>,
    uses: u64,
    expires: u64,
}

impl<F: Hash + Eq + Clone, V: ?Sized> FamilyCache<F, V> {
    pub fn new() -> Self {
        Self(Mutex::new(Entries { by_family: HashMap::default(), clock: 0 }))
    }

    pub fn get_or_make(&self, family: &F, make: impl FnOnce() -> Arc<V>) -> Arc<V> {
        if let Some(value) = self.get(family) {
            return value;
        }
        // Made without the lock: if another job is quicker, its value is the one shared.
        let value = make();
        let mut entries = lock(&self.0);
        let entry = Cached { value, uses: 1, expires: entries.clock + IDLE_A_USE };
        Arc::clone(&entries.by_family.entry(family.clone()).or_insert(entry).value)
    }

    fn get(&self, family: &F) -> Option<Arc<V>> {
        let mut entries = lock(&self.0);
        entries.clock += 1;
        let now = entries.clock;
        if now.is_multiple_of(IDLE_A_USE) {
            entries.by_family.retain(|_, entry| entry.expires >= now);
        }
        let entry = entries.by_family.get_mut(family)?;
        entry.uses += 1;
        entry.expires = now + (entry.uses * IDLE_A_USE).min(LONGEST_IDLE);
        Some(Arc::clone(&entry.value))
    }

    pub fn clear(&self) {
        lock(&self.0).by_family.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shared_while_used_and_dropped_when_idle() {
        let cache = FamilyCache::new();
        let idle = Arc::downgrade(&cache.get_or_make(&"idle", || Arc::new(0)));
        for board in 1..=3 * IDLE_A_USE {
            assert_eq!(*cache.get_or_make(&"busy", || Arc::new(board)), 1);
        }
        assert!(idle.upgrade().is_none());
    }
}
