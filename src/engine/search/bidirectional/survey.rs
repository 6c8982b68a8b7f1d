//! Searches that visit every position: to count them, and to find those far from the goal.

use std::ops::RangeInclusive;

use super::layers::Layer;
use super::side::Side;
use crate::engine::search::{Key, Space};
use crate::runtime::{Job, Reservation, Stop};

/// Visits the layers outward from `seeds`, up to the depth `deepest`.
fn each_layer<K: Key>(
    space: &dyn Space<K>,
    seeds: Vec<K>,
    deepest: usize,
    job: &Job,
    mut visit: impl FnMut(usize, &Layer<K>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut side = Side::new(Layer::empty(job.memory), Layer::of(seeds, job.memory)?, job.memory);
    while side.current.len() > 0 {
        visit(side.depth(), &side.current)?;
        if side.depth() == deepest {
            break;
        }
        side.grow(space, job)?;
        side.forget();
    }
    Ok(())
}

/// How many positions `start` can reach, and the goals among them.
pub(crate) fn reachable<K: Key>(
    space: &dyn Space<K>,
    start: K,
    job: &Job,
) -> Result<(u64, Vec<K>), Stop> {
    let mut positions = 0;
    let mut goals = Vec::new();
    let mut room = job.memory.reservation();
    each_layer(space, vec![start], usize::MAX, job, |_, layer| {
        positions += layer.len() as u64;
        goals.extend(layer.keys().filter(|&key| space.is_goal(key)));
        room.resize(goals.capacity() * size_of::<K>())
    })?;
    Ok((positions, goals))
}

/// The least of the positions that are farthest from `goals`, and its distance.
pub(crate) fn farthest<K: Key>(
    space: &dyn Space<K>,
    goals: Vec<K>,
    job: &Job,
) -> Result<Option<(K, usize)>, Stop> {
    let mut farthest = None;
    each_layer(space, goals, usize::MAX, job, |depth, layer| {
        farthest = layer.keys().min().map(|key| (key, depth));
        Ok(())
    })?;
    Ok(farthest)
}

/// For each set of positions that reach each other and one of `goals`, what [`farthest`] gives.
#[cfg(feature = "cli")]
pub(crate) fn components<K: Key>(
    space: &dyn Space<K>,
    mut goals: Vec<K>,
    job: &Job,
) -> Result<Vec<(K, usize)>, Stop> {
    goals.sort_unstable();
    let mut is_seen = vec![false; goals.len()];
    let mut found = Vec::new();
    for (number, &goal) in goals.iter().enumerate() {
        if !is_seen[number] {
            let (_, own) = reachable(space, goal, job)?;
            for place in own.iter().filter_map(|own| goals.binary_search(own).ok()) {
                is_seen[place] = true;
            }
            found.extend(farthest(space, own, job)?);
        }
    }
    Ok(found)
}

/// The positions at some distances from the goal.
pub(crate) struct Shells<K> {
    /// For each distance asked for that any position has, those positions, sorted.
    pub keys: Vec<Vec<K>>,
    /// The greatest distance seen.
    pub longest: usize,
    pub room: Reservation,
}

pub(crate) fn at_distances<K: Key>(
    space: &dyn Space<K>,
    goals: Vec<K>,
    lengths: &RangeInclusive<usize>,
    job: &Job,
) -> Result<Shells<K>, Stop> {
    let mut shells = Shells { keys: Vec::new(), longest: 0, room: job.memory.reservation() };
    each_layer(space, goals, *lengths.end(), job, |depth, layer| {
        shells.longest = depth;
        if lengths.contains(&depth) {
            shells.room.grow(layer.len() * size_of::<K>())?;
            let mut keys = layer.parts.concat();
            keys.sort_unstable();
            shells.keys.push(keys);
        }
        Ok(())
    })?;
    Ok(shells)
}
