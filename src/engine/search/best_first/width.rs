//! Best-first width search (Lipovetzky and Geffner, 2017): the most novel position first, and of
//! those the most promising. It gets through dense puzzles, by long and winding paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::domain::{Trail, table_bytes};
use super::novelty::{Novelty, Seen};
use crate::engine::search::Guided;
use crate::runtime::{Job, Stop};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued<M> {
    novelty: Novelty,
    estimate: u32,
    parent: u32,
    action: M,
}

/// A path from a start that is no goal, or `None` if none was found.
pub(crate) fn search<D: Guided>(domain: &mut D, job: &Job) -> Result<Option<Vec<D::Move>>, Stop> {
    let mut nodes = vec![domain.start().0];
    let mut trail = Trail::new();
    let mut open = BinaryHeap::new();
    let mut names = HashSet::default();
    let mut seen = Seen::default();
    let mut facts = Vec::new();
    let mut room = job.memory.reservation();
    loop {
        let parent = nodes.len() as u32 - 1;
        let position = &nodes[nodes.len() - 1];
        let mut last = None;
        domain.each_move(position, job, |domain, step| {
            if step.heuristic == 0 {
                last = Some(step.action);
            } else if names.insert(domain.name_after(position, step.action) as u64) {
                let guidance = domain.guidance(step.action);
                domain.facts(step.action, &mut facts);
                open.push(Reverse(Queued {
                    novelty: seen.record(guidance, &facts),
                    estimate: guidance.estimate,
                    parent,
                    action: step.action,
                }));
            }
        })?;
        if let Some(last) = last {
            return Ok(Some(trail.path(parent, last)));
        }
        let Some(Reverse(Queued { parent, action, .. })) = open.pop() else {
            return Ok(None);
        };
        nodes.push(domain.after(&nodes[parent as usize], action));
        trail.add(parent, action);

        let queued = open.capacity() * size_of::<Queued<D::Move>>();
        room.keep_above(
            nodes.len() * domain.bytes_a_position()
                + trail.bytes()
                + queued
                + seen.bytes()
                + table_bytes::<u64>(names.capacity()),
        )?;
    }
}
