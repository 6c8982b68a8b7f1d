//! Short answers for boards of any size.
//!
//! Edge lines are put in place until the work allowed gives a wide enough beam for what is left.
//! Where the beam stalls, the finished lines are dropped or another is put in place, so every
//! solvable board ends as a tiny one that is solved exactly.

mod beam;
mod carry;
mod evaluation;
mod formula;
mod peel;
mod terms;
#[cfg(test)]
mod tests;
mod unsolved;

use evaluation::Evaluation;
use unsolved::Unsolved;

use super::plain;
use super::pruning::MovePruning;
use crate::puzzle::{Size, TileBoard};
use crate::runtime::{Job, Stop};

const EXACT_CELLS: usize = 6;
/// Unless more work is asked for, a larger board is peeled to a core that takes a few milliseconds.
const MOST_USUAL_CELLS: usize = 256;
const CORE_CELLS: usize = 100;
const CORE_WIDTH: usize = 30;
/// A narrower beam gains little over peeling, and one under an eighth of the cells stalls.
const LEAST_WIDTH: usize = 16;
const MOST_WIDTH: usize = 1 << 22;
/// A position's cells must be numbered in 16 bits, and scores must not overflow.
const MOST_SIDE: usize = 64;

/// About the nodes that each position of the beam's width costs on a random board.
fn nodes_a_width(size: Size) -> u64 {
    (size.cells() * (size.rows + size.columns + 2)) as u64
}

/// The width for what is left of a board of `whole` cells, or `None` if it is to be peeled.
fn width_for(size: Size, whole: usize, nodes: Option<u64>) -> Option<usize> {
    let cells = size.cells();
    let longer = size.rows.max(size.columns);
    // Distances say little on a long thin board, where tiles cannot pass each other.
    if longer > MOST_SIDE.min(4 * size.rows.min(size.columns)) {
        return None;
    }
    let Some(nodes) = nodes else {
        return match cells {
            _ if whole > MOST_USUAL_CELLS => (cells <= CORE_CELLS).then_some(CORE_WIDTH),
            0..=16 => Some(700),
            17..=30 => Some(2100),
            31..=64 => Some(2400),
            65..=128 => Some(800),
            _ => Some(280),
        };
    };
    let width = (nodes / nodes_a_width(size)).min(MOST_WIDTH as u64) as usize;
    (width >= LEAST_WIDTH.max(cells / 8)).then_some(width)
}

fn follow_beam(unsolved: &mut Unsolved, width: usize, job: &Job) -> Result<(), Stop> {
    let board = unsolved.open_board();
    let sides = [board.size.rows, board.size.columns];
    let evaluation = Evaluation::new(sides, board.goal_blank(), &terms::FITTED);
    let homes: Vec<_> = board.homes().into_iter().map(usize::from).collect();
    let room = job.memory.reserve(beam::bytes(&evaluation, width))?;
    let trail = beam::search(&evaluation, &homes, board.start_blank(), width, |children, kept| {
        room.grow(kept * size_of::<u32>())?;
        job.spend(children)
    })?;
    for way in trail.ways_to(trail.end) {
        unsolved.step(unsolved::plus(unsolved.blank, terms::AROUND[way]));
    }
    Ok(())
}

/// The tiles moved in a short answer to a solvable board that is not a single line. The beams take
/// about `nodes` in all.
pub(crate) fn short_answer(
    board: &TileBoard,
    nodes: Option<u64>,
    job: &Job,
) -> Result<Vec<u16>, Stop> {
    let mut unsolved = Unsolved::new(board);
    let mut room = job.memory.reservation();
    let mut nodes_left = nodes;
    while !unsolved.is_solved() {
        let size = unsolved.open_size();
        if size.cells() <= EXACT_CELLS {
            let rest = unsolved.open_board();
            let pruning = MovePruning::new(size, 2);
            unsolved.follow(&job.aside(|job| plain::search(&rest, 0, &pruning, job))?);
            break;
        }
        if let Some(width) = width_for(size, board.size.cells(), nodes_left) {
            let before = job.generated();
            follow_beam(&mut unsolved, width, job)?;
            // A stall comes late, and what it leaves is small. So some work is always kept for that.
            nodes_left =
                nodes_left.map(|left| left.saturating_sub(job.generated() - before).max(left / 4));
            if unsolved.drop_finished_lines() {
                continue;
            }
        }
        let before = unsolved.moves.len();
        peel::shorter_edge(&mut unsolved);
        room.resize(size_of::<u16>() * unsolved.moves.len() / 8 * 9)?;
        job.spend(unsolved.moves.len().saturating_sub(before))?;
    }
    Ok(unsolved.moves)
}
