//! Where to cut a run of rows: of all the ways, the one that supposes the least damage.

use std::cmp::Reverse;

use foldhash::{HashSet, HashSetExt};

use super::Segmenter;
use super::damage::{Damage, Rows};
use super::frame::{Form, Frame};
use super::likeness::{is_banner, may_be_heading};
use super::run::{Doubtful, Run};
use super::weigh::Role;
use crate::input::lookahead::{Ahead, Wait};
use crate::input::settings::Dialect;
use crate::input::wording::is_prose;
use crate::puzzle::MAX_SIDE;

/// The boards that are weighed to find the end of the first.
const BOARDS_AHEAD: usize = 4;
/// Every height up to this is tried. Of the greater ones, only those that something suggests.
const SMALL_HEIGHT: usize = 10;

/// Some frames' damage, and the height of the first. In a tie, the fault is taken to be a later one's.
type Path = (Damage, Reverse<usize>);

impl Segmenter<'_, '_> {
    /// The frame that begins with `first`. Doubtful lines are its rows unless that adds damage.
    pub(super) fn frame(&mut self, first: &Ahead, role: Role) -> Frame {
        let mut run = Run::new(self, first, Doubtful::All);
        let (frame, damage) = run.cut(role);
        let has_wall = |row: &Ahead| row.line.is_doubtful && !is_banner(&row.line);
        let has_walled_start =
            matches!(role, Role::Goal { start, .. } if start.lines.iter().any(has_wall));
        if damage.slips == 0 || has_wall(first) || has_walled_start {
            return frame;
        }
        let has_doubts = run.rows.iter().any(|row| row.line.is_doubtful)
            || run.goal_rows(run.rows.len()).is_some();
        if !has_doubts {
            return frame;
        }
        let (plain_frame, plain_damage) = Run::new(self, first, Doubtful::None).cut(role);
        if plain_damage.slips < damage.slips { plain_frame } else { frame }
    }
}

impl Run<'_, '_, '_> {
    /// The first frame, and the damage of the reading that it begins.
    fn cut(&mut self, role: Role) -> (Frame, Damage) {
        let (damage, height) = match self.plain_height(role) {
            Some(height) => (Damage::default(), height),
            None => self.least_damaged_height(role),
        };
        let is_text = self.is_heading(0) || self.rows[0].line.is_doubtful;
        let form = match height {
            1 if is_text && self.has_row(1) => Form::Heading,
            1 if !self.segmenter.context.settings.is(Dialect::Grid) => Form::Text,
            _ => Form::Rows,
        };
        let is_oversized = self.rows[0].line.cells().len() > MAX_SIDE && height > 1;
        let is_damaged = is_oversized
            || damage.slips > 0 && self.damage(0, height, role).is_some_and(|own| own.slips > 0);
        (Frame { form, lines: self.rows[..height].to_vec(), is_damaged }, damage)
    }

    /// The height of the first frame, where that needs no weighing: it is text, one of a stream of
    /// lines, too wide for any board, or the first of whole boards that have the likeliest height.
    fn plain_height(&mut self, role: Role) -> Option<usize> {
        let line = self.rows[0].line.clone();
        let is_last = self.ends_paragraph(1);
        let context = &self.segmenter.context;
        let may_be_line = context.may_be_line(&line);
        // Rows of labels in lower case look like words.
        let may_be_labels = line.is_word() && !is_last && self.rows[1].line.is_word();
        let is_title = !may_be_labels && may_be_heading(&line) && is_prose(line.text());
        let is_board = |row: &Ahead| context.is_board_alone(&row.line);
        let is_in_stream = may_be_line
            && !line.is_doubtful
            && (is_last || context.may_be_line(&self.rows[1].line))
            && (context.follows_like_line(&line)
                || !is_last && self.rows[..2].iter().all(is_board));
        if matches!(role, Role::Start) && (is_title || is_in_stream) {
            return Some(1);
        }
        if !is_last {
            // The stream of lines has ended, and half of the grid after it would mislead.
            self.segmenter.ahead.patience = Wait::Briefly;
        }
        let height = self.likely_heights(0, role)[0];
        let is_too_wide = line.numbers().is_some_and(|row| row.len() > MAX_SIDE);
        if is_too_wide && (!may_be_line || height > 1) {
            return Some(self.rest_of_grid(0).unwrap_or(MAX_SIDE + 1));
        }
        for top in (0..BOARDS_AHEAD).map(|boards| boards * height) {
            let end = top + height;
            if !self.has_row(end - 1) || !self.damage(top, end, role)?.is_slight() {
                return None;
            }
            if self.ends_grid(end) {
                break;
            }
        }
        Some(height)
    }

    pub fn rest_of_grid(&mut self, top: usize) -> Option<usize> {
        (1..=MAX_SIDE).find(|height| self.ends_grid(top + height))
    }

    /// A shortest path from the top of the run to the end of its paragraph, or some boards down.
    fn least_damaged_height(&mut self, role: Role) -> (Damage, usize) {
        let horizon = BOARDS_AHEAD * self.likely_heights(0, role).into_iter().fold(2, usize::max);
        // For each row, the best way to a cut above it.
        let mut paths: Vec<Option<Path>> = vec![None; horizon.min(BOARDS_AHEAD * MAX_SIDE)];
        paths[0] = Some((Damage::default(), Reverse(0)));
        let mut best: Option<Path> = None;
        for top in 0..paths.len() {
            let Some((above, first_height)) = paths[top] else { continue };
            if best.is_some_and(|(least, _)| least <= above) {
                continue;
            }
            for end in self.ends(top, role) {
                let Some(own) = self.damage(top, end, role) else { continue };
                let mut damage = above + own;
                damage.slips += usize::from(self.is_doubled(end));
                damage.falls += Rows::of(&self.rows[top..end]).falls();
                let path = (damage, if top == 0 { Reverse(end) } else { first_height });
                let is_last = end >= paths.len() || self.ends_grid(end);
                let known = if is_last { &mut best } else { &mut paths[end] };
                *known = Some(known.map_or(path, |known| known.min(path)));
            }
        }
        let (damage, Reverse(height)) = best.expect("each row can be a frame by itself");
        (damage, height)
    }

    /// Where a frame that begins at `top` is tried to end.
    fn ends(&mut self, top: usize, role: Role) -> Vec<usize> {
        let likely = self.likely_heights(top, role).into_iter();
        let mut heights: Vec<_> = likely.flat_map(|rows| rows - 1..=rows + 1).collect();
        heights.extend(1..=SMALL_HEIGHT);
        // A grid of any height may stand under a few headings.
        if top < 4 {
            let too_tall = (top == 0 && self.rows[0].line.is_labels()).then_some(MAX_SIDE + 1);
            heights.extend(self.rest_of_grid(top).or(too_tall));
        }
        heights.sort_unstable();
        heights.dedup();
        heights.retain(|&height| height > 0 && self.has_row(top + height - 1));
        heights.into_iter().map(|height| top + height).collect()
    }

    /// The likeliest first. Tiles end where they come again.
    fn likely_heights(&mut self, top: usize, role: Role) -> Vec<usize> {
        let line = self.rows[top].line.clone();
        let mut heights = Vec::new();
        if let (0, Role::Goal { height, .. }) = (top, role) {
            heights.push(height);
        } else if self.segmenter.context.follows_like_line(&line) {
            heights.push(1);
        }
        if line.numbers().is_some() || line.lone_number().is_some() {
            let mut seen = HashSet::with_capacity(64);
            let mut is_new = |row: usize| {
                self.has_row(row)
                    && self.rows[row].line.cells().iter().all(|&tile| seen.insert(tile))
            };
            heights.push((top..=top + MAX_SIDE).take_while(|&row| is_new(row)).count().max(1));
        }
        let sizes = self.segmenter.context.sizes(line.cells().len().max(1));
        heights.extend(sizes.map(|size| size.rows.min(MAX_SIDE)));
        heights
    }

    /// Two short rows of tiles that are the same are more likely one doubled than two boards' ends.
    fn is_doubled(&mut self, row: usize) -> bool {
        !self.ends_paragraph(row) && {
            let [above, own] = [row - 1, row].map(|row| &self.rows[row].line);
            let is_size = row == 1 && above.size().is_some();
            own.cells() == above.cells() && own.cells().len() < 9 && !own.is_labels() && !is_size
        }
    }
}
