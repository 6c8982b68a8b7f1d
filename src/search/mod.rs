//! Searches, generic over the puzzle. Every move has a cost of one and can be undone.
//!
//! | Search | Needs |
//! |---|---|
//! | [`bfs`], [`survey`] | A [`Space`] |
//! | [`astar`], [`ida`], [`meeting`] | A [`Kernel`]: one goal, and a heuristic that every move changes by exactly one |
//! | [`best_first`], [`shorten`] | A [`Domain`], whose heuristic is admissible |
//! | [`beam`], [`width`] | A [`Guided`] domain |

mod ancestry;
pub(crate) mod astar;
pub(crate) mod beam;
pub(crate) mod best_first;
pub(crate) mod bfs;
mod cache;
mod domain;
mod duplicates;
pub(crate) mod ida;
mod key;
mod layers;
pub(crate) mod meeting;
mod novelty;
mod open;
mod paths;
mod perimeter;
pub(crate) mod shorten;
mod side;
mod sketch;
pub(crate) mod survey;
mod visited;
pub(crate) mod width;

pub(crate) use cache::FamilyCache;
pub(crate) use domain::{Domain, Guidance, Guided, Step};
pub(crate) use key::{Key, Wide};
pub(crate) use paths::{PathCount, count_paths};
pub(crate) use perimeter::Perimeter;

use crate::puzzle::Metric;

/// What the caller wants of a search.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub metric: Metric,
    /// Any shortest answer will do, not only the first in move order.
    pub any: bool,
    /// How many more boards are known to be coming.
    pub waiting: u64,
}

/// How an outcome was reached, as records name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Method {
    Bfs,
    AStar,
    Ida,
    Quick,
    Short,
    Parity,
}

/// The positions of a puzzle, each packed in a key, and the moves between them.
pub(crate) trait Space<K: Key>: Send + Sync {
    /// Appends every position that is one move from one of `parents`.
    fn expand(&self, parents: &[K], children: &mut Vec<K>);

    /// No position has more children, so their memory can be reserved before they are made.
    fn most_children(&self) -> usize;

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

/// A position reached by a [`Kernel`].
pub(crate) trait Node: Copy + Send + Sync {
    type Key: Key;

    fn key(&self) -> Self::Key;

    /// The moves made since the root.
    fn depth(&self) -> usize;

    /// At most the moves between here and `end`, and changed by exactly one by each move.
    /// Only [`astar`] asks about the start.
    fn heuristic(&self, end: End) -> usize;

    /// A number for the search's own use, which children inherit.
    fn link(&self) -> u32;

    fn with_link(self, link: u32) -> Self;
}

/// Moves and a heuristic fused for speed, for a space with one start and one goal.
///
/// A consistent heuristic is not enough. Bounds and rounds rise by two, so every move must change
/// the heuristic by exactly one, which also gives all paths between two positions one parity.
pub(crate) trait Kernel: Sync {
    type Node: Node;
    /// Room for [`Kernel::expand`] to work in, kept between calls.
    type Scratch: Default;

    /// Replaces `children` with those of up to [`BATCH`] `parents`, in order, each parent's in
    /// move order, and says how many were generated. Under a `bound`, only those are kept whose
    /// depth and heuristic are within it, and one that is as deep as the bound is the goal.
    ///
    /// It may leave out a move that no first shortest path makes. For [`astar`], that must be only
    /// the move that undoes the last.
    ///
    /// Taking many parents at once lets the table reads of their children overlap.
    fn expand(
        &self,
        parents: &[Self::Node],
        bound: Option<usize>,
        children: &mut Vec<Self::Node>,
        scratch: &mut Self::Scratch,
    ) -> usize;
}

/// The most parents in one call of [`Kernel::expand`].
pub(crate) const BATCH: usize = 64;

type KeyOf<G> = <<G as Kernel>::Node as Node>::Key;

/// [`Vec::retain`] from `first` on, without a branch on the outcome, which cannot be predicted.
#[inline(always)]
pub(crate) fn keep_from<N: Copy>(
    nodes: &mut Vec<N>,
    first: usize,
    mut is_wanted: impl FnMut(&N) -> bool,
) {
    let (all, mut kept) = (&mut nodes[..], first);
    for index in first..all.len() {
        let step = usize::from(is_wanted(&all[index]));
        all.copy_within(index..=index, kept);
        kept += step;
    }
    nodes.truncate(kept);
}
