//! The unexpanded nodes of one side of [`astar`](super::astar).

use super::{End, Node};

/// The most nodes that a list keeps room for between searches.
const KEPT: usize = 1 << 13;

/// Nodes wait in a bucket for each `b`, from the root's upward, until that `b` falls due.
pub(super) struct Open<N> {
    from: End,
    root_b: usize,
    /// Bucket `n` is for `b = root_b + 2 * (n - 1)`.
    buckets: Vec<Vec<N>>,
    /// This bucket is a stack, and takes the nodes of all lower ones too.
    due: usize,
    spare: Vec<N>,
}

#[inline(always)]
fn b_value<N: Node>(node: &N, from: End) -> usize {
    2 * node.depth() + node.estimate(from.other()) - node.estimate(from)
}

impl<N: Node> Open<N> {
    pub fn new(from: End) -> Self {
        Self { from, root_b: 0, buckets: Vec::new(), due: 0, spare: Vec::new() }
    }

    pub fn clear(&mut self) {
        for list in self.buckets.iter_mut().chain([&mut self.spare]) {
            list.clear();
            list.shrink_to(KEPT);
        }
        self.due = 0;
    }

    pub fn start(&mut self, root: N) {
        self.root_b = b_value(&root, self.from);
        self.make_buckets();
        self.push(&[root]);
    }

    /// A child's `b` is at most 4 above its parent's.
    fn make_buckets(&mut self) {
        self.buckets.resize_with(self.buckets.len().max(self.due + 3), Vec::new);
    }

    #[inline(always)]
    pub fn push(&mut self, nodes: &[N]) {
        let (from, root_b, due, buckets) =
            (self.from, self.root_b, self.due, &mut self.buckets[..]);
        for node in nodes {
            buckets[due.max(1 + (b_value(node, from) - root_b) / 2)].push(*node);
        }
    }

    /// The least `b` that is not due.
    pub fn next_b(&self) -> usize {
        self.root_b + 2 * self.due
    }

    pub fn due(&self) -> usize {
        self.buckets[self.due].len()
    }

    /// A measure of the work that the next `b` would add, to which the due nodes will add theirs.
    pub fn next_cost(&self) -> usize {
        self.buckets[self.due + 1].len() + 4 * self.due()
    }

    /// Makes the next `b` due.
    pub fn advance(&mut self) {
        self.due += 1;
        let (lower, higher) = self.buckets.split_at_mut(self.due);
        higher[0].append(&mut lower[self.due - 1]);
        lower[self.due - 1].shrink_to(KEPT);
        self.make_buckets();
    }

    /// Puts the due nodes that seem nearest the far end on top: they meet the other side soonest.
    pub fn sort(&mut self) {
        let (stack, far) = (&mut self.buckets[self.due], self.from.other());
        let rank = |node: &N| 255 - node.estimate(far).min(255);
        let (mut places, mut total) = ([0u32; 256], 0);
        stack.iter().for_each(|node| places[rank(node)] += 1);
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        self.spare.clone_from(stack);
        for node in &self.spare {
            let place = &mut places[rank(node)];
            stack[*place as usize] = *node;
            *place += 1;
        }
        self.spare.clear();
        self.spare.shrink_to(KEPT);
    }

    pub fn pop(&mut self, most: usize, nodes: &mut Vec<N>) {
        let stack = &mut self.buckets[self.due];
        nodes.clear();
        nodes.extend(stack.drain(stack.len().saturating_sub(most)..));
    }

    pub fn bytes(&self) -> usize {
        let lists = self.buckets.iter().chain([&self.spare]);
        lists.map(|list| list.capacity() * size_of::<N>()).sum()
    }
}
