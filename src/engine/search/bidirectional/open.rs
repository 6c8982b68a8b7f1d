//! The unexpanded nodes of one side of [`bae_star`](super::bae_star).

use std::hint::select_unpredictable;

use crate::engine::search::{TwoWayNode, keep_from};

/// The most nodes that a list keeps room for between searches.
const KEPT: usize = 1 << 14;

pub(super) struct Open<N> {
    /// The least `b` of a later round.
    next_b: usize,
    /// A stack of the nodes below `next_b`.
    current: Vec<N>,
    /// The rest, in no order. Most are never wanted, so they are not worth sorting sooner.
    later: Vec<N>,
}

impl<N: TwoWayNode> Open<N> {
    pub fn new() -> Self {
        Self { next_b: 0, current: Vec::new(), later: Vec::new() }
    }

    pub fn clear(&mut self) {
        for list in [&mut self.current, &mut self.later] {
            list.clear();
            list.shrink_to(KEPT);
        }
    }

    pub fn start(&mut self, root: N) {
        self.next_b = root.b();
        self.later.push(root);
    }

    #[inline(always)]
    pub fn push(&mut self, nodes: &mut Vec<N>) {
        self.defer(nodes);
        self.current.append(nodes);
    }

    pub fn pop(&mut self, most: usize, nodes: &mut Vec<N>) {
        nodes.clear();
        nodes.extend(self.current.drain(self.current.len().saturating_sub(most)..));
    }

    /// Takes those of `nodes` that belong to a later round.
    #[inline(always)]
    pub fn defer(&mut self, nodes: &mut Vec<N>) {
        let mut end = self.later.len();
        let next_b = self.next_b;
        self.later.extend_from_slice(nodes);
        let later = &mut self.later[..];
        // Each node is written to both lists, which spares a branch that cannot be predicted.
        keep_from(nodes, 0, |node| {
            let is_current = node.b() < next_b;
            later[end] = *node;
            end += usize::from(!is_current);
            is_current
        });
        self.later.truncate(end);
    }

    /// How many nodes wait for a later round.
    pub fn waiting(&self) -> usize {
        self.later.len()
    }

    /// Of the nodes put off since there were `waiting`, keeps those that are wanted.
    #[inline(always)]
    pub fn sift_waiting(&mut self, waiting: usize, is_wanted: impl FnMut(&N) -> bool) {
        keep_from(&mut self.later, waiting, is_wanted);
    }

    pub fn has_current(&self) -> bool {
        !self.current.is_empty()
    }

    /// Sorting passes all of `later` through `current`.
    pub fn bytes(&self) -> usize {
        (self.current.capacity().max(self.later.len()) + self.later.capacity()) * size_of::<N>()
    }

    /// Fills the empty stack with the nodes below `next_b`. Those that seem nearest the far end go
    /// on top, because they meet the other side soonest.
    fn raise(&mut self, next_b: usize) {
        const LATER: usize = 255;
        if std::mem::replace(&mut self.next_b, next_b) == next_b {
            return;
        }
        let rank = |node: &N| {
            let nearness = (LATER - 1).saturating_sub(node.heuristic());
            select_unpredictable(node.b() < next_b, nearness, LATER)
        };
        // A counting sort.
        let mut places = [0; LATER + 1];
        let mut total = 0;
        for node in &self.later {
            places[rank(node)] += 1;
        }
        for place in &mut places {
            let count = std::mem::replace(place, total);
            total += count;
        }
        let current = places[LATER];
        self.current.extend_from_slice(&self.later);
        for node in &self.later {
            let place = &mut places[rank(node)];
            self.current[*place] = *node;
            *place += 1;
        }
        self.later.clear();
        self.later.extend(self.current.drain(current..));
    }
}

/// Brings enough nodes into the round to find any path of `length`, each step on the side with less to do.
pub(super) fn begin_round<N: TwoWayNode>(sides: &mut [Open<N>; 2], length: usize) {
    /// How many times costlier a side's second step is taken to be than its first.
    const GROWTH: usize = 4;
    let mut costs = sides.each_ref().map(|side| side.later.len());
    let mut next_b = sides.each_ref().map(|side| side.next_b);
    while next_b[0] + next_b[1] <= 2 * length {
        let cheaper = usize::from(costs[1] < costs[0]);
        next_b[cheaper] += 2;
        costs[cheaper] = costs[cheaper].saturating_mul(GROWTH);
    }
    for (side, next_b) in sides.iter_mut().zip(next_b) {
        side.raise(next_b);
    }
}
