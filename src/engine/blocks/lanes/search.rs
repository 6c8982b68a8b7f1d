//! One-way breadth-first search with sleep sets.
//!
//! Moves that do not meet can be made in either order. So a child leaves *asleep* the moves that its
//! parent made earlier or left asleep, unless they meet the move just made. Each position is still
//! found at its depth, by the path that is first in the order of the places.

use super::layout::Layout;
use super::visited::Visited;
use crate::engine::bits::Bits;
use crate::engine::blocks::{Hop, Verdict};
use crate::runtime::{Job, Reservation, Stop};

/// In a position's note, above its depth modulo three: it lies on a shortest path.
const ON_PATH: u8 = 4;
/// The parents that are expanded at a time.
const BATCH: usize = 256;

/// Neighbours differ in depth by at most one, so this tells their layers apart.
fn depth_note(depth: usize) -> u8 {
    1 + (depth % 3) as u8
}

#[derive(Clone, Copy, Default)]
struct Node<P> {
    position: P,
    asleep: P,
}

pub(super) struct Search<'a, P> {
    layout: &'a Layout<P>,
    visited: Visited<P>,
    layer: Vec<Node<P>>,
    depth: usize,
    /// Room for the next layer, and for the moves of a batch, each with its parent's number.
    next: Vec<Node<P>>,
    moves: Vec<[u8; 2]>,
    room: Reservation,
}

impl<'a, P: Bits> Search<'a, P> {
    fn from(layout: &'a Layout<P>, roots: &[P], job: &Job) -> Self {
        let mut visited = Visited::with_slots((4 * roots.len()).next_power_of_two().max(1 << 13));
        for &root in roots {
            visited.insert(root, depth_note(0));
        }
        let layer = roots.iter().map(|&position| Node { position, asleep: P::NONE }).collect();
        let room = job.memory.reservation();
        Self { layout, visited, layer, depth: 0, next: Vec::new(), moves: Vec::new(), room }
    }

    /// Searches up to the first layer that has a goal. It declines if there are too many positions.
    pub fn to_goal(layout: &'a Layout<P>, job: &Job) -> Result<Verdict<Self>, Stop> {
        if layout.is_hopeless() {
            return Ok(Verdict::Settled(None));
        }
        let mut search = Self::from(layout, &[layout.start], job);
        while !search.layer.iter().any(|node| layout.is_goal(node.position)) {
            job.prove_at_least(search.depth + 1);
            if search.layer.is_empty() {
                return Ok(Verdict::Settled(None));
            }
            if search.visited.len > job.tuning.most_lane_positions {
                return Ok(Verdict::Declined);
            }
            match search.advance(job) {
                // The general search keeps less.
                Err(Stop::OutOfMemory) => return Ok(Verdict::Declined),
                advanced => advanced?,
            }
        }
        Ok(Verdict::Settled(Some(search)))
    }

    /// Visits all that the start can reach, and then searches back from the goals among that.
    /// The path is empty if there is no goal, or more than `most` positions.
    pub fn hardest_path(layout: &'a Layout<P>, most: usize, job: &Job) -> Result<Vec<P>, Stop> {
        let mut outward = Self::from(layout, &[layout.start], job);
        let mut goals = Vec::new();
        while !outward.layer.is_empty() && !layout.is_hopeless() {
            if outward.visited.len > most {
                return Ok(Vec::new());
            }
            let positions = outward.layer.iter().map(|node| node.position);
            goals.extend(positions.filter(|&position| layout.is_goal(position)));
            outward.advance(job)?;
        }
        let mut back = Self::from(layout, &goals, job);
        let mut path = Vec::new();
        while let Some(node) = back.layer.first() {
            path = vec![node.position];
            back.advance(job)?;
        }
        for depth in (0..back.depth.saturating_sub(1)).rev() {
            let mut children = layout.children(path[path.len() - 1]).map(|child| child.1);
            path.extend(children.find(|&child| back.visited.note(child) == depth_note(depth)));
        }
        Ok(path)
    }

    pub fn length(&self) -> usize {
        self.depth
    }

    fn advance(&mut self, job: &Job) -> Result<(), Stop> {
        self.depth += 1;
        let parents = std::mem::take(&mut self.layer);
        let mut found = 0;
        let mut unspent = 0;
        for batch in parents.chunks(BATCH) {
            let mut legal = [P::NONE; BATCH];
            let count = self.list_moves(batch, &mut legal);
            if let Some(slots) = self.visited.slots_for(count) {
                // The old table and the layers together take no more than the new table.
                self.room.resize(2 * slots * (size_of::<P>() + 1))?;
                self.visited.grow_to(slots);
            }
            if self.next.len() < found + count {
                self.next.resize(2 * (found + count), Node::default());
            }
            found = self.add_children(batch, &legal, count, found);
            unspent += count;
            if unspent > 1 << 14 {
                job.spend(std::mem::take(&mut unspent))?;
            }
        }
        self.layer = parents;
        self.layer.clear();
        self.layer.extend_from_slice(&self.next[..found]);
        job.spend(unspent)
    }

    /// Lists the moves that are awake, and gives their number.
    fn list_moves(&mut self, batch: &[Node<P>], legal: &mut [P; BATCH]) -> usize {
        let mut count = 0;
        for (number, parent) in batch.iter().enumerate() {
            legal[number] = self.layout.moves(parent.position);
            let mut awake = legal[number] & !parent.asleep;
            if self.moves.len() < count + P::BITS + 4 {
                self.moves.resize(2 * (count + P::BITS), [0; 2]);
            }
            // Most parents have at most four. Writing as many each time spares a branch.
            loop {
                for _ in 0..4 {
                    self.moves[count] = [number as u8, awake.first() as u8];
                    count += usize::from(awake != P::NONE);
                    awake = awake.without_first();
                }
                if awake == P::NONE {
                    break;
                }
            }
        }
        count
    }

    fn add_children(
        &mut self,
        batch: &[Node<P>],
        legal: &[P; BATCH],
        count: usize,
        mut found: usize,
    ) -> usize {
        let places = &self.layout.places[..P::BITS];
        let is_by_steps = self.layout.reach == 1;
        let note = depth_note(self.depth);
        for &[number, to] in &self.moves[..count] {
            let parent = batch[usize::from(number)];
            let to = usize::from(to) % P::BITS;
            let lane = places[to].lane;
            let left = parent.position & lane;
            debug_assert!(
                left != P::NONE && left.without_first() == P::NONE,
                "a piece has one place"
            );
            let from = left.first() % P::BITS;
            let met = places[from.min(to)].met_onward & places[from.max(to)].met_backward;
            let earlier = legal[usize::from(number)] & (parent.asleep | !(!P::NONE << to));
            // A piece need not move twice running, or in steps go back.
            let asleep = earlier & !met & !lane | if is_by_steps { left } else { lane };
            let position = parent.position ^ left | P::bit(to);
            self.next[found] = Node { position, asleep };
            found += usize::from(self.visited.insert(position, note));
        }
        found
    }

    /// Marks the positions of every shortest path, or with `any` of one.
    pub fn mark_paths(&mut self, any: bool) {
        let most = if any { 1 } else { usize::MAX };
        let last = self.layer.iter().map(|node| node.position);
        let mut marked: Vec<_> =
            last.filter(|&position| self.layout.is_goal(position)).take(most).collect();
        for &goal in &marked {
            *self.visited.note_mut(goal) |= ON_PATH;
        }
        let mut before = Vec::new();
        for depth in (1..self.depth).rev() {
            for (_, position) in marked.iter().flat_map(|&position| self.layout.children(position))
            {
                let note = self.visited.note_mut(position);
                if *note == depth_note(depth) {
                    *note |= ON_PATH;
                    before.push(position);
                    if any {
                        break;
                    }
                }
            }
            std::mem::swap(&mut marked, &mut before);
            before.clear();
        }
    }

    /// The moves from a marked position that lead to a marked one at `depth`.
    pub fn onward(&self, position: P, depth: usize) -> impl Iterator<Item = (Hop, P)> {
        let children = self.layout.children(position);
        children.filter(move |child| self.visited.note(child.1) == ON_PATH | depth_note(depth))
    }
}
