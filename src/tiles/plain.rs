//! IDA* without tables, for easy boards and for those too large to have tables.
//!
//! It runs on one thread, so the nodes that it takes depend on the board alone.

use super::linear_conflict::LinearConflict;
use crate::puzzle::{Direction, TileBoard};
use crate::resources::{Job, Stop};

/// A position on the current path.
struct Frame {
    blank: usize,
    heuristic: usize,
    tried: usize,
}

/// The cells that the blank visits in the first shortest answer. There must be an answer.
pub(super) fn search(board: &TileBoard, job: &Job) -> Result<Vec<usize>, Stop> {
    let mut position = LinearConflict::new(board);
    // Every answer has the parity of the heuristic.
    let mut bound = position.heuristic
        + job.lower_bound().saturating_sub(position.heuristic).next_multiple_of(2);
    let frame = |position: &LinearConflict| Frame {
        blank: position.blank,
        heuristic: position.heuristic,
        tried: 0,
    };
    let (mut path, mut unreported) = (Vec::new(), 0);
    while position.heuristic > 0 {
        if path.is_empty() {
            job.prove_at_least(bound);
            path.push(frame(&position));
        }
        let depth = path.len();
        let came_from = depth.checked_sub(2).map(|above| path[above].blank);
        let top = &mut path[depth - 1];
        top.tried += 1;
        let Some(&direction) = Direction::ALL.get(top.tried - 1) else {
            path.pop();
            match path.last() {
                Some(above) => position.undo(above.blank, above.heuristic),
                None => bound += 2,
            }
            continue;
        };
        let Some(cell) =
            board.size.step(top.blank, direction).filter(|&cell| Some(cell) != came_from)
        else {
            continue;
        };
        position.slide(cell);
        if depth + position.heuristic <= bound {
            path.push(frame(&position));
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
