//! Counts the shortest paths, a layer at a time, with the paths that meet counted together.

use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::BATCH;
use crate::runtime::{Job, Stop};

pub(crate) struct PathCount<P> {
    pub length: usize,
    /// Where each first move of a shortest path leads, in move order.
    pub firsts: Vec<P>,
    /// In decimal.
    pub paths: String,
}

impl<P> PathCount<P> {
    pub fn map<T>(self, change: impl FnMut(P) -> T) -> PathCount<T> {
        PathCount {
            length: self.length,
            firsts: self.firsts.into_iter().map(change).collect(),
            paths: self.paths,
        }
    }
}

/// Counts the paths of `length`, which is the shortest. Positions with one `name` are the same.
///
/// `onward` gets a step, from 1, and up to [`BATCH`] positions. It appends their children in move
/// order, each with its parent's index. It may keep dead ends, but at the last step only goals.
pub(crate) fn count_paths<P: Clone, N: Hash + Eq>(
    start: P,
    length: usize,
    name: impl Fn(&P) -> N,
    job: &Job,
    mut onward: impl FnMut(usize, &[P], &mut Vec<(usize, P)>) -> Result<(), Stop>,
) -> Result<PathCount<P>, Stop> {
    let mut layer = vec![start];
    let mut firsts = Vec::new();
    let mut room = job.memory.reservation();
    let mut numbers = HashMap::default();
    let mut children = Vec::new();
    // For each step, its moves, as places in the layers before and after.
    let mut steps = Vec::<Vec<[u32; 2]>>::new();
    let mut moves_held = 0;
    for step in 1..=length {
        let mut next = Vec::new();
        let mut moves = Vec::new();
        for (batch, parents) in layer.chunks(BATCH).enumerate() {
            onward(step, parents, &mut children)?;
            for (parent, child) in children.drain(..) {
                let number = *numbers.entry(name(&child)).or_insert_with(|| {
                    next.push(child);
                    next.len() as u32 - 1
                });
                moves.push([(batch * BATCH + parent) as u32, number]);
            }
            let positions = (layer.len() + next.capacity()) * size_of::<P>()
                + 2 * numbers.capacity() * size_of::<(N, u32)>();
            room.resize(positions + (moves_held + moves.capacity()) * size_of::<[u32; 2]>())?;
            job.spend(0)?;
        }
        numbers.clear();
        moves_held += moves.capacity();
        steps.push(moves);
        layer = next;
        if step == 1 {
            firsts.clone_from(&layer);
        }
    }

    let mut counts: HashMap<u32, BigUint> =
        (0..layer.len() as u32).map(|goal| (goal, BigUint::from(1_u8))).collect();
    for (step, moves) in steps.iter().enumerate().rev() {
        if step == 0 {
            let numbered = (0..).zip(firsts).filter(|(number, _)| counts.contains_key(number));
            firsts = numbered.map(|(_, first)| first).collect();
        }
        let later = std::mem::take(&mut counts);
        for [parent, child] in moves {
            if let Some(count) = later.get(child) {
                *counts.entry(*parent).or_default() += count;
            }
        }
    }
    Ok(PathCount { length, firsts, paths: counts.remove(&0).unwrap_or_default().to_string() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_outgrow_every_machine_word() {
        let count = Job::for_test(|job| {
            count_paths(
                0,
                70,
                |&place| place,
                job,
                |_, _, children| {
                    children.extend([(0, 0); 10]);
                    Ok(())
                },
            )
        });
        assert_eq!(count.unwrap().paths, format!("1{}", "0".repeat(70)));
    }
}
