//! Shortens a path by a search of its neighbourhood (Nakhost and Müller, 2010).

use std::collections::VecDeque;

use foldhash::HashSet;

use super::domain::{Trail, table_bytes};
use crate::engine::search::Domain;
use crate::runtime::{Job, Stop};

/// The shortest path among about `size` positions nearest to `path`. Moves cost one.
pub(crate) fn within_neighbourhood<D: Domain>(
    domain: &mut D,
    path: &[D::Move],
    size: usize,
    job: &Job,
) -> Result<Vec<D::Move>, Stop> {
    let size = size + path.len();
    let _room = job.memory.reserve(
        size * (domain.bytes_a_position() + 2 * size_of::<D::Move>()) + table_bytes::<u64>(size),
    )?;
    let mut waiting = VecDeque::from([domain.start().0]);
    for &action in path {
        waiting.push_back(domain.after(&waiting[waiting.len() - 1], action));
    }
    let mut near: HashSet<u64> =
        waiting.iter().map(|position| domain.name(position) as u64).collect();
    while near.len() < size
        && let Some(position) = waiting.pop_front()
    {
        domain.each_move(&position, job, |domain, step| {
            if near.len() < size && near.insert(domain.name_after(&position, step.action) as u64) {
                waiting.push_back(domain.after(&position, step.action));
            }
        })?;
    }
    drop(waiting);

    let mut waiting = VecDeque::from([(domain.start().0, 0)]);
    let mut trail = Trail::new();
    while let Some((position, node)) = waiting.pop_front() {
        let mut last = None;
        domain.each_move(&position, job, |domain, step| {
            if step.heuristic == 0 {
                last = Some(step.action);
            } else if near.remove(&(domain.name_after(&position, step.action) as u64)) {
                waiting.push_back((
                    domain.after(&position, step.action),
                    trail.add(node, step.action),
                ));
            }
        })?;
        if let Some(last) = last {
            return Ok(trail.path(node, last));
        }
    }
    // Two names have clashed.
    Ok(path.to_vec())
}
