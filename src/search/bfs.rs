//! Bidirectional breadth-first search: forward layers until one meets the perimeter.

use foldhash::HashSet;

use super::layers::{DuplicateDetector, TASK, next_layer};
use super::perimeter::Snapshot;
use super::{Key, Perimeter};
use crate::resources::{Job, Stop};

/// The positions on shortest paths. The caller walks them in its own move order.
pub(crate) struct PathGraph<'a, K> {
    pub length: usize,
    /// For each step up to the meeting, its positions. The perimeter knows the rest.
    forward: Vec<HashSet<K>>,
    perimeter: &'a Perimeter<K>,
    snapshot: Snapshot<'a, K>,
}

impl<K: Key> PathGraph<'_, K> {
    /// Whether `key`, one move after a position of the paths, is on it too, `step` moves in.
    pub fn continues(&self, step: usize, key: K) -> bool {
        match self.forward.get(step) {
            Some(positions) => positions.contains(&key),
            None => self.perimeter.is_nearer(&self.snapshot, key, self.length - step),
        }
    }
}

/// The paths from `start`, or `None` when there is no path. With `any`, it may hold just one path.
pub(crate) fn search<'a, K: Key>(
    start: K,
    perimeter: &'a Perimeter<K>,
    any: bool,
    job: &Job,
) -> Result<Option<PathGraph<'a, K>>, Stop> {
    let mut snapshot = perimeter.snapshot();
    if let Some(length) = perimeter.depth(&snapshot, start) {
        // Boards that need no search pay a little too, or the perimeter would never shed its locks.
        if matches!(snapshot, Snapshot::Growing { .. }) {
            drop(snapshot);
            perimeter.pay(1);
            // An answer in hand stands, even if a limit passes.
            _ = perimeter.try_grow(0, job);
            snapshot = perimeter.snapshot();
        }
        return Ok(Some(PathGraph { length, forward: Vec::new(), perimeter, snapshot }));
    }
    drop(snapshot);

    let room = job.memory.reservation();
    let mut layers = vec![vec![start]];
    let mut detector = DuplicateDetector::new();
    let meeting = loop {
        let (current, earlier) = layers.split_last().expect("the start is a layer");
        let snapshot = perimeter.snapshot();
        if let Some(meeting) = nearest_to_goal(current, perimeter, &snapshot, job) {
            break Some(meeting);
        }
        match snapshot {
            Snapshot::Finished(_) => break None,
            _ if current.is_empty() => break None,
            Snapshot::Unseeded => job.prove_at_least(layers.len()),
            Snapshot::Growing { layers, .. } => job.prove_at_least(earlier.len() + layers),
        }
        drop(snapshot);
        if !perimeter.try_grow(current.len(), job)? {
            let previous = earlier.last().map_or(&[][..], Vec::as_slice);
            layers.push(next_layer(
                &*perimeter.space,
                [previous, current],
                &mut detector,
                &room,
                job,
            )?);
        }
    };
    layers.pop();
    perimeter.pay(layers.iter().map(Vec::len).sum());
    let Some((rest, met)) = meeting else { return Ok(None) };
    let length = layers.len() + rest;
    let forward = trace_back(met, layers, perimeter, any, job)?;
    Ok(Some(PathGraph { length, forward, perimeter, snapshot: perimeter.snapshot() }))
}

/// The least depth that the perimeter has for `layer`, and the positions at that depth.
///
/// The perimeter holds whole layers, so if it knows any position here it knows the nearest.
fn nearest_to_goal<K: Key>(
    layer: &[K],
    perimeter: &Perimeter<K>,
    snapshot: &Snapshot<K>,
    job: &Job,
) -> Option<(usize, Vec<K>)> {
    let known = |keys: &[K]| -> Vec<_> {
        keys.iter().filter_map(|&key| Some((perimeter.depth(snapshot, key)?, key))).collect()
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
    perimeter: &Perimeter<K>,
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
        perimeter.space.expand(&met, &mut beside);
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
