//! Which of the settings a run's boards have had a use for, or have said the same as.

use crate::input::{Entry, Settings, has_goal};
use crate::puzzle::Board;

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    has_board: bool,
    goal: bool,
    size: bool,
    rules: bool,
}

impl Usage {
    /// For a shard, which leaves boards unread, any of which may use anything.
    pub const UNKNOWN: Self = Self { has_board: true, goal: true, size: true, rules: true };

    pub fn add(&mut self, entry: &Entry, settings: &Settings) {
        let Ok(parsed) = &entry.board else { return };
        self.has_board = true;
        let is_own = |given| has_goal(&parsed.puzzle.board, given);
        self.goal =
            self.goal || entry.uses_given_goal() || settings.goal.as_ref().is_some_and(is_own);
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
