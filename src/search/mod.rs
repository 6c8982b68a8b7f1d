//! Shortest-path searches, generic over the puzzle. Every move has a cost of one and can be undone.

mod ancestry;
pub(crate) mod astar;
pub(crate) mod bfs;
mod cache;
pub(crate) mod ida;
mod key;
mod layers;
mod open;
mod perimeter;
mod request;
mod sketch;
mod visited;

pub(crate) use cache::FamilyCache;
pub(crate) use key::{Key, Wide};
pub(crate) use perimeter::Perimeter;
pub use request::Algorithm;
pub(crate) use request::Request;

/// The positions of a puzzle, each packed in a key, and the moves between them.
pub(crate) trait Space<K: Key>: Send + Sync {
    /// Appends every position that is one move from one of `parents`.
    fn expand(&self, parents: &[K], children: &mut Vec<K>);

    fn is_goal(&self, key: K) -> bool;

    /// Every goal position once, unless listing them costs more than expanding `limit` positions.
    fn goals(&self, limit: usize) -> Option<Vec<K>>;
}

/// An end of the path, or the search that starts there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    fn other(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }
}

/// A position reached by a guided search.
pub(crate) trait Node: Copy + Send + Sync {
    type Key: Key;

    fn key(&self) -> Self::Key;

    /// The moves made since the root.
    fn depth(&self) -> usize;

    /// At most the moves between here and `end`, and 0 only there. Each move changes it by
    /// exactly one. Only [`astar`] asks about the start.
    fn heuristic(&self, end: End) -> usize;

    /// A number for the search's own use, which children inherit.
    fn link(&self) -> u32;

    fn with_link(self, link: u32) -> Self;
}

/// A space with one start, one goal and heuristics of the distance to each.
pub(crate) trait Kernel: Sync {
    type Node: Node;
    /// Room for [`Kernel::expand`] to work in, kept between calls.
    type Scratch: Default;

    /// Replaces `children` with those of up to [`BATCH`] `parents`, in order, each parent's in
    /// move order, leaving out the move that undoes its last.
    ///
    /// Taking many parents at once lets the table reads of their children overlap.
    fn expand(
        &self,
        parents: &[Self::Node],
        children: &mut Vec<Self::Node>,
        scratch: &mut Self::Scratch,
    );
}

/// The most parents in one call of [`Kernel::expand`].
pub(crate) const BATCH: usize = 64;

type KeyOf<G> = <<G as Kernel>::Node as Node>::Key;

/// [`Vec::retain`] from `first` on, without a branch on the outcome, which cannot be predicted.
#[inline(always)]
fn keep_from<N: Node>(nodes: &mut Vec<N>, first: usize, mut is_wanted: impl FnMut(&N) -> bool) {
    let (all, mut kept) = (&mut nodes[..], first);
    for index in first..all.len() {
        let step = usize::from(is_wanted(&all[index]));
        all.copy_within(index..=index, kept);
        kept += step;
    }
    nodes.truncate(kept);
}
