//! Bidirectional breadth-first search: forward layers until one meets the perimeter.

use foldhash::HashSet;

use super::layers::Layer;
use super::perimeter::Snapshot;
use super::side::Side;
use crate::engine::search::{Key, Perimeter};
use crate::runtime::{Job, Reservation, Stop};

/// The shortest-path graph: the positions on shortest paths.
/// The caller walks them in its own move order.
pub(crate) struct PathGraph<'a, K> {
    pub length: usize,
    /// For each step up to the meeting, its positions. The perimeter knows the rest.
    forward: Vec<HashSet<K>>,
    perimeter: &'a Perimeter<K>,
    snapshot: Snapshot<'a, K>,
    _room: Option<Reservation>,
}

impl<K: Key> PathGraph<'_, K> {
    /// Whether `key`, one move after a position of the graph, is in it too, `step` moves in.
    #[inline]
    pub fn continues(&self, step: usize, key: K) -> bool {
        match self.forward.get(step) {
            Some(positions) => positions.contains(&key),
            None => self.perimeter.depth(&self.snapshot, key) == Some(self.length - step),
        }
    }
}

/// The graph from `start`, or `None` when there is no path. With `any`, it may hold just one path.
/// It fails with [`Stop::NodeLimit`] if both sides reach the perimeter's bound.
pub(crate) fn search<'a, K: Key>(
    start: K,
    perimeter: &'a Perimeter<K>,
    any: bool,
    job: &Job,
) -> Result<Option<PathGraph<'a, K>>, Stop> {
    let mut snapshot = perimeter.snapshot();
    if let Some(length) = perimeter.depth(&snapshot, start) {
        // Boards found inside the perimeter add credit too. Otherwise it might never be finished,
        // and only a finished one is read without locks.
        if matches!(snapshot, Snapshot::Growing { .. }) {
            drop(snapshot);
            perimeter.pay(1);
            // An answer that is found stands, even if a limit passes.
            _ = perimeter.try_grow(0, job);
            snapshot = perimeter.snapshot();
        }
        return Ok(Some(PathGraph {
            length,
            forward: Vec::new(),
            perimeter,
            snapshot,
            _room: None,
        }));
    }
    drop(snapshot);

    let space = &*perimeter.space;
    let mut forward =
        Side::new(Layer::empty(job.memory), Layer::of(vec![start], job.memory)?, job.memory);
    let meeting = meet_perimeter(&mut forward, perimeter, job)?;
    perimeter.pay(forward.expanded);
    let Some(Contact { rest, mut met, backward }) = meeting else { return Ok(None) };
    let length = forward.depth() + rest;
    let room = job.memory.reservation();
    if any {
        met.truncate(1);
    }
    let trace = |side: Side<K>| side.trace_back(&met, space, any, &room, job);
    let mut steps = trace(forward)?;
    steps.reverse();
    if let Some(backward) = backward {
        steps.extend(trace(backward)?.into_iter().skip(1));
    }
    Ok(Some(PathGraph {
        length,
        forward: steps,
        perimeter,
        snapshot: perimeter.snapshot(),
        _room: Some(room),
    }))
}

struct Contact<K> {
    /// The positions of the last forward layer that are nearest the goal, and their distance.
    met: Vec<K>,
    rest: usize,
    /// What lies between them and the perimeter.
    backward: Option<Side<K>>,
}

fn meet_perimeter<K: Key>(
    forward: &mut Side<K>,
    perimeter: &Perimeter<K>,
    job: &Job,
) -> Result<Option<Contact<K>>, Stop> {
    loop {
        let snapshot = perimeter.snapshot();
        let width = forward.current.len();
        if let Some((rest, met)) = nearest_to_goal(&forward.current, perimeter, &snapshot, job) {
            return Ok(Some(Contact { met, rest, backward: None }));
        }
        let layers = match snapshot {
            Snapshot::Finished(_) => return Ok(None),
            _ if width == 0 => return Ok(None),
            Snapshot::Unseeded => 0,
            Snapshot::Growing { layers, .. } => layers,
        };
        job.prove_at_least(forward.depth() + layers.max(1));
        drop(snapshot);
        if perimeter.try_grow(width, job)? {
            continue;
        }
        if !forward.current.may_expand(perimeter.bound) {
            let Some(backward) = perimeter.fork(layers, job)? else { continue };
            return meet_alone(forward, backward, layers.saturating_sub(1), perimeter, job);
        }
        if width >= job.tuning.own_side_from
            && let Some(backward) = perimeter.fork_if_narrower(layers, width, job)
        {
            return meet_alone(forward, backward, layers - 1, perimeter, job);
        }
        forward.grow(&*perimeter.space, job)?;
    }
}

/// Grows the narrower side until they touch. `backward` starts at `depth` from the goal.
fn meet_alone<K: Key>(
    forward: &mut Side<K>,
    mut backward: Side<K>,
    depth: usize,
    perimeter: &Perimeter<K>,
    job: &Job,
) -> Result<Option<Contact<K>>, Stop> {
    loop {
        let narrower = [&mut backward, &mut *forward]
            .into_iter()
            .filter(|side| side.current.may_expand(perimeter.bound))
            .min_by_key(|side| side.current.len())
            .ok_or(Stop::NodeLimit)?;
        narrower.grow(&*perimeter.space, job)?;
        if narrower.current.len() == 0 {
            return Ok(None);
        }
        let met = forward.current.common(&mut backward.current, job)?;
        let rest = depth + backward.depth();
        if !met.is_empty() {
            return Ok(Some(Contact { met, rest, backward: Some(backward) }));
        }
        job.prove_at_least(forward.depth() + rest + 1);
    }
}

/// The least depth that the perimeter has for `layer`, and the positions at that depth.
///
/// The perimeter holds whole layers, so if it knows any position here it knows the nearest.
fn nearest_to_goal<K: Key>(
    layer: &Layer<K>,
    perimeter: &Perimeter<K>,
    snapshot: &Snapshot<K>,
    job: &Job,
) -> Option<(usize, Vec<K>)> {
    let known = |keys: &[K]| -> Vec<_> {
        keys.iter().filter_map(|&key| Some((perimeter.depth(snapshot, key)?, key))).collect()
    };
    let met = match &layer.parts[..] {
        [keys] if keys.len() < job.tuning.layer_task => known(keys),
        _ => job.cores().map(layer.chunks(job.tuning.layer_task), known).concat(),
    };
    let least = met.iter().map(|found| found.0).min()?;
    Some((least, met.into_iter().filter(|found| found.0 == least).map(|found| found.1).collect()))
}
