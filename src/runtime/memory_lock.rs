//! A readers-writer lock on the memory budget: searches share it, and one that has run out retries alone.

use std::sync::atomic::Ordering::Relaxed;

use parking_lot::{Condvar, Mutex};

use super::{Job, Stop};

#[derive(Default)]
pub(super) struct MemoryLock {
    holders: Mutex<Holders>,
    changed: Condvar,
}

#[derive(Default)]
struct Holders {
    sharing: usize,
    /// One job has the memory alone, or will once those that share it have ended.
    is_claimed: bool,
}

/// A job that holds the lock keeps it: to ask again gives [`Kind::Nested`], and never waits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Shared,
    Exclusive,
    Nested,
}

/// Held by each search whose memory grows.
pub(crate) struct MemoryGuard<'a> {
    job: &'a Job<'a>,
    kind: Kind,
}

impl MemoryGuard<'_> {
    pub fn is_nested(&self) -> bool {
        self.kind == Kind::Nested
    }
}

impl Drop for MemoryGuard<'_> {
    fn drop(&mut self) {
        let lock = &self.job.resources.memory_lock;
        match self.kind {
            Kind::Shared => lock.holders.lock().sharing -= 1,
            Kind::Exclusive => lock.holders.lock().is_claimed = false,
            Kind::Nested => return,
        }
        self.job.holds_memory_lock.store(false, Relaxed);
        lock.changed.notify_all();
    }
}

impl Job<'_> {
    /// Any number of searches may hold it so.
    pub fn lock_memory_shared(&self) -> Result<MemoryGuard<'_>, Stop> {
        self.lock(Kind::Shared, |holders| holders.sharing += 1)
    }

    /// Holds off new searches, and waits until the others have ended and freed their memory.
    pub fn lock_memory_exclusive(&self) -> Result<MemoryGuard<'_>, Stop> {
        let guard = self.lock(Kind::Exclusive, |holders| holders.is_claimed = true)?;
        if !guard.is_nested() {
            self.when(|holders| holders.sharing == 0, |_| {})?;
        }
        Ok(guard)
    }

    fn lock(&self, kind: Kind, enter: impl Fn(&mut Holders)) -> Result<MemoryGuard<'_>, Stop> {
        if self.holds_memory_lock.load(Relaxed) {
            return Ok(MemoryGuard { job: self, kind: Kind::Nested });
        }
        self.when(|holders| !holders.is_claimed, enter)?;
        self.holds_memory_lock.store(true, Relaxed);
        Ok(MemoryGuard { job: self, kind })
    }

    fn when(
        &self,
        is_ready: impl Fn(&Holders) -> bool,
        act: impl Fn(&mut Holders),
    ) -> Result<(), Stop> {
        let lock = &self.resources.memory_lock;
        self.wait_for(|patience| {
            let mut holders = lock.holders.lock();
            if !is_ready(&holders) {
                lock.changed.wait_for(&mut holders, patience);
            }
            is_ready(&holders).then(|| act(&mut holders))
        })
    }
}
