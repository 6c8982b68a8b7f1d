//! A budget of bytes that tables and searches reserve from before they allocate.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{Job, Stop};

pub(crate) struct Memory {
    total: usize,
    free: Arc<AtomicUsize>,
    turns: RwLock<()>,
}

impl Memory {
    pub fn new(total: usize) -> Self {
        Self { total, free: Arc::new(AtomicUsize::new(total)), turns: RwLock::new(()) }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn reservation(&self) -> Reservation {
        Reservation { free: Arc::clone(&self.free), bytes: AtomicUsize::new(0) }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let reservation = self.reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// Held by each search whose memory grows, beside any number of others.
    pub fn shared_turn(&self, job: &Job) -> RwLockReadGuard<'_, ()> {
        let wait = || self.turns.read().unwrap_or_else(PoisonError::into_inner);
        self.turns.try_read().unwrap_or_else(|_| job.wait(wait))
    }

    /// Waits until those searches have ended and freed their memory, and holds off new ones.
    pub fn sole_turn(&self, job: &Job) -> RwLockWriteGuard<'_, ()> {
        job.wait(|| self.turns.write().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Bytes taken from the budget until this is dropped.
pub(crate) struct Reservation {
    free: Arc<AtomicUsize>,
    bytes: AtomicUsize,
}

impl Reservation {
    pub fn grow(&self, bytes: usize) -> Result<(), Stop> {
        let taken = self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes));
        taken.map_err(|_| Stop::OutOfMemory)?;
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = *self.bytes.get_mut();
        if bytes > held {
            return self.grow(bytes - held);
        }
        if bytes < held {
            self.free.fetch_add(held - bytes, Relaxed);
            *self.bytes.get_mut() = bytes;
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.free.fetch_add(*self.bytes.get_mut(), Relaxed);
    }
}
