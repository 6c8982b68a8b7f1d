//! Boards whose pieces all keep to an axis, as in Rush Hour.
//!
//! Such a board seldom shares its pieces with another, and has few positions. So it gets a one-way
//! search of its own, which finds all the moves of a position in a few word operations. Large ones,
//! and those whose pieces come again, go to the general search and its shared perimeter.

mod layout;
mod search;
mod visited;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::quality::FixedState;
use layout::{Lanes, Layout};
use search::Search;

use super::{Hop, Verdict};
use crate::engine::bits::Bits;
use crate::engine::search::ShortestPaths;
use crate::puzzle::{BlockBoard, Metric};
use crate::runtime::{Job, Stop};

/// Calls a function with the board's [`Layout`], in the narrowest word that holds it.
macro_rules! with_layout {
    ($board:expr, $metric:expr, $call:expr, else $unsuited:expr) => {
        match Lanes::of($board) {
            Some(lanes) if lanes.places() <= 64 => $call(&Layout::<u64>::new(&lanes, $metric)),
            Some(lanes) if lanes.places() <= 128 => $call(&Layout::<u128>::new(&lanes, $metric)),
            _ => Ok($unsuited),
        }
    };
}

/// A shortest answer: the first, unless `any`.
pub(super) fn solve(
    board: &BlockBoard,
    metric: Metric,
    any: bool,
    job: &Job,
) -> Result<Verdict<Vec<Hop>>, Stop> {
    with_layout!(board, metric, |layout| solve_on(layout, any, job), else Verdict::Declined)
}

pub(super) fn count(
    board: &BlockBoard,
    metric: Metric,
    job: &Job,
) -> Result<Verdict<ShortestPaths<Hop>>, Stop> {
    with_layout!(board, metric, |layout| count_on(layout, job), else Verdict::Declined)
}

/// The pieces' anchors along a shortest answer to the hardest position that the board can reach, from
/// the goal back. Empty if there is no answer, or if there are more than `most` positions.
pub(crate) fn hardest_path(
    board: &BlockBoard,
    metric: Metric,
    most: usize,
    job: &Job,
) -> Result<Vec<Vec<usize>>, Stop> {
    with_layout!(board, metric, |layout| hardest_path_on(layout, most, job), else Vec::new())
}

fn hardest_path_on<P: Bits>(
    layout: &Layout<P>,
    most: usize,
    job: &Job,
) -> Result<Vec<Vec<usize>>, Stop> {
    let path = Search::hardest_path(layout, most, job)?;
    Ok(path.into_iter().rev().map(|position| layout.anchors(position)).collect())
}

fn solve_on<P: Bits>(layout: &Layout<P>, any: bool, job: &Job) -> Result<Verdict<Vec<Hop>>, Stop> {
    let Verdict::Settled(found) = Search::to_goal(layout, job)? else {
        return Ok(Verdict::Declined);
    };
    let Some(mut search) = found else { return Ok(Verdict::Settled(None)) };
    search.mark_paths(any);
    let mut position = layout.start;
    let mut hops = Vec::with_capacity(search.length());
    for step in 1..=search.length() {
        let (hop, next) = search.onward(position, step).min().expect("a shortest path goes on");
        hops.push(hop);
        position = next;
    }
    Ok(Verdict::Settled(Some(hops)))
}

fn count_on<P: Bits>(layout: &Layout<P>, job: &Job) -> Result<Verdict<ShortestPaths<Hop>>, Stop> {
    let Verdict::Settled(found) = Search::to_goal(layout, job)? else {
        return Ok(Verdict::Declined);
    };
    let Some(mut search) = found else { return Ok(Verdict::Settled(None)) };
    search.mark_paths(false);
    let start = ([0; 2], layout.start);
    let count = ShortestPaths::find(
        start,
        search.length(),
        |node| (node.1, node.0),
        job,
        |step, parents, children| {
            for (number, &(_, position)) in parents.iter().enumerate() {
                let first = children.len();
                children.extend(search.onward(position, step).map(|child| (number, child)));
                children[first..].sort_unstable();
            }
            Ok(())
        },
    );
    Ok(Verdict::Settled(Some(count?)))
}

/// Remembers, roughly, how often each set of lanes has come. A mistake costs only time.
pub(super) struct Repeats([AtomicU64; 256]);

impl Repeats {
    /// From this many boards on, a perimeter repays its cost.
    const OFTEN: u64 = 12;

    pub fn new() -> Self {
        Self(std::array::from_fn(|_| AtomicU64::new(0)))
    }

    /// Counts the board, and says whether its kind has come often.
    pub fn is_common(&self, board: &BlockBoard) -> bool {
        let hasher = FixedState::default();
        let mut kind = hasher.hash_one(&board.floor);
        for piece in &board.pieces {
            let lane = layout::lane_of(board, piece);
            kind = kind.wrapping_add(hasher.hash_one((lane, piece.shape.area())));
        }
        let entry = &self.0[kind as usize % 256];
        let tag = kind & !0xff;
        let before = entry.load(Relaxed);
        let count = if before & !0xff == tag { (before & 0xff).min(Self::OFTEN) + 1 } else { 1 };
        entry.store(tag | count, Relaxed);
        count > Self::OFTEN
    }
}
