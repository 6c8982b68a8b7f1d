//! From a puzzle to its outcome: the public [`Solver`], its plans and its options.

mod algorithm;
mod analysis;
mod attempt;
#[cfg(test)]
mod bound_tests;
mod deadline;
mod distance;
mod guard;
mod options;
mod outcome;
mod plan;
mod progress;
#[cfg(test)]
mod signature;

use std::borrow::Borrow;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use algorithm::Algorithm;
pub use analysis::Analysis;
pub(crate) use attempt::Attempt;
use guard::guarded;
pub use options::{Effort, Limits, Options};
pub use outcome::{GiveUp, Outcome, Solution};
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use plan::ALWAYS_PROVEN_CELLS;
pub use progress::Progress;

use crate::engine::blocks::BlockSolver;
use crate::engine::tiles::{TableFolder, TileSolver};
use crate::puzzle::{Metric, Puzzle, Size};
use crate::runtime::schedule::{Intake, Schedule, Turn, Weight};
use crate::runtime::{
    Cancel, Instant, Job, Memory, Resources, Stop, Tuning, default_jobs, default_memory,
};

/// Solves puzzles. It keeps tables and perimeters between them, so make one and reuse it.
///
/// ```
/// use slidesolve::{Puzzle, Solver};
///
/// let puzzles: Vec<Puzzle> = vec!["4 1 3/7 0 6/5 2 8".parse()?, "A.B -> B.A by label".parse()?];
/// let outcomes = Solver::default().solve_all(&puzzles);
/// assert_eq!(outcomes[0].solution().unwrap().len(), 8);
/// assert!(outcomes[1].solution().is_none());
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
pub struct Solver {
    options: Options,
    /// Its own token, and those of the solvers that it was made from.
    cancels: Vec<Cancel>,
    resources: Arc<Resources>,
    tiles: Arc<TileSolver>,
    blocks: Arc<BlockSolver>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::new())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with these options. It reads and builds nothing until a puzzle needs it.
    pub fn new(options: Options) -> Self {
        Self::tuned(options, Tuning::chosen())
    }

    pub(crate) fn tuned(options: Options, tuning: Tuning) -> Self {
        let jobs = options.jobs.unwrap_or_else(default_jobs);
        let memory = options.memory.unwrap_or_else(default_memory).try_into().unwrap_or(usize::MAX);
        let cache = match &options.cache {
            None => TableFolder::usual(),
            Some(folder) => folder.clone().map(TableFolder),
        };
        Self {
            cancels: vec![options.cancel.clone()],
            resources: Arc::new(Resources::new(jobs, memory, tuning)),
            tiles: Arc::new(TileSolver::new(cache)),
            blocks: Arc::new(BlockSolver::new()),
            options,
        }
    }

    /// This solver with other options, for one call or many. It costs next to nothing: the two share
    /// their tables, cores and memory, so `jobs`, `memory` and `cache` stay as they are. A new
    /// [`Options::cancel`] token stops only the new solver, and the old token stops both.
    ///
    /// ```
    /// use slidesolve::{Cancel, Metric, Solver};
    ///
    /// let solver = Solver::default();
    /// let puzzles = ["A./.. -> ../.A".parse()?];
    /// let by_piece = solver.with(|options| options.metric(Metric::Piece));
    /// assert_eq!(by_piece.solve(&puzzles[0]).solution().unwrap().len(), 1);
    ///
    /// let cancel = Cancel::new();
    /// cancel.cancel();
    /// let outcomes = solver.with(|options| options.cancel(&cancel)).solve_all(&puzzles);
    /// assert!(outcomes[0].solution().is_none());
    /// assert_eq!(solver.solve(&puzzles[0]).solution().unwrap().len(), 2);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn with(&self, change: impl FnOnce(Options) -> Options) -> Self {
        let options = change(self.options.clone());
        let mut cancels = self.cancels.clone();
        if !Arc::ptr_eq(&options.cancel.0, &self.options.cancel.0) {
            cancels.push(options.cancel.clone());
        }
        Self {
            options,
            cancels,
            resources: Arc::clone(&self.resources),
            tiles: Arc::clone(&self.tiles),
            blocks: Arc::clone(&self.blocks),
        }
    }

    /// Solves one puzzle. Like every call, it is safe on any thread and in any pool.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.with_turn_in_time(|turn| self.attempt(puzzle, turn).outcome)
    }

    /// Solves one puzzle under limits of its own. They end with the call, so the solver can go on.
    ///
    /// ```
    /// use slidesolve::{Cancel, GiveUp, Limits, Outcome, Solver};
    ///
    /// let (solver, puzzle, cancel) = (Solver::default(), "1 2/0 3".parse()?, Cancel::new());
    /// cancel.cancel();
    /// let stopped = solver.solve_within(&puzzle, &Limits::new().cancel(&cancel));
    /// assert!(matches!(stopped, Outcome::GaveUp { reason: GiveUp::Cancelled, .. }));
    /// assert!(solver.solve(&puzzle).solution().is_some());
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn solve_within(&self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let timeout = limits.timeout.or(self.options.timeout);
        self.with(|options| Options { timeout, ..options }.cancel(&limits.cancel)).solve(puzzle)
    }

    /// Solves the puzzles across the cores. The outcomes are in the same order.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(puzzles.len());
        self.solve_each(puzzles, |_, outcome| {
            outcomes.push(outcome);
            ControlFlow::Continue(())
        });
        outcomes
    }

    /// Solves a stream of puzzles across the cores, and gives each to `take` with its outcome, in
    /// order. Only a bounded number are in flight, so the stream may be endless. A break stops it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidesolve::{Puzzle, Solver};
    ///
    /// let (endless, mut moves) = (std::iter::repeat("1 2/0 3".parse::<Puzzle>()?), 0);
    /// Solver::default().solve_each(endless, |_puzzle, outcome| {
    ///     moves += outcome.solution().unwrap().len();
    ///     if moves < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(moves, 1000);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn solve_each<P: Borrow<Puzzle> + Send>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
        mut take: impl FnMut(P, Outcome) -> ControlFlow<()>,
    ) {
        let solve = |puzzle: P, turn: &Turn| {
            let outcome = self.attempt(puzzle.borrow(), turn).outcome;
            (puzzle, outcome)
        };
        let weigh = |puzzle: &P| Weight::of(puzzle.borrow());
        let puzzles = puzzles.into_iter();
        let expected = puzzles.size_hint().0 as u64;
        _ = self.map(puzzles, expected, weigh, solve, |(puzzle, outcome)| {
            take(puzzle, outcome).continue_value().ok_or(())
        });
    }

    /// Runs `work` on each of `tasks` across the cores, and gives the results to `take` in order.
    pub(crate) fn map<T: Send, R: Send, E>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        expected: u64,
        weigh: impl Fn(&T) -> Weight + Send,
        work: impl Fn(T, &Turn) -> R + Sync,
        mut take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut tasks = tasks.into_iter();
        let expected = AtomicU64::new(expected);
        let cancel = Cancel::new();
        let feed = move |intake: &mut Intake<T>| {
            while let Some(task) = tasks.next() {
                let weight = weigh(&task);
                // An iterator that promises no more may be about to wait for it.
                if intake.push(task, weight).is_break()
                    || tasks.size_hint().0 == 0 && intake.flush().is_break()
                {
                    return;
                }
            }
        };
        let wants_threads = self.resources.cores.count() > 1;
        let schedule = Schedule { wants_threads, ..self.schedule(&expected, true, &cancel) };
        schedule.run(feed, work, &mut take)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The budget, for what a command keeps beside the searches.
    pub(crate) fn memory(&self) -> &Memory {
        &self.resources.memory
    }

    /// Frees what is kept only for speed.
    pub(crate) fn forget(&self) {
        self.tiles.forget();
        self.blocks.forget();
    }

    pub(crate) fn schedule<'a>(
        &'a self,
        expected: &'a AtomicU64,
        is_ordered: bool,
        cancel: &'a Cancel,
    ) -> Schedule<'a> {
        Schedule { resources: &self.resources, expected, is_ordered, wants_threads: true, cancel }
    }

    /// Runs `work` on the caller's thread, once a core is free.
    pub(crate) fn with_turn<T>(&self, work: impl FnOnce(&Turn) -> T) -> T {
        self.with_core(&Turn::new(0, &self.options.cancel), || true, work)
    }

    /// The same for an attempt, whose deadline the wait counts toward.
    pub(crate) fn with_turn_in_time<T>(&self, work: impl FnOnce(&Turn) -> T) -> T {
        let Some(deadline) = self.options.deadline else { return self.with_turn(work) };
        let asked = Instant::now();
        let turn = Turn { asked: Some(asked), ..Turn::new(0, &self.options.cancel) };
        self.with_core(&turn, || asked.elapsed() < deadline, work)
    }

    fn with_core<T>(
        &self,
        turn: &Turn,
        has_time: impl Fn() -> bool,
        work: impl FnOnce(&Turn) -> T,
    ) -> T {
        // A job that is cancelled or out of time stops at once, and so needs no core.
        let is_wanted = || has_time() && !self.cancels.iter().any(Cancel::is_cancelled);
        let _core = self.resources.cores.take_while(is_wanted);
        work(turn)
    }

    /// Runs `work` as a job of its own, under the solver's limits.
    pub(crate) fn with_job<T>(
        &self,
        work: impl FnOnce(&Job) -> Result<T, Stop>,
    ) -> Result<T, GiveUp> {
        self.with_turn(|turn| self.job_in_turn(turn, work))
    }

    pub(crate) fn job_in_turn<T>(
        &self,
        turn: &Turn,
        work: impl FnOnce(&Job) -> Result<T, Stop>,
    ) -> Result<T, GiveUp> {
        let job = self.job(turn);
        guarded(|| job.check_cancel().and_then(|()| work(&job)))
    }

    /// Builds the tables for tile boards of one size in the solver's metric, which it would
    /// otherwise do once they pay. They go to its cache folder; without one, or for a size that has
    /// no tables, this does nothing.
    ///
    /// ```
    /// use slidesolve::{Options, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// Solver::new(Options::new().cache(Some(folder.path().into()))).prepare_tables(3, 4)?;
    /// assert!(folder.path().read_dir()?.count() > 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fit in memory, or the solver is cancelled.
    pub fn prepare_tables(&self, rows: usize, columns: usize) -> Result<(), GiveUp> {
        let metric = Metric::for_tiles(self.options.metric);
        match Size::checked(rows, columns) {
            Ok(size) if plan::has_tables_for(size, metric) && self.tiles.tables.has_cache() => {
                self.with_job(|job| self.tiles.prepare(size, metric, job))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{NamedGoal, TileBoard};

    #[test]
    fn jobs_that_grow_one_perimeter_at_once_agree_with_a_lone_job() {
        let mut maker = crate::generate::KlotskiMaker::default();
        let mut random = crate::runtime::random::Random::new(1);
        let layouts =
            std::iter::repeat_with(|| maker.uniform(&mut random).parse::<Puzzle>().unwrap());
        let has_ten_pieces = |puzzle: &Puzzle| {
            puzzle.pieces().len() == 10
                && puzzle.pieces().iter().map(|piece| piece.1.len()).sum::<usize>() == 18
        };
        let puzzles: Vec<_> = layouts.filter(has_ten_pieces).take(160).collect();
        let solve = |jobs| {
            Solver::new(Options::new().jobs(jobs).memory(1 << 30).cache(None)).solve_all(&puzzles)
        };
        let alone = solve(1);
        assert!(alone.iter().filter_map(Outcome::solution).count() > 20);
        assert_eq!(solve(8), alone);
    }

    #[test]
    fn the_wait_for_a_core_ends_at_the_deadline() {
        let deadline = std::time::Duration::from_millis(10);
        let solver = Solver::new(Options::new().jobs(1).deadline(deadline).cache(None));
        let _only_core = solver.resources.cores.take();
        let outcome = solver.solve(&"1 2/0 3".parse().unwrap());
        assert!(matches!(outcome, Outcome::GaveUp { reason: GiveUp::Timeout, .. }));
    }

    #[test]
    fn a_panic_fails_its_own_puzzle_alone() {
        // No reader lets such a board through: its tile does not exist.
        let size = Size::new(3, 3);
        let broken = TileBoard { size, start: vec![99; 9], goal: NamedGoal::Last.tiles(size) };
        let sound: Puzzle = "4 1 3/7 0 6/5 2 8".parse().unwrap();
        let puzzles = [sound.clone(), Puzzle::from(broken), sound];
        let outcomes = Solver::new(Options::new().jobs(1).cache(None)).solve_all(&puzzles);
        assert!(matches!(outcomes[1], Outcome::GaveUp { reason: GiveUp::Failed(_), .. }));
        assert_eq!([0, 2].map(|index| outcomes[index].solution().unwrap().len()), [8, 8]);
    }
}
