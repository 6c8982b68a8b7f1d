//! The contract for searches that keep whole positions, where keys would be too wide or blind
//! search too slow.

use crate::runtime::{Job, Stop};

/// A move, and what a search needs to rank it without making it.
#[derive(Clone, Copy)]
pub(crate) struct Step<M> {
    pub action: M,
    /// More than one where several moves are taken as one.
    pub cost: u32,
    /// At most the cost from the position after it to a goal, and 0 only at a goal. It need not be
    /// consistent.
    pub heuristic: u32,
}

pub(crate) trait Domain {
    type Position: Clone;
    /// Ordered in move order.
    type Move: Copy + Ord;

    /// The start, and its heuristic.
    fn start(&self) -> (Self::Position, u32);

    /// Visits every move, and counts them against the job. There may be too many to list.
    fn each_move(
        &mut self,
        position: &Self::Position,
        job: &Job,
        visit: impl FnMut(&mut Self, Step<Self::Move>),
    ) -> Result<(), Stop>;

    fn after(&self, position: &Self::Position, action: Self::Move) -> Self::Position;

    /// A hash so wide that positions which share it are taken to be the same.
    fn name(&self, position: &Self::Position) -> u128;

    fn name_after(&self, position: &Self::Position, action: Self::Move) -> u128;

    fn bytes_a_position(&self) -> usize;
}

/// How promising a position looks. This may overestimate.
#[derive(Clone, Copy)]
pub(crate) struct Guidance {
    pub estimate: u32,
    /// Positions are compared only with those of the same niche, so that no one kind takes over.
    pub niche: u32,
}

pub(crate) trait Guided: Domain {
    /// For the position after `action`. It is called only from within [`Domain::each_move`].
    fn guidance(&mut self, action: Self::Move) -> Guidance;

    /// Replaces `facts` with a small number for each fact about that position.
    fn facts(&mut self, action: Self::Move, facts: &mut Vec<u16>);
}

/// The moves that led to each node of a search. Node 0 is the start.
pub(super) struct Trail<M>(Vec<(u32, M)>);

impl<M: Copy> Trail<M> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a node, and returns its number.
    pub fn add(&mut self, parent: u32, action: M) -> u32 {
        self.0.push((parent, action));
        self.0.len() as u32
    }

    /// The moves to `parent`, and then `last`.
    pub fn path(&self, parent: u32, last: M) -> Vec<M> {
        let earlier = |&(node, _): &(u32, M)| Some(self.0[node.checked_sub(1)? as usize]);
        let mut path: Vec<_> =
            std::iter::successors(Some((parent, last)), earlier).map(|step| step.1).collect();
        path.reverse();
        path
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<(u32, M)>()
    }
}

/// The bytes of a hash table with room for `capacity` entries, while it doubles.
pub(super) fn table_bytes<T>(capacity: usize) -> usize {
    3 * capacity * (size_of::<T>() + 1) / 7 * 8
}
