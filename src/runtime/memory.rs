//! A budget of bytes that tables and searches reserve from before they allocate.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Once};

use super::Stop;
use super::pages::{return_free_pages, stop_keeping_large_blocks};

pub(crate) struct Memory {
    budget: Arc<Budget>,
}

struct Budget {
    total: usize,
    free: AtomicUsize,
    /// Bytes given back that the allocator may still be holding.
    lingering: AtomicUsize,
    is_tight: AtomicBool,
    /// Runs when a quarter of it has first been taken.
    filling: Once,
}

impl Budget {
    fn take(&self, bytes: usize) -> Result<(), Stop> {
        let free = self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes));
        let left = free.map_err(|_| Stop::OutOfMemory)? - bytes;
        if left < self.total / 4 * 3 {
            self.filling.call_once(stop_keeping_large_blocks);
        }
        // Only when what lingers could carry the process over its limit.
        if self.lingering.load(Relaxed) > left + self.total / 32 {
            self.lingering.store(0, Relaxed);
            return_free_pages();
        }
        Ok(())
    }

    fn give_back(&self, bytes: usize) {
        self.free.fetch_add(bytes, Relaxed);
        self.lingering.fetch_add(bytes, Relaxed);
    }
}

impl Memory {
    pub fn new(total: usize) -> Self {
        let budget = Budget {
            total,
            free: AtomicUsize::new(total),
            lingering: AtomicUsize::new(0),
            is_tight: false.into(),
            filling: Once::new(),
        };
        Self { budget: Arc::new(budget) }
    }

    pub fn total(&self) -> usize {
        self.budget.total
    }

    pub fn free(&self) -> usize {
        self.budget.free.load(Relaxed)
    }

    /// Whether something worth keeping between boards has ever found no room.
    pub fn is_tight(&self) -> bool {
        self.budget.is_tight.load(Relaxed)
    }

    pub fn set_tight(&self) {
        self.budget.is_tight.store(true, Relaxed);
    }

    pub fn reservation(&self) -> Reservation {
        Reservation { budget: Arc::clone(&self.budget), bytes: AtomicUsize::new(0) }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let reservation = self.reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }
}

/// Bytes taken from the budget until this is dropped.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    bytes: AtomicUsize,
}

impl Reservation {
    pub fn grow(&self, bytes: usize) -> Result<(), Stop> {
        self.budget.take(bytes)?;
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// Holds a little more than `bytes`, with few visits to the shared budget.
    pub fn keep_above(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize(bytes.next_multiple_of(1 << 16))
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = *self.bytes.get_mut();
        if bytes > held {
            return self.grow(bytes - held);
        }
        if bytes < held {
            self.budget.give_back(held - bytes);
            *self.bytes.get_mut() = bytes;
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.give_back(*self.bytes.get_mut());
    }
}
