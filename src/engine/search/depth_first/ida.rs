//! IDA* (Korf, 1985): depth-first searches within a rising bound. It needs no memory to speak of.
//!
//! Nodes are taken a batch at a time but stay in move order, so the path found is the first.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;

use super::ancestry::{Ancestry, ROOT};
use crate::engine::search::{BATCH, Kernel, KeyOf, Node};
use crate::runtime::{Job, Stop};

/// Splitting a bound costs time, so with no core idle it must be this many times as large.
const SPLIT_ANYWAY: u64 = 30;
/// A batch also expands nodes that come after the answer. That waste matters in a dive of up to
/// this many nodes, which so takes smaller batches.
const SHORT_DIVE: usize = 1 << 16;

/// Nodes in one task: enough to fill the first batches.
const TASK: usize = 8;

/// The keys of a shortest path from `start`: the first one, unless `any`. There must be a path.
///
/// No path has fewer than `at_least` moves. `known` is a shortest path, or empty.
/// Nothing after it in move order needs to be searched.
pub(crate) fn search<G: Kernel>(
    kernel: &G,
    start: G::Node,
    at_least: usize,
    known: &[KeyOf<G>],
    any: bool,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    // All paths have the parity of the heuristic.
    let mut bound = start.heuristic();
    bound += at_least.saturating_sub(bound).next_multiple_of(2);
    let mut last_nodes = if bound > start.heuristic() { job.generated() } else { 0 };
    job.prove_at_least(bound);
    loop {
        let before = job.generated();
        if let Some(path) = round(kernel, start, bound, known, any, last_nodes, job)? {
            return Ok(path);
        }
        bound += 2;
        job.prove_at_least(bound);
        last_nodes = job.generated() - before;
    }
}

/// A path of `bound` moves, given that none is shorter and that the bound before took `last_nodes`.
pub(crate) fn round<G: Kernel>(
    kernel: &G,
    start: G::Node,
    bound: usize,
    known: &[KeyOf<G>],
    any: bool,
    last_nodes: u64,
    job: &Job,
) -> Result<Option<Vec<KeyOf<G>>>, Stop> {
    let least = job.tuning.split_from_nodes * if job.cores().idle() > 0 { 1 } else { SPLIT_ANYWAY };
    if last_nodes >= least && job.cores().count() > 1 {
        split(kernel, start, bound, known, any, job)
    } else {
        dive(kernel, &[start], bound, known, || false, job)
    }
}

/// The first path to the goal from one of `roots`, which have one depth.
fn dive<G: Kernel>(
    kernel: &G,
    roots: &[G::Node],
    bound: usize,
    known: &[KeyOf<G>],
    is_needless: impl Fn() -> bool,
    job: &Job,
) -> Result<Option<Vec<KeyOf<G>>>, Stop> {
    if roots[0].depth() == bound {
        return Ok(Some(vec![roots[0].key()]));
    }
    // In move order from the top down. A batch may mix depths, which keeps it full.
    let mut stack: Vec<_> = roots.iter().rev().map(|root| root.with_link(ROOT)).collect();
    let mut parents = Vec::new();
    let mut children = Vec::new();
    let mut scratch = G::Scratch::default();
    let mut ancestry = Ancestry::new(job.tuning.ancestry_entries);
    let mut path = None;
    let mut generated = 0;
    let mut unreported = 0;
    while !stack.is_empty() {
        if unreported > 4096 {
            generated += unreported;
            job.spend(std::mem::take(&mut unreported))?;
            if is_needless() {
                return Ok(None);
            }
            ancestry.tidy(&mut stack);
        }
        let batch = if generated < SHORT_DIVE { BATCH / 2 } else { BATCH };
        parents.clear();
        parents.extend(stack.drain(stack.len().saturating_sub(batch)..).rev());
        ancestry.enter(&mut parents);
        unreported += kernel.expand(&parents, Some(bound), &mut children, &mut scratch);
        debug_assert!(children.iter().all(|child| child.depth() + child.heuristic() <= bound));
        if cut_after_sure(&mut children, bound, known) {
            stack.clear();
            if let Some(goal) = children.pop_if(|last| last.depth() == bound) {
                path = Some(ancestry.path_to(goal));
            }
        }
        stack.extend(children.iter().rev());
    }
    match (job.spend(unreported), path) {
        (Err(stop), None) => Err(stop),
        // An answer that is found stands, even if a limit has just passed.
        (_, path) => Ok(path),
    }
}

/// Drops the nodes after the first that is sure to lead to the goal. Says whether there is one.
#[inline(always)]
fn cut_after_sure<N: Node>(nodes: &mut Vec<N>, bound: usize, known: &[N::Key]) -> bool {
    let sure = match known {
        [] => nodes.iter().position(|node| node.depth() == bound),
        // The path ends at the goal, and that is the only node as deep as the bound.
        _ => nodes.iter().position(|node| known[node.depth()] == node.key()),
    };
    nodes.truncate(sure.map_or(nodes.len(), |index| index + 1));
    sure.is_some()
}

/// One bound on all idle cores: breadth-first to a wide level, then a dive for each part of it.
fn split<G: Kernel>(
    kernel: &G,
    start: G::Node,
    bound: usize,
    known: &[KeyOf<G>],
    any: bool,
    job: &Job,
) -> Result<Option<Vec<KeyOf<G>>>, Stop> {
    let mut children = Vec::new();
    let mut scratch = G::Scratch::default();
    let mut seen = HashSet::default();
    let mut ancestry = Ancestry::new(job.tuning.ancestry_entries);
    let mut wide = vec![start.with_link(ROOT)];
    while (1..job.tuning.split_tasks * TASK).contains(&wide.len()) && wide[0].depth() < bound {
        for parents in std::mem::take(&mut wide).chunks_mut(BATCH) {
            ancestry.enter(parents);
            job.spend(kernel.expand(parents, Some(bound), &mut children, &mut scratch))?;
            let is_last = cut_after_sure(&mut children, bound, known);
            wide.extend(children.iter().filter(|node| seen.insert(node.key())));
            if is_last {
                break;
            }
        }
    }

    // Tasks from this one on can no longer give the answer wanted.
    let needless_from = AtomicUsize::new(usize::MAX);
    let tasks = wide.chunks(TASK).enumerate();
    let tasks = tasks.take_while(|(task, _)| *task < needless_from.load(Relaxed));
    let results = job.cores().map(tasks, |(task, roots)| {
        let is_needless = || task >= needless_from.load(Relaxed);
        let result = dive(kernel, roots, bound, known, is_needless, job).transpose()?;
        needless_from.fetch_min(if any { 0 } else { task + 1 }, Relaxed);
        Some(result)
    });
    let Some(below) = results.into_iter().flatten().next().transpose()? else { return Ok(None) };
    let root = wide.iter().find(|root| root.key() == below[0]).expect("a dive starts at a root");
    Ok(Some([&ancestry.path_to(*root), &below[1..]].concat()))
}
