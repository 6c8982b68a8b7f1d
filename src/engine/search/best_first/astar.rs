//! A* (Hart, Nilsson and Raphael, 1968) and weighted A*, with ties to the deeper node.
//!
//! Expansion is partial (Yoshizumi, Miura and Ishida, 2000): only a node's best children are queued,
//! and the node returns to the queue with the priority of the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::domain::{Trail, table_bytes};
use crate::engine::search::{Domain, ShortestPaths, Step};
use crate::runtime::{Job, Stop};

/// The weight, in tenths, that makes the search A*.
pub(crate) const UNWEIGHTED: u32 = 10;
const QUEUED_CHILDREN: usize = 24;
/// A list of moves reserves room for this many at a time.
const RESERVED_MOVES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued<M> {
    priority: u32,
    heuristic: u32,
    /// The newest first.
    parent: Reverse<u32>,
    action: M,
    cost: u32,
    /// Its later siblings are not yet queued.
    has_more: bool,
}

/// A path to a goal, or `None` if there is none. Unweighted, it is a shortest one.
/// Paths that cost `too_dear` or more are not looked at.
pub(crate) fn search<D: Domain>(
    domain: &mut D,
    weight: u32,
    too_dear: u32,
    job: &Job,
) -> Result<Option<Vec<D::Move>>, Stop> {
    let (start, heuristic) = domain.start();
    if heuristic == 0 {
        return Ok(Some(Vec::new()));
    }
    let mut least_costs = HashMap::from_iter([(domain.name(&start), 0)]);
    let mut nodes = vec![(start, 0)];
    let mut trail = Trail::new();
    let mut open = BinaryHeap::new();
    let mut room = job.memory.reservation();
    let mut children = Vec::new();

    // Queues the best children of a node that rank after `last`.
    let mut expand = |domain: &mut D,
                      (position, cost): &(D::Position, u32),
                      node: u32,
                      last: Option<Queued<D::Move>>,
                      open: &mut BinaryHeap<_>| {
        let mut worst = None;
        domain.each_move(position, job, |_, Step { action, cost: step, heuristic }| {
            let cost = cost + step;
            let parent = Reverse(node);
            let child = Queued {
                priority: UNWEIGHTED * cost + weight * heuristic,
                heuristic,
                parent,
                action,
                cost,
                has_more: false,
            };
            if worst.is_none_or(|worst| child < worst)
                && Some(child) > last
                && cost + heuristic < too_dear
            {
                children.push(child);
                if children.len() == 4 * QUEUED_CHILDREN {
                    worst = Some(*children.select_nth_unstable(QUEUED_CHILDREN).1);
                    children.truncate(QUEUED_CHILDREN + 1);
                }
            }
        })?;
        if children.len() > QUEUED_CHILDREN {
            children.select_nth_unstable(QUEUED_CHILDREN - 1).1.has_more = true;
        }
        open.extend(children.drain(..).take(QUEUED_CHILDREN).map(Reverse));
        Ok(())
    };

    expand(domain, &nodes[0], 0, None, &mut open)?;
    while let Some(Reverse(next @ Queued { parent: Reverse(parent), action, cost, .. })) =
        open.pop()
    {
        if weight == UNWEIGHTED {
            job.prove_at_least((next.priority / UNWEIGHTED) as usize);
        }
        if next.heuristic == 0 {
            return Ok(Some(trail.path(parent, action)));
        }
        let from = &nodes[parent as usize];
        if next.has_more {
            expand(domain, from, parent, Some(next), &mut open)?;
        }
        let least = least_costs.entry(domain.name_after(&from.0, action)).or_insert(u32::MAX);
        // Only a proof needs a position expanded again when a cheaper way to it is found.
        if cost < *least && (weight == UNWEIGHTED || *least == u32::MAX) {
            *least = cost;
            nodes.push((domain.after(&from.0, action), cost));
            expand(domain, &nodes[nodes.len() - 1], trail.add(parent, action), None, &mut open)?;
            let queued = open.capacity() * size_of::<Queued<D::Move>>();
            room.keep_above(
                nodes.len() * domain.bytes_a_position()
                    + trail.bytes()
                    + queued
                    + table_bytes::<(u128, u32)>(least_costs.capacity()),
            )?;
        }
    }
    Ok(None)
}

/// The moves from `position` that leave a goal within `left` more, in move order.
fn moves_within<D: Domain>(
    domain: &mut D,
    position: &D::Position,
    left: usize,
    job: &Job,
) -> Result<Vec<D::Move>, Stop> {
    let mut moves = Vec::new();
    let mut room = job.memory.reservation();
    let mut fits = Ok(());
    domain.each_move(position, job, |_, step| {
        if step.heuristic as usize <= left && fits.is_ok() {
            moves.push(step.action);
            // A short list is within each job's own allowance. A long one may double.
            let counted = moves.len() / RESERVED_MOVES * RESERVED_MOVES;
            fits = room.resize(2 * counted * size_of::<D::Move>());
        }
    })?;
    moves.sort_unstable();
    fits.map(|()| moves)
}

/// The first path in move order among those of `length`, which is the shortest. Moves cost one.
pub(crate) fn first_path<D: Domain>(
    domain: &mut D,
    length: usize,
    job: &Job,
) -> Result<Vec<D::Move>, Stop> {
    let mut path = Vec::new();
    let mut stack = Vec::new();
    let mut room = job.memory.reservation();
    let mut least_depths = HashMap::default();
    let mut listed = 0;
    let mut position = domain.start().0;
    while path.len() < length {
        let moves = moves_within(domain, &position, length - path.len() - 1, job)?;
        listed += moves.len();
        stack.push((position, moves.len(), moves.into_iter()));
        room.keep_above(
            stack.len() * domain.bytes_a_position()
                + listed * size_of::<D::Move>()
                + table_bytes::<(u128, usize)>(least_depths.capacity()),
        )?;
        position = loop {
            let (parent, count, untried) =
                stack.last_mut().expect("a path of this length is known");
            let Some(action) = untried.next() else {
                listed -= *count;
                stack.pop();
                path.pop();
                continue;
            };
            let least = least_depths.entry(domain.name_after(parent, action)).or_insert(usize::MAX);
            if path.len() < *least {
                *least = path.len();
                path.push(action);
                break domain.after(parent, action);
            }
        };
    }
    Ok(path)
}

/// Counts the paths of `length`, which is the shortest. Moves cost one.
pub(crate) fn count<D: Domain, M: Copy>(
    domain: &mut D,
    length: usize,
    label: impl Fn(D::Move) -> M,
    job: &Job,
) -> Result<ShortestPaths<M>, Stop> {
    let start = domain.start().0;
    let mut room = job.memory.reservation();
    // The positions of the last layer, and of the one that is being made.
    let mut made = [0; 2];
    let mut last_step = 0;
    ShortestPaths::find(
        (domain.name(&start), start, None),
        length,
        |node| (node.0, label(node.2.expect("only the start has no move"))),
        job,
        |step, parents, children| {
            if std::mem::replace(&mut last_step, step) != step {
                made = [made[1], 0];
            }
            for (number, (_, position, _)) in parents.iter().enumerate() {
                let moves = moves_within(domain, position, length - step, job)?;
                made[1] += moves.len();
                room.keep_above((made[0] + made[1]) * domain.bytes_a_position())?;
                for action in moves {
                    let name = domain.name_after(position, action);
                    children.push((number, (name, domain.after(position, action), Some(action))));
                }
            }
            Ok(())
        },
    )
}
