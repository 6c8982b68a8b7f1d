//! IDA*: depth-first searches within a rising bound. It needs no memory to speak of.
//!
//! Nodes are taken a batch at a time but stay in move order, so the path found is the first.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;

use super::{BATCH, End, Guided, KeyOf, Node};
use crate::resources::{Job, Stop};

/// Once a bound takes this many nodes, the next is split into about this many tasks.
const SPLIT_FROM_NODES: u64 = if cfg!(test) { 100 } else { 100_000 };
const TASKS: usize = if cfg!(test) { 16 } else { 4096 };
/// Wider batches overlap more reads, but search more nodes that come after the answer.
const DIVE_BATCH: usize = BATCH / 2;
/// Nodes in one task: enough to fill the first batches.
const TASK: usize = 8;

/// The keys of a shortest path from `start`: the first one, unless `any`. There must be a path.
///
/// `known` is a shortest path, or empty. Nothing after it in move order needs to be searched.
pub(crate) fn search<G: Guided>(
    guide: &G,
    start: G::Node,
    known: &[KeyOf<G>],
    any: bool,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    // All paths have the parity of the estimate.
    let mut bound = start.estimate(End::Goal);
    bound += job.lower_bound().saturating_sub(bound).next_multiple_of(2);
    let mut is_large = bound > start.estimate(End::Goal) && job.generated() >= SPLIT_FROM_NODES;
    loop {
        job.prove_at_least(bound);
        let before = job.generated();
        let path = if is_large {
            split(guide, start, bound, known, any, job)?
        } else {
            dive(guide, &[start], bound, known, || false, job)?
                .map(|levels| path_through(guide, &levels))
        };
        if let Some(path) = path {
            return Ok(path);
        }
        is_large = job.generated() - before >= SPLIT_FROM_NODES;
        bound += 2;
    }
}

/// Searches below `roots`, which have one depth. On reaching the goal it returns a list of nodes
/// for each depth, each holding a parent of every node in the next; the last starts with the goal.
fn dive<G: Guided>(
    guide: &G,
    roots: &[G::Node],
    bound: usize,
    known: &[KeyOf<G>],
    is_needless: impl Fn() -> bool,
    job: &Job,
) -> Result<Option<Vec<Vec<G::Node>>>, Stop> {
    let last = bound - roots[0].depth();
    let mut levels = vec![Vec::new(); last + 1];
    let mut taken = vec![0; last + 1];
    let mut scratch = G::Scratch::default();
    levels[0] = roots.to_vec();
    let (mut level, mut unreported) = (0, 0);
    while level < last {
        let (upper, lower) = levels.split_at_mut(level + 1);
        let waiting = &upper[level][taken[level]..];
        // Even shares, rather than full batches and a remnant, keep more reads in flight.
        let count = waiting.len().div_ceil(waiting.len().div_ceil(DIVE_BATCH).max(1));
        if count == 0 {
            let Some(above) = level.checked_sub(1) else { break };
            level = above;
            continue;
        }
        guide.expand(&waiting[..count], &mut lower[0], &mut scratch);
        taken[level] += count;
        unreported += lower[0].len();
        keep_within(&mut lower[0], bound, known);
        if !lower[0].is_empty() {
            level += 1;
            taken[level] = 0;
        }
        if unreported > 4096 {
            job.spend(std::mem::take(&mut unreported))?;
            if is_needless() {
                return Ok(None);
            }
        }
    }
    if level == last {
        // The answer is in hand, so it stands even if a limit has just passed.
        _ = job.spend(unreported);
        return Ok(Some(levels));
    }
    job.spend(unreported).map(|()| None)
}

#[inline(always)]
fn keep_within<N: Node>(nodes: &mut Vec<N>, bound: usize, known: &[N::Key]) {
    let mut kept = 0;
    for index in 0..nodes.len() {
        let node = nodes[index];
        nodes[kept] = node;
        kept += usize::from(node.depth() + node.estimate(End::Goal) <= bound);
    }
    let on_path = nodes.first().and_then(|first| known.get(first.depth()));
    let certain = on_path.and_then(|&key| nodes[..kept].iter().position(|node| node.key() == key));
    nodes.truncate(certain.map_or(kept, |index| index + 1));
}

/// The path to the first node of the last level, through the first parent at each level.
fn path_through<G: Guided>(guide: &G, levels: &[Vec<G::Node>]) -> Vec<KeyOf<G>> {
    let (goals, above) = levels.split_last().expect("the roots are a level");
    let mut path = vec![goals[0].key()];
    for level in above.iter().rev() {
        let parent = level.iter().find(|parent| guide.is_beside(parent, path[path.len() - 1]));
        path.push(parent.expect("each level came from the one above").key());
    }
    path.reverse();
    path
}

/// One bound on all idle cores: breadth-first to a wide level, then a dive for each part of it.
fn split<G: Guided>(
    guide: &G,
    start: G::Node,
    bound: usize,
    known: &[KeyOf<G>],
    any: bool,
    job: &Job,
) -> Result<Option<Vec<KeyOf<G>>>, Stop> {
    let (mut children, mut scratch) = (Vec::new(), G::Scratch::default());
    let mut seen = HashSet::default();
    let (mut levels, mut wide) = (Vec::new(), vec![start]);
    while (1..TASKS * TASK).contains(&wide.len()) && levels.len() < bound {
        let mut next = Vec::new();
        for parents in wide.chunks(BATCH) {
            guide.expand(parents, &mut children, &mut scratch);
            job.spend(children.len())?;
            keep_within(&mut children, bound, known);
            next.extend(children.iter().filter(|node| seen.insert(node.key())));
        }
        levels.push(std::mem::replace(&mut wide, next));
    }

    // Tasks from this one on can no longer give the answer wanted.
    let needless_from = AtomicUsize::new(usize::MAX);
    let tasks = wide.chunks(TASK).enumerate();
    let tasks = tasks.take_while(|(task, _)| *task < needless_from.load(Relaxed));
    let results = job.cores.map(tasks, |(task, roots)| {
        let is_needless = || task >= needless_from.load(Relaxed);
        let result = dive(guide, roots, bound, known, is_needless, job).transpose()?;
        needless_from.fetch_min(if any { 0 } else { task + 1 }, Relaxed);
        Some(result)
    });
    let Some(below) = results.into_iter().flatten().next().transpose()? else { return Ok(None) };
    levels.extend(below);
    Ok(Some(path_through(guide, &levels)))
}
