//! What jobs compete for and are limited by: cores, memory and time.

mod cores;
mod job;
mod machine;
mod memory;
mod pages;

pub(crate) use cores::{Core, Cores};
pub use job::Cancel;
pub(crate) use job::{Job, Stop};
pub(crate) use machine::{default_jobs, default_memory};
pub(crate) use memory::{Memory, Reservation};
pub(crate) use pages::{Frozen, Pages, prefetch};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks data that stays sound when a job panics, so that the other jobs can go on using it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
