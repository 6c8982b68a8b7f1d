//! Beam search: breadth-first, keeping only the best positions of each layer. The niches share the
//! beam equally, and within one the novel positions come first.
//!
//! It serves blocks, whose positions are costly. Tiles have a beam of their own in `tiles/quick`.

use foldhash::HashSet;

use super::domain::{Trail, table_bytes};
use super::novelty::{Novelty, Seen};
use crate::engine::search::{Guidance, Guided};
use crate::runtime::{Job, Stop};

struct Candidate<M> {
    guidance: Guidance,
    novelty: Novelty,
    name: u64,
    /// Its parent's place in the layer.
    parent: usize,
    action: M,
    /// Its place within its niche.
    rank: usize,
}

/// A path from a start that is no goal, or `None` if the beam dies out.
pub(crate) fn search<D: Guided>(
    domain: &mut D,
    width: usize,
    prefers_novelty: bool,
    job: &Job,
) -> Result<Option<Vec<D::Move>>, Stop> {
    let mut layer = vec![(domain.start().0, 0)];
    let mut trail = Trail::new();
    let mut taken = HashSet::default();
    let mut offered = HashSet::default();
    let mut seen = Seen::default();
    let mut candidates = Vec::new();
    let mut facts = Vec::new();
    let mut room = job.memory.reservation();
    while !layer.is_empty() {
        for (parent, (position, node)) in layer.iter().enumerate() {
            let mut last = None;
            domain.each_move(position, job, |domain, step| {
                let action = step.action;
                let name = domain.name_after(position, step.action) as u64;
                if step.heuristic == 0 {
                    last = Some(action);
                } else if offered.insert(name) && !taken.contains(&name) {
                    let guidance = domain.guidance(action);
                    let mut novelty = Novelty::None;
                    if prefers_novelty {
                        domain.facts(action, &mut facts);
                        novelty = seen.record(guidance, &facts);
                    }
                    candidates.push(Candidate { guidance, novelty, name, parent, action, rank: 0 });
                }
            })?;
            if let Some(last) = last {
                return Ok(Some(trail.path(*node, last)));
            }
            let tables = table_bytes::<u64>(taken.capacity() + offered.capacity()) + seen.bytes();
            room.keep_above(
                2 * layer.len() * domain.bytes_a_position()
                    + candidates.capacity() * size_of::<Candidate<D::Move>>()
                    + trail.bytes()
                    + tables,
            )?;
        }
        keep_best(&mut candidates, width);
        offered.clear();
        let parents = std::mem::take(&mut layer);
        for Candidate { name, parent, action, .. } in candidates.drain(..) {
            let (position, node) = &parents[parent];
            taken.insert(name);
            layer.push((domain.after(position, action), trail.add(*node, action)));
        }
    }
    Ok(None)
}

fn keep_best<M>(candidates: &mut Vec<Candidate<M>>, width: usize) {
    candidates.sort_unstable_by_key(|one| {
        (one.guidance.niche, one.novelty, one.guidance.estimate, one.name)
    });
    for niche in candidates.chunk_by_mut(|one, other| one.guidance.niche == other.guidance.niche) {
        for (rank, candidate) in niche.iter_mut().enumerate() {
            candidate.rank = rank;
        }
    }
    candidates.sort_by_key(|candidate| candidate.rank);
    candidates.truncate(width);
}
