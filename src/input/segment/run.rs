//! A run of rows: the lines that could be rows of grids, fetched as they are needed.

use std::cell::OnceCell;

use super::Segmenter;
use super::damage::{GoalRows, Rows};
use super::likeness::{fits_beside, is_sentence, may_be_heading, resembles};
use crate::input::line::Line;
use crate::input::lookahead::Ahead;
use crate::input::wording::is_prose;
use crate::puzzle::{MAX_SIDE, NamedGoal};

/// Which doubtful lines are rows, not comments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubtful {
    None,
    /// Those that fit the rows above.
    Fitting,
    /// Also those that could be the top of another board.
    All,
}

/// Empty lines do not end a run. A heading, a rule, a sentence, code or a board with `/` does.
pub(super) struct Run<'r, 's, 'a> {
    pub segmenter: &'r mut Segmenter<'s, 'a>,
    pub rows: Vec<Ahead>,
    doubtful: Doubtful,
    has_ended: bool,
    goal_rows: OnceCell<Option<GoalRows>>,
}

impl<'r, 's, 'a> Run<'r, 's, 'a> {
    pub fn new(segmenter: &'r mut Segmenter<'s, 'a>, first: &Ahead, doubtful: Doubtful) -> Self {
        let rows = vec![first.clone()];
        let has_ended = !first.line.is_row();
        Self { segmenter, rows, doubtful, has_ended, goal_rows: OnceCell::new() }
    }

    pub fn has_row(&mut self, index: usize) -> bool {
        while self.rows.len() <= index && !self.has_ended {
            let Segmenter { ahead, context, .. } = self.segmenter;
            let first = &self.rows[0];
            let last = &self.rows[self.rows.len() - 1];
            let fits = |line: &Line| {
                let may_begin = may_be_heading(&last.line) || !last.line.is_labels();
                let is_top = self.doubtful == Doubtful::All
                    && may_begin
                    && line.is_word()
                    && line.is_labels();
                is_top || fits_beside(line, &first.line) || fits_beside(line, &last.line)
            };
            let is_drawn = |line: &Line| {
                self.doubtful != Doubtful::None && fits(line) || context.is_walled_line(line)
            };
            let next = ahead
                .find(last.through, ahead.patience, |line| line.says_nothing() && !is_drawn(line));
            let is_row = |line: &Line| line.part.is_none() && line.is_row() && !is_sentence(line);
            let row = next.filter(|next| is_row(&next.line));
            self.has_ended = row.is_none();
            self.rows.extend(row);
        }
        index < self.rows.len()
    }

    pub fn ends_paragraph(&mut self, end: usize) -> bool {
        !self.has_row(end) || self.rows[end].after_blank
    }

    /// The same, but a row that stands between empty lines may be one of a double-spaced grid.
    pub fn ends_grid(&mut self, end: usize) -> bool {
        let is_spaced = end == 1 || self.rows[end - 1].after_blank;
        !self.has_row(end) || self.rows[end].after_blank && !is_spaced
    }

    /// What is drawn under the heading of a goal, if one follows the row before `end`.
    pub fn goal_rows(&mut self, end: usize) -> Option<GoalRows> {
        if self.has_row(end) {
            return None;
        }
        if let Some(&known) = self.goal_rows.get() {
            return known;
        }
        let rows = self.goal_heading().and_then(|heading| self.rows_under(&heading));
        *self.goal_rows.get_or_init(|| rows)
    }

    fn goal_heading(&mut self) -> Option<Ahead> {
        let last = &self.rows[self.rows.len() - 1];
        self.segmenter.goal_heading(last.through, Some(&last.line))
    }

    fn rows_under(&mut self, heading: &Ahead) -> Option<GoalRows> {
        let width = Rows::of(&self.rows[self.rows.len().saturating_sub(3)..]).size.columns;
        let first = self.segmenter.top_of_goal(heading, &self.rows);
        if NamedGoal::named(first.line.text()).is_some() {
            return None;
        }
        let within_line = first.line.cell_count() / width;
        if within_line > 2 || !first.line.is_row() {
            return Some(GoalRows::AtMost(within_line));
        }
        let mut goal = Run::new(self.segmenter, &first, self.doubtful.min(Doubtful::Fitting));
        let end =
            (1..2 * MAX_SIDE).find(|&end| goal.ends_width(end, width)).unwrap_or(2 * MAX_SIDE);
        let rows = Rows::of(&goal.rows[..end]).size.rows.max(within_line);
        let has_next_goal = !goal.has_row(end) && goal.goal_heading().is_some();
        Some(if has_next_goal { GoalRows::WithNextStart(rows) } else { GoalRows::AtMost(rows) })
    }

    /// One row of another width may be mistyped, but two begin another board, and so does a heading.
    fn ends_width(&mut self, end: usize, width: usize) -> bool {
        if self.ends_grid(end) {
            return true;
        }
        let has_second = !self.ends_grid(end + 1);
        let cells = |row: usize| self.rows[row].line.cells().len();
        let next = &self.rows[end].line;
        let is_odd = cells(end) != width;
        let is_text = is_prose(next.text()) || next.is_word() && next.size().is_some();
        let is_tile_off =
            next.numbers().is_some() && next.size().is_none() && cells(end).abs_diff(width) == 1;
        let may_be_slip =
            resembles(next, &self.rows[0].line) || is_tile_off || cells(end) == 2 * width;
        is_odd && has_second && cells(end + 1) != width || (is_odd || is_text) && !may_be_slip
    }
}
