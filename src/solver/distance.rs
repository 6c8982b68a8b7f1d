//! Shortest lengths that other work needs, found within a limit so that it cannot hang.

use super::{Effort, GiveUp, Solver, plan};
use crate::engine::search::Request;
use crate::engine::tiles;
use crate::puzzle::{Board, Puzzle};
use crate::runtime::Stop;
use crate::runtime::schedule::Turn;

/// For a board that is not sure to be proven soon.
const MOST_NODES: u64 = 100_000_000;

impl Solver {
    /// The shortest length of a board that can be solved.
    pub(crate) fn distance(&self, puzzle: &Puzzle, turn: &Turn) -> Result<usize, GiveUp> {
        let request = Request { metric: self.metric_for(puzzle), any: true, waiting: turn.waiting };
        let nodes = match &puzzle.board {
            Board::Tiles(board)
                if plan::must_prove_tiles(board.size, request.metric, Effort::Auto) =>
            {
                u64::MAX
            }
            _ if puzzle.is_solved() => return Ok(0),
            _ => MOST_NODES,
        };
        self.job_in_turn(turn, |job| {
            let found = job.within(nodes, || self.find(puzzle, Effort::Shortest, &request, job))?;
            Ok(found.ok_or(Stop::NodeLimit)?.0.expect("the board can be solved").len())
        })
    }

    /// Whether it has an answer of at most `moves`.
    pub(crate) fn is_within(
        &self,
        puzzle: &Puzzle,
        moves: usize,
        turn: &Turn,
    ) -> Result<bool, GiveUp> {
        match &puzzle.board {
            Board::Tiles(board) if tiles::lower_bound(board, self.metric_for(puzzle)) > moves => {
                Ok(false)
            }
            _ => Ok(self.distance(puzzle, turn)? <= moves),
        }
    }
}
