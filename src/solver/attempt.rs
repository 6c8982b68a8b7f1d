//! Solves one puzzle: runs the stages of its plan, and replays what they find.

use std::time::Duration;

use super::deadline::{Finding, best_in_time};
use super::guard::guarded;
use super::plan::{self, BlockSearch, Limit, Stages, TileSearch};
use super::{Effort, GiveUp, Outcome, Solution, Solver};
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

impl Solver {
    pub(super) fn job<'a>(&'a self, turn: &Turn<'a>) -> Job<'a> {
        Job::new(&self.resources, &self.cancels, turn.cancel, self.options.timeout)
    }

    pub(crate) fn attempt(&self, puzzle: &Puzzle, turn: &Turn) -> Attempt {
        self.attempt_as(puzzle, self.options.effort, self.options.any, turn)
    }

    pub(super) fn attempt_as(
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

    /// Whether every answer to `puzzle` comes with a proof, and so is the same with any algorithm.
    #[cfg(feature = "cli")]
    pub(crate) fn always_proves(&self, puzzle: &Puzzle) -> bool {
        match &puzzle.board {
            _ if self.options.deadline.is_some() => false,
            Board::Tiles(board) => {
                plan::must_prove_tiles(board.size, self.metric_for(puzzle), self.options.effort)
            }
            Board::Blocks(_) => self.options.effort != Effort::Short,
        }
    }

    pub(crate) fn admit(&self, puzzle: &Puzzle) -> Result<(), GiveUp> {
        match (&puzzle.board, self.metric_for(puzzle)) {
            (Board::Blocks(_), Metric::Multi) => Err(GiveUp::MetricUnsuited),
            _ => Ok(()),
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
        self.follow(plan, job, |search| self.search_tiles(search, board, request, job))
            .map(|(tiles, method)| (Some(tiles), method))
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
            TileSearch::Quick => return self.quick_tiles(board, self.options.nodes, request, job),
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
            match job.on_budget(job.tuning.budgets.first_answer, first)? {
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
            let effort = plan::effort_as_tiles(effort, job.has_deadline());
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
        let run = |search| match search {
            BlockSearch::Bfs => Ok((self.blocks.solve(board, request, job)?, Method::Bfs)),
            BlockSearch::AStar => Ok((informed::shortest(board, metric, any, job)?, Method::AStar)),
            BlockSearch::Short => {
                Ok((informed::short(board, metric, self.options.nodes, job)?, Method::Short))
            }
        };
        let plan = plan::for_blocks(board, effort, self.options.algorithm, &job.tuning.budgets);
        self.follow(plan, job, |search| {
            let (moves, method) = self.sharing_memory(job, || run(search))?;
            if method != Method::Short
                && let Some(moves) = &moves
            {
                job.prove_at_least(moves.len());
            }
            Ok((moves, method))
        })
    }

    /// Runs `search` beside the others and, if memory runs out, once more with all of it.
    pub(super) fn sharing_memory<T>(
        &self,
        job: &Job,
        search: impl Fn() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let turn = job.shared_turn()?;
        let bound_before = job.lower_bound();
        match search() {
            Err(Stop::OutOfMemory) if !turn.is_inner() => drop(turn),
            result => return result,
        }
        let _turn = job.sole_turn()?;
        // A higher bound would spare the second try nodes, and so stretch its budget.
        job.claim_at_most(bound_before);
        self.forget();
        search().inspect_err(|_| self.blocks.forget())
    }

    /// The result of the first search of `plan` that ends within its limit.
    pub(super) fn follow<S: Copy + PartialEq, T>(
        &self,
        plan: Stages<S>,
        job: &Job,
        run: impl Fn(S) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut too_large = Vec::new();
        let mut last_stop = Stop::NodeLimit;
        for (search, limit) in plan {
            let result = match limit {
                _ if too_large.contains(&search) => continue,
                Limit::HandOver(nodes) => job.within(nodes, || run(search)),
                Limit::Budget(nodes) => {
                    Ok(self.sharing_memory(job, || job.on_budget(nodes, || run(search)))?)
                }
            };
            match result {
                Ok(Some(found)) => return Ok(found),
                Ok(None) => last_stop = Stop::NodeLimit,
                Err(Stop::OutOfMemory) => {
                    too_large.push(search);
                    last_stop = Stop::OutOfMemory;
                }
                Err(stop) => return Err(stop),
            }
        }
        Err(last_stop)
    }
}
