//! From a puzzle to its outcome: picks the method, guards it, and replays what it finds.

mod options;
mod outcome;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

pub use options::{Effort, Options};
pub(crate) use outcome::Attempt;
pub use outcome::{GiveUp, Outcome, Solution};

use crate::blocks::BlockSolver;
use crate::puzzle::{BlockBoard, Board, Metric, Moves, Puzzle, Size, TileBoard};
use crate::resources::{Core, Cores, Job, Memory, Stop, default_jobs, default_memory, lock};
use crate::search::{Algorithm, Request};
use crate::tiles::{self, Progress, TableFolder, TileSolver};

/// `auto` effort proves every tile board of up to this many cells.
const ALWAYS_PROVEN_CELLS: usize = 16;
/// The nodes that `auto` effort spends on proving a larger one.
const AUTO_NODES: u64 = 2_000_000;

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
    pub(crate) options: Options,
    pub(crate) cores: Cores,
    memory: Memory,
    tiles: TileSolver,
    blocks: BlockSolver,
}

/// An answer or `None` for a proof that there is none, and the method's name.
type Found = (Option<Moves>, &'static str);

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
        let memory = options.memory.unwrap_or_else(default_memory);
        Self {
            cores: Cores::new(options.jobs.unwrap_or_else(default_jobs)),
            memory: Memory::new(memory.try_into().unwrap_or(usize::MAX)),
            tiles: TileSolver::new(
                options
                    .cache
                    .clone()
                    .map_or_else(TableFolder::usual, |folder| folder.map(TableFolder)),
            ),
            blocks: BlockSolver::new(),
            options,
        }
    }

    /// Solves one puzzle. Several threads may call this at once.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.attempt(puzzle, &self.cores.take(), 0).outcome
    }

    /// Solves the puzzles across the cores. The outcomes are in the same order.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Unsolvable; puzzles.len()];
        let queue = Mutex::new(puzzles.iter().zip(&mut outcomes));
        let next = || {
            let mut queue = lock(&queue);
            queue.next().map(|(puzzle, outcome)| (puzzle, outcome, queue.len() as u64))
        };
        std::thread::scope(|scope| {
            for _ in 0..self.cores.count().min(puzzles.len()) {
                scope.spawn(|| {
                    while let Some((puzzle, outcome, waiting)) = next() {
                        *outcome = self.attempt(puzzle, &self.cores.take(), waiting).outcome;
                    }
                });
            }
        });
        outcomes
    }

    /// Solves one puzzle on `core`, knowing that `waiting` more are to come.
    pub(crate) fn attempt(&self, puzzle: &Puzzle, core: &Core, waiting: u64) -> Attempt {
        let Options { algorithm, any, timeout, ref cancel, .. } = self.options;
        let job = Job::new(core, &self.cores, &self.memory, cancel, timeout);
        let metric = puzzle.metric(self.options.metric);
        let found = guarded(|| {
            job.check_cancel()?;
            let found = match &puzzle.0 {
                Board::Tiles(board) => {
                    self.solve_tiles(board, &Request { algorithm, any, waiting }, &job)?
                }
                Board::Blocks(board) => self.solve_blocks(board, metric, &job)?,
            };
            if let Some(Err(fault)) = found.0.as_ref().map(|moves| puzzle.replay_in(moves, metric))
            {
                panic!("the answer fails its replay: {fault}");
            }
            Ok(found)
        });
        let (lower_bound, method) = (job.lower_bound(), found.as_ref().ok().map(|found| found.1));
        let outcome = match found {
            Ok((Some(moves), _)) => Outcome::Solved(Solution { moves, metric, lower_bound }),
            Ok((None, _)) => Outcome::Unsolvable,
            Err(reason) => Outcome::GaveUp { reason, lower_bound },
        };
        Attempt { outcome, metric, method, generated: job.generated(), elapsed: job.elapsed() }
    }

    fn solve_tiles(&self, board: &TileBoard, request: &Request, job: &Job) -> Result<Found, Stop> {
        if !board.is_solvable() {
            return Ok((None, "parity"));
        }
        let proven = |(path, algorithm): (Vec<usize>, Algorithm)| {
            job.prove_at_least(path.len());
            (Some(Moves::Tiles(board.tiles_along(path))), algorithm.into())
        };
        let (cells, effort) = (board.size.cells(), self.options.effort);
        let is_cheap = board.size.is_line() || cells <= tiles::BLIND_CELLS;
        if is_cheap
            || effort == Effort::Shortest
            || effort == Effort::Auto && cells <= ALWAYS_PROVEN_CELLS
        {
            let path = self.tiles.solve(board, request, job);
            return path.map(proven).inspect_err(|_| job.prove_at_least(tiles::lower_bound(board)));
        }
        job.prove_at_least(tiles::lower_bound(board));
        if effort == Effort::Auto
            && let Some(path) = tiles::easy_path(board, AUTO_NODES, job)?
        {
            return Ok(proven((path, Algorithm::Ida)));
        }
        let tiles = self.sharing_memory(job, || tiles::short_answer(board, job))?;
        Ok((Some(Moves::Tiles(tiles)), "quick"))
    }

    fn solve_blocks(&self, board: &BlockBoard, metric: Metric, job: &Job) -> Result<Found, Stop> {
        let any = self.options.any || self.options.effort == Effort::Quick;
        let moves = self.sharing_memory(job, || self.blocks.solve(board, metric, any, job))?;
        moves.iter().for_each(|moves| job.prove_at_least(moves.len()));
        Ok((moves.map(|moves| Moves::of_blocks(board, moves)), Algorithm::Bfs.into()))
    }

    /// Runs `search` beside the others and, if memory runs out, once more with all of it.
    fn sharing_memory<T>(
        &self,
        job: &Job,
        search: impl Fn() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let turn = self.memory.shared_turn(job);
        match search() {
            Err(Stop::OutOfMemory) => drop(turn),
            result => return result,
        }
        let _turn = self.memory.sole_turn(job);
        self.tiles.forget();
        self.blocks.forget();
        search().inspect_err(|_| self.blocks.forget())
    }

    /// Puts every table for boards of `size` in the cache.
    pub(crate) fn prepare_tables(&self, size: Size) -> Result<(), GiveUp> {
        let core = self.cores.take();
        let job = Job::new(&core, &self.cores, &self.memory, &self.options.cancel, None);
        guarded(|| self.tiles.tables.prepare(size, &job))
    }

    pub(crate) fn table_progress(&self) -> Progress {
        self.tiles.tables.progress()
    }
}

/// Runs `work`, so that a panic fails it alone.
fn guarded<T>(work: impl FnOnce() -> Result<T, Stop>) -> Result<T, GiveUp> {
    let result = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        GiveUp::Failed(text.unwrap_or("a panic").to_owned())
    })?;
    result.map_err(|stop| match stop {
        Stop::Cancelled => GiveUp::Cancelled,
        Stop::Timeout => GiveUp::Timeout,
        Stop::OutOfMemory => GiveUp::OutOfMemory,
        Stop::NodeLimit => GiveUp::Failed("a node limit outlived its search".to_owned()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::NamedGoal;

    #[test]
    fn a_panic_fails_its_own_puzzle_alone() {
        // No reader lets such a board through: its tile does not exist.
        let size = Size::new(3, 3);
        let broken = TileBoard { size, start: vec![99; 9], goal: NamedGoal::Last.tiles(size) };
        let sound: Puzzle = "4 1 3/7 0 6/5 2 8".parse().unwrap();
        let puzzles = [sound.clone(), Puzzle(Board::Tiles(broken)), sound];
        let outcomes = Solver::new(Options::new().jobs(1).cache(None)).solve_all(&puzzles);
        assert!(matches!(outcomes[1], Outcome::GaveUp { reason: GiveUp::Failed(_), .. }));
        assert_eq!([0, 2].map(|index| outcomes[index].solution().unwrap().len()), [8, 8]);
    }
}
