//! Picks the search, the key and the tables that prove a tile board's shortest answer.

use std::sync::Arc;

use crossbeam::queue::SegQueue;

use super::kernel::{TileKernel, TileNode};
use super::packed::{TileKey, TileSpace, start_key};
use super::plain;
use super::policy::TablePolicy;
use super::tables::{DatabaseSet, TableFolder, TableStore, Tier, has_tables};
use crate::puzzle::{Size, TileBoard};
use crate::resources::{Job, Stop};
use crate::search::astar::{self, Workspace};
use crate::search::{Algorithm, End, FamilyCache, Node, Perimeter, Request, Space, bfs, ida};

/// Boards of up to this many cells are searched blind, against a perimeter that they share.
pub(crate) const BLIND_CELLS: usize = 10;
/// With the large tables, IDA* takes few more nodes than A* on the very hardest boards. So once the
/// map has outgrown the processor's caches, IDA* takes over from the bound reached.
const HAND_OVER_NODES: u64 = 400_000;
/// A board estimated at this many moves for each cell is sure to be handed over.
const HAND_OVER_MOVES_A_CELL: usize = 4;
/// The keys from which a search lets idle cores join in.
const SHARE_FROM: usize = 1 << 20;

type Workspaces<K> = SegQueue<Workspace<TileNode<K, 4>>>;

/// What the tile searches for one key type keep between boards.
struct Kept<K: TileKey> {
    perimeters: FamilyCache<(Size, usize), Perimeter<K>>,
    workspaces: Workspaces<K>,
}

impl<K: TileKey> Kept<K> {
    fn new() -> Self {
        Self { perimeters: FamilyCache::new(), workspaces: SegQueue::new() }
    }
}

pub(crate) struct TileSolver {
    pub tables: TableStore,
    policy: TablePolicy,
    narrow: Kept<u64>,
    wide: Kept<u128>,
}

/// The cells that the blank visits, and the search that found them.
type Found = (Vec<usize>, Algorithm);

fn blanks<K: TileKey>(keys: Vec<K>) -> Vec<usize> {
    keys[1..].iter().map(|key| key.blank()).collect()
}

impl TileSolver {
    pub fn new(cache: Option<TableFolder>) -> Self {
        Self {
            tables: TableStore::new(cache),
            policy: TablePolicy::default(),
            narrow: Kept::new(),
            wide: Kept::new(),
        }
    }

    /// Frees what is kept only for speed.
    pub fn forget(&self) {
        self.tables.clear();
        self.narrow.perimeters.clear();
        self.wide.perimeters.clear();
    }

    /// A shortest answer to a solvable board.
    pub fn solve(&self, board: &TileBoard, request: &Request, job: &Job) -> Result<Found, Stop> {
        if !has_tables(board.size) {
            Ok((plain::search(board, job)?, Algorithm::Ida))
        } else if board.size.cells() <= u64::CELLS {
            Search { solver: self, kept: &self.narrow, board, request, job }.run()
        } else {
            Search { solver: self, kept: &self.wide, board, request, job }.run()
        }
    }
}

/// One board's search.
struct Search<'a, K: TileKey> {
    solver: &'a TileSolver,
    kept: &'a Kept<K>,
    board: &'a TileBoard,
    request: &'a Request,
    job: &'a Job<'a>,
}

impl<K: TileKey + 'static> Search<'_, K> {
    fn run(&self) -> Result<Found, Stop> {
        let algorithm = self.request.algorithm;
        if algorithm == Algorithm::Bfs
            || algorithm == Algorithm::Auto && self.board.size.cells() <= BLIND_CELLS
        {
            match self.blind() {
                Err(Stop::OutOfMemory) => self.kept.perimeters.clear(),
                result => return Ok((result?, Algorithm::Bfs)),
            }
        }
        self.climb()
    }

    fn blind(&self) -> Result<Vec<usize>, Stop> {
        let (size, goal_blank) = (self.board.size, self.board.goal_blank());
        let _turn = self.job.memory.shared_turn(self.job);
        let side = self.kept.perimeters.get_or_make(&(size, goal_blank), || {
            Arc::new(Perimeter::new(Box::new(TileSpace::new(size, goal_blank)), self.job.memory))
        });
        let (mut key, mut blank) = (start_key::<K>(self.board), self.board.start_blank());
        let paths =
            bfs::search(key, &side, self.request.any, self.job)?.expect("parity promised a path");
        let mut back = blank;
        let step = |step: usize| {
            // Look-ups miss the cache, so neither the way back nor the last way left gets one.
            let mut ways = size.neighbours(blank).filter(move |&cell| cell != back);
            let mut cell = ways.next().expect("a paths has no dead end");
            for other in ways {
                if paths.continues(step, key.slid(cell, blank)) {
                    break;
                }
                cell = other;
            }
            (key, back, blank) = (key.slid(cell, blank), blank, cell);
            cell
        };
        Ok((1..paths.length + 1).map(step).collect())
    }

    /// Searches with the tables that are worth having, and again whenever larger ones become so.
    fn climb(&self) -> Result<Found, Stop> {
        let Self { solver, board, request, job, .. } = *self;
        let ends = [board.goal_blank(), board.start_blank()];
        loop {
            let price = |tier| solver.tables.price(board.size, tier, &ends);
            let (rung, nodes) = solver.policy.plan(board.size, request.waiting, price);
            // A* needs tables, so whoever asks for it by name gets at least the small ones.
            let tier = rung
                .or((request.algorithm == Algorithm::AStar && nodes < u64::MAX)
                    .then_some(Tier::Small));
            let before = job.generated();
            let result = job.within(nodes, || match tier {
                None => Ok((plain::search(board, job)?, Algorithm::Ida)),
                Some(tier) => self.guided(tier),
            });
            solver.policy.record(board.size, rung, job.generated() - before, result.is_ok());
            match (result, tier) {
                (Err(Stop::NodeLimit), _) => {}
                (Err(Stop::OutOfMemory), Some(tier)) => {
                    solver.policy.rule_out(board.size, tier);
                    solver.tables.clear();
                }
                (result, _) => return result,
            }
        }
    }

    /// Fails for want of memory only if the tables toward the goal do not fit.
    fn guided(&self, tier: Tier) -> Result<Found, Stop> {
        let Self { board, request, job, .. } = *self;
        let (start, space) =
            (start_key::<K>(board), TileSpace::<K>::new(board.size, board.goal_blank()));
        let to_goal = self.databases(tier, board.goal_blank())?;
        let (mut known, mut prover) = (Vec::new(), Algorithm::Ida);
        if request.algorithm != Algorithm::Ida {
            let may_hand_over = request.algorithm == Algorithm::Auto && tier == Tier::Large;
            let met = self.databases(tier, board.start_blank()).and_then(|to_start| {
                self.bidirectional(
                    &[(space.goal, &to_goal), (start, &to_start)],
                    &space,
                    may_hand_over,
                )
            });
            match met {
                Err(Stop::OutOfMemory) => {}
                Err(Stop::NodeLimit) if may_hand_over => {}
                Err(stop) => return Err(stop),
                Ok(keys) if request.any => return Ok((blanks(keys), Algorithm::AStar)),
                // With the length proven, one depth-first pass finds the first answer that has it.
                Ok(keys) => (known, prover) = (keys, Algorithm::AStar),
            }
        }
        let ends = [(space.goal, &*to_goal)];
        let kernel = TileKernel::<K, 2>::new(board.size, &ends);
        let [root] = kernel.roots([start]);
        Ok((blanks(ida::search(&kernel, root, &known, request.any, job)?), prover))
    }

    fn bidirectional(
        &self,
        ends: &[(K, &DatabaseSet); 2],
        space: &dyn Space<K>,
        may_hand_over: bool,
    ) -> Result<Vec<K>, Stop> {
        let kernel = TileKernel::<K, 4>::new(self.board.size, ends);
        let roots = kernel.roots([ends[1].0, ends[0].0]);
        if may_hand_over
            && roots[0].heuristic(End::Goal) >= HAND_OVER_MOVES_A_CELL * self.board.size.cells()
        {
            return Err(Stop::NodeLimit);
        }
        let nodes = if may_hand_over { HAND_OVER_NODES } else { u64::MAX };
        let share_from = if self.request.algorithm == Algorithm::AStar { 0 } else { SHARE_FROM };

        let _turn = self.job.memory.shared_turn(self.job);
        let mut workspace = self.kept.workspaces.pop().unwrap_or_else(Workspace::new);
        let path = self.job.within(nodes, || {
            astar::search(&kernel, space, roots, share_from, &mut workspace, self.job)
        });
        self.kept.workspaces.push(workspace);
        path
    }

    /// The tables toward `blank`. If other searches hold the memory, it waits for them to end.
    fn databases(&self, tier: Tier, blank: usize) -> Result<Arc<DatabaseSet>, Stop> {
        let databases = || self.solver.tables.databases(self.board.size, tier, blank, self.job);
        match databases() {
            Err(Stop::OutOfMemory) => {
                let _turn = self.job.memory.sole_turn(self.job);
                databases()
            }
            result => result,
        }
    }
}
