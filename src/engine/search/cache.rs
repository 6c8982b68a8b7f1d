//! Perimeters and the like, kept between boards, for as long as boards keep asking for them.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

/// Each use keeps an entry for this many more boards, up to [`LONGEST_IDLE`].
const IDLE_A_USE: u64 = 256;
const LONGEST_IDLE: u64 = 1 << 16;
/// What was used this few boards ago is not evicted.
const RECENT: u64 = 4;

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
    last_used: u64,
}

impl<F: Hash + Eq + Clone, V: ?Sized> FamilyCache<F, V> {
    pub fn new() -> Self {
        Self(Mutex::new(Entries { by_family: HashMap::default(), clock: 0 }))
    }

    pub fn get_or_make(&self, family: &F, make: impl FnOnce() -> Arc<V>) -> Arc<V> {
        let Ok(value) = self.try_get_or_make(family, || Ok::<_, std::convert::Infallible>(make()));
        value
    }

    pub fn try_get_or_make<E>(
        &self,
        family: &F,
        make: impl FnOnce() -> Result<Arc<V>, E>,
    ) -> Result<Arc<V>, E> {
        if let Some(value) = self.get(family) {
            return Ok(value);
        }
        // Made without the lock: if another job is quicker, its value is the one shared.
        let value = make()?;
        let mut entries = self.0.lock();
        let entry = Cached { value, uses: 1, last_used: entries.clock };
        Ok(Arc::clone(&entries.by_family.entry(family.clone()).or_insert(entry).value))
    }

    /// Drops the value that has gone unused the longest, unless a job holds it.
    pub fn evict_oldest(&self) {
        let mut entries = self.0.lock();
        let is_idle = |entry: &Cached<V>| {
            Arc::strong_count(&entry.value) == 1 && entry.last_used + RECENT < entries.clock
        };
        let idle = entries.by_family.iter().filter(|(_, entry)| is_idle(entry));
        let Some((oldest, _)) = idle.min_by_key(|(_, entry)| entry.last_used) else { return };
        let oldest = oldest.clone();
        let evicted = entries.by_family.remove(&oldest);
        // Freeing it may take long, so the lock goes first.
        drop(entries);
        drop(evicted);
    }

    fn get(&self, family: &F) -> Option<Arc<V>> {
        let mut entries = self.0.lock();
        entries.clock += 1;
        let now = entries.clock;
        if now.is_multiple_of(IDLE_A_USE) {
            entries.by_family.retain(|_, entry| {
                entry.last_used + (entry.uses * IDLE_A_USE).min(LONGEST_IDLE) >= now
            });
        }
        let entry = entries.by_family.get_mut(family)?;
        entry.uses += 1;
        entry.last_used = now;
        Some(Arc::clone(&entry.value))
    }

    pub fn clear(&self) {
        self.0.lock().by_family.clear();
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
