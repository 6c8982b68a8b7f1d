//! The one scheduler: tasks in, results out in order, on all cores and in bounded memory.
//!
//! ```text
//! intake ──chunks──▶ workers ──chunks──▶ outlet
//!    ▲──────────── room in the window ──────┘
//! ```
//!
//! Both channels are bounded. The window caps what is in flight, so memory stays flat behind a
//! hard board or a slow reader, while the other cores go on.
//!
//! Where threads are not wanted or cannot be started, the caller's takes each chunk through all three.

mod chunk;
mod in_order;
mod intake;
mod outlet;
mod weight;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crossbeam::channel::{Receiver, Sender, bounded, unbounded};
use parking_lot::Mutex;

use chunk::{Chunk, Numbered};
pub(crate) use in_order::InOrder;
pub(crate) use intake::Intake;
use outlet::Delivery;
pub(crate) use outlet::Outlet;
pub(crate) use weight::Weight;

pub(crate) use super::job::Turn;
use crate::runtime::{Cancel, Resources};

/// The chunks that a channel holds for each worker.
const CHUNKS_A_WORKER: usize = 24;

pub(crate) struct Schedule<'a> {
    pub resources: &'a Resources,
    /// How many tasks the run is thought to have. It may change as they come.
    pub expected: &'a AtomicU64,
    /// If not, results are delivered as they come.
    pub is_ordered: bool,
    /// Reading and writing overlap the work, even on one core.
    pub wants_threads: bool,
    pub cancel: &'a Cancel,
}

/// Stops the searches if the outlet panics, since the panic must wait for them.
struct CancelOnPanic<'a>(&'a Cancel);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}

impl Schedule<'_> {
    /// `feed` runs on a thread of its own, `work` on the workers, and `outlet` on the caller's.
    pub fn run<T: Send, R: Send, O: Outlet<R>>(
        &self,
        feed: impl FnOnce(&mut Intake<T>) + Send,
        work: impl Fn(T, &Turn) -> R + Sync,
        outlet: &mut O,
    ) -> Result<(), O::Error> {
        // A thread that fails to start takes its closure with it, so the feed waits here.
        let unstarted = Mutex::new(Some(feed));
        let feed = |intake: &mut Intake<T>| {
            let feed = unstarted.lock().take();
            feed.expect("only one way of running starts")(intake);
        };
        if self.wants_threads
            && let Some(result) = self.run_on_threads(feed, &work, outlet)
        {
            return result;
        }
        self.run_here(feed, &work, outlet)
    }

    /// `None`, with nothing done, unless a worker and the feeder can both be started.
    fn run_on_threads<T: Send, R: Send, O: Outlet<R>>(
        &self,
        feed: impl FnOnce(&mut Intake<T>) + Send,
        work: &(impl Fn(T, &Turn) -> R + Sync),
        outlet: &mut O,
    ) -> Option<Result<(), O::Error>> {
        let workers = self.resources.cores.count();
        let capacity = CHUNKS_A_WORKER * workers;
        let (task_sender, tasks) = bounded(capacity);
        let (result_sender, results) = bounded(capacity);
        let (room_sender, room) = unbounded();
        let started = &AtomicU64::new(0);
        thread::scope(|scope| {
            let start_worker = || {
                let tasks = tasks.clone();
                let results = result_sender.clone();
                let serve = move || self.serve(&tasks, &results, started, work);
                thread::Builder::new().spawn_scoped(scope, serve).ok()
            };
            let run_feeder = move || {
                let mut dispatch = |chunk| {
                    task_sender.send(chunk).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                };
                Intake::new(self.resources, &mut dispatch, room).fill(feed)
            };
            start_worker()?;
            let _feeder = thread::Builder::new().spawn_scoped(scope, run_feeder).ok()?;
            for _ in 1..workers {
                start_worker();
            }
            drop((tasks, result_sender));

            let _guard = CancelOnPanic(self.cancel);
            let delivery = Delivery::new(outlet, self.is_ordered, room_sender);
            // Returning drops these ends of the channels, which frees the other threads.
            Some(delivery.collect(results).inspect_err(|_| self.cancel.cancel()))
        })
    }

    fn run_here<T, R, O: Outlet<R>>(
        &self,
        feed: impl FnOnce(&mut Intake<T>),
        work: impl Fn(T, &Turn) -> R,
        outlet: &mut O,
    ) -> Result<(), O::Error> {
        let (room_sender, room) = unbounded();
        let mut delivery = Delivery::new(outlet, self.is_ordered, room_sender);
        let started = AtomicU64::new(0);
        let mut result = Ok(());
        let mut dispatch = |chunk| {
            if result.is_ok() {
                let core = self.resources.cores.take();
                let done = self.work_on(chunk, &started, &work);
                // The outlet may call the solver.
                drop(core);
                result = delivery.take(done).and_then(|()| delivery.outlet.idle());
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        Intake::new(self.resources, &mut dispatch, room).fill(feed);
        result.and_then(|()| delivery.outlet.idle())
    }

    fn serve<T, R>(
        &self,
        tasks: &Receiver<Chunk<T>>,
        results: &Sender<Chunk<R>>,
        started: &AtomicU64,
        work: impl Fn(T, &Turn) -> R,
    ) {
        // The core is given up only to wait, so a hard board's helpers get the cores that are truly idle.
        let cores = &self.resources.cores;
        let _core = cores.take();
        while let Ok(chunk) = tasks.try_recv().or_else(|_| cores.lend(|| tasks.recv())) {
            let done = self.work_on(chunk, started, &work);
            let sent = results
                .try_send(done)
                .or_else(|full| cores.lend(|| results.send(full.into_inner())));
            if sent.is_err() {
                return;
            }
            cores.give_way();
        }
    }

    fn work_on<T, R>(
        &self,
        chunk: Chunk<T>,
        started: &AtomicU64,
        work: impl Fn(T, &Turn) -> R,
    ) -> Chunk<R> {
        let begun = started.fetch_add(chunk.len() as u64, Relaxed) + 1;
        let waiting = self.expected.load(Relaxed).saturating_sub(begun);
        let turn = Turn::new(waiting, self.cancel);
        let run =
            |Numbered { number, bytes, item }| Numbered { number, bytes, item: work(item, &turn) };
        chunk.into_iter().map(run).collect()
    }
}
