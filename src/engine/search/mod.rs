//! Searches, generic over the puzzle. Every move has a cost of one and can be undone.
//!
//! | Search | Needs |
//! |---|---|
//! | [`bidirectional::bfs`], [`bidirectional::survey`] | A [`Space`] |
//! | [`depth_first::ida`] | A [`Kernel`]: one goal, and a heuristic that every move changes by exactly one |
//! | [`depth_first::ida_in_place`] | An [`InPlace`](depth_first::ida_in_place::InPlace) position, which may be of any size |
//! | [`bidirectional::bae_star`] | A [`TwoWayKernel`] from each end |
//! | [`best_first::astar`], [`best_first::shorten`] | A [`Domain`], whose heuristic is admissible |
//! | [`best_first::beam`], [`best_first::width`] | A [`Guided`] domain |

pub(crate) mod best_first;
pub(crate) mod bidirectional;
mod cache;
pub(crate) mod depth_first;
mod kernel;
mod key;
mod paths;

pub(crate) use best_first::domain::{Domain, Guidance, Guided, Step};
pub(crate) use bidirectional::layers::SideBound;
pub(crate) use bidirectional::perimeter::Perimeter;
pub(crate) use bidirectional::starts::Starts;
pub(crate) use cache::FamilyCache;
use kernel::KeyOf;
pub(crate) use kernel::{BATCH, Kernel, Node, TwoWayKernel, TwoWayNode};
pub(crate) use key::{Key, Wide};
pub(crate) use paths::ShortestPaths;

use crate::puzzle::Metric;
use crate::runtime::{Job, Stop};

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
    fn goals(&self, limit: usize, job: &Job) -> Result<Option<Vec<K>>, Stop>;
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

/// [`Vec::retain`] from `first` on, without a branch on the outcome, which cannot be predicted.
#[inline(always)]
pub(crate) fn keep_from<N: Copy>(
    nodes: &mut Vec<N>,
    first: usize,
    mut is_wanted: impl FnMut(&N) -> bool,
) {
    let all = &mut nodes[..];
    let mut kept = first;
    for index in first..all.len() {
        let step = usize::from(is_wanted(&all[index]));
        all.copy_within(index..=index, kept);
        kept += step;
    }
    nodes.truncate(kept);
}
