//! Short answers for boards of any size.
//!
//! Edge lines are put in place until what is left suits a beam search. Where the beam stalls,
//! another line is put in place, so every solvable board ends as a tiny one that is solved exactly.
//! Nothing here uses a table, a clock or a second thread: the answer depends on the board alone.

mod beam;
mod carry;
mod peel;
mod unsolved;

use unsolved::Unsolved;

use super::plain;
use super::pruning::MovePruning;
use crate::puzzle::{Size, TileBoard};
use crate::resources::{Job, Stop};

/// What is left is solved exactly once it has no more cells than this.
const EXACT_CELLS: usize = 6;
/// A board too large for the beam is peeled to this many cells: the gain from more is slight.
const CORE_CELLS: usize = 64;

/// Distances say little on a long thin board, where tiles cannot pass each other.
fn suits_beam(size: Size, most_cells: usize) -> bool {
    size.cells() <= most_cells && size.rows.max(size.columns) <= 4 * size.rows.min(size.columns)
}

/// The tiles moved in a short answer to a solvable board that is not a single line.
pub(crate) fn short_answer(board: &TileBoard, job: &Job) -> Result<Vec<u16>, Stop> {
    let mut unsolved = Unsolved::new(board);
    let is_large = board.size.cells() > 2 * beam::MOST_CELLS;
    let mut room = job.memory.reservation();
    while !unsolved.is_solved() {
        let size = unsolved.open_size();
        if size.cells() <= EXACT_CELLS {
            let rest = unsolved.open_board();
            unsolved.follow(
                &job.aside(|job| plain::search(&rest, 0, &MovePruning::new(size, 2), job))?,
            );
            break;
        }
        if suits_beam(size, if is_large { CORE_CELLS } else { beam::MOST_CELLS }) {
            unsolved.follow(&beam::search(&unsolved.open_board(), is_large, job)?);
        }
        // A solved part is peeled without a move.
        let before = unsolved.moves.len();
        peel::shorter_edge(&mut unsolved);
        room.resize(size_of::<u16>() * unsolved.moves.len() / 8 * 9)?;
        job.spend(unsolved.moves.len().saturating_sub(before))?;
    }
    Ok(unsolved.moves)
}
