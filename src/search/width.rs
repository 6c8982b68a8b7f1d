//! Best-first width search (Lipovetzky and Geffner, 2017): the most novel position first, and of
//! those the most promising. It gets through dense puzzles, by long and winding paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::domain::{Trail, keep_room, table_bytes};
use super::novelty::{Novelty, Seen};
use super::{Guidance, Guided};
use crate::resources::{Job, Stop};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued<M> {
    novelty: Novelty,
    estimate: u32,
    parent: u32,
    action: M,
    niche: u32,
}

/// A path from a start that is no goal, or `None` if none was found.
pub(crate) fn search<D: Guided>(domain: &mut D, job: &Job) -> Result<Option<Vec<D::Move>>, Stop> {
    let (mut nodes, mut trail, mut open) =
        (vec![domain.start().0], Trail::new(), BinaryHeap::new());
    let (mut names, mut seen, mut atoms) = (HashSet::default(), Seen::default(), Vec::new());
    let (mut room, mut guidance) = (job.memory.reservation(), None);
    loop {
        let (parent, position, mut last) = (nodes.len() as u32 - 1, &nodes[nodes.len() - 1], None);
        domain.each_move(position, job, |domain, step| {
            if step.heuristic == 0 {
                last = Some(step.action);
            } else if names.insert(domain.name_after(position, step.action) as u64) {
                let own @ Guidance { estimate, niche } = domain.guidance(step.action);
                domain.atoms(step.action, &mut atoms);
                open.push(Reverse(Queued {
                    novelty: seen.record(own, guidance, &atoms),
                    estimate,
                    parent,
                    action: step.action,
                    niche,
                }));
            }
        })?;
        if let Some(last) = last {
            return Ok(Some(trail.path(parent, last)));
        }
        let Some(Reverse(Queued { estimate, parent, action, niche, .. })) = open.pop() else {
            return Ok(None);
        };
        nodes.push(domain.after(&nodes[parent as usize], action));
        trail.add(parent, action);
        guidance = Some(Guidance { estimate, niche });
        let queued = open.capacity() * size_of::<Queued<D::Move>>();
        keep_room(
            &mut room,
            nodes.len() * domain.bytes_a_position()
                + trail.bytes()
                + queued
                + seen.bytes()
                + table_bytes::<u64>(names.capacity()),
        )?;
    }
}
