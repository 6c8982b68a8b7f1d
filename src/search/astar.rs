//! Bidirectional A* in the form BAE*.
//!
//! Each side takes nodes in order of `b = 2 * depth + estimate(far end) - estimate(own end)`,
//! which never falls along a path. A path of length `C` that the sides have not yet joined has an
//! open node on each, whose two `b` sum to at most `2C`. So half the sum of the least `b` of the
//! two sides bounds every path still unfound.

use super::visited::{Depths, Record, Visited};
use super::{BATCH, End, Guided, KeyOf, Node, Space, keep};
use crate::resources::{Job, Stop};

/// Nodes in one task, and tasks in one round, of a search that threads share.
const TASK: usize = 16 * BATCH;
const ROUND: usize = 64 * TASK;

/// A search's memory, kept for the next search because fresh pages are slow to touch.
pub(crate) struct Workspace<N: Node> {
    visited: Visited<N::Key>,
    open: [Open<N>; 2],
}

impl<N: Node> Workspace<N> {
    pub fn new() -> Self {
        Self { visited: Visited::new(), open: [Open::new(), Open::new()] }
    }

    /// Frees what only a hard board needs.
    fn trim(&mut self) {
        self.visited.trim();
        self.open.iter_mut().for_each(Open::clear);
    }
}

/// One side's unexpanded nodes, in a bucket for each `b` from the root's upward.
struct Open<N> {
    buckets: Vec<Vec<N>>,
    root_b: usize,
    lowest: usize,
}

impl<N: Node> Open<N> {
    /// The most nodes that a bucket keeps room for between searches.
    const KEPT: usize = 1 << 13;

    fn new() -> Self {
        Self { buckets: Vec::new(), root_b: 0, lowest: 0 }
    }

    fn clear(&mut self) {
        for bucket in &mut self.buckets {
            bucket.clear();
            bucket.shrink_to(Self::KEPT);
        }
        self.lowest = 0;
    }

    #[inline(always)]
    fn push(&mut self, node: N, from: End) {
        // `b` moves in steps of 0, 2 or 4.
        let index = (b_value(&node, from) - self.root_b) / 2;
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, Vec::new);
        }
        self.buckets[index].push(node);
    }

    /// The least `b` and the number of nodes that have it.
    fn least(&mut self) -> Option<(usize, usize)> {
        while self.buckets.get(self.lowest)?.is_empty() {
            self.buckets[self.lowest].shrink_to(Self::KEPT);
            self.lowest += 1;
        }
        Some((self.root_b + 2 * self.lowest, self.buckets[self.lowest].len()))
    }

    fn pop(&mut self, most: usize, nodes: &mut Vec<N>) {
        let bucket = &mut self.buckets[self.lowest];
        nodes.clear();
        nodes.extend(bucket.drain(bucket.len().saturating_sub(most)..));
    }

    fn bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.capacity() * size_of::<N>()).sum()
    }
}

#[inline(always)]
fn b_value<N: Node>(node: &N, from: End) -> usize {
    2 * node.depth() + node.estimate(from.other()) - node.estimate(from)
}

/// The shortest path found so far, by its length and a key on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting<K> {
    length: usize,
    key: K,
}

/// The keys of a shortest path from `roots[0]` to `roots[1]`. There must be a path.
///
/// From `share_from` keys on, idle cores join in on a `DashMap`. At 0 that map is used throughout.
pub(crate) fn search<G: Guided>(
    guide: &G,
    space: &dyn Space<KeyOf<G>>,
    roots: [G::Node; 2],
    share_from: usize,
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    let mut room = job.memory.reservation();
    let path =
        meet(guide, roots, share_from, work, job, |bytes| room.resize(bytes)).map(|meeting| {
            job.prove_at_least(meeting.length);
            path_through(meeting.key, space, &work.visited)
        });
    work.trim();
    path
}

fn meet<G: Guided>(
    guide: &G,
    roots: [G::Node; 2],
    share_from: usize,
    Workspace { visited, open }: &mut Workspace<G::Node>,
    job: &Job,
    mut reserve: impl FnMut(usize) -> Result<(), Stop>,
) -> Result<Meeting<KeyOf<G>>, Stop> {
    visited.clear()?;
    let mut best = Meeting { length: Depths::UNREACHED, key: roots[0].key() };
    for (end, root) in [End::Start, End::Goal].into_iter().zip(roots) {
        admit(&mut vec![root], end, &mut visited.unshared(), &mut best);
        open[end as usize].root_b = b_value(&root, end);
        open[end as usize].push(root, end);
    }
    let parity = roots[0].estimate(End::Goal) % 2;
    let (mut keys, mut reserved_for) = (2, 0);
    let (mut parents, mut children, mut scratch) = (Vec::new(), Vec::new(), G::Scratch::default());
    let (mut from, mut last_bound) = (End::Start, 0);

    while let (Some(forward), Some(backward)) = (open[0].least(), open[1].least()) {
        let bound = (forward.0 + backward.0) / 2;
        let shortest_unfound = bound + (bound + parity) % 2;
        if shortest_unfound >= best.length {
            break;
        }
        // Only emptying a bucket raises the bound, so the smaller one is chosen and finished.
        if bound > last_bound {
            job.prove_at_least(shortest_unfound);
            from = if forward.1 <= backward.1 { End::Start } else { End::Goal };
            last_bound = bound;
        }

        let share = visited.shared.is_some()
            || share_from == 0
            || keys >= share_from && job.cores.idle() > 0;
        open[from as usize].pop(if share { ROUND } else { BATCH }, &mut parents);
        if keys + 4 * parents.len() > reserved_for {
            reserved_for = keys + 4 * parents.len() + 1024;
            reserve(visited.bytes_for(reserved_for, share) + open[0].bytes() + open[1].bytes())?;
            if !share {
                visited.make_room(reserved_for)?;
            }
        }
        let generated = if share {
            expand_shared(guide, &parents, from, visited, &mut best, &mut children, job)
        } else {
            guide.expand(&parents, &mut children, &mut scratch);
            admit(&mut children, from, &mut visited.unshared(), &mut best)
        };
        keys += children.len();
        children.iter().for_each(|&child| open[from as usize].push(child, from));
        job.spend(generated)?;
    }
    Ok(best)
}

/// Records `children`, notes meetings, keeps those worth expanding, and says how many came.
#[inline(always)]
fn admit<N: Node>(
    children: &mut Vec<N>,
    from: End,
    visited: &mut impl Record<N::Key>,
    best: &mut Meeting<N::Key>,
) -> usize {
    let generated = children.len();
    children.iter().for_each(|child| visited.expect(child.key()));
    keep(children, |child| {
        let before = visited.record(child.key(), from, child.depth());
        let length = child.depth() + before.from(from.other());
        if length < best.length {
            *best = Meeting { length, key: child.key() };
        }
        child.depth() < before.from(from)
    });
    generated
}

/// Expands and admits on all idle cores.
fn expand_shared<G: Guided>(
    guide: &G,
    parents: &[G::Node],
    from: End,
    visited: &mut Visited<KeyOf<G>>,
    best: &mut Meeting<KeyOf<G>>,
    admitted: &mut Vec<G::Node>,
    job: &Job,
) -> usize {
    if visited.shared.is_none() {
        visited.share();
    }
    let shared = visited.shared.as_ref().expect("the map was just shared");
    let tasks = job.cores.map(parents.chunks(TASK), |parents| {
        let (mut children, mut scratch) = (Vec::new(), G::Scratch::default());
        let (mut admitted, mut best, mut generated) = (Vec::new(), *best, 0);
        for batch in parents.chunks(BATCH) {
            guide.expand(batch, &mut children, &mut scratch);
            generated += admit(&mut children, from, &mut &*shared, &mut best);
            admitted.extend_from_slice(&children);
        }
        (admitted, best, generated)
    });
    admitted.clear();
    for (children, meeting, _) in &tasks {
        admitted.extend_from_slice(children);
        *best = (*best).min(*meeting);
    }
    tasks.iter().map(|task| task.2).sum()
}

/// Walks downhill in the map from `middle` to each end.
fn path_through<K: super::Key>(middle: K, space: &dyn Space<K>, visited: &Visited<K>) -> Vec<K> {
    let mut path = vec![middle];
    let mut beside = Vec::new();
    for end in [End::Start, End::Goal] {
        for depth in (0..visited.get(middle).from(end)).rev() {
            beside.clear();
            space.expand(&path[path.len() - 1..], &mut beside);
            let parent = beside.iter().find(|&&key| visited.get(key).from(end) == depth);
            path.push(*parent.expect("every recorded depth came from a parent"));
        }
        if end == End::Start {
            path.reverse();
        }
    }
    path
}
