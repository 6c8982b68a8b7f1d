//! Bidirectional A* in the form BAE* (Sadhukhan, 2012; Alcázar, Riddle and Barley, 2020).
//!
//! A node's `b = 2 * depth + heuristic(far end) - heuristic(own end)` never falls along a path. A
//! path of length `C` that the sides have not yet joined has an open node on each, whose two `b`
//! sum to at most `2C`.
//!
//! So the search goes in rounds, one for each length. A round expands nodes of low `b` until the
//! least `b` of the two sides sum to more than twice the length. The order within a round is free,
//! and is chosen so that the last round, which is the largest, ends early.
//!
//! Only expanded nodes enter the map. Their children just look there for the other side: of two
//! neighbours that the sides expand, the later one finds the earlier. A child of this round need not
//! look. Were it there, its two `b` would be so low that an earlier round had found a path.

use parking_lot::Mutex;

use super::open::{Open, begin_round};
use super::visited::{Access, EndDepths, Visited};
use crate::engine::search::{End, KeyOf, Node, Space, TwoWayKernel, TwoWayNode, keep_from};
use crate::runtime::{Job, Reservation, Stop};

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

impl<N: TwoWayNode> Workspace<N> {
    pub fn new(job: &Job) -> Self {
        let open = [Open::new(), Open::new()];
        Self { visited: Visited::new(job.cores().count()), open, room: job.memory.reservation() }
    }

    fn reserve(&mut self, keys: usize) -> Result<(), Stop> {
        self.room.resize(self.visited.bytes_for(keys) + self.open[0].bytes() + self.open[1].bytes())
    }
}

/// The shortest path found so far, by its length, a key on it, and that key's depth from the start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Junction<K> {
    length: usize,
    key: K,
    from_start: usize,
}

impl<K> Junction<K> {
    /// Takes the path through `node`, if the other side has reached it and that is shorter.
    #[inline(always)]
    fn offer(&mut self, node: &impl Node<Key = K>, from: End, known: EndDepths) {
        let length = node.depth() + known.from(from.other());
        if length < self.length {
            let from_start = if from == End::Start { node.depth() } else { known.from(End::Start) };
            *self = Self { length, key: node.key(), from_start };
        }
    }
}

/// One thread's buffers for expanding nodes.
struct Expansion<G: TwoWayKernel> {
    parents: Vec<G::Node>,
    children: Vec<G::Node>,
    scratch: G::Scratch,
}

impl<G: TwoWayKernel> Expansion<G> {
    fn new() -> Self {
        Self { parents: Vec::new(), children: Vec::new(), scratch: G::Scratch::default() }
    }

    /// Records and expands the parents that are new, and says how many children they have.
    #[inline(always)]
    fn expand(
        &mut self,
        kernel: &G,
        from: End,
        visited: &mut impl Access<KeyOf<G>>,
        best: &mut Junction<KeyOf<G>>,
    ) -> usize {
        keep_from(&mut self.parents, 0, |parent| {
            debug_assert!(parent.heuristic_back() <= parent.depth(), "it must not overestimate");
            let known = visited.record(parent.key(), from, parent.depth());
            best.offer(parent, from, known);
            // A root is in the map from the first.
            parent.depth() < known.from(from).max(1)
        });
        kernel.expand(&self.parents, None, &mut self.children, &mut self.scratch)
    }
}

/// Looks for `node` in the map: the other side may have it, and its own side may have it already.
#[inline(always)]
fn is_new<N: Node>(
    node: &N,
    from: End,
    visited: &mut impl Access<N::Key>,
    best: &mut Junction<N::Key>,
) -> bool {
    let known = visited.depths(node.key());
    best.offer(node, from, known);
    node.depth() < known.from(from)
}

/// The keys of a shortest path from `roots[0]` to `roots[1]`. There must be a path.
pub(crate) fn search<G: TwoWayKernel>(
    kernels: [&G; 2],
    space: &dyn Space<KeyOf<G>>,
    roots: [G::Node; 2],
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Vec<KeyOf<G>>, Stop> {
    let path = meet(kernels, roots, work, job)
        .map(|meeting| path_through(meeting, space, &mut work.visited));
    work.visited.clear();
    for open in &mut work.open {
        open.clear();
    }
    _ = work.reserve(0);
    path
}

fn meet<G: TwoWayKernel>(
    kernels: [&G; 2],
    roots: [G::Node; 2],
    work: &mut Workspace<G::Node>,
    job: &Job,
) -> Result<Junction<KeyOf<G>>, Stop> {
    let mut best = Junction { length: EndDepths::UNREACHED, key: roots[0].key(), from_start: 0 };
    for (end, root) in [End::Start, End::Goal].into_iter().zip(roots) {
        best.offer(&root, end, work.visited.record(root.key(), end, 0));
        work.open[end as usize].start(root);
    }
    let mut buffers = Expansion::<G>::new();
    let mut keys = 0;
    let mut reserved_for = 0;
    let mut length = roots[0].heuristic().max(roots[1].heuristic());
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
        let is_shared = keys >= job.tuning.share_from_keys && job.cores().idle() > 0;
        let most = keys + STEP * if is_shared { SHARED_STEPS + job.cores().count() } else { 1 };
        if most > reserved_for {
            reserved_for = most + 512;
            work.reserve(reserved_for)?;
        }
        let [parents, children] = if is_shared {
            expand_shared(kernels, length, work, &mut best, job)
        } else {
            let kernel = kernels[from as usize];
            let open = &mut work.open[from as usize];
            open.pop(STEP, &mut buffers.parents);

            kernel.look_back(&mut buffers.parents, &mut buffers.scratch);
            let waiting = open.waiting();
            open.defer(&mut buffers.parents);
            let children = buffers.expand(kernel, from, &mut work.visited, &mut best);
            open.push(&mut buffers.children);
            open.sift_waiting(waiting, |node| is_new(node, from, &mut work.visited, &mut best));
            [buffers.parents.len(), children]
        };
        keys += parents;
        job.spend(children)?;
    }
    Ok(best)
}

/// The sides take turns while both have nodes in this round.
fn next_side<N: TwoWayNode>(open: &[Open<N>; 2], last: End) -> Option<End> {
    [last.other(), last].into_iter().find(|&end| open[end as usize].has_current())
}

/// Takes steps of the round for `length` on all idle cores, and counts the parents and the children.
fn expand_shared<G: TwoWayKernel>(
    kernels: [&G; 2],
    length: usize,
    work: &mut Workspace<G::Node>,
    best: &mut Junction<KeyOf<G>>,
    job: &Job,
) -> [usize; 2] {
    let visited = &work.visited;
    let threads = 1 + job.cores().idle();
    let shared = Mutex::new((&mut work.open, best, [0; 2]));
    job.cores().for_each(0..threads, |_| {
        let mut buffers = Expansion::<G>::new();
        let mut from = End::Start;
        let mut found = *shared.lock().1;
        let mut generated = 0;
        for steps_left in (0..=SHARED_STEPS.div_ceil(threads)).rev() {
            {
                let (open, best, [parents, children]) = &mut *shared.lock();
                open[from as usize].push(&mut buffers.children);
                **best = found.min(**best);
                *parents += buffers.parents.len();
                *children += generated;
                if steps_left == 0 || length >= best.length {
                    return;
                }
                let Some(next) = next_side(open, from) else { return };
                from = next;
                open[from as usize].pop(STEP, &mut buffers.parents);
            }
            // A few turn out to belong to a later round. Expanding them early spares a second turn of the lock.
            let kernel = kernels[from as usize];
            kernel.look_back(&mut buffers.parents, &mut buffers.scratch);
            generated = buffers.expand(kernel, from, &mut &*visited, &mut found);
            keep_from(&mut buffers.children, 0, |child| {
                is_new(child, from, &mut &*visited, &mut found)
            });
        }
    });
    shared.into_inner().2
}

/// Walks downhill in the map from the junction to each end.
fn path_through<K: crate::engine::search::Key>(
    junction: Junction<K>,
    space: &dyn Space<K>,
    visited: &mut Visited<K>,
) -> Vec<K> {
    let Junction { length, key, from_start } = junction;
    let mut path = vec![key];
    let mut beside = Vec::new();
    for (end, moves) in [(End::Start, from_start), (End::Goal, length - from_start)] {
        for depth in (0..moves).rev() {
            beside.clear();
            space.expand(&path[path.len() - 1..], &mut beside);
            let parent = beside.iter().find(|&&key| visited.depths(key).from(end) == depth);
            path.push(*parent.expect("every recorded depth came from a parent"));
        }
        if end == End::Start {
            path.reverse();
        }
    }
    path
}
