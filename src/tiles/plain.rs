//! IDA* without tables, for easy boards and for those too large to have tables.
//!
//! It runs on one thread, so the nodes that it takes depend on the board alone.

use super::linear_conflict::LinearConflict;
use super::pruning::{MovePruning, State};
use crate::puzzle::{Direction, TileBoard};
use crate::resources::{Job, Stop};

/// A position on the current path.
struct Frame {
    blank: usize,
    heuristic: usize,
    pruning: State,
    /// A bit for each direction that is still to be tried.
    untried: usize,
}

/// The cells that the blank visits in the first shortest answer. There must be an answer, and
/// none has fewer than `at_least` moves.
pub(crate) fn search(
    board: &TileBoard,
    at_least: usize,
    pruning: &MovePruning,
    job: &Job,
) -> Result<Vec<usize>, Stop> {
    let mut position = LinearConflict::new(board);
    // Every answer has the parity of the heuristic.
    let mut bound =
        position.heuristic + at_least.saturating_sub(position.heuristic).next_multiple_of(2);
    let frame = |position: &LinearConflict, state: State| Frame {
        blank: position.blank,
        heuristic: position.heuristic,
        pruning: state,
        untried: pruning.allowed(state),
    };
    let mut path = Vec::new();
    let mut unreported = 0;
    while position.heuristic > 0 {
        if path.is_empty() {
            job.prove_at_least(bound);
            path.push(frame(&position, MovePruning::START));
        }
        let depth = path.len();
        let top = &mut path[depth - 1];
        let way = top.untried.trailing_zeros() as usize;
        let Some(&direction) = Direction::ALL.get(way) else {
            path.pop();
            match path.last() {
                Some(above) => position.undo(above.blank, above.heuristic),
                None => bound += 2,
            }
            continue;
        };
        top.untried ^= 1 << way;
        let Some(cell) = board.size.step(top.blank, direction) else { continue };
        position.slide(cell);
        if depth + position.heuristic <= bound {
            let state = pruning.after(top.pruning, way);
            path.push(frame(&position, state));
        } else {
            position.undo(top.blank, top.heuristic);
        }
        unreported += 1;
        if unreported == 256 {
            job.spend(std::mem::take(&mut unreported))?;
        }
    }
    // The answer is in hand, so it stands even if a limit has just passed.
    _ = job.spend(unreported);
    Ok(path.iter().skip(1).map(|frame| frame.blank).collect())
}
