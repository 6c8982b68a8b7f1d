//! Bidirectional IDA*: the bounds of [`bae_star`](super::bae_star), with a Bloom filter for its map.
//!
//! On a path of length `C`, each position's two `b` sum to `2C`. So give the sides limits on `b` that
//! sum to `2C + 2`: every position of the path is under just one of them. The backward side goes
//! first, and enters its positions, with their depths, in the filter. The forward side then goes past
//! its limit only through positions that the filter has. False hits die out, and a full filter is
//! plain IDA*.
//!
//! Any such limits will do, so each round raises those of the side that has been the cheaper.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::search::depth_first::ida;
use crate::engine::search::{End, Kernel, Key, KeyOf, Node, TwoWayKernel, TwoWayNode, keep_from};
use crate::runtime::{Job, Pages, Stop, prefetch};

/// How many times larger a side is taken to grow when its limit rises by two.
const GROWTH: u64 = 6;
/// The filter's bytes for each position that it is expected to hold.
const BYTES_A_POSITION: u64 = 2;

struct Filter<'a>(&'a [AtomicU64]);

impl Filter<'_> {
    /// One word, and three bits in it.
    #[inline(always)]
    fn place<K: Key>(&self, key: K, depth: usize) -> (&AtomicU64, u64) {
        let hash = (key.mix() ^ depth as u64).mix();
        let bits = [8, 14, 20].iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
        (&self.0[((u128::from(hash) * self.0.len() as u128) >> 64) as usize], bits)
    }
}

/// One side of the round for `length`, as a kernel that keeps only that side's nodes.
struct Half<'a, G> {
    kernel: &'a G,
    from: End,
    limit: usize,
    length: usize,
    filter: Filter<'a>,
}

impl<G: TwoWayKernel> Half<'_, G> {
    #[inline(always)]
    fn sift(&self, nodes: &mut Vec<G::Node>) {
        if self.from == End::Goal {
            return keep_from(nodes, 0, |node| node.b() < self.limit);
        }
        // Nodes under the limit all read the first word, which spares a branch that cannot be predicted.
        let mut places = [(&self.filter.0[0], 0); 4 * crate::engine::search::BATCH];
        for (place, node) in places.iter_mut().zip(nodes.iter()) {
            let is_past = node.b() >= self.limit && node.depth() < self.length;
            *place = std::hint::select_unpredictable(
                is_past,
                self.filter.place(node.key(), node.depth()),
                *place,
            );
            prefetch(place.0);
        }
        let mut places = places.iter();
        keep_from(nodes, 0, |_| {
            places.next().is_some_and(|(word, bits)| word.load(Relaxed) & bits == *bits)
        });
    }

    fn enter(&self, nodes: &[G::Node]) {
        let places =
            nodes.iter().map(|node| self.filter.place(node.key(), self.length - node.depth()));
        for (word, _) in places.clone() {
            prefetch(word);
        }
        for (word, bits) in places {
            word.fetch_or(bits, Relaxed);
        }
    }
}

impl<G: TwoWayKernel> Kernel for Half<'_, G> {
    type Node = G::Node;
    type Scratch = G::Scratch;

    fn expand(
        &self,
        parents: &[G::Node],
        bound: Option<usize>,
        children: &mut Vec<G::Node>,
        scratch: &mut G::Scratch,
    ) -> usize {
        let generated = self.kernel.expand(parents, bound, children, scratch);
        self.sift(children);
        self.kernel.look_back(children, scratch);
        self.sift(children);
        if self.from == End::Goal {
            self.enter(children);
            children.retain(|child| child.depth() < self.length);
        }
        generated
    }
}

struct Side<'a, G: Kernel> {
    kernel: &'a G,
    root: G::Node,
    limit: usize,
    /// The nodes of a round with that limit: counted, or else foreseen.
    nodes: u64,
}

/// A search from both ends, the forward side first.
pub(crate) struct Meeting<'a, G: Kernel>([Side<'a, G>; 2]);

impl<'a, G: TwoWayKernel> Meeting<'a, G> {
    /// Tries the rounds up to `length`, the last of which IDA* has done in `rival_nodes`, and gives
    /// a search only if it promises to be faster. A node costs over twice as much here, but the gain
    /// grows with every round.
    pub fn if_it_pays(
        sides: [(&'a G, G::Node); 2],
        length: usize,
        rival_nodes: u64,
        job: &Job,
    ) -> Result<Option<Self>, Stop> {
        let least = sides[0].1.heuristic().max(sides[1].1.heuristic());
        let mut meeting =
            Self(sides.map(|(kernel, root)| Side { kernel, root, limit: root.b(), nodes: 1 }));
        let tried = job.within(rival_nodes / 2, || {
            for length in (least..=length).step_by(2) {
                meeting.round(length, true, job)?;
            }
            Ok(())
        })?;
        Ok(tried.map(|()| meeting))
    }

    /// Like [`ida::search`], from the job's lower bound, which has the parity of every path.
    pub fn search(mut self, any: bool, job: &Job) -> Result<Vec<KeyOf<G>>, Stop> {
        // A kernel takes the bound to be no less than its root's heuristic.
        for side in &self.0 {
            job.prove_at_least(side.root.heuristic());
        }
        loop {
            let length = job.lower_bound();
            if let Some(path) = self.round(length, any, job)? {
                return Ok(path);
            }
            job.prove_at_least(length + 2);
        }
    }

    fn round(
        &mut self,
        length: usize,
        any: bool,
        job: &Job,
    ) -> Result<Option<Vec<KeyOf<G>>>, Stop> {
        let [forward, backward] = &mut self.0;
        while forward.limit + backward.limit < 2 * length + 2 {
            let cheaper =
                if backward.nodes < forward.nodes { &mut *backward } else { &mut *forward };
            cheaper.limit += 2;
            cheaper.nodes = cheaper.nodes.saturating_mul(GROWTH);
        }
        // About half the nodes generated are kept.
        let bytes = (backward.nodes / 2 * BYTES_A_POSITION).min(job.memory.free() as u64 / 2);
        let words = bytes as usize / size_of::<u64>() + 1;
        let _room = job.memory.reserve(Pages::<u64>::footprint(words))?;
        let mut pages = Pages::zeroed(words)?;
        let filter = pages.as_atomics();
        let search = |side: &mut Side<G>, from| {
            let half = Half {
                kernel: side.kernel,
                from,
                limit: side.limit,
                length,
                filter: Filter(filter),
            };
            let before = job.generated();
            let path = ida::round(&half, side.root, length, &[], any, side.nodes, job);
            side.nodes = job.generated() - before;
            path
        };
        search(backward, End::Goal)?;
        search(forward, End::Start)
    }
}
