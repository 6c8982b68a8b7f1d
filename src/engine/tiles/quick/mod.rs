//! Short answers for boards of any size.
//!
//! A board that is too large for the [`beam`] first gets a [`coarse`] pass, and then has edge lines put
//! in place until the beam can take what is left. Where the beam stalls, the finished lines are dropped
//! or another is put in place, so every solvable board ends as a tiny one that is solved exactly.

mod beam;
mod carry;
mod coarse;
mod evaluation;
mod formula;
mod peel;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod unsolved;

use evaluation::Evaluation;
use unsolved::Unsolved;

use super::pruning::MovePruning;
use super::{lower_bound, plain};
use crate::puzzle::{Metric, Size, TileBoard};
use crate::runtime::{Job, Stop};

const EXACT_CELLS: usize = 6;
/// The beam takes a shuffled board of up to this side, and a larger one once its tiles are near home.
const MOST_SHUFFLED_SIDE: usize = 22;
const MOST_NEAR_CELLS: usize = 1024;
const LEAST_COARSE_CELLS: usize = 60;

/// A narrower beam gains little over peeling, and one under a ninth of the cells stalls.
const LEAST_WIDTH: usize = 16;
const MOST_WIDTH: usize = 1 << 22;

/// A position's cells must be numbered in 16 bits, and scores must not overflow.
const MOST_SIDE: usize = 64;

/// The beam's width for a board of `size`, or `None` if it is to be peeled. `nodes` is `None` for the
/// usual amount of work.
fn width_for(size: Size, is_near: bool, nodes: Option<u64>) -> Option<usize> {
    let cells = size.cells();
    let longer = size.rows.max(size.columns);
    // Distances say little on a long thin board, where tiles cannot pass each other.
    let is_thin = longer > MOST_SIDE.min(4 * size.rows.min(size.columns));
    let is_too_large = if is_near { cells > MOST_NEAR_CELLS } else { longer > MOST_SHUFFLED_SIDE };
    if is_thin || is_too_large {
        return None;
    }
    let Some(nodes) = nodes else {
        return Some(match cells {
            _ if is_near => (90_000 / cells).clamp(100, 800),
            0..=16 => 700,
            17..=30 => 2100,
            31..=64 => 2400,
            65..=128 => 800,
            _ => 280,
        });
    };
    // About the nodes that each position of the width costs for each cell.
    let nodes_a_cell = (size.rows + size.columns + 2).min(if is_near { 30 } else { usize::MAX });
    let width = (nodes / (cells * nodes_a_cell) as u64).min(MOST_WIDTH as u64) as usize;
    (width >= LEAST_WIDTH.max(cells / 9)).then_some(width)
}

/// The usual work of the coarse pass. Its time grows far slower than the answer, up to the largest
/// boards, which need more for even the narrowest beam.
fn usual_coarse_nodes(size: Size) -> u64 {
    let narrowest = 8 * size.cells() * (size.rows + size.columns);
    (12_000 * size.cells()).min(90_000_000).max(narrowest) as u64
}

/// The blank's ways toward the goal, and whether they reach it.
fn beam_ways(unsolved: &Unsolved, width: usize, job: &Job) -> Result<(Vec<usize>, bool), Stop> {
    let board = unsolved.open_board();
    let sides = [board.size.rows, board.size.columns];
    let evaluation = Evaluation::new(sides, board.goal_blank(), &terms::FITTED);
    let homes: Vec<_> = board.homes().into_iter().map(usize::from).collect();
    let room = job.memory.reserve(beam::bytes(&evaluation, width))?;
    let trail = beam::search(&evaluation, &homes, board.start_blank(), width, |children, kept| {
        room.grow(kept * size_of::<u32>())?;
        job.spend(children)
    })?;
    Ok((trail.ways_to(trail.end), trail.is_solved))
}

/// A long beam that stalls has left a few tiles astray, which cost hundreds of moves to fetch. So if it
/// `may_redo`, its last moves are searched again with a wider one.
fn follow_beam(
    unsolved: &mut Unsolved,
    width: usize,
    may_redo: bool,
    job: &Job,
) -> Result<(), Stop> {
    const MOVES_REDONE: usize = 200;
    const WIDENING: usize = 5;
    let follow = |unsolved: &mut Unsolved, ways: &[usize]| {
        for &way in ways {
            unsolved.step(unsolved::plus(unsolved.blank, terms::AROUND[way]));
        }
    };
    let (mut ways, is_solved) = beam_ways(unsolved, width, job)?;
    if may_redo && !is_solved && ways.len() > 5 * MOVES_REDONE {
        follow(unsolved, &ways[..ways.len() - MOVES_REDONE]);
        let rest = unsolved.open_board();
        let is_near_goal = lower_bound(&rest, Metric::Step) < 2 * MOVES_REDONE;
        ways = beam_ways(unsolved, if is_near_goal { WIDENING * width } else { width }, job)?.0;
    }
    follow(unsolved, &ways);
    Ok(())
}

/// The tiles moved in a short answer to a solvable board that is not a single line. It takes
/// about `nodes`.
pub(crate) fn short_answer(
    board: &TileBoard,
    nodes: Option<u64>,
    job: &Job,
) -> Result<Vec<u16>, Stop> {
    let mut unsolved = Unsolved::new(board);
    let mut room = job.memory.reservation();
    let size = board.size;
    let has_coarse_pass = width_for(size, false, nodes).is_none()
        && size.cells() >= LEAST_COARSE_CELLS
        && size.rows.min(size.columns) > 2;
    let mut beam_nodes = nodes;
    if has_coarse_pass {
        beam_nodes = nodes.map(|nodes| nodes / 4);
        let coarse_nodes = nodes.map_or(usual_coarse_nodes(size), |nodes| nodes / 4 * 3);
        coarse::bring_near(&mut unsolved, coarse_nodes, job)?;
    }
    let mut first_width = None;
    while !unsolved.is_solved() {
        let size = unsolved.open_size();
        if size.cells() <= EXACT_CELLS {
            let rest = unsolved.open_board();
            let pruning = MovePruning::new(size, 2);
            unsolved.follow(&job.aside(|job| plain::search(&rest, 0, &pruning, job))?);
            break;
        }
        if let Some(width) = width_for(size, has_coarse_pass, beam_nodes) {
            // A stall comes late and leaves little to do, so the beam need not narrow for that.
            let first = *first_width.get_or_insert(width);
            let width = if nodes.is_some() { first } else { width };
            follow_beam(&mut unsolved, width, !has_coarse_pass, job)?;
            if unsolved.drop_finished_lines() {
                continue;
            }
        }
        let before = unsolved.moves.len();
        peel::shorter_edge(&mut unsolved);
        room.resize(unsolved.bytes())?;
        job.spend(unsolved.moves.len().saturating_sub(before))?;
    }
    Ok(unsolved.moves)
}
