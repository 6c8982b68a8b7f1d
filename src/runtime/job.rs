//! One board's view of the resources, with the limits on its search.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Cancel, Cores, HardJob, Instant, Memory, POLL, Resources, Stop, Tuning};

/// From this many nodes on, a job's lower bound can be watched. Nodes are reported in such batches.
const HARD_NODES: u64 = 1 << 20;

type Naming<'a> = dyn Fn() -> String + Sync + 'a;

/// What a task has while it runs.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    /// About how many boards no worker has begun.
    pub waiting: u64,
    /// Cancelled when the results are no longer wanted.
    pub cancel: &'a Cancel,
    /// When it began to wait for its core, if that counts toward a deadline.
    pub asked: Option<Instant>,
    /// What to call its board, should that take long.
    pub name: Option<&'a Naming<'a>>,
}

impl<'a> Turn<'a> {
    pub fn new(waiting: u64, cancel: &'a Cancel) -> Self {
        Self { waiting, cancel, asked: None, name: None }
    }
}

pub(crate) struct Job<'a> {
    pub memory: &'a Memory,
    pub tuning: &'a Tuning,
    pub(super) resources: &'a Resources,
    pub(super) holds_memory_lock: AtomicBool,
    solver_cancels: &'a [Cancel],
    batch_cancel: &'a Cancel,
    name: Option<&'a Naming<'a>>,
    timeout: Option<Duration>,
    started: Instant,
    /// In nanoseconds from the start, waits included. `u64::MAX` is none.
    deadline: AtomicU64,
    paused_nanoseconds: AtomicU64,
    generated: AtomicU64,
    node_limit: AtomicU64,
    lower_bound: AtomicUsize,
}

impl<'a> Job<'a> {
    /// The caller holds a core, unless the job is cancelled or past its deadline.
    pub fn new(
        resources: &'a Resources,
        solver_cancels: &'a [Cancel],
        turn: &Turn<'a>,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            memory: &resources.memory,
            tuning: &resources.tuning,
            resources,
            holds_memory_lock: AtomicBool::new(false),
            solver_cancels,
            batch_cancel: turn.cancel,
            name: turn.name,
            timeout,
            started: turn.asked.unwrap_or_else(Instant::now),
            deadline: AtomicU64::new(u64::MAX),
            paused_nanoseconds: AtomicU64::new(0),
            generated: AtomicU64::new(0),
            node_limit: AtomicU64::new(u64::MAX),
            lower_bound: AtomicUsize::new(0),
        }
    }

    /// The cores that may help.
    pub fn cores(&self) -> &'a Cores {
        &self.resources.cores
    }

    /// Counts newly generated nodes, and says whether the search may go on.
    pub fn spend(&self, nodes: usize) -> Result<(), Stop> {
        let before = self.generated.fetch_add(nodes as u64, Relaxed);
        let generated = before + nodes as u64;
        let batches = generated / HARD_NODES - before / HARD_NODES;
        if batches > 0 {
            self.resources.nodes.fetch_add(batches * HARD_NODES, Relaxed);
            self.publish();
        }
        self.check_cancel()?;
        if self.timeout.is_some_and(|timeout| self.elapsed() > timeout) {
            Err(Stop::Timeout)
        } else if generated > self.node_limit.load(Relaxed) {
            Err(Stop::NodeLimit)
        } else {
            Ok(())
        }
    }

    pub fn set_deadline(&self, after: Duration) {
        self.deadline.store(after.as_nanos().min(u128::from(u64::MAX - 1)) as u64, Relaxed);
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.load(Relaxed) < u64::MAX
    }

    pub fn time_left(&self) -> Option<Duration> {
        let deadline = Duration::from_nanos(self.deadline.load(Relaxed));
        self.has_deadline().then(|| deadline.saturating_sub(self.started.elapsed()))
    }

    /// Runs `work` with the deadline brought forward, to this share of the time that is left.
    pub fn for_share_of_time<T>(&self, share: f64, work: impl FnOnce() -> T) -> T {
        let outer = self.deadline.load(Relaxed);
        if let Some(left) = self.time_left() {
            self.set_deadline(self.started.elapsed() + left.mul_f64(share));
        }
        let result = work();
        self.deadline.store(outer, Relaxed);
        result
    }

    /// Fails if the job is cancelled or past its deadline, so either ends waits and table builds too.
    pub fn check_cancel(&self) -> Result<(), Stop> {
        if self.batch_cancel.is_cancelled() || self.solver_cancels.iter().any(Cancel::is_cancelled)
        {
            Err(Stop::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Stop::Deadline)
        } else {
            Ok(())
        }
    }

    /// Runs `search` for at most `nodes` more nodes, and gives `None` if it needs more.
    /// Where that changes the answer, the nodes that `search` takes must depend on the board alone.
    pub fn within<T>(
        &self,
        nodes: u64,
        search: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let outer = self.node_limit.load(Relaxed);
        self.node_limit.store(outer.min(self.generated().saturating_add(nodes)), Relaxed);
        let result = search();
        self.node_limit.store(outer, Relaxed);
        match result {
            Err(Stop::NodeLimit) if self.generated() <= outer => Ok(None),
            result => result.map(Some),
        }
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

    /// Waits for another job, which may use this one's core meanwhile. `get` is given the time
    /// that it may block, and is tried until it succeeds or this job is stopped.
    pub fn wait_for<T>(&self, get: impl Fn(Duration) -> Option<T>) -> Result<T, Stop> {
        if let Some(got) = get(Duration::ZERO) {
            return Ok(got);
        }
        self.check_cancel()?;
        let keep_trying = || loop {
            match get(self.time_left().map_or(POLL, |left| left.min(POLL))) {
                Some(got) => return Ok(got),
                None => self.check_cancel()?,
            }
        };
        // A core that is lent may not come back in time for a deadline.
        self.off_the_clock(|| {
            if self.has_deadline() { keep_trying() } else { self.resources.cores.lend(keep_trying) }
        })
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
            self.publish();
        }
    }

    /// Forgets any proof beyond `moves`.
    pub fn claim_at_most(&self, moves: usize) {
        self.lower_bound.fetch_min(moves, Relaxed);
    }

    fn publish(&self) {
        if self.generated() >= HARD_NODES {
            let hard = HardJob {
                started: self.started,
                name: self.name.map(|name| name()),
                lower_bound: self.lower_bound(),
            };
            self.resources.hard_jobs.lock().insert(self.started, hard);
        }
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        let unreported = self.generated() % HARD_NODES;
        if unreported > 0 {
            self.resources.nodes.fetch_add(unreported, Relaxed);
        }
        if self.generated() >= HARD_NODES {
            self.resources.hard_jobs.lock().remove(&self.started);
        }
    }
}

#[cfg(test)]
impl Job<'_> {
    /// Runs `test` as a job with three cores, ample memory and small thresholds.
    pub fn for_test<T>(test: impl FnOnce(&Job) -> T) -> T {
        Self::tuned(Tuning::SMALL, 3, test)
    }

    pub fn tuned<T>(tuning: Tuning, cores: usize, test: impl FnOnce(&Job) -> T) -> T {
        let resources = Resources::new(cores, 2 << 30, tuning);
        let _core = resources.cores.take();
        test(&Job::new(&resources, &[], &Turn::new(0, &Cancel::new()), None))
    }
}
