//! Tells whether a board states the very goal that the settings give.

use super::parse::Drawing;
use super::parse::tiles::tiles_of;
use super::settings::Goal;
use crate::puzzle::Board;

pub(crate) fn has_goal(board: &Board, given: &Goal) -> bool {
    match (board, given) {
        (Board::Tiles(board), Goal::Named(named)) => named.tiles(board.size) == board.goal,
        (Board::Tiles(board), Goal::Written { text, .. }) => {
            tiles_of(&Drawing::of_text(text, 0), None).is_ok_and(|tiles| tiles == board.goal)
        }
        (Board::Blocks(board), Goal::Written { text, .. }) => {
            let is_red_car = board.labelled_targets().map(|target| target.0).eq([text.as_str()]);
            is_red_car || Drawing::of_text(text, 0).cells().eq(board.goal_cells())
        }
        (Board::Blocks(_), Goal::Named(_)) => false,
    }
}
