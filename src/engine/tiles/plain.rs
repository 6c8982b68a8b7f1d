//! Steps without tables, for easy boards and for those too large to have tables.

use super::linear_conflict::LinearConflict;
use super::pruning::{MovePruning, State};
use crate::engine::bits::Bits;
use crate::engine::search::depth_first::ida_in_place::{self, InPlace};
use crate::puzzle::{Direction, Size, TileBoard};
use crate::runtime::{Job, Stop};

struct Steps<'a> {
    size: Size,
    position: LinearConflict,
    pruning: &'a MovePruning,
}

struct Frame {
    blank: usize,
    heuristic: usize,
    pruning: State,
    /// A bit for each direction.
    untried: u32,
}

impl Steps<'_> {
    fn frame(&self, pruning: State) -> Frame {
        let LinearConflict { blank, heuristic, .. } = self.position;
        Frame { blank, heuristic, pruning, untried: self.pruning.allowed(pruning) as u32 }
    }
}

impl InPlace for Steps<'_> {
    type Frame = Frame;
    const LENGTH_STEP: usize = 2;

    fn is_goal(&self) -> bool {
        self.position.heuristic == 0
    }

    fn root(&self) -> Frame {
        self.frame(MovePruning::START)
    }

    #[inline]
    fn advance(&mut self, top: &mut Frame) -> Option<(Frame, usize)> {
        loop {
            let way = top.untried.first();
            let direction = *Direction::ALL.get(way)?;
            top.untried = top.untried.without_first();
            if let Some(cell) = self.size.step(top.blank, direction) {
                self.position.slide(cell);
                let frame = self.frame(self.pruning.after(top.pruning, way));
                return Some((frame, self.position.heuristic));
            }
        }
    }

    fn go_back(&mut self, frame: &Frame) {
        self.position.undo(frame.blank, frame.heuristic);
    }
}

/// The cells that the blank visits in the first shortest answer. There must be an answer, and
/// none has fewer than `at_least` moves.
pub(crate) fn search(
    board: &TileBoard,
    at_least: usize,
    pruning: &MovePruning,
    job: &Job,
) -> Result<Vec<usize>, Stop> {
    let position = LinearConflict::new(board);
    // Every answer has the parity of the heuristic.
    let bound =
        position.heuristic + at_least.saturating_sub(position.heuristic).next_multiple_of(2);
    let mut steps = Steps { size: board.size, position, pruning };
    Ok(ida_in_place::search(&mut steps, bound, job)?.map(|frame| frame.blank).collect())
}
