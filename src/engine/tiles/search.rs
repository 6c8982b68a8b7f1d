//! One tile board's searches on keys: blind, or on one tier of pattern databases.

use std::sync::Arc;

use crossbeam::queue::SegQueue;

use super::kernel::{TileKernel, View};
use super::node::TileNode;
use super::packed::{TileKey, TileSpace, goal_key, start_key};
use super::pruning::MovePruning;
use super::tables::{DatabaseSet, TableStore, Tier};
use crate::engine::search::bidirectional::bae_star::{self, Workspace};
use crate::engine::search::bidirectional::bfs::{self, PathGraph};
use crate::engine::search::depth_first::ida;
use crate::engine::search::{
    FamilyCache, Kernel, Method, Node, Perimeter, Request, ShortestPaths, SideBound,
};
use crate::puzzle::{Metric, Size, TileBoard};
use crate::runtime::{Job, Stop};

/// A board whose heuristic is this many moves for each cell is sure to be handed over.
const HAND_OVER_MOVES_A_CELL: usize = 4;
/// With the small tables BAE* spares far more nodes, so it goes on this many times as long.
const SMALL_TABLE_PATIENCE: u64 = 10;

/// The longest strings of moves that are pruned. Each further move doubles the time to find them.
const USUAL_PRUNING: usize = 10;
const LONG_PRUNING: usize = 13;

/// The search that proves an answer on pattern databases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prover {
    /// Bidirectional A*, which hands the hardest boards over to IDA*.
    AStarThenIda,
    /// Bidirectional A*, unless it outgrows memory.
    AStar,
    Ida,
}

/// The cells that the blank visits, and the search that proved them.
pub(super) type Proof = (Vec<usize>, Method);

type Family<K> = (Arc<TileSpace<K>>, Perimeter<K>);

/// What the searches for one key type keep between boards.
pub(super) struct Kept<K: TileKey> {
    /// By size, metric and the goal's blank.
    perimeters: FamilyCache<(Size, Metric, usize), Family<K>>,
    workspaces: SegQueue<Workspace<TileNode<K, 4, 2>>>,
}

impl<K: TileKey> Kept<K> {
    pub fn new() -> Self {
        Self { perimeters: FamilyCache::new(), workspaces: SegQueue::new() }
    }

    pub fn clear(&self) {
        self.perimeters.clear();
        while self.workspaces.pop().is_some() {}
    }
}

/// What the searches for every key type share.
#[derive(Clone, Copy)]
pub(super) struct Stores<'a> {
    pub tables: &'a TableStore,
    pub prunings: &'a FamilyCache<(Size, usize), MovePruning>,
}

impl Stores<'_> {
    pub fn pruning(self, size: Size, longest: usize) -> Arc<MovePruning> {
        let window = MovePruning::window(size);
        self.prunings
            .get_or_make(&(window, longest), || Arc::new(MovePruning::new(window, longest)))
    }
}

pub(super) struct Search<'a, K: TileKey> {
    pub shared: Stores<'a>,
    pub kept: &'a Kept<K>,
    pub board: &'a TileBoard,
    pub request: &'a Request,
    pub job: &'a Job<'a>,
}

fn blanks<K: TileKey>(keys: Vec<K>) -> Vec<usize> {
    keys[1..].iter().map(|key| key.blank()).collect()
}

/// The lanes toward each of some positions, two for each.
pub(super) fn lanes<'a, K: Copy, const LANES: usize>(
    ends: &[(K, &'a DatabaseSet)],
) -> [View<'a, K>; LANES] {
    std::array::from_fn(|lane| (ends[lane / 2].0, &ends[lane / 2].1.0[lane % 2][..]))
}

impl<K: TileKey> Search<'_, K> {
    fn with_graph<T>(
        &self,
        walk: impl FnOnce(&TileSpace<K>, &PathGraph<K>, K) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Self { board, request, job, .. } = *self;
        let _guard = job.lock_memory_shared()?;
        let make = || {
            let space = Arc::new(TileSpace::new(board, request.metric));
            Arc::new((Arc::clone(&space), Perimeter::new(space, SideBound::NONE, job.memory)))
        };
        let family = (board.size, request.metric, board.goal_blank());
        let family = self.kept.perimeters.get_or_make(&family, make);
        let start = start_key(board);
        let graph = bfs::search(start, &family.1, request.any, job)
            .inspect_err(|_| self.kept.perimeters.clear())?;
        walk(&family.0, &graph.expect("parity promised a path"), start)
    }

    pub fn blind(&self) -> Result<Vec<usize>, Stop> {
        self.with_graph(|space, graph, mut key| {
            let mut blank = self.board.start_blank();
            let mut back = None;
            let mut path = Vec::with_capacity(graph.length);
            for step in 1..=graph.length {
                // Look-ups miss the cache, so neither the way back nor the last way left gets one.
                let mut moves =
                    space.moves(key, blank).filter(move |&(cell, _)| Some(cell) != back);
                let mut taken = moves.next().expect("the graph has no dead end");
                for other in moves {
                    if graph.continues(step, taken.1) {
                        break;
                    }
                    taken = other;
                }
                back = Some(blank);
                (blank, key) = taken;
                path.push(blank);
            }
            Ok(path)
        })
    }

    pub fn count_blind(&self) -> Result<ShortestPaths<u16>, Stop> {
        self.with_graph(|space, graph, start| {
            ShortestPaths::find(
                start,
                graph.length,
                |&key| (key, key.blank() as u16),
                self.job,
                |step, parents, children| {
                    for (number, &key) in parents.iter().enumerate() {
                        let onward = space
                            .moves(key, key.blank())
                            .filter(|&(_, child)| graph.continues(step, child));
                        children.extend(onward.map(|(_, child)| (number, child)));
                    }
                    Ok(())
                },
            )
        })
    }

    pub fn count_on_tier(&self, tier: Tier, length: usize) -> Result<ShortestPaths<u16>, Stop> {
        let Self { board, job, .. } = *self;
        let to_goal = self.databases(tier, board.goal_blank())?;
        let pruning = self.shared.pruning(board.size, 2);
        let kernel =
            TileKernel::<K, 2, 2>::new(board.size, lanes(&[(goal_key(board), &to_goal)]), &pruning);
        let root = kernel.root(start_key(board));
        let mut linked = Vec::new();
        let mut found = Vec::new();
        let mut scratch = Default::default();
        let describe = |node: &TileNode<K, 2, 2>| (node.key(), node.blank() as u16);
        ShortestPaths::find(root, length, describe, job, |_, parents, children| {
            linked.clear();
            linked.extend((0..).zip(parents).map(|(number, parent)| parent.with_link(number)));
            let generated = kernel.expand(&linked, Some(length), &mut found, &mut scratch);
            children.extend(found.iter().map(|child| (child.link() as usize, *child)));
            job.spend(generated)
        })
    }

    /// Fails for want of memory only if the tables toward the goal do not fit.
    pub fn on_tier(&self, tier: Tier, prover: Prover) -> Result<Proof, Stop> {
        let Self { board, request, job, .. } = *self;
        let goal = goal_key::<K>(board);

        let to_goal = self.databases(tier, board.goal_blank())?;
        let mut known = Vec::new();
        if prover != Prover::Ida {
            let nodes = match (prover, tier) {
                (Prover::AStar, _) => u64::MAX,
                (_, Tier::Small) => SMALL_TABLE_PATIENCE * job.tuning.hand_over_nodes,
                _ => job.tuning.hand_over_nodes,
            };
            let met = self
                .databases(tier, board.start_blank())
                .and_then(|to_start| self.bidirectional(&to_goal, &to_start, nodes));
            match met {
                Ok(None) | Err(Stop::OutOfMemory) => {}
                Err(stop) => return Err(stop),
                Ok(Some(keys)) if request.any => return Ok((blanks(keys), Method::AStar)),
                // With the length proven, one depth-first pass finds the first answer that has it.
                Ok(Some(keys)) => known = keys,
            }
        }
        // Only a long proof repays the moment that the longer strings take to find.
        let is_long = tier == Tier::Large && board.size.cells() > u64::CELLS && !job.has_deadline();
        let longest = if is_long { LONG_PRUNING } else { USUAL_PRUNING };
        let pruning = job.off_the_clock(|| self.shared.pruning(board.size, longest));
        let kernel = TileKernel::<K, 2, 2>::new(board.size, lanes(&[(goal, &to_goal)]), &pruning);
        let at_least = job.lower_bound().max(known.len().saturating_sub(1));
        let path = ida::search(
            &kernel,
            kernel.root(start_key(board)),
            at_least,
            &known,
            request.any,
            job,
        )?;
        Ok((blanks(path), if known.is_empty() { Method::Ida } else { Method::AStar }))
    }

    /// `None` hands the board over to IDA*, if it needs more than `nodes`.
    fn bidirectional(
        &self,
        to_goal: &DatabaseSet,
        to_start: &DatabaseSet,
        nodes: u64,
    ) -> Result<Option<Vec<K>>, Stop> {
        let Self { board, job, .. } = *self;
        let start = start_key(board);
        let space = TileSpace::new(board, Metric::Step);
        let pruning = self.shared.pruning(board.size, 2);
        let ends = [(space.goal, to_goal), (start, to_start)];
        let [forward, backward] = [ends, [ends[1], ends[0]]]
            .map(|ends| TileKernel::<K, 4, 2>::new(board.size, lanes(&ends), &pruning));
        let roots = [forward.root(start), backward.root(space.goal)];
        if nodes < u64::MAX && roots[0].heuristic() >= HAND_OVER_MOVES_A_CELL * board.size.cells() {
            return Ok(None);
        }
        let _guard = job.lock_memory_shared()?;
        let mut workspace = self.kept.workspaces.pop().unwrap_or_else(|| Workspace::new(job));
        let path = job.within(nodes, || {
            bae_star::search([&forward, &backward], &space, roots, &mut workspace, job)
        });
        if path != Err(Stop::OutOfMemory) {
            self.kept.workspaces.push(workspace);
        }
        path
    }

    /// The tables toward `blank`. If other searches hold the memory, it waits for them to end.
    fn databases(&self, tier: Tier, blank: usize) -> Result<Arc<DatabaseSet>, Stop> {
        let databases = || self.shared.tables.databases(self.board.size, tier, blank, self.job);
        match databases() {
            Err(Stop::OutOfMemory) => {
                let _guard = self.job.lock_memory_exclusive()?;
                self.kept.clear();
                databases()
            }
            result => result,
        }
    }
}
