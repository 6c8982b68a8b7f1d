//! One board's view of the resources, and the reasons that its search may stop early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Core, Cores, Memory};

/// A switch that stops a [`Solver`](crate::Solver) from another thread. Clones share it.
///
/// ```
/// use slidesolve::{Cancel, GiveUp, Options, Outcome, Solver};
///
/// let cancel = Cancel::new();
/// let solver = Solver::new(Options::new().cancel(&cancel));
/// cancel.cancel();
/// let outcome = solver.solve(&"8 6 7/2 5 4/3 0 1".parse()?);
/// assert!(matches!(outcome, Outcome::GaveUp { reason: GiveUp::Cancelled, .. }));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the searches under way, and all later ones.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called on this switch or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Cancelled,
    Timeout,
    OutOfMemory,
    NodeLimit,
}

pub(crate) struct Job<'a> {
    pub cores: &'a Cores,
    pub memory: &'a Memory,
    cancel: &'a Cancel,
    timeout: Option<Duration>,
    started: Instant,
    paused_nanoseconds: AtomicU64,
    generated: AtomicU64,
    node_limit: AtomicU64,
    lower_bound: AtomicUsize,
}

impl<'a> Job<'a> {
    pub fn new(
        _held: &Core<'a>,
        cores: &'a Cores,
        memory: &'a Memory,
        cancel: &'a Cancel,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            cores,
            memory,
            cancel,
            timeout,
            started: Instant::now(),
            paused_nanoseconds: AtomicU64::new(0),
            generated: AtomicU64::new(0),
            node_limit: AtomicU64::new(u64::MAX),
            lower_bound: AtomicUsize::new(0),
        }
    }

    /// Counts newly generated nodes, and says whether the search may go on.
    pub fn spend(&self, nodes: usize) -> Result<(), Stop> {
        let generated = self.generated.fetch_add(nodes as u64, Relaxed) + nodes as u64;
        self.check_cancel()?;
        if self.timeout.is_some_and(|timeout| self.elapsed() > timeout) {
            Err(Stop::Timeout)
        } else if generated > self.node_limit.load(Relaxed) {
            Err(Stop::NodeLimit)
        } else {
            Ok(())
        }
    }

    pub fn check_cancel(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Runs `search`, which stops with [`Stop::NodeLimit`] after `nodes` more nodes.
    pub fn within<T>(&self, nodes: u64, search: impl FnOnce() -> T) -> T {
        let outer = self.node_limit.load(Relaxed);
        self.node_limit.store(outer.min(self.generated().saturating_add(nodes)), Relaxed);
        let result = search();
        self.node_limit.store(outer, Relaxed);
        result
    }

    /// Runs a short search of another board, whose bounds say nothing of this one.
    pub fn aside<T>(&self, search: impl FnOnce(&Self) -> T) -> T {
        let own = self.lower_bound.swap(0, Relaxed);
        let result = search(self);
        self.lower_bound.store(own, Relaxed);
        result
    }

    /// Runs `wait` without charging its time to the board.
    pub fn off_the_clock<T>(&self, wait: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = wait();
        self.paused_nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    /// Waits for another job, which may use this one's core meanwhile.
    pub fn wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.off_the_clock(|| self.cores.lend(wait))
    }

    pub fn elapsed(&self) -> Duration {
        let paused = Duration::from_nanos(self.paused_nanoseconds.load(Relaxed));
        self.started.elapsed().saturating_sub(paused)
    }

    pub fn generated(&self) -> u64 {
        self.generated.load(Relaxed)
    }

    /// Records the proof that no answer is shorter than `moves`.
    pub fn prove_at_least(&self, moves: usize) {
        if moves > self.lower_bound() {
            self.lower_bound.fetch_max(moves, Relaxed);
        }
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }
}

#[cfg(test)]
impl Job<'_> {
    /// Runs `test` as a job with three cores and ample memory.
    pub fn for_test<T>(test: impl FnOnce(&Job) -> T) -> T {
        let (cores, memory, cancel) = (Cores::new(3), Memory::new(4 << 30), Cancel::new());
        let core = cores.take();
        test(&Job::new(&core, &cores, &memory, &cancel, None))
    }
}
