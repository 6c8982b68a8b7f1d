//! What a solver has done and is doing, for whoever watches it.

use std::time::Duration;

use super::Solver;
use crate::engine::tiles::TableProgress;
use crate::runtime::HardJob;

/// A look at a solver, and at those that share its tables; see [`Solver::progress`].
#[derive(Clone, Debug)]
pub struct Progress {
    nodes: u64,
    pub(crate) hard_jobs: Vec<HardJob>,
    pub(crate) tables: TableProgress,
}

impl Progress {
    /// The nodes generated so far. Those of a search under way are added a million at a time.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the oldest of the hard searches under way has run, and its lower bound.
    pub fn longest_search(&self) -> Option<(Duration, usize)> {
        self.hard_jobs.first().map(|job| (job.started.elapsed(), job.lower_bound))
    }

    /// The share that is done, from 0 to 1, of the table that is being built.
    pub fn table_share(&self) -> Option<f64> {
        self.tables.building.map(|(_, share)| share)
    }
}

impl Solver {
    /// How the work stands. Ask from another thread, or between the outcomes of
    /// [`Solver::solve_each`], which also counts the boards for you.
    ///
    /// ```
    /// let solver = slidesolve::Solver::default();
    /// solver.solve(&"8 6 7/2 5 4/3 0 1".parse()?);
    /// let progress = solver.progress();
    /// assert!(progress.nodes() > 1000);
    /// assert_eq!((progress.longest_search(), progress.table_share()), (None, None));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn progress(&self) -> Progress {
        Progress {
            nodes: self.resources.nodes(),
            hard_jobs: self.resources.hard_jobs(),
            tables: self.tiles.tables.progress(),
        }
    }
}
