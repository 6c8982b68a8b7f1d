//! Bidirectional IDA*: the bounds of [`astar`](super::astar), with a Bloom filter for its map.
//!
//! On a path of length `C`, each position's two `b` sum to `2C`. So one whose forward `b` is above
//! `C` has a backward `b` of at most `C - 2`. The backward side goes first, and enters all such
//! positions, with their depths, in the filter. The forward side then goes past `C` only through
//! positions that the filter has. False hits die out, and a full filter is plain IDA*.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::open::b_value;
use super::{End, Kernel, Key, KeyOf, Node, ida, keep_from};
use crate::resources::{Job, Pages, Stop, prefetch};

/// The filter gets a byte for each position that it is expected to hold: so many times as many as
/// in the round before.
const GROWTH: usize = 8;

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
    length: usize,
    filter: Filter<'a>,
    entered: AtomicU64,
}

impl<G: Kernel> Kernel for Half<'_, G> {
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
        // Each kernel takes its own root for the start.
        let b = |node: &G::Node| b_value(node, End::Start);
        if self.from == End::Goal {
            keep_from(children, 0, |child| b(child) + 2 <= self.length);
            let places = children
                .iter()
                .map(|child| self.filter.place(child.key(), self.length - child.depth()));
            places.clone().for_each(|(word, _)| prefetch(word));
            places.for_each(|(word, bits)| _ = word.fetch_or(bits, Relaxed));
            self.entered.fetch_add(children.len() as u64, Relaxed);
            children.retain(|child| child.depth() < self.length);
        } else {
            let place = |child: &G::Node| self.filter.place(child.key(), child.depth());
            children
                .iter()
                .filter(|child| b(child) > self.length)
                .for_each(|child| prefetch(place(child).0));
            let is_entered = |(word, bits): (&AtomicU64, u64)| word.load(Relaxed) & bits == bits;
            children.retain(|child| {
                b(child) <= self.length || child.depth() == self.length || is_entered(place(child))
            });
        }
        generated
    }
}

/// A kernel and a root for each direction, the forward first.
pub(crate) struct Meeting<'a, G: Kernel> {
    sides: [(&'a G, G::Node); 2],
    /// The positions in the filter of the last round, and that round's length.
    last: (usize, usize),
}

impl<'a, G: Kernel> Meeting<'a, G> {
    /// Tries a round that IDA* has done in `rival_nodes`, and gives a search only if it promises to
    /// be faster. A node costs twice as much here, but the gain grows with every round.
    pub fn if_it_pays(
        sides: [(&'a G, G::Node); 2],
        length: usize,
        rival_nodes: u64,
        job: &Job,
    ) -> Result<Option<Self>, Stop> {
        let mut meeting = Self { sides, last: (rival_nodes as usize / 4, length) };
        let tried = job.within(rival_nodes / 5 * 4, || meeting.round(length, true, job))?;
        Ok(tried.map(|_| meeting))
    }

    /// Like [`ida::search`], from the job's lower bound, which has the parity of every path.
    pub fn search(mut self, any: bool, job: &Job) -> Result<Vec<KeyOf<G>>, Stop> {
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
        let expected = self.last.0.saturating_mul(GROWTH.pow((length - self.last.1) as u32 / 2));
        let words = expected.min(job.memory.free() / 2) / size_of::<u64>() + 1;
        let _room = job.memory.reserve(Pages::<u64>::footprint(words))?;
        let mut pages = Pages::zeroed(words)?;
        let filter = pages.as_atomics();
        let half = |side: usize, from| Half {
            kernel: self.sides[side].0,
            from,
            length,
            filter: Filter(filter),
            entered: AtomicU64::new(0),
        };
        let (forward, backward) = (half(0, End::Start), half(1, End::Goal));
        ida::round(&backward, self.sides[1].1, length, &[], any, u64::MAX, job)?;
        self.last = (backward.entered.into_inner() as usize, length);
        ida::round(&forward, self.sides[0].1, length, &[], any, u64::MAX, job)
    }
}
