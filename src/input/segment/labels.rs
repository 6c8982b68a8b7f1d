//! Frames of labels: a run of rows, cut into boards of the height that is expected.

use super::Segmenter;
use super::frame::{Found, Frame};
use crate::input::cells::fields;
use crate::input::line::{Kind, Line};
use crate::input::lookahead::Ahead;
use crate::input::parse::{Drawing, KLOTSKI};
use crate::input::settings::Dialect;
use crate::input::wording::is_prose;
use crate::puzzle::{MAX_SIDE, Size};

/// The cells of the boards that people write as one word.
const USUAL_CELLS: [usize; 8] = [9, 16, 20, 25, 36, 49, 64, 81];

fn is_word(line: &Line) -> bool {
    fields(line.text(), 2).len() == 1
}

impl Segmenter<'_, '_> {
    /// The grid that starts with `first`. `None` if that line is no row of one.
    pub(super) fn label_grid(&mut self, first: &Ahead) -> Option<Found> {
        let line = &first.line;
        let width = line.label_count()?;
        let is_board_wide = self.is_board_wide(width) && !self.context.settings.is(Dialect::Grid);
        if (is_board_wide || line.lone_number().is_some()) && self.context.follows_like_line(line) {
            return None;
        }
        let may_be_stray =
            self.context.follows_line() && self.ahead.content(first.through).is_none();
        if !(is_board_wide
            || may_be_stray
            || line.is_doubtful
            || is_prose(line.text())
            || self.context.is_board_alone(line))
        {
            self.ahead.await_rows(first, self.heights(width)[0].min(MAX_SIDE) - 1);
        }
        let rows = self.label_rows(first, width);
        let has_goal = self.has_goal(&rows);
        if rows.len() == 1 && (!has_goal || is_board_wide) {
            return None;
        }
        let mut solid_rows = rows[1..].iter().filter(|row| !row.line.is_doubtful).peekable();
        let is_odd_one = solid_rows.peek().is_some() && !solid_rows.any(|row| row.line.fits(width));
        if is_odd_one && (line.is_doubtful && !is_word(line) || self.context.is_board_alone(line)) {
            return None;
        }
        if let Some(found) = self.sound_grid(&rows) {
            return Some(found);
        }

        // What stands above a sound grid is no part of it, unless it is its first row again.
        let is_unlike = line.is_doubtful
            || is_prose(line.text())
            || rows[1..].iter().all(|row| !row.line.fits(width));
        let is_above_grid = is_unlike && rows.len() > 1 && {
            let below = rows[1..].iter().position(|row| !row.line.is_doubtful).unwrap_or(0);
            (1..=1 + below.min(3)).any(|top| self.sound_grid(&rows[top..]).is_some())
        };
        let solid = rows.iter().filter(|row| !row.line.is_doubtful).count();
        let is_no_grid = !has_goal
            && (is_board_wide && !rows[1].line.fits(width / 2)
                || line.is_doubtful
                || solid < 2
                || rows.iter().take(2).all(|row| self.context.is_board_alone(&row.line))
                || is_prose(line.text()) && solid < 3);
        if is_above_grid || is_no_grid {
            return None;
        }
        let height = self.damaged_rows(&rows);
        Some(self.board(&Frame::of_rows(&rows[..height])))
    }

    /// The shapes that boards have if they do not show another.
    fn known_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        let goal = self.context.settings.block_goal();
        let goal = goal.and_then(|text| Drawing::of_text(text, 0).shown().ok()?);
        goal.into_iter().chain(self.context.stated_sizes())
    }

    fn is_board_wide(&self, width: usize) -> bool {
        let mut cells = self.known_sizes().map(Size::cells).chain(USUAL_CELLS);
        cells.any(|cells| cells.abs_diff(width) <= 1)
            && self.known_sizes().all(|size| size.columns != width)
    }

    /// The stated size's, the last board's of that width, Klotski's and the square's.
    fn heights(&self, width: usize) -> Vec<usize> {
        let sizes = self
            .known_sizes()
            .chain(self.context.last_size)
            .chain([KLOTSKI, Size::new(width, width)]);
        let mut heights: Vec<_> =
            sizes.filter(|size| size.columns == width).map(|size| size.rows).collect();
        heights.dedup();
        heights
    }

    /// The rows of the paragraph, with those that are damaged. It may be double-spaced throughout.
    fn label_rows(&mut self, first: &Ahead, width: usize) -> Vec<Ahead> {
        let mut rows = vec![first.clone()];
        let mut is_spaced = false;
        let is_comment = |line: &Line| {
            line.is_doubtful
                && line.kind != Kind::Heading
                && (!line.fits(width) || is_word(&first.line) && !is_word(line))
                && !is_walled(line, &first.line)
        };
        while rows.len() <= MAX_SIDE
            && let Some(next) =
                self.ahead.find(rows[rows.len() - 1].through, self.ahead.patience, is_comment)
            && next.line.may_be_row()
        {
            let line = &next.line;
            let is_as_wide = line.label_count() == Some(width);
            is_spaced |= rows.len() == 1
                && next.after_blank
                && is_as_wide
                && !self.is_board_wide(width)
                && self
                    .ahead
                    .content(next.through)
                    .is_none_or(|third| third.after_blank || !third.line.may_be_row());
            let is_tiles = line.numbers().is_some()
                && !is_word(line)
                && rows.iter().take(3).all(|row| is_word(&row.line));
            let is_damaged = || {
                let text = line.text().trim();
                text.len() <= 2 * first.line.text().len() + 2
                    && (line.fits(width)
                        || line.is_doubtful
                        || !is_prose(text)
                        || is_prose(first.line.text()) && is_word(line))
                    && (line.lone_number().is_none()
                        || text.len() > 2
                        || first.line.lone_number().is_some())
                    && !self.context.is_board_alone(line)
            };
            if next.after_blank != is_spaced || is_tiles || !is_as_wide && !is_damaged() {
                break;
            }
            // Two rows of another width begin another board.
            let is_like_next =
                |below: Ahead| !below.after_blank && below.line.label_count() == line.label_count();
            if !line.fits(width)
                && line.label_count().is_some()
                && rows.len() > 1
                && rows[rows.len() - 1].line.fits(width)
                && self.ahead.content(next.through).is_some_and(is_like_next)
            {
                break;
            }
            rows.push(next);
        }
        rows
    }

    fn has_goal(&mut self, rows: &[Ahead]) -> bool {
        self.goal_heading(rows[rows.len() - 1].through, Some(&rows[0].line)).is_some()
    }

    fn sound_rows(&mut self, rows: Option<&[Ahead]>) -> Option<Found> {
        Some(self.board(&Frame::of_rows(rows?))).filter(Found::is_sound)
    }

    /// The board at the top of `rows`, with the doubtful ones if they fit.
    fn sound_grid(&mut self, rows: &[Ahead]) -> Option<Found> {
        let without = |is_dropped: fn(&Line) -> bool| {
            let kept: Vec<_> = rows.iter().filter(|row| !is_dropped(&row.line)).cloned().collect();
            (kept.len() < rows.len() && !is_dropped(&rows[0].line)).then_some(kept)
        };
        let has_doubts = rows.iter().any(|row| row.line.is_doubtful);
        self.first_of_run(rows).or_else(|| {
            let choices =
                [without(|line| line.kind == Kind::Ruled), without(|line| line.is_doubtful)];
            has_doubts.then(|| choices.iter().flatten().find_map(|rows| self.first_of_run(rows)))?
        })
    }

    /// A run is cut only if it is long enough for two boards, one of which may lack a row.
    fn first_of_run(&mut self, rows: &[Ahead]) -> Option<Found> {
        let has_goal = self.has_goal(rows);
        if has_goal && let Some(found) = self.sound_rows(Some(rows)) {
            return Some(found);
        }
        for height in self.heights(rows[0].line.label_count()?) {
            let is_long = rows.len() + 1 >= 2 * height || self.touches_board_above();
            if !is_long || height >= rows.len() || has_goal && rows.len() < 2 * height {
                continue;
            }
            if let Some(found) = self.sound_rows(rows.get(..height))
                && !self.is_top_damaged(rows, height)
            {
                return Some(found);
            }
        }
        (!has_goal).then(|| self.sound_rows(Some(rows)))?
    }

    /// The run, or as much of a long one as ends with two sound boards.
    fn near_rows<'r>(&mut self, rows: &'r [Ahead], height: usize) -> &'r [Ahead] {
        if rows.len() <= 6 * height {
            return rows;
        }
        let ends_well = |&end: &usize| {
            self.sound_rows(rows.get(end - height..end)).is_some()
                && self.sound_rows(rows.get(end - 2 * height..end - height)).is_some()
        };
        let end = [5 * height, 5 * height - 1, 5 * height + 1].into_iter().find(ends_well);
        &rows[..end.unwrap_or(6 * height)]
    }

    /// Where a run has a row too few or too many, whether the top board is the one to blame. Each
    /// board is supposed damaged in turn, and the others are judged by how usual they look.
    fn is_top_damaged(&mut self, rows: &[Ahead], height: usize) -> bool {
        let rows = self.near_rows(rows, height);
        let boards = (rows.len() + 1) / height;
        if boards < 2 || rows.len().abs_diff(boards * height) != 1 {
            return false;
        }
        let damaged_height = rows.len() - (boards - 1) * height;
        let mut cost = |damaged: usize| {
            let (above, rest) = rows.split_at(damaged * height);
            let (own, below) = rest.split_at(damaged_height);
            let has_twins = own.windows(2).any(|pair| pair[0].line.text() == pair[1].line.text());
            let others = above.chunks(height).chain(below.chunks(height));
            let costs = others
                .map(|board| self.sound_rows(Some(board)).map(|found| oddness(board, &found)));
            Some((own.len() > height && !has_twins, costs.sum::<Option<usize>>()?))
        };
        let best = (0..boards)
            .rev()
            .filter_map(|damaged| Some((cost(damaged)?, damaged)))
            .min_by_key(|best| best.0);
        best.is_some_and(|(_, damaged)| damaged == 0)
    }

    /// How many rows come before the next sound board.
    fn damaged_rows(&mut self, rows: &[Ahead]) -> usize {
        let mut widths: Vec<_> =
            rows.iter().take(5).filter_map(|row| row.line.label_count()).collect();
        widths.sort_unstable();
        let height = self.heights(widths[widths.len() / 2])[0];
        if self.has_goal(rows) || rows.len() + 1 < 2 * height && !self.touches_board_above() {
            return rows.len();
        }
        let end = self.near_rows(rows, height).len();
        let aligned = (1..end).filter(|top| (end - top).is_multiple_of(height));
        let begins_board = |&top: &usize| self.sound_rows(rows.get(top..top + height)).is_some();
        aligned
            .filter(|&top| top + 1 >= height)
            .take(2)
            .chain(1..rows.len())
            .find(begins_board)
            .unwrap_or(rows.len())
    }
}

/// How unlike a usual board the rows are. Labels mostly come in the order of the alphabet and
/// without gaps, Klotski mostly has two empty cells, and a red car mostly faces the exit.
fn oddness(rows: &[Ahead], found: &Found) -> usize {
    let cells: Vec<_> = rows.iter().flat_map(|row| row.line.text().trim().bytes()).collect();
    let empties = cells.iter().filter(|&&cell| cell == b'.').count();
    let mut labels = Vec::new();
    for &cell in &cells {
        if cell.is_ascii_uppercase() && cell != b'A' && !labels.contains(&cell) {
            labels.push(cell);
        }
    }
    let is_out_of_turn = |place: &usize| !labels[..*place].contains(&(labels[*place] - 1));
    (0..labels.len()).filter(is_out_of_turn).count()
        + labels.iter().filter(|&&label| !labels.contains(&(label - 1))).count()
        + 2 * usize::from(cells.len() == KLOTSKI.cells() && empties != 2)
        + 8 * usize::from(found.entry.remark().is_some())
}

/// Whether a line of another width is still a row, in a grid that has walls all round.
fn is_walled(line: &Line, first: &Line) -> bool {
    let has_walls = |line: &Line| {
        let text = line.text().trim();
        text.starts_with('#') && text.ends_with('#') && line.label_count().is_some()
    };
    has_walls(line) && has_walls(first) && line.text().trim().contains(|cell| cell != '#')
}
