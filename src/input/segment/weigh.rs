//! What some rows of a run would be as one frame, and the damage that this supposes.

use super::damage::{Damage, GoalRows, Guess, Rows};
use super::frame::Frame;
use super::likeness::{is_walled_row, may_be_heading, resembles};
use super::run::Run;
use crate::input::context::Context;
use crate::input::line::Line;
use crate::input::lookahead::Ahead;
use crate::input::settings::Dialect;

/// What the top of a run is.
#[derive(Clone, Copy)]
pub(super) enum Role<'s> {
    Start,
    Goal { start: &'s Frame, height: usize },
}

impl Run<'_, '_, '_> {
    /// `None` if the rows from `top` to `end` cannot be one frame.
    pub fn damage(&mut self, top: usize, end: usize, role: Role) -> Option<Damage> {
        let ends_paragraph = self.ends_paragraph(end);
        let alone = (end == top + 1).then(|| self.as_line(top));
        let goal_rows = self.goal_rows(end);
        let lines = &self.rows[top..end];
        let rows = Rows::of(lines);
        let damage = match (role, goal_rows) {
            (Role::Goal { start, height }, _) if top == 0 => {
                let has_other_walls = walls(lines) != walls(&start.lines);
                rows.as_goal(start, height).guessing_if(has_other_walls, Guess::StrangePiece)
            }
            (_, Some(goal)) => as_start(&rows, &lines[0].line, goal, alone),
            (_, None) => alone.unwrap_or_else(|| as_grid(&rows, lines, self.segmenter.context)),
        };
        // Only a whole board, or a double-spaced one, goes on past an empty line.
        let gaps = lines[1..].iter().filter(|row| row.after_blank).count();
        let is_spaced = gaps + 1 == lines.len() && rows.ragged <= 1 && (ends_paragraph || gaps > 1);
        (gaps == 0 || is_spaced || ends_paragraph && damage.slips == 0).then_some(damage)
    }

    /// One row as a comment, a heading, a board on one line, or what is left of a grid.
    fn as_line(&mut self, row: usize) -> Damage {
        let is_heading = self.is_heading(row);
        let touches_above = row > 0 && !self.ends_paragraph(row);
        let touches_below = !self.ends_paragraph(row + 1);
        let line = &*self.rows[row].line;
        let above = touches_above.then(|| &*self.rows[row - 1].line);
        let below = touches_below.then(|| &*self.rows[row + 1].line);
        let mut beside = above.into_iter().chain(below);
        let is_remnant = if line.is_doubtful {
            below.is_some_and(|below| is_walled_row(line, below))
        } else if is_heading {
            beside.any(|other| resembles(line, other))
        } else {
            let is_among_rows = beside.any(|other| other.cells().len() == line.cells().len());
            let mut damage = as_board_alone(line, is_among_rows, self.segmenter.context);
            // Above a goal, any rows below this one would pass as blocks, which proves nothing.
            damage.slips += usize::from(damage.slips == 1 && self.is_above_goal(row));
            return damage;
        };
        if is_remnant {
            Damage::new(1).guessing(Guess::Remnant)
        } else {
            Damage::new(0).guessing(Guess::Slight)
        }
    }

    fn is_above_goal(&mut self, row: usize) -> bool {
        self.rest_of_grid(row).is_some_and(|height| self.goal_rows(row + height).is_some())
    }

    /// Whether the row is a title, a count, or the size of the rows under it.
    pub fn is_heading(&mut self, row: usize) -> bool {
        let line = &self.rows[row].line;
        let Some(size) = line.size() else { return may_be_heading(line) };
        if line.numbers().is_none() {
            return true;
        }
        match self.has_row(row + 1).then(|| self.rows[row + 1].line.cells().len()) {
            // Above rows of two, it looks like one of them.
            Some(2) if size.columns == 2 && self.has_row(row + size.rows) => {
                Rows::of(&self.rows[row + 1..=row + size.rows]).as_tiles().slips == 0
            }
            Some(2) | None => false,
            Some(width) => width == size.cells() || width == size.columns && size.rows > 1,
        }
    }
}

/// Where the rows have walls. A doubled row changes nothing.
fn walls(lines: &[Ahead]) -> Vec<Vec<usize>> {
    let of_row = |row: &Ahead| row.line.text().match_indices('#').map(|(at, _)| at).collect();
    let mut walls: Vec<_> = lines.iter().map(of_row).collect();
    walls.dedup();
    walls
}

/// Rows with a goal under them. Whole tiles are a board, however many rows the goal has.
fn as_start(rows: &Rows, top: &Line, goal: GoalRows, alone: Option<Damage>) -> Damage {
    let blocks = rows.as_start(goal);
    if top.is_doubtful || may_be_heading(top) {
        return blocks;
    }
    let mut board = alone.unwrap_or_else(|| rows.as_tiles());
    board.guesses += blocks.slips;
    blocks.min(board)
}

/// Rows with no goal under them.
fn as_grid(rows: &Rows, lines: &[Ahead], context: &Context) -> Damage {
    let width = rows.size.columns;
    let mut least = rows.as_tiles();
    if least.slips == 0 {
        let is_expected = rows.size.rows == context.height_of_tiles(width);
        return if is_expected { least } else { least.guessing(Guess::Slight) };
    }
    let has_goal = context.settings.block_goal().is_some();
    let labels = lines.iter().filter(|row| row.line.is_labels()).count();
    if has_goal || 2 * labels > lines.len() || rows.has_pairs() {
        least = context
            .sizes(width)
            .map(|size| rows.as_blocks(size, has_goal))
            .fold(least, Damage::min);
    }
    // Boards on one line, sound or not, are no rows of a damaged grid.
    let boards: Vec<_> = lines.iter().filter(|row| context.may_be_line(&row.line)).collect();
    let is_whole = |row: &&Ahead| Rows::new(vec![row.line.cells()]).as_tiles().is_slight();
    if least.slips > 2 || least.slips > 0 && lines.len() == 2 && boards.iter().any(is_whole) {
        least.slips += (2 * boards.len()).saturating_sub(1 + usize::from(lines.len() > 2));
    }
    least
}

fn as_board_alone(line: &Line, is_among_rows: bool, context: &Context) -> Damage {
    let width = line.cells().len();
    let tiles = Rows::new(vec![line.cells()]).as_tiles();
    let is_plain_board =
        context.has_shape(width) && (tiles.is_slight() || width >= 16 && line.is_labels());
    // The parser is not asked about `1 2 3 11`, which it would take with 11 for the blank.
    let is_short =
        width < 6 && line.numbers().is_some_and(|row| row.iter().all(|&tile| tile < 100));
    if is_plain_board || !is_short && context.is_board_alone(line) {
        let is_in_stream = context.follows_like_line(line) && !context.is_after_blank;
        let may_be_row = is_short && is_among_rows && !is_in_stream;
        let is_doubted = may_be_row || context.settings.is(Dialect::Grid);
        if is_doubted {
            Damage { slips: 1, ..Damage::new(0) }.guessing(Guess::Remnant)
        } else {
            Damage::new(0)
        }
    } else if context.may_be_line(line) || context.follows_like_line(line) {
        Damage::new(1)
    } else {
        Damage::new(tiles.slips.clamp(2, 4) - 1).guessing(Guess::Remnant)
    }
}
