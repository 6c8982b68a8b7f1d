//! The one scheduler: tasks in, results out in order, on all cores and in bounded memory.
//!
//! ```text
//! intake ──chunks──▶ workers ──chunks──▶ outlet
//!    ▲──────────── room in the window ──────┘
//! ```
//!
//! Both channels are bounded. The window caps what is in flight, so memory stays flat behind a
//! hard board or a slow reader, while the other cores go on.

mod in_order;
mod intake;
mod weight;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, Sender, bounded, unbounded};

pub(crate) use in_order::InOrder;
pub(crate) use intake::Intake;
pub(crate) use weight::Weight;

use crate::resources::{Cancel, Core, Resources};

/// The chunks that a channel holds for each worker.
const CHUNKS_A_WORKER: u32 = 24;
/// With fewer tasks waiting, each result is taken the moment that it comes.
const BACKLOG: u64 = 32;

/// How long the intake or the outlet may sleep behind a backlog, once it has `waited` for a chunk.
///
/// Waking a blocked thread can cost a worker a tenth of a board's time. A thread that sleeps while
/// half a channel goes by needs few wakings, and holds no worker up.
fn nap_after(waited: Duration) -> Duration {
    (waited * CHUNKS_A_WORKER / 2).min(Duration::from_millis(5))
}

struct Numbered<T> {
    number: usize,
    /// Its share of the window.
    bytes: usize,
    item: T,
}

type Chunk<T> = Vec<Numbered<T>>;

/// What a task has while it runs.
pub(crate) struct Turn<'a> {
    pub core: &'a Core<'a>,
    /// About how many boards no worker has begun.
    pub waiting: u64,
    /// Thrown when the results are no longer wanted.
    pub cancel: &'a Cancel,
}

/// Takes the results. An error ends the run.
pub(crate) trait Outlet<R> {
    type Error;

    /// Sees each result as soon as it comes.
    fn arrive(&mut self, _result: &mut R) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Gets each result in its turn.
    fn deliver(&mut self, result: R) -> Result<(), Self::Error>;

    /// Called before each wait for more, and at the end.
    fn idle(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<R, E, F: FnMut(R) -> Result<(), E>> Outlet<R> for F {
    type Error = E;

    fn deliver(&mut self, result: R) -> Result<(), E> {
        self(result)
    }
}

pub(crate) struct Schedule<'a> {
    pub resources: &'a Resources,
    /// How many tasks the run is thought to have. It may change as they come.
    pub expected: &'a AtomicU64,
    /// If not, results are delivered as they come.
    pub is_ordered: bool,
    pub cancel: &'a Cancel,
}

impl Schedule<'_> {
    /// `feed` runs on a thread of its own, `work` on the workers, and `outlet` on the caller's.
    pub fn run<T: Send, R: Send, O: Outlet<R>>(
        &self,
        feed: impl FnOnce(&mut Intake<T>) + Send,
        work: impl Fn(T, &Turn) -> R + Sync,
        outlet: &mut O,
    ) -> Result<(), O::Error> {
        let workers = self.resources.cores.count();
        let capacity = CHUNKS_A_WORKER as usize * workers;
        let ((task_sender, tasks), (result_sender, results)) =
            (bounded(capacity), bounded(capacity));
        let ((room_sender, room), started) = (unbounded(), &AtomicU64::new(0));
        std::thread::scope(|scope| {
            let _feeder = scope.spawn(move || {
                let mut intake = Intake::new(self.resources, task_sender, room);
                feed(&mut intake);
                _ = intake.flush();
                // What it reserved for boards in flight is held until the scope ends.
                intake.into_reservation()
            });
            for (tasks, results) in std::iter::repeat_n((tasks, result_sender), workers) {
                let work = &work;
                scope.spawn(move || self.work(&tasks, &results, started, work));
            }
            // Returning drops these ends of the channels, which frees the other threads.
            self.collect(results, room_sender, started, outlet)
                .inspect_err(|_| self.cancel.cancel())
        })
    }

    fn waiting(&self, started: u64) -> u64 {
        self.expected.load(Relaxed).saturating_sub(started)
    }

    fn work<T, R>(
        &self,
        tasks: &Receiver<Chunk<T>>,
        results: &Sender<Chunk<R>>,
        started: &AtomicU64,
        work: impl Fn(T, &Turn) -> R,
    ) {
        // The core is given up only to wait, so a hard board's helpers get the cores that are truly idle.
        let cores = &self.resources.cores;
        let core = cores.take();
        while let Ok(chunk) = tasks.try_recv().or_else(|_| cores.lend(|| tasks.recv())) {
            let waiting = self.waiting(started.fetch_add(chunk.len() as u64, Relaxed) + 1);
            let turn = Turn { core: &core, waiting, cancel: self.cancel };
            let run = |Numbered { number, bytes, item }| Numbered {
                number,
                bytes,
                item: work(item, &turn),
            };
            let done = chunk.into_iter().map(run).collect();
            if results
                .try_send(done)
                .or_else(|full| cores.lend(|| results.send(full.into_inner())))
                .is_err()
            {
                return;
            }
        }
    }

    fn collect<R, O: Outlet<R>>(
        &self,
        results: Receiver<Chunk<R>>,
        room: Sender<usize>,
        started: &AtomicU64,
        outlet: &mut O,
    ) -> Result<(), O::Error> {
        let (mut early, mut waited, mut arrivals) = (InOrder::default(), Duration::ZERO, 0);
        loop {
            if results.is_empty() {
                outlet.idle()?;
                if self.waiting(started.load(Relaxed)) >= BACKLOG {
                    std::thread::sleep(nap_after(waited));
                }
            }
            let blocked = results.is_empty().then(Instant::now);
            let Ok(chunk) = results.recv() else { return outlet.idle() };
            waited = blocked.map_or(Duration::ZERO, |since| since.elapsed());
            let mut freed = 0;
            for mut result in chunk {
                outlet.arrive(&mut result.item)?;
                early.push(if self.is_ordered { result.number } else { arrivals }, result);
                arrivals += 1;
                while let Some(due) = early.pop() {
                    freed += due.bytes;
                    outlet.deliver(due.item)?;
                }
            }
            // The intake may have finished.
            _ = room.send(freed);
        }
    }
}
