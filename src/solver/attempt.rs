//! Solves one puzzle: runs the stages of its plan, and replays what they find.

use std::time::Duration;

use super::deadline::{Finding, best_in_time};
use super::guard::guarded;
use super::plan::{self, BlockSearch, Stages, TileSearch};
use super::{Effort, GiveUp, Outcome, Solution, Solver};
use crate::engine::blocks::informed::Wanted;
use crate::engine::blocks::{as_tiles, block_moves, informed};
use crate::engine::search::{Method, Request};
use crate::engine::tiles::{self};
use crate::puzzle::{BlockBoard, BlockMove, Board, Metric, Moves, Puzzle, TileBoard};
use crate::runtime::schedule::Turn;
use crate::runtime::{Job, Stop};

/// An outcome, with how it was reached.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub outcome: Outcome,
    pub metric: Metric,
    /// `None` if the search gave up.
    pub method: Option<Method>,
    pub generated: u64,
    pub elapsed: Duration,
}

#[cfg(feature = "cli")]
impl Attempt {
    pub fn is_proven(&self) -> bool {
        self.outcome == Outcome::Unsolvable
            || self.outcome.solution().is_some_and(Solution::is_optimal)
    }
}

impl Solver {
    pub(super) fn job<'a>(&'a self, turn: &Turn<'a>) -> Job<'a> {
        Job::new(&self.resources, &self.cancels, turn, self.options.timeout)
    }

    pub(crate) fn attempt(&self, puzzle: &Puzzle, turn: &Turn) -> Attempt {
        self.attempt_as(puzzle, self.options.effort, self.options.any, turn)
    }

    /// At an effort other than the solver's own.
    pub(crate) fn attempt_as(
        &self,
        puzzle: &Puzzle,
        effort: Effort,
        any: bool,
        turn: &Turn,
    ) -> Attempt {
        let job = self.job(turn);
        if let Some(deadline) = self.options.deadline {
            job.set_deadline(deadline);
        }
        let metric = self.metric_for(puzzle);
        let request = Request { metric, any, waiting: turn.waiting };
        let found =
            self.admit(puzzle).and_then(|()| guarded(|| self.find(puzzle, effort, &request, &job)));
        let lower_bound = job.lower_bound();
        let method = found.as_ref().ok().map(|found| found.1);
        let outcome = match found {
            Ok((Some(moves), _)) => Outcome::Solved(Solution { moves, metric, lower_bound }),
            Ok((None, _)) => Outcome::Unsolvable,
            Err(reason) => Outcome::GaveUp { reason, lower_bound },
        };
        Attempt { outcome, metric, method, generated: job.generated(), elapsed: job.elapsed() }
    }

    pub(crate) fn metric_for(&self, puzzle: &Puzzle) -> Metric {
        puzzle.metric(self.options.metric)
    }

    /// Whether a proven answer to `puzzle` is the same with any algorithm and any `nodes`.
    #[cfg(feature = "cli")]
    pub(crate) fn has_one_proof(&self, puzzle: &Puzzle) -> bool {
        match &puzzle.board {
            _ if self.options.deadline.is_some() => false,
            Board::Tiles(board) => {
                plan::must_prove_tiles(board.size, self.metric_for(puzzle), self.options.effort)
            }
            Board::Blocks(_) => self.options.effort != Effort::Short,
        }
    }

    pub(crate) fn admit(&self, puzzle: &Puzzle) -> Result<(), GiveUp> {
        if puzzle.can_count_in(self.metric_for(puzzle)) {
            Ok(())
        } else {
            Err(GiveUp::MetricUnsuited)
        }
    }

    pub(super) fn find(
        &self,
        puzzle: &Puzzle,
        effort: Effort,
        request: &Request,
        job: &Job,
    ) -> Result<Finding, Stop> {
        job.check_cancel()?;
        let (moves, method) = match &puzzle.board {
            Board::Tiles(board) => self
                .find_tiles(board, effort, request, job)
                .map(|(tiles, method)| (tiles.map(Moves::Tiles), method))?,
            Board::Blocks(board) => {
                let (moves, method) = self.find_blocks(board, effort, request, job)?;
                (moves.map(|moves| Moves::of_blocks(board, moves)), method)
            }
        };
        if let Some(moves) = &moves
            && let Err(fault) = puzzle.replay_moves(moves, request.metric)
        {
            panic!("the answer fails its replay: {fault}");
        }
        Ok((moves, method))
    }

    fn find_tiles(
        &self,
        board: &TileBoard,
        effort: Effort,
        request: &Request,
        job: &Job,
    ) -> Result<Finding<Vec<u16>>, Stop> {
        if !board.is_solvable() {
            return Ok((None, Method::Parity));
        }
        if job.has_deadline() && effort != Effort::Shortest {
            let prove = || self.find_tiles(board, Effort::Shortest, request, job);
            let short = |nodes| {
                let (moves, method) =
                    self.quick_tiles(board, Some(nodes), &Request { any: true, ..*request }, job)?;
                Ok((Some(moves), method))
            };
            return match plan::time_for_tiles(board.size, effort) {
                Some(shares) => best_in_time(shares, job, prove, short),
                None => prove(),
            };
        }
        let plan = plan::for_tiles(
            board.size,
            request.metric,
            effort,
            self.options.algorithm,
            &job.tuning.budgets,
        );
        let prove =
            |search, nodes| job.within(nodes, || self.search_tiles(search, board, request, job));
        let (tiles, method) = match follow(plan, prove) {
            Err(Stop::NodeLimit) if effort != Effort::Shortest => {
                self.quick_tiles(board, self.options.nodes, request, job)?
            }
            proven => proven?,
        };
        Ok((Some(tiles), method))
    }

    fn search_tiles(
        &self,
        search: TileSearch,
        board: &TileBoard,
        request: &Request,
        job: &Job,
    ) -> Result<(Vec<u16>, Method), Stop> {
        let metric = request.metric;
        let proven = match search {
            TileSearch::Bfs => {
                self.tiles.blind(board, request, job).map(|path| (path, Method::Bfs))
            }
            TileSearch::OnTables(prover) => self.tiles.on_tables(board, prover, request, job),
            TileSearch::PlainIda => {
                self.tiles.plain(board, metric, job).map(|path| (path, Method::Ida))
            }
        };
        let (path, method) =
            proven.inspect_err(|_| job.prove_at_least(tiles::lower_bound(board, metric)))?;
        job.prove_at_least(path.len());
        Ok((board.tiles_along(path), method))
    }

    /// A short answer. It is called shortest only if it is the first, or any will do.
    fn quick_tiles(
        &self,
        board: &TileBoard,
        nodes: Option<u64>,
        request: &Request,
        job: &Job,
    ) -> Result<(Vec<u16>, Method), Stop> {
        job.prove_at_least(tiles::lower_bound(board, request.metric));
        let mut moves = self.sharing_memory(job, || tiles::short_answer(board, nodes, job))?;
        if request.metric == Metric::Multi {
            moves = tiles::pushes_of(board, &moves);
        }
        if moves.len() == job.lower_bound() && !request.any {
            let first = || self.tiles.plain(board, request.metric, job);
            match job.within(job.tuning.budgets.first_answer, first)? {
                Some(path) => return Ok((board.tiles_along(path), Method::Ida)),
                None => job.claim_at_most(moves.len() - 1),
            }
        }
        Ok((moves, Method::Quick))
    }

    fn find_blocks(
        &self,
        board: &BlockBoard,
        effort: Effort,
        request: &Request,
        job: &Job,
    ) -> Result<Finding<Vec<BlockMove>>, Stop> {
        let Request { metric, any, .. } = *request;
        if let Some(tiles) = as_tiles(board) {
            let effort = plan::effort_as_tiles(effort);
            let request = Request { metric: Metric::Step, ..*request };
            let (found, method) = self.find_tiles(&tiles, effort, &request, job)?;
            return Ok((found.map(|found| block_moves(&tiles, &found)), method));
        }
        if job.has_deadline() && effort != Effort::Shortest {
            let prove = || self.find_blocks(board, Effort::Shortest, request, job);
            let short =
                |nodes| Ok((informed::short(board, metric, Some(nodes), job)?, Method::Short));
            return best_in_time(plan::TIME_FOR_BLOCKS, job, prove, short);
        }
        let wanted = match effort {
            _ if any => Wanted::Any,
            Effort::Short => Wanted::FirstIfCheap,
            _ => Wanted::First,
        };
        let run = |search| match search {
            BlockSearch::Bfs(bound) => {
                Ok((self.blocks.solve(board, request, bound, job)?, Method::Bfs))
            }
            BlockSearch::AStar => {
                Ok((informed::shortest(board, metric, wanted, job)?, Method::AStar))
            }
        };
        let plan = plan::for_blocks(board, effort, self.options.algorithm, &job.tuning.budgets);
        let prove = |search, nodes| self.sharing_memory(job, || job.within(nodes, || run(search)));
        match follow(plan, prove) {
            Err(Stop::NodeLimit) if effort != Effort::Shortest => {
                self.sharing_memory(job, || self.short_blocks(board, metric, wanted, job))
            }
            proven => {
                let (moves, method) = proven?;
                job.prove_at_least(moves.as_ref().map_or(0, Vec::len));
                Ok((moves, method))
            }
        }
    }

    /// A short answer. Where the first is wanted, no other is called shortest.
    fn short_blocks(
        &self,
        board: &BlockBoard,
        metric: Metric,
        wanted: Wanted,
        job: &Job,
    ) -> Result<Finding<Vec<BlockMove>>, Stop> {
        let moves = informed::short(board, metric, self.options.nodes, job)?;
        let length = job.lower_bound();
        if wanted == Wanted::First && moves.as_ref().is_some_and(|moves| moves.len() == length) {
            let first = || informed::first(board, metric, length, job);
            match job.within(job.tuning.budgets.first_answer, first)? {
                Some(moves) => return Ok((Some(moves), Method::AStar)),
                None => job.claim_at_most(length - 1),
            }
        }
        Ok((moves, Method::Short))
    }

    /// Runs `search` beside the others and, if memory runs out, once more with all of it.
    pub(super) fn sharing_memory<T>(
        &self,
        job: &Job,
        search: impl Fn() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let guard = job.lock_memory_shared()?;
        let bound_before = job.lower_bound();
        match search() {
            Err(Stop::OutOfMemory) if !guard.is_nested() => drop(guard),
            result => return result,
        }
        let _guard = job.lock_memory_exclusive()?;
        // A higher bound would spare the second try nodes, and so stretch its budget.
        job.claim_at_most(bound_before);
        self.forget();
        search().inspect_err(|_| self.blocks.forget())
    }
}

/// The result of the first search of `plan` that ends within its nodes, or [`Stop::NodeLimit`].
///
/// A search that outgrows memory leaves the board to the others. If they fail too, memory is the
/// cause, since a short answer must not turn on how much there is.
pub(super) fn follow<S: Copy + PartialEq, T>(
    plan: Stages<S>,
    run: impl Fn(S, u64) -> Result<Option<T>, Stop>,
) -> Result<T, Stop> {
    let mut too_large = Vec::new();
    for (search, nodes) in plan {
        if too_large.contains(&search) {
            continue;
        }
        match run(search, nodes) {
            Ok(Some(found)) => return Ok(found),
            Ok(None) => {}
            Err(Stop::OutOfMemory) => too_large.push(search),
            Err(stop) => return Err(stop),
        }
    }
    Err(if too_large.is_empty() { Stop::NodeLimit } else { Stop::OutOfMemory })
}
