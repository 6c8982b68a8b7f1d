//! Bidirectional A* in the form BAE* (Sadhukhan, 2012; Alcázar, Riddle and Barley, 2020).
//!
//! A node's `b = 2 * depth + heuristic(far end) - heuristic(own end)` never falls along a path. A
//! path of length `C` that the sides have not yet joined has an open node on each, whose two `b`
//! sum to at most `2C`.
//!
//! So the search goes in rounds, one for each length. A round expands nodes of low `b` until the
//! least `b` of the two sides sum to more than twice the length. The order within a round is free,
//! and is chosen so that the last round, which is the largest, ends early.

use parking_lot::Mutex;

use super::open::{Open, begin_round};
use super::visited::{Access, EndDepths, Visited};
use super::{End, Kernel, KeyOf, Node, Space, keep_from};
use crate::resources::{Job, Reservation, Stop};

/// The nodes that a thread takes at a time. More would overlap more table reads, but stray
/// further from the best order.
const STEP: usize = 24;
/// The steps that threads take together before they stop to check the limits.
const SHARED_STEPS: usize = 1024;

/// A search's memory, kept for the next search because fresh pages are slow to touch.
pub(crate) struct Workspace<N: Node> {
    visited: Visited<N::Key>,
    open: [Open<N>; 2],
    room: Reservation,
}

impl<N: Node> Workspace<N> {
    pub fn new(job: &Job) -> Self {
        let open = [End::Start, End::Goal].map(Open::new);
        Self { visited: Visited::new(job.cores.count()), open, room: job.memory.reservation() }
    }

    fn reserve(&mut self, keys: usize) -> Result<(), Stop> {
        self.room.resize(self.visited.bytes_for(keys) + self.open[0].bytes() + self.open[1].bytes())
    }
}

/// The shortest path found so far, by its length and a key on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Junction<K> {
    length: usize,
    key: K,
}

/// The keys of a shortest path from `roots[0]` to `roots[1]`. There must be a path.
///
/// From `share_from` keys on, idle cores join in.
pub(crate) fn search<G: Kernel>(
    kernel: &G,
    space: &dyn Space<KeyOf<G>>,
    roots: [G::Node; 2],
    share_from: usize,
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    let path = meet(kernel, roots, share_from, work, job)
        .map(|meeting| path_through(meeting.key, space, &work.visited));
    work.visited.clear();
    work.open.iter_mut().for_each(Open::clear);
    _ = work.reserve(0);
    path
}

fn meet<G: Kernel>(
    kernel: &G,
    roots: [G::Node; 2],
    share_from: usize,
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Junction<KeyOf<G>>, Stop> {
    let mut best = Junction { length: EndDepths::UNREACHED, key: roots[0].key() };
    for (end, root) in [End::Start, End::Goal].into_iter().zip(roots) {
        admit(&mut vec![root], end, &mut work.visited, &mut best);
        work.open[end as usize].start(root);
    }
    let (mut generated, mut reserved_for) = (0, 0);
    let (mut parents, mut children, mut scratch) = (Vec::new(), Vec::new(), G::Scratch::default());
    let mut length = roots[0].heuristic(End::Goal).max(roots[1].heuristic(End::Start));
    job.prove_at_least(length);
    begin_round(&mut work.open, length);
    let mut from = End::Start;

    while length < best.length {
        let Some(next) = next_side(&work.open, from) else {
            // All paths have one parity.
            length += 2;
            job.prove_at_least(length);
            begin_round(&mut work.open, length);
            continue;
        };
        from = next;
        let is_shared = generated >= share_from && job.cores.idle() > 0;
        let most = generated + 4 * STEP * if is_shared { SHARED_STEPS } else { 1 };
        if most > reserved_for {
            reserved_for = most + 1024;
            work.reserve(reserved_for)?;
        }
        let count = if is_shared {
            expand_shared(kernel, length, work, &mut best, job)
        } else {
            work.open[from as usize].pop(STEP, &mut parents);
            kernel.expand(&parents, None, &mut children, &mut scratch);
            let count = admit(&mut children, from, &mut work.visited, &mut best);
            work.open[from as usize].push(&children);
            count
        };
        generated += count;
        job.spend(count)?;
    }
    Ok(best)
}

/// The sides take turns while both have nodes due.
fn next_side<N: Node>(open: &[Open<N>; 2], last: End) -> Option<End> {
    [last.other(), last].into_iter().find(|&end| open[end as usize].has_due())
}

/// Records `children`, notes meetings, keeps those worth expanding, and says how many came.
#[inline(always)]
fn admit<N: Node>(
    children: &mut Vec<N>,
    from: End,
    visited: &mut impl Access<N::Key>,
    best: &mut Junction<N::Key>,
) -> usize {
    let generated = children.len();
    children.iter().for_each(|child| visited.expect(child.key()));
    keep_from(children, 0, |child| {
        let before = visited.record(child.key(), from, child.depth());
        let length = child.depth() + before.from(from.other());
        if length < best.length {
            *best = Junction { length, key: child.key() };
        }
        child.depth() < before.from(from)
    });
    generated
}

/// Takes steps of the round for `length` on all idle cores, and counts the nodes generated.
fn expand_shared<G: Kernel>(
    kernel: &G,
    length: usize,
    work: &mut Workspace<G::Node>,
    best: &mut Junction<KeyOf<G>>,
    job: &Job,
) -> usize {
    let (visited, threads) = (&work.visited, 1 + job.cores.idle());
    let shared = Mutex::new((&mut work.open, best, 0));
    job.cores.for_each(0..threads, |_| {
        let (mut parents, mut children, mut scratch) =
            (Vec::new(), Vec::new(), G::Scratch::default());
        let (mut from, mut found, mut count) = (End::Start, *shared.lock().1, 0);
        for steps_left in (0..=SHARED_STEPS.div_ceil(threads)).rev() {
            {
                let (open, best, generated) = &mut *shared.lock();
                open[from as usize].push(&children);
                (**best, *generated) = (found.min(**best), *generated + count);
                let Some(next) =
                    next_side(open, from).filter(|_| steps_left > 0 && length < best.length)
                else {
                    return;
                };
                from = next;
                open[from as usize].pop(STEP, &mut parents);
            }
            kernel.expand(&parents, None, &mut children, &mut scratch);
            count = admit(&mut children, from, &mut &*visited, &mut found);
        }
    });
    shared.into_inner().2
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
