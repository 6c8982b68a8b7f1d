//! Bidirectional breadth-first search: forward layers until one meets the goal side.

use foldhash::HashSet;

use super::goal_side::Depths;
use super::layers::{Sieve, TASK, next_layer};
use super::{GoalSide, Key};
use crate::resources::{Job, Stop};

/// The positions on shortest paths. The caller walks them in its own move order.
pub(crate) struct Trail<'a, K> {
    pub length: usize,
    /// For each step up to the meeting, its positions. The goal side knows the rest.
    forward: Vec<HashSet<K>>,
    side: &'a GoalSide<K>,
    depths: Depths<'a, K>,
}

impl<K: Key> Trail<'_, K> {
    /// Whether `key`, one move after a position of the trail, is on it too, `step` moves in.
    pub fn continues(&self, step: usize, key: K) -> bool {
        match self.forward.get(step) {
            Some(positions) => positions.contains(&key),
            None => self.side.is_nearer(&self.depths, key, self.length - step),
        }
    }
}

/// The trail from `start`, or `None` when there is no path. With `any`, it may hold just one path.
pub(crate) fn search<'a, K: Key>(
    start: K,
    side: &'a GoalSide<K>,
    any: bool,
    job: &Job,
) -> Result<Option<Trail<'a, K>>, Stop> {
    let mut depths = side.depths();
    if let Some(length) = side.depth(&depths, start) {
        // Boards that need no search pay a little too, or the side would never shed its locks.
        if matches!(depths, Depths::Growing { .. }) {
            drop(depths);
            side.pay(1);
            // An answer in hand stands, even if a limit passes.
            _ = side.try_grow(0, job);
            depths = side.depths();
        }
        return Ok(Some(Trail { length, forward: Vec::new(), side, depths }));
    }
    drop(depths);

    let room = job.memory.reservation();
    let mut layers = vec![vec![start]];
    let mut sieve = Sieve::new();
    let meeting = loop {
        let (current, earlier) = layers.split_last().expect("the start is a layer");
        let depths = side.depths();
        if let Some(meeting) = nearest_to_goal(current, side, &depths, job) {
            break Some(meeting);
        }
        match depths {
            Depths::Finished(_) => break None,
            _ if current.is_empty() => break None,
            Depths::Unseeded => job.prove_at_least(layers.len()),
            Depths::Growing { layers, .. } => job.prove_at_least(earlier.len() + layers),
        }
        drop(depths);
        if !side.try_grow(current.len(), job)? {
            let previous = earlier.last().map_or(&[][..], Vec::as_slice);
            layers.push(next_layer(&*side.space, [previous, current], &mut sieve, &room, job)?);
        }
    };
    layers.pop();
    side.pay(layers.iter().map(Vec::len).sum());
    let Some((rest, met)) = meeting else { return Ok(None) };
    let length = layers.len() + rest;
    let forward = trace_back(met, layers, side, any, job)?;
    Ok(Some(Trail { length, forward, side, depths: side.depths() }))
}

/// The least depth that the goal side has for `layer`, and the positions at that depth.
///
/// The goal side holds whole layers, so if it knows any position here it knows the nearest.
fn nearest_to_goal<K: Key>(
    layer: &[K],
    side: &GoalSide<K>,
    depths: &Depths<K>,
    job: &Job,
) -> Option<(usize, Vec<K>)> {
    let known = |keys: &[K]| -> Vec<_> {
        keys.iter().filter_map(|&key| Some((side.depth(depths, key)?, key))).collect()
    };
    let met = match layer.len() {
        0..TASK => known(layer),
        _ => job.cores.map(layer.chunks(TASK), known).concat(),
    };
    let least = met.iter().map(|found| found.0).min()?;
    Some((least, met.into_iter().filter(|found| found.0 == least).map(|found| found.1).collect()))
}

/// Narrows each of `layers` to the positions that lead to `met`, which follows the last.
fn trace_back<K: Key>(
    mut met: Vec<K>,
    mut layers: Vec<Vec<K>>,
    side: &GoalSide<K>,
    any: bool,
    job: &Job,
) -> Result<Vec<HashSet<K>>, Stop> {
    let mut forward = Vec::new();
    let mut beside = Vec::new();
    loop {
        met.truncate(if any { 1 } else { usize::MAX });
        forward.push(met.iter().copied().collect());
        let Some(mut layer) = layers.pop() else { break };
        job.check_cancel()?;
        beside.clear();
        side.space.expand(&met, &mut beside);
        let beside: HashSet<K> = beside.iter().copied().collect();
        if any {
            met = layer.into_iter().find(|key| beside.contains(key)).into_iter().collect();
        } else {
            layer.retain(|key| beside.contains(key));
            met = layer;
        }
    }
    forward.reverse();
    Ok(forward)
}
