//! Runs work without the GIL, and stops it for Ctrl-C.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use crossbeam::channel::{RecvTimeoutError, bounded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::runtime::Cancel;
use crate::solver::Solver;

const TICK: Duration = Duration::from_millis(20);

/// Only the main thread sees signals, and only when it asks. So `work` gets a thread of its own, while
/// the caller's looks for them and calls `tick`. An exception from either cancels `cancel`.
pub(super) fn watched<T: Send>(
    py: Python,
    cancel: &Cancel,
    tick: impl Fn(Python) -> PyResult<()> + Sync,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = bounded::<()>(0);
            let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work()
            })?;
            let mut watching = Ok(());
            while watching.is_ok() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watching = Python::attach(|py| py.check_signals().and_then(|()| tick(py)));
            }
            if watching.is_err() {
                cancel.cancel();
            }
            let result = worker
                .join()
                .map_err(|_| PyRuntimeError::new_err("a fault in slidesolve: its worker panicked"));
            watching.and(result)
        })
    })
}

/// Tells the user, once in a call, that it has stopped to build tables.
#[derive(Default)]
pub(super) struct TableNotice {
    ticks_building: AtomicU32,
}

impl TableNotice {
    /// The small tables are built sooner than this, and are not worth a word.
    const SLOW_TICKS: u32 = 12;

    pub fn give_if_slow(&self, py: Python, solver: &Solver) -> PyResult<()> {
        if let Some((size, _)) = solver.progress().tables.building
            && self.ticks_building.fetch_add(1, Relaxed) == Self::SLOW_TICKS
        {
            let text = format!(
                "slidesolve: building tables for {size} boards, which takes some seconds; they are kept for later runs"
            );
            let logger = py.import("logging")?.call_method1("getLogger", ("slidesolve",))?;
            logger.call_method1("warning", (text,))?;
        }
        Ok(())
    }
}
