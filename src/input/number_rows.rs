//! Finds where a board that is written as rows of numbers ends.
//!
//! Its tiles are all different, so it ends when they make a whole set and the next row would
//! repeat them. Blank lines are not needed between boards, and do no harm inside one.

use std::rc::Rc;

use foldhash::HashSet;

use super::cursor::{Ahead, Kind, Line, Wait};
use super::drawing::{Drawing, interpret};
use super::fields::NOT_A_NUMBER;
use super::reader::{Last, Reader};
use super::{Dialect, Layout};
use crate::puzzle::{MAX_SIDE, Size};

/// The rows taken so far.
#[derive(Default)]
struct Group {
    rows: Vec<Rc<Line>>,
    /// The lines that they span.
    through: usize,
    tiles: HashSet<u32>,
    count: usize,
    highest: u32,
}

impl Group {
    fn push(&mut self, next: Ahead) {
        let numbers = next.line.numbers().unwrap_or_default();
        self.tiles.extend(numbers);
        self.count += numbers.len();
        self.highest = numbers.iter().fold(self.highest, |highest, &number| highest.max(number));
        self.through = next.through;
        self.rows.push(next.line);
    }

    fn is_whole(&self) -> bool {
        self.tiles.len() == self.count
            && self.highest as usize + usize::from(self.tiles.contains(&0)) == self.count
    }

    fn is_mostly_new(&self, row: &[u32]) -> bool {
        let new = row
            .iter()
            .filter(|&number| *number == NOT_A_NUMBER || !self.tiles.contains(number))
            .count();
        2 * new > row.len() || 2 * new == row.len() && new > 1
    }
}

/// Whether the numbers are so small that they cannot be one row among several.
fn is_self_contained(row: &[u32]) -> bool {
    row.len() >= 6
        && row.iter().filter(|&&number| number as usize > row.len()).count() <= 1 + row.len() / 8
}

impl Reader<'_> {
    /// Reads the board that starts with `first`, a row of numbers.
    pub(super) fn number_rows(&mut self, first: &Rc<Line>) {
        let numbers = first.numbers().unwrap_or_default();
        // In a stream of like lines, each is answered without a look at the next.
        if self.last.is_some_and(|last| last.layout == Layout::Line && last.cells == numbers.len())
            && is_self_contained(numbers)
        {
            return self.whole_line(first);
        }
        let group = self.gather(first);
        if self.arrow_after(group.through).is_none()
            && group.rows.len() == 1
            && self.settings.dialect != Some(Dialect::Grid)
        {
            return self.whole_line(first);
        }
        let (goal, through) = self.drawn_goal(group.through, group.rows.len());
        let reading = self.grid(&group.rows, goal.as_deref());
        // Blocks with numbers for labels repeat them, so their rows must be found another way.
        if reading.is_err() && self.label_rows_if_sound(first) {
            return;
        }
        self.cursor.advance(through);
        self.emit(first.number, None, Layout::Grid, reading);
    }

    fn gather(&mut self, first: &Rc<Line>) -> Group {
        let mut group = Group::default();
        group.push(Ahead { line: Rc::clone(first), through: 1, after_blank: false });
        let numbers = first.numbers().unwrap_or_default();
        let (width, is_grid) = (numbers.len(), self.settings.dialect == Some(Dialect::Grid));
        let expected =
            self.settings.size.filter(|size| size.columns == width).map_or(width, |size| size.rows);
        let fills_line = self.settings.size.is_some_and(|size| size.cells() == width);
        while group.rows.len() <= MAX_SIDE {
            let rows = group.rows.len();
            let is_line = rows == 1 && (is_self_contained(numbers) || fills_line);
            let is_done = !is_grid && (group.is_whole() && rows > 1 || is_line);
            // A wide board may be the top of a square one whose other rows are still to come.
            let is_among_lines = |last: Last| {
                last.layout == Layout::Line
                    && last.cells > 0
                    && (width != 4 || last.cells == 4 || !group.is_whole())
            };
            let is_stray = rows == 1 && self.last.is_some_and(is_among_lines);
            let wait =
                if is_line || is_stray || rows >= expected { Wait::Briefly } else { Wait::Forever };
            let Some(next) = self.cursor.content(group.through, wait) else { break };
            let Some(row) = next.line.numbers() else { break };
            let is_alike = row.len().abs_diff(width) <= usize::from(!next.after_blank);
            let belongs = if is_grid {
                !next.after_blank
            } else if next.after_blank {
                // Only in text that is double-spaced throughout.
                is_alike && group.through == 2 * rows - 1 && group.is_mostly_new(row)
            } else if is_done || group.is_whole() || rows >= expected {
                is_alike && group.is_mostly_new(row)
            } else {
                is_alike || !is_self_contained(row)
            };
            if !belongs {
                break;
            }
            group.push(next);
        }
        group
    }

    pub(super) fn grid(&self, rows: &[Rc<Line>], goal: Option<&[Rc<Line>]>) -> super::Reading {
        fn drawing(rows: &[Rc<Line>]) -> Drawing<'_> {
            Drawing::of_rows(rows.iter().map(|row| (row.number, row.text())))
        }
        if goal.is_some_and(<[_]>::is_empty) {
            return Err("no goal follows `->`".into());
        }
        interpret(&drawing(rows), goal.map(drawing).as_ref(), &self.settings)
    }

    /// The size that `first` gives, if it is two numbers above a board rather than a row of one.
    pub(super) fn size_line(&mut self, first: &Line) -> Option<Size> {
        let &[rows, columns] = first.numbers()? else { return first.text().trim().parse().ok() };
        let size = Size::checked(rows as usize, columns as usize).ok()?;
        let mut later = Vec::new();
        let mut through = 1;
        // As a row of tiles, the two numbers could not come again in the rows that they promise.
        while later.len() < size.cells() {
            let Some(next) = self
                .cursor
                .content(through, Wait::Forever)
                .filter(|next| next.line.kind != Kind::Arrow)
            else {
                break;
            };
            match next.line.numbers() {
                Some(row)
                    if row.len() <= 2
                        && size.columns == 2
                        && (through == 1 || !next.after_blank) =>
                {
                    later.extend_from_slice(row)
                }
                Some(row) if row.len() <= 2 => break,
                _ if through == 1 => return Some(size),
                _ => break,
            }
            through = next.through;
        }
        let is_whole = later.len() == size.cells()
            && later.iter().collect::<HashSet<_>>().len() == later.len();
        (is_whole && later.iter().all(|&tile| tile as usize <= size.cells())).then_some(size)
    }
}
