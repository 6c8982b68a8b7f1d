//! One side of a breadth-first search: its layers, and the way back through them.
//!
//! Of a long search's old layers only every fourth is kept, at two bytes a position for a `u64`.
//! The way across a gap is found again by a few moves outward from each end of it.

use foldhash::HashSet;

use super::duplicates::DuplicateDetector;
use super::layers::{Layer, children_of, next_layer};
use crate::engine::search::{Key, Space};
use crate::runtime::{Job, Memory, Reservation, Stop};

const KEPT_EVERY: usize = 4;

pub(super) struct Side<K> {
    /// The layers before the last two.
    old: Vec<Option<Layer<K>>>,
    previous: Layer<K>,
    pub current: Layer<K>,
    detector: DuplicateDetector<K>,
    pub expanded: usize,
}

impl<K: Key> Side<K> {
    /// `previous` is not part of the side. It only keeps the search from going that way.
    pub fn new(previous: Layer<K>, current: Layer<K>, memory: &Memory) -> Self {
        Self {
            old: Vec::new(),
            previous,
            current,
            detector: DuplicateDetector::new(memory),
            expanded: 0,
        }
    }

    /// How many layers have been added.
    pub fn depth(&self) -> usize {
        self.old.len()
    }

    pub fn grow(&mut self, space: &dyn Space<K>, job: &Job) -> Result<(), Stop> {
        let next =
            next_layer(space, [&mut self.previous, &mut self.current], &mut self.detector, job)?;
        self.expanded += self.current.len();
        let expanded = std::mem::replace(&mut self.current, next);
        let oldest = std::mem::replace(&mut self.previous, expanded);
        // Where layers grow fast, the old ones are small beside the new, and a gap is costly to cross.
        let is_kept = self.old.len() % KEPT_EVERY == 1
            || oldest.len() < job.tuning.thinned_from.max(self.previous.len() / 2);
        self.old.push(is_kept.then_some(oldest));
        Ok(())
    }

    /// Forgets the way back.
    pub fn forget(&mut self) {
        if let Some(layer) = self.old.last_mut() {
            *layer = None;
        }
    }

    /// For each layer from the last to the first, its positions that lead to `met`, which are in the
    /// last. With `any`, just one of each. Their bytes are added to `room`.
    pub fn trace_back(
        mut self,
        met: &[K],
        space: &dyn Space<K>,
        any: bool,
        room: &Reservation,
        job: &Job,
    ) -> Result<Vec<HashSet<K>>, Stop> {
        let most = if any { 1 } else { usize::MAX };
        let kept = |keys: &mut dyn Iterator<Item = K>| {
            let set: HashSet<K> = keys.take(most).collect();
            room.grow(set_bytes(&set)).map(|()| set)
        };
        let mut traced = vec![kept(&mut met.iter().copied())?];
        // For each layer of a gap, the positions that are so many moves from the last one traced.
        let mut gap: Vec<(HashSet<K>, Reservation)> = Vec::new();
        self.old.push(Some(self.previous));
        for layer in self.old.into_iter().skip(1).rev() {
            let nearest = gap.last().map_or(&traced[traced.len() - 1], |near| &near.0);
            let near = beside(nearest, space, job)?;
            let Some(layer) = layer else {
                gap.push(near);
                continue;
            };
            let first = traced.len();
            traced.push(kept(&mut layer.keys().filter(|key| near.0.contains(key)))?);
            while let Some((candidates, _)) = gap.pop() {
                let onward = beside(&traced[first], space, job)?.0;
                let mut both: Vec<_> = onward.intersection(&candidates).copied().collect();
                both.sort_unstable();
                traced.insert(first, kept(&mut both.into_iter())?);
            }
        }
        Ok(traced)
    }
}

fn set_bytes<K>(set: &HashSet<K>) -> usize {
    set.capacity() * (size_of::<K>() + 2)
}

fn beside<K: Key>(
    keys: &HashSet<K>,
    space: &dyn Space<K>,
    job: &Job,
) -> Result<(HashSet<K>, Reservation), Stop> {
    let mut near = HashSet::default();
    let mut room = job.memory.reservation();
    for parents in Vec::from_iter(keys.iter().copied()).chunks(job.tuning.layer_task) {
        near.extend(children_of(space, parents, 4, job)?.0);
        room.resize(2 * set_bytes(&near))?;
    }
    Ok((near, room))
}
