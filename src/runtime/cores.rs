//! A fixed number of cores, shared between whole jobs and the helpers of a hard one.

use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crossbeam::channel::{Receiver, Sender, bounded};
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::POLL;

/// A thread computes only while it holds a [`Core`].
///
/// Jobs run on their own threads. Rayon's threads run only helpers, which never wait for
/// anything, so a job may fan out while it holds a lock.
pub(crate) struct Cores {
    count: usize,
    give_back: Sender<()>,
    idle: Receiver<()>,
    waiting: AtomicUsize,
    helpers: OnceLock<Option<ThreadPool>>,
}

pub(crate) struct Core<'a>(&'a Cores);

type NextItem<'a> = dyn Fn(&dyn Fn()) -> bool + Sync + 'a;

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl Cores {
    pub fn new(count: usize) -> Self {
        let (give_back, idle) = bounded(count);
        let cores =
            Self { count, give_back, idle, waiting: AtomicUsize::new(0), helpers: OnceLock::new() };
        for _ in 0..count {
            cores.release();
        }
        cores
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many cores no job holds or wants.
    pub fn idle(&self) -> usize {
        self.idle.len().saturating_sub(self.waiting.load(Relaxed))
    }

    pub fn take(&self) -> Core<'_> {
        self.acquire();
        Core(self)
    }

    /// `None` if the core stops being wanted before one is free.
    pub fn take_while(&self, is_wanted: impl Fn() -> bool) -> Option<Core<'_>> {
        if self.idle.try_recv().is_ok() {
            return Some(Core(self));
        }
        self.waiting.fetch_add(1, Relaxed);
        let mut core = None;
        while core.is_none() && is_wanted() {
            core = self.idle.recv_timeout(POLL).ok().map(|()| Core(self));
        }
        self.waiting.fetch_sub(1, Relaxed);
        core
    }

    /// Lets a job that waits for a core go first, so that a long batch starves no other call.
    pub fn give_way(&self) {
        let is_wanted = || self.waiting.load(Relaxed) > 0;
        if is_wanted() {
            self.lend(|| {
                while is_wanted() && !self.idle.is_empty() {
                    thread::yield_now();
                }
            });
        }
    }

    /// Frees the caller's core while it waits for something else.
    pub fn lend<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.release();
        let result = wait();
        self.acquire();
        result
    }

    fn acquire(&self) {
        if self.idle.try_recv().is_err() {
            self.waiting.fetch_add(1, Relaxed);
            self.idle.recv().expect("the sender lives as long as the receiver");
            self.waiting.fetch_sub(1, Relaxed);
        }
    }

    fn release(&self) {
        self.give_back.try_send(()).expect("no more cores come back than were taken");
    }

    fn spare(&self) -> Option<Core<'_>> {
        (self.idle() > 0 && self.idle.try_recv().is_ok()).then(|| Core(self))
    }

    /// `None` if the system will not start their threads.
    fn helpers(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).build().ok();
        self.helpers.get_or_init(start).as_ref()
    }

    /// Works through `items` on the caller's core, and on others for as long as they are idle.
    pub fn for_each<T>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let items = Mutex::new(items);
        let most_left = || items.lock().size_hint().1.unwrap_or(usize::MAX);
        self.share(&most_left, &|meanwhile| {
            let Some(item) = items.lock().next() else { return false };
            meanwhile();
            work(item);
            true
        });
    }

    /// `work_on_next` takes an item, if one is left, and calls its argument before it works on that.
    /// This is not generic, so that its threads and scopes are compiled once.
    fn share(&self, most_left: &(dyn Fn() -> usize + Sync), work_on_next: &NextItem) {
        let help = |_core: Core| {
            while self.waiting.load(Relaxed) == 0 {
                if !work_on_next(&|| ()) {
                    break;
                }
            }
        };
        let with_helpers = |pool: &ThreadPool| {
            pool.in_place_scope(|scope| {
                let call_helpers = || {
                    while most_left() > 0
                        && let Some(core) = self.spare()
                    {
                        scope.spawn(|_| help(core));
                    }
                };
                while work_on_next(&call_helpers) {}
            });
        };
        loop {
            if self.idle() > 0
                && most_left() > 1
                && let Some(pool) = self.helpers()
            {
                outside_rayon(|| with_helpers(pool));
            }
            if !work_on_next(&|| ()) {
                return;
            }
        }
    }

    /// Like [`Self::for_each`], with the results in the order of the items.
    pub fn map<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let results = Mutex::new(Vec::new());
        self.for_each(items.enumerate(), |(index, item)| {
            let result = work(item);
            let mut results = results.lock();
            if results.len() <= index {
                results.resize_with(index + 1, || None);
            }
            results[index] = Some(result);
        });
        results.into_inner().into_iter().flatten().collect()
    }
}

/// Runs `wait` on a thread of no rayon pool, or not at all if none can be started.
///
/// A pool's thread runs that pool's other tasks while it waits for a scope. One of the caller's
/// tasks could then wait for ever for the core or the lock that its own thread holds.
fn outside_rayon(wait: impl FnOnce() + Send) {
    if rayon::current_thread_index().is_none() {
        return wait();
    }
    thread::scope(|scope| {
        if let Ok(thread) = thread::Builder::new().spawn_scoped(scope, wait)
            && let Err(panic) = thread.join()
        {
            resume_unwind(panic);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_threads_compute_than_there_are_cores() {
        let cores = Cores::new(3);
        let busy = AtomicUsize::new(0);
        let most = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for _ in 0..5 {
                scope.spawn(|| {
                    let _core = cores.take();
                    let doubled = cores.map(0..200, |item| {
                        most.fetch_max(busy.fetch_add(1, Relaxed) + 1, Relaxed);
                        std::thread::yield_now();
                        busy.fetch_sub(1, Relaxed);
                        item * 2
                    });
                    assert!(doubled.into_iter().eq((0..400).step_by(2)));
                });
            }
        });
        assert!(most.into_inner() <= 3);
        assert_eq!(cores.idle(), 3);
    }
}
