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
    /// The board that `first` begins, if it is a list of some kind.
    pub(super) fn listed_board(&mut self, first: &Ahead) -> Option<Found> {
        self.indexed_grid(first)
            .or_else(|| self.tray(first))
            .or_else(|| self.cars(first))
            .or_else(|| self.column(first).map(|column| self.board(&column)))
    }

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
        (!lines.is_empty()).then(|| Frame::new(Form::Rows, lines))
    }

    /// A size, with rectangles under it.
    fn tray(&mut self, first: &Ahead) -> Option<Found> {
        let size = first.line.size()?;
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
            let second = self.ahead.awaited(opening.through).filter(|next| !next.after_blank);
            let is_tiles = |row: Ahead| match row.line.numbers().map(<[u32]>::len) {
                Some(4) => size.columns == 4 && !is_small(&row),
                width => width == Some(2),
            };
            if second.is_some_and(is_tiles) {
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
    fn cars(&mut self, first: &Ahead) -> Option<Found> {
        if first.line.length() >= 40 {
            return None;
        }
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

    /// A board with one number on each line, unless `first` is the count above one.
    pub(super) fn column(&mut self, first: &Ahead) -> Option<Frame> {
        let cells = self.cells_of_column(first)?;
        let below = self.ahead.content(first.through).and_then(|next| self.cells_of_column(&next));
        let is_count = !cells.is_whole() && below.is_some_and(|below| below.is_whole());
        let count = cells.lines.len();
        let small = cells.seen.iter().filter(|&&tile| tile as usize <= count + 1).count();
        let is_column =
            count > 2 && 4 * small > 3 * count && lone_cell(&first.line)? as usize <= 2 * count
                || count == 2 && cells.seen.contains(&0);
        let is_prime = (2..count).all(|side| !count.is_multiple_of(side));
        let is_unsized = self.context.stated_sizes().next().is_none();
        let is_drawn = is_prime && is_unsized || self.context.settings.is(Dialect::Grid);
        let form = if is_drawn { Form::Rows } else { Form::Column };
        (is_column && !is_count).then(|| Frame::new(form, cells.lines))
    }

    /// The lone numbers from `first` on: as many as the stated size has, or until they come again.
    fn cells_of_column(&mut self, first: &Ahead) -> Option<Column> {
        let size = self.context.stated_sizes().next();
        let mut column = Column::default();
        let mut next = Some(first.clone());
        while let Some(row) = next
            && let Some(tile) = lone_cell(&row.line)
            && column.lines.len() < size.map_or(MAX_SIDE * MAX_SIDE, Size::cells)
            && !(column.lines.len() > 3 && column.seen.contains(&tile) && column.is_whole())
        {
            next = self.ahead.content(row.through);
            next.take_if(|next| next.after_blank || next.line.part.is_some());
            column.seen.insert(tile);
            column.lines.push(row);
        }
        (!column.lines.is_empty()).then_some(column)
    }
}

#[derive(Default)]
struct Column {
    lines: Vec<Ahead>,
    seen: HashSet<u32>,
}

impl Column {
    fn is_whole(&self) -> bool {
        let count = self.lines.len();
        self.seen.len() == count && (1..count as u32).all(|tile| self.seen.contains(&tile))
    }
}
