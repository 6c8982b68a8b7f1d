//! What searches run on and are limited by: cores, memory, time, the scheduler and files.

#[cfg(target_family = "wasm")]
mod browser;
mod cancel;
mod cores;
pub(crate) mod files;
mod job;
mod machine;
mod memory;
mod memory_lock;
mod pages;
pub(crate) mod random;
pub(crate) mod schedule;
mod stop;
mod tuning;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

use parking_lot::Mutex;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{Instant, table_progress};
pub use cancel::Cancel;
pub(crate) use cores::Cores;
pub(crate) use job::Job;
pub(crate) use machine::{default_jobs, default_memory};
pub(crate) use memory::{Memory, Reservation};
#[cfg(feature = "cli")]
pub(crate) use pages::MAY_TUNE_ALLOCATOR;
pub(crate) use pages::{Frozen, Pages, prefetch};
pub(crate) use stop::Stop;
pub(crate) use tuning::{Budgets, Tuning};

/// How long a wait goes without a check for cancellation.
const POLL: Duration = Duration::from_millis(5);
/// What a running job needs besides its reservations: its stack, batches and allocator's arena.
const BYTES_A_JOB: usize = 2 << 20;
/// No more jobs run at once than can have this much each.
const LEAST_SHARE: usize = 12 << 20;

/// What all the jobs of one solver share.
pub(crate) struct Resources {
    pub cores: Cores,
    pub memory: Memory,
    pub tuning: Tuning,
    memory_lock: memory_lock::MemoryLock,
    /// The most bytes of boards and answers in flight.
    pub window: usize,
    nodes: AtomicU64,
    hard_jobs: Mutex<BTreeMap<Instant, HardJob>>,
}

/// A job that has searched for long, as it stands.
#[derive(Clone, Debug)]
pub(crate) struct HardJob {
    pub started: Instant,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command names boards"))]
    pub name: Option<String>,
    pub lower_bound: usize,
}

impl Resources {
    pub fn new(jobs: usize, mut bytes: usize, tuning: Tuning) -> Self {
        if let Some(limit) = machine::address_space() {
            pages::spare_address_space();
            // Address space also holds the program, its stacks, and room that lists have not yet used.
            bytes = bytes.min(limit.saturating_sub(32 << 20) as usize / 2);
        }
        let jobs = jobs.min(bytes / LEAST_SHARE).max(1);
        let window = (bytes / 12).min(64 << 20);
        let memory = Memory::new(bytes.saturating_sub(window + jobs * BYTES_A_JOB).max(bytes / 2));
        Self {
            cores: Cores::new(jobs),
            memory,
            tuning,
            memory_lock: Default::default(),
            window,
            nodes: AtomicU64::new(0),
            hard_jobs: Mutex::default(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The oldest first.
    pub fn hard_jobs(&self) -> Vec<HardJob> {
        self.hard_jobs.lock().values().cloned().collect()
    }
}
