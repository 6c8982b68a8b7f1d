//! Bidirectional A* in the form BAE*.
//!
//! A node's `b = 2 * depth + heuristic(far end) - heuristic(own end)` never falls along a path. A
//! path of length `C` that the sides have not yet joined has an open node on each, whose two `b`
//! sum to at most `2C`.
//!
//! So the search goes in rounds, one for each length. A round expands nodes of low `b` until the
//! least `b` of the two sides sum to more than twice the length. The order within a round is free,
//! and is chosen so that the last round, which is the largest, ends early.

use super::open::{Open, begin_round};
use super::visited::{EndDepths, Visited, VisitedMap};
use super::{BATCH, End, Kernel, KeyOf, Node, Space, keep_from};
use crate::resources::{Job, Stop};

/// The nodes that one thread takes at a time. More would overlap more table reads, but stray
/// further from the best order.
const LONE_STEP: usize = 24;
/// Nodes in one task, and in one step, of a search that threads share.
const TASK: usize = 16 * BATCH;
const SHARED_STEP: usize = 64 * TASK;

/// A search's memory, kept for the next search because fresh pages are slow to touch.
pub(crate) struct Workspace<N: Node> {
    visited: Visited<N::Key>,
    open: [Open<N>; 2],
}

impl<N: Node> Workspace<N> {
    pub fn new() -> Self {
        Self { visited: Visited::new(), open: [End::Start, End::Goal].map(Open::new) }
    }

    /// Frees what only a hard board needs.
    fn trim(&mut self) {
        self.visited.trim();
        self.open.iter_mut().for_each(Open::clear);
    }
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
pub(crate) fn search<G: Kernel>(
    kernel: &G,
    space: &dyn Space<KeyOf<G>>,
    roots: [G::Node; 2],
    share_from: usize,
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    let mut room = job.memory.reservation();
    let path = meet(kernel, roots, share_from, work, job, |bytes| room.resize(bytes))
        .map(|meeting| path_through(meeting.key, space, &work.visited));
    work.trim();
    path
}

fn meet<G: Kernel>(
    kernel: &G,
    roots: [G::Node; 2],
    share_from: usize,
    Workspace { visited, open }: &mut Workspace<G::Node>,
    job: &Job,
    mut reserve: impl FnMut(usize) -> Result<(), Stop>,
) -> Result<Meeting<KeyOf<G>>, Stop> {
    visited.clear()?;
    let mut best = Meeting { length: EndDepths::UNREACHED, key: roots[0].key() };
    for (end, root) in [End::Start, End::Goal].into_iter().zip(roots) {
        admit(&mut vec![root], end, &mut visited.unshared(), &mut best);
        open[end as usize].start(root);
    }
    let (mut keys, mut reserved_for) = (2, 0);
    let (mut parents, mut children, mut scratch) = (Vec::new(), Vec::new(), G::Scratch::default());
    let mut length = roots[0].heuristic(End::Goal).max(roots[1].heuristic(End::Start));
    job.prove_at_least(length);
    begin_round(open, length);
    let mut from = End::Start;

    while length < best.length {
        let mut in_turn = [from.other(), from].into_iter();
        let Some(next) = in_turn.find(|&end| open[end as usize].has_due()) else {
            // All paths have one parity.
            length += 2;
            job.prove_at_least(length);
            begin_round(open, length);
            continue;
        };
        from = next;

        let share = visited.shared.is_some()
            || share_from == 0
            || keys >= share_from && job.cores.idle() > 0;
        open[from as usize].pop(if share { SHARED_STEP } else { LONE_STEP }, &mut parents);
        if keys + 4 * parents.len() > reserved_for {
            reserved_for = keys + 4 * parents.len() + 1024;
            reserve(visited.bytes_for(reserved_for, share) + open[0].bytes() + open[1].bytes())?;
            if !share {
                visited.make_room(reserved_for)?;
            }
        }
        let generated = if share {
            expand_shared(kernel, &parents, from, visited, &mut best, &mut children, job)
        } else {
            kernel.expand(&parents, &mut children, &mut scratch);
            admit(&mut children, from, &mut visited.unshared(), &mut best)
        };
        keys += children.len();
        open[from as usize].push(&children);
        job.spend(generated)?;
    }
    Ok(best)
}

/// Records `children`, notes meetings, keeps those worth expanding, and says how many came.
#[inline(always)]
fn admit<N: Node>(
    children: &mut Vec<N>,
    from: End,
    visited: &mut impl VisitedMap<N::Key>,
    best: &mut Meeting<N::Key>,
) -> usize {
    let generated = children.len();
    children.iter().for_each(|child| visited.expect(child.key()));
    keep_from(children, 0, |child| {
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
fn expand_shared<G: Kernel>(
    kernel: &G,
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
            kernel.expand(batch, &mut children, &mut scratch);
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
