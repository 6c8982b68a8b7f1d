//! Boards that have no answer: random ones, kept if a search proves that.

use super::{GenerateError, MadeBoard};
use crate::puzzle::{Axis, BlockBoard, Board, Puzzle};
use crate::runtime::random::Random;
use crate::solver::{Effort, Outcome, Solver};

const MOST_TRIES: usize = 20_000;

/// The pieces at random places, if there is room for each in turn. One that keeps to a line stays in it.
pub(super) fn scattered(board: &BlockBoard, random: &mut Random) -> Option<Puzzle> {
    let size = board.size;
    let mut is_taken = vec![false; size.cells()];
    let mut anchors = board.anchors();
    let mut order: Vec<_> = (0..anchors.len()).collect();
    order.sort_by_key(|&piece| std::cmp::Reverse(board.pieces[piece].shape.area()));
    for number in order {
        let piece = &board.pieces[number];
        let (row, column) = size.row_and_column(piece.anchor);
        let keeps_line = |anchor: usize| match piece.mobility.axis {
            Some(Axis::Horizontal) => size.row_and_column(anchor).0 == row,
            Some(Axis::Vertical) => size.row_and_column(anchor).1 == column,
            None => true,
        };
        let is_free = |cell: usize| !is_taken[cell] && piece.mobility.may_cover(board.floor[cell]);
        let fits = |&anchor: &usize| {
            keeps_line(anchor)
                && piece.shape.is_inside(size, anchor)
                && piece.shape.cells(size, anchor).all(is_free)
        };
        let places: Vec<_> = (0..size.cells()).filter(fits).collect();
        anchors[number] = (!places.is_empty()).then(|| random.pick(&places))?;
        piece.shape.cells(size, anchors[number]).for_each(|cell| is_taken[cell] = true);
    }
    Some(Board::Blocks(board.started_at(&anchors)).into())
}

pub(super) fn first_unsolvable(
    solver: &Solver,
    candidate: impl FnMut() -> Option<Puzzle>,
) -> MadeBoard {
    for puzzle in std::iter::repeat_with(candidate).take(MOST_TRIES).flatten() {
        let is_unsolvable = match &puzzle.board {
            Board::Tiles(board) => !board.is_solvable(),
            Board::Blocks(_) => match solver
                .with_turn(|turn| solver.attempt_as(&puzzle, Effort::Auto, true, turn).outcome)
            {
                Outcome::GaveUp { reason, .. } => return Err(reason.into()),
                Outcome::Solved(found) if !found.is_optimal() => break,
                outcome => outcome == Outcome::Unsolvable,
            },
        };
        if is_unsolvable {
            return Ok((puzzle, None));
        }
    }
    Err(GenerateError::new("found no such board that can be proven to have no answer"))
}
