//! Frames that list something a line: a tray's rectangles, cars, or the cells of one board.

use foldhash::HashSet;

use super::Segmenter;
use super::frame::{Form, Found, Frame};
use crate::input::cells::{fields, tile, unpadded};
use crate::input::entry::{Entry, Layout};
use crate::input::line::Line;
use crate::input::lookahead::Ahead;
use crate::input::parse::rectangles;
use crate::input::parse::rush_hour::{self, Car};
use crate::input::settings::Dialect;
use crate::puzzle::{MAX_PIECES, MAX_SIDE, Size};

fn is_like_car(line: &Line) -> bool {
    let words = fields(line.text(), 6);
    let has_way = words.iter().any(|word| ["h", "v", "H", "V"].contains(word));
    has_way
        && words.len() < 6
        && words.iter().filter(|word| word.parse::<u16>().is_ok()).count() >= 2
}

fn lone_cell(line: &Line) -> Option<u32> {
    let text = unpadded(line.text());
    tile(text).filter(|&tile| !text.is_empty() && tile as usize <= MAX_SIDE * MAX_SIDE)
}

impl Segmenter<'_, '_> {
    /// The lines after `through` that pass `test`. With `is_awaited`, a pause does not end them.
    fn list(
        &mut self,
        through: usize,
        is_awaited: bool,
        mut test: impl FnMut(&Ahead) -> bool,
    ) -> Option<Frame> {
        let mut lines: Vec<Ahead> = Vec::new();
        while lines.len() <= MAX_PIECES {
            let through = lines.last().map_or(through, |last| last.through);
            let next =
                if is_awaited { self.ahead.awaited(through) } else { self.ahead.content(through) };
            match next.filter(|next| next.line.part.is_none() && test(next)) {
                Some(next) => lines.push(next),
                None => break,
            }
        }
        (!lines.is_empty()).then_some(Frame { form: Form::Rows, lines })
    }

    /// A tray of `size`, whose size line is `first`, if rectangles follow that line.
    pub(super) fn tray(&mut self, first: &Ahead, size: Size) -> Option<Found> {
        let settings = &self.context.settings;
        let is_tray = settings.is(Dialect::Tray) || settings.block_goal().is_some();
        let is_rectangle = |next: &Ahead| {
            next.line.numbers().is_some_and(|edges| edges.len() == 4 || is_tray && edges.len() > 2)
        };
        let opening = self.ahead.awaited(first.through).filter(is_rectangle)?;
        if !is_tray {
            // Four tiles in a row are never all as small as a rectangle's edges for two rows running.
            let longest = size.rows.max(size.columns) as u32;
            let is_small = |row: &Ahead| {
                row.line.numbers().is_some_and(|edges| edges.iter().all(|&edge| edge < longest))
            };
            if size.cells() == 4 || !is_small(&opening) {
                return None;
            }
            let second = self.ahead.awaited(opening.through).filter(is_rectangle);
            if size.columns == 4 && second.is_some_and(|second| !is_small(&second)) {
                return None;
            }
        }
        let start = self.list(first.through, true, is_rectangle)?;
        let heading = self.goal_heading(start.through(), None);
        let goal = heading.and_then(|heading| self.list(heading.through, true, is_rectangle));
        let mut through = goal.as_ref().unwrap_or(&start).through();
        let mut rules = Ok(Vec::new());
        self.add_rules(&mut rules, &mut through);
        let goal = goal.as_ref().map(Frame::rows);
        let board = rules.and_then(|rules| {
            rectangles::of_tray(size, &start.rows(), goal.as_deref(), rules, &self.context.settings)
        });
        Some(Found::new(Entry::new(first.line.number, Layout::Grid, board), through))
    }

    /// Lines of `column row h|v length`, perhaps under the board's side and closed by `.`.
    pub(super) fn cars(&mut self, first: &Ahead) -> Option<Found> {
        let number = first.line.lone_number().filter(|_| first.line.width() < 3);
        let opening =
            if number.is_some() { self.ahead.content(first.through)? } else { first.clone() };
        let is_car = |next: &Ahead| Car::of_line(next.line.text(), 0).is_ok();
        if !is_like_car(&opening.line)
            || !is_car(&opening)
                && !self.ahead.content(opening.through).is_some_and(|next| is_car(&next))
        {
            return None;
        }
        let is_listed = |next: &Ahead| {
            let is_damaged = next.line.numbers().is_some_and(|numbers| numbers.len() < 6);
            next.through == opening.through
                || !next.after_blank && (is_like_car(&next.line) || is_damaged)
        };
        let list = self.list(opening.through - 1, false, is_listed)?;
        let closing =
            self.ahead.content(list.through()).filter(|next| unpadded(next.line.text()) == ".");
        // Where no `.` closes the list, the number may count the cars or the boards.
        let side = number.filter(|&number| closing.is_some() || number != list.lines.len());
        if closing.is_none() && side.is_some_and(|side| side < 5) {
            return None;
        }
        let mut through = closing.map_or(list.through(), |closing| closing.through);
        let mut rules = Ok(Vec::new());
        self.add_rules(&mut rules, &mut through);
        let cars: Result<Vec<_>, _> =
            list.rows().into_iter().map(|(line, text)| Car::of_line(text, line)).collect();
        let board =
            cars.and_then(|cars| rush_hour::of_cars(&cars, side, rules?, &self.context.settings));
        Some(Found::new(Entry::new(opening.line.number, Layout::Grid, board), through))
    }

    /// A board with one number on each line, unless `first` stands alone.
    pub(super) fn column(&mut self, first: &Ahead) -> Option<Frame> {
        lone_cell(&first.line)?;
        let size = self.context.stated_sizes().next();
        let mut seen = HashSet::default();
        let mut count = 0;
        let is_next_cell = |next: &Ahead| {
            let Some(tile) = lone_cell(&next.line).filter(|_| count == 0 || !next.after_blank)
            else {
                return false;
            };
            let is_whole =
                || seen.len() == count && (1..count as u32).all(|tile| seen.contains(&tile));
            let is_full = Some(count) == size.map(Size::cells)
                || count > 3 && seen.contains(&tile) && is_whole();
            if !is_full {
                seen.insert(tile);
                count += 1;
            }
            !is_full
        };
        let Frame { lines, .. } = self.list(first.through - 1, false, is_next_cell)?;
        let is_prime = (2..count).all(|side| !count.is_multiple_of(side));
        let is_drawn = is_prime && size.is_none() || self.context.settings.is(Dialect::Grid);
        let is_long_enough = count > 2 || count == 2 && seen.contains(&0);
        is_long_enough
            .then_some(Frame { form: if is_drawn { Form::Rows } else { Form::Column }, lines })
    }
}
