//! Finds where a board that is drawn as rows of labels ends, and the goal drawn after it.

use std::rc::Rc;

use super::blocks::{KLOTSKI, RUSH_HOUR};
use super::cursor::{Kind, Line, Wait};
use super::drawing::Drawing;
use super::reader::Reader;
use super::{Dialect, Layout, Reading};
use crate::puzzle::{MAX_BLOCK_SIDE, Size};

impl Reader<'_> {
    /// The lines through the arrow, if one comes next after `through` lines.
    pub(super) fn arrow_after(&mut self, through: usize) -> Option<usize> {
        self.cursor
            .content(through, Wait::Briefly)
            .filter(|next| next.line.kind == Kind::Arrow)
            .map(|next| next.through)
    }

    /// The rows of the goal that follows `through` lines, if any does, and the lines through it.
    pub(super) fn drawn_goal(
        &mut self,
        through: usize,
        height: usize,
    ) -> (Option<Vec<Rc<Line>>>, usize) {
        let Some(mut through) = self.arrow_after(through) else { return (None, through) };
        let mut rows = Vec::new();
        while rows.len() < height
            && let Some(next) = self.cursor.content(through, Wait::Forever)
            && (rows.is_empty() || !next.after_blank)
            && (next.line.label_count().is_some() || next.line.numbers().is_some())
        {
            through = next.through;
            rows.push(next.line);
        }
        (Some(rows), through)
    }

    /// Reads the grid that starts with `first`, unless that line stands alone.
    pub(super) fn label_rows(&mut self, first: &Rc<Line>) -> bool {
        let Some((reading, through)) = self.label_grid(first) else { return false };
        // A comment can look like a row of walls, and the names of columns like a row of labels.
        let is_comment = first.text().starts_with('#') && first.text().contains(char::is_lowercase);
        let is_header = first.numbers().is_none()
            && self
                .cursor
                .content(1, Wait::Briefly)
                .is_some_and(|next| next.line.numbers().is_some());
        if reading.is_err() && (is_comment || is_header || self.line_reading(first).1.is_ok()) {
            return false;
        }
        self.cursor.advance(through);
        self.emit(first.number, None, Layout::Grid, reading);
        true
    }

    /// The same for rows of numbers, which are blocks only if they have a goal or make sense so.
    pub(super) fn label_rows_if_sound(&mut self, first: &Rc<Line>) -> bool {
        let Some((reading, through)) = self.label_grid(first) else { return false };
        let has_goal = (0..through).any(|index| {
            self.cursor.peek(index, Wait::Briefly).is_some_and(|line| line.kind == Kind::Arrow)
        });
        let is_blocks = reading.is_ok() || has_goal || first.text().trim_start().starts_with('|');
        if is_blocks {
            self.cursor.advance(through);
            self.emit(first.number, None, Layout::Grid, reading);
        }
        is_blocks
    }

    fn label_grid(&mut self, first: &Rc<Line>) -> Option<(Reading, usize)> {
        let width = first.label_count()?;
        let goal_size = self
            .settings
            .goal
            .for_blocks()
            .map(|text| Drawing::of_text(text, 0))
            .filter(|goal| !goal.is_flat);
        let known = goal_size.and_then(|goal| goal.size().ok()).or(self.settings.size);
        let height = match known.filter(|size| size.columns == width) {
            Some(size) => Some(size.rows),
            None => {
                [KLOTSKI, RUSH_HOUR].iter().find(|size| size.columns == width).map(|size| size.rows)
            }
        };
        let is_whole_board = [9, 16, KLOTSKI.cells(), RUSH_HOUR.cells()].contains(&width)
            || known.map(Size::cells) == Some(width);
        let may_stand_alone =
            is_whole_board && height.is_none() && self.settings.dialect != Some(Dialect::Grid);
        // In a stream of like lines, each is answered without a look at the next.
        if may_stand_alone
            && self.last.is_some_and(|last| last.layout == Layout::Line && last.cells == width)
        {
            return None;
        }

        let mut rows = vec![(Rc::clone(first), 1)];
        while rows.len() <= MAX_BLOCK_SIDE {
            let is_enough = may_stand_alone
                || rows.len() >= height.unwrap_or(width)
                || first.numbers().is_some() && rows.len() >= width;
            let wait = if is_enough
                || rows.len() == 1 && self.last.is_some_and(|last| last.layout == Layout::Line)
            {
                Wait::Briefly
            } else {
                Wait::Forever
            };
            let Some(next) =
                self.cursor.content(rows[rows.len() - 1].1, wait).filter(|next| !next.after_blank)
            else {
                break;
            };
            let is_ragged_row =
                |cells: usize| rows.len() > 1 && !is_enough && cells.abs_diff(width) <= 2;
            if !next.line.label_count().is_some_and(|cells| cells == width || is_ragged_row(cells))
            {
                break;
            }
            rows.push((next.line, next.through));
        }

        let (goal, mut through) = self.drawn_goal(rows[rows.len() - 1].1, rows.len());
        if goal.is_none() {
            if may_stand_alone || rows.len() == 1 {
                return None;
            }
            // Grids of a known height need no blank line between them.
            rows.truncate(height.filter(|height| rows.len() >= 2 * height).unwrap_or(usize::MAX));
            through = rows[rows.len() - 1].1;
        }
        let rows: Vec<_> = rows.into_iter().map(|row| row.0).collect();
        Some((self.grid(&rows, goal.as_deref()), through))
    }
}
