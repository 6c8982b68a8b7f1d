//! The contract for searches that work on batches of packed positions, with a heuristic.

use super::Key;

/// The most parents in one call of [`Kernel::expand`].
pub(crate) const BATCH: usize = 64;

/// A position reached by a [`Kernel`].
pub(crate) trait Node: Copy + Send + Sync {
    type Key: Key;

    fn key(&self) -> Self::Key;

    /// The moves made since the root.
    fn depth(&self) -> usize;

    /// At most the moves from here to the kernel's goal, and changed by exactly one by each move.
    fn heuristic(&self) -> usize;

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
    /// It may leave out a move that no first shortest path makes. For [`bae_star`](super::bae_star), that
    /// must be only the move that undoes the last.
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

pub(super) type KeyOf<G> = <<G as Kernel>::Node as Node>::Key;

pub(crate) trait TwoWayNode: Node {
    /// The heuristic toward the root. Until [`TwoWayKernel::look_back`] has read it, it is taken to
    /// have risen with the last move.
    fn heuristic_back(&self) -> usize;

    /// The priority of BAE*, which never falls along a path. Looking back can only raise it.
    #[inline(always)]
    fn b(&self) -> usize {
        2 * self.depth() + self.heuristic() - self.heuristic_back()
    }
}

/// One of a pair of kernels that search toward each other. Each one's heuristic toward its root must
/// be the other's toward its goal.
pub(crate) trait TwoWayKernel: Kernel<Node: TwoWayNode> {
    /// Reads the heuristic toward the root, for up to four times [`BATCH`] nodes. Every parent needs
    /// this before it is expanded. It stands apart because most children never are.
    fn look_back(&self, nodes: &mut [Self::Node], scratch: &mut Self::Scratch);
}
