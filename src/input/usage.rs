//! Which of the settings a run's boards have had a use for, or have said the same as.

use super::entry::Entry;
use super::parse::Drawing;
use super::parse::tiles::tiles_of;
use super::settings::{Goal, Settings};
use crate::puzzle::Board;

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    has_board: bool,
    goal: bool,
    size: bool,
    rules: bool,
}

/// Whether a board's own goal is the given one.
fn has_goal(board: &Board, given: &Goal) -> bool {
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

impl Usage {
    /// For a shard, which leaves boards unread, any of which may use anything.
    pub const UNKNOWN: Self = Self { has_board: true, goal: true, size: true, rules: true };

    pub fn add(&mut self, entry: &Entry, settings: &Settings) {
        let Ok(parsed) = &entry.board else { return };
        self.has_board = true;
        let is_own = |given| has_goal(&parsed.puzzle.board, given);
        self.goal =
            self.goal || parsed.uses_given_goal || settings.goal.as_ref().is_some_and(is_own);
        self.size |= settings.size == Some(parsed.puzzle.size());
        self.rules |= matches!(parsed.puzzle.board, Board::Blocks(_));
    }

    pub fn warnings(self, settings: &Settings) -> impl Iterator<Item = String> {
        let unused = [
            ("--goal", settings.goal.is_some() && !self.goal),
            ("--size", settings.size.is_some() && !self.size),
            ("--rules", !settings.rules.is_empty() && !self.rules),
        ];
        let unused = unused.into_iter().filter(move |flag| flag.1 && self.has_board);
        unused.map(|(flag, _)| format!("warning: no board of this run uses {flag}"))
    }
}
