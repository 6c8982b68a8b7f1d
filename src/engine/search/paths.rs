//! The graph of all shortest paths, made a layer at a time, to count them and to list them.

use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::BATCH;
use crate::runtime::{Job, Reservation, Stop};

/// A move, between places in the layers before and after it.
struct Edge<M> {
    parent: u32,
    child: u32,
    label: M,
}

pub(crate) struct ShortestPaths<M> {
    /// For each step, its moves that lead on to a goal: by parent, and then in move order.
    steps: Vec<Vec<Edge<M>>>,
    pub count: BigUint,
    _room: Reservation,
}

impl<M: Copy> ShortestPaths<M> {
    /// Those of `length`, which is the shortest. `describe` gives a position's name, which equal
    /// positions share, and the move that made it.
    ///
    /// `onward` gets a step, from 1, and up to [`BATCH`] positions. It appends their children in move
    /// order, each with its parent's index. It may keep dead ends, but at the last step only goals.
    pub fn find<P, N: Hash + Eq>(
        start: P,
        length: usize,
        describe: impl Fn(&P) -> (N, M),
        job: &Job,
        mut onward: impl FnMut(usize, &[P], &mut Vec<(usize, P)>) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let mut layer = vec![start];
        let mut room = job.memory.reservation();
        let mut numbers = HashMap::default();
        let mut children = Vec::new();
        let mut steps = Vec::new();
        let mut edges_held = 0;
        for step in 1..=length {
            let mut next = Vec::new();
            let mut edges = Vec::new();
            for (batch, parents) in layer.chunks(BATCH).enumerate() {
                onward(step, parents, &mut children)?;
                for (parent, position) in children.drain(..) {
                    let (name, label) = describe(&position);
                    let child = *numbers.entry(name).or_insert_with(|| {
                        next.push(position);
                        next.len() as u32 - 1
                    });
                    edges.push(Edge { parent: (batch * BATCH + parent) as u32, child, label });
                }
                let positions = (layer.len() + next.capacity()) * size_of::<P>()
                    + 2 * numbers.capacity() * size_of::<(N, u32)>();
                room.resize(positions + (edges_held + edges.capacity()) * size_of::<Edge<M>>())?;
                job.spend(0)?;
            }
            numbers.clear();
            edges.shrink_to_fit();
            edges_held += edges.capacity();
            steps.push(edges);
            layer = next;
        }

        let mut counts: HashMap<u32, BigUint> =
            (0..layer.len() as u32).map(|goal| (goal, BigUint::from(1_u8))).collect();
        for edges in steps.iter_mut().rev() {
            let later = std::mem::take(&mut counts);
            edges.retain(|edge| later.contains_key(&edge.child));
            for edge in edges {
                *counts.entry(edge.parent).or_default() += &later[&edge.child];
            }
        }
        Ok(Self { steps, count: counts.remove(&0).unwrap_or_default(), _room: room })
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// The first moves, in move order.
    pub fn firsts(&self) -> impl Iterator<Item = M> {
        self.steps.first().into_iter().flatten().map(|edge| edge.label)
    }

    /// Every path, in move order.
    pub fn all(&self) -> impl Iterator<Item = Vec<M>> {
        let choices =
            std::iter::successors(Some(self.completed(Vec::new())), |path| self.after(path));
        choices
            .map(|path| path.iter().zip(&self.steps).map(|(&at, edges)| edges[at].label).collect())
    }

    /// The first path that begins with these edges, each given by its place in its step.
    fn completed(&self, mut path: Vec<usize>) -> Vec<usize> {
        for step in path.len()..self.steps.len() {
            let reached = path.last().map_or(0, |&last| self.steps[step - 1][last].child);
            path.push(self.steps[step].partition_point(|edge| edge.parent < reached));
        }
        path
    }

    fn after(&self, path: &[usize]) -> Option<Vec<usize>> {
        let has_sibling = |&step: &usize| {
            let edges = &self.steps[step][path[step]..];
            edges.get(1).is_some_and(|next| next.parent == edges[0].parent)
        };
        let step = (0..path.len()).rfind(has_sibling)?;
        Some(self.completed([&path[..step], &[path[step] + 1]].concat()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_outgrow_every_machine_word_and_paths_come_in_order() {
        let digits = |_, _: &[u8], children: &mut Vec<_>| {
            children.extend((0..10).map(|digit| (0, digit)));
            Ok(())
        };
        let paths = Job::for_test(|job| ShortestPaths::find(0, 70, |&it| ((), it), job, digits));
        let paths = paths.unwrap();
        assert_eq!(paths.count.to_string(), format!("1{}", "0".repeat(70)));
        assert_eq!(paths.all().nth(123).unwrap(), [&[0; 67][..], &[1, 2, 3]].concat());
    }
}
