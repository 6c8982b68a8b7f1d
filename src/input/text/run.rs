//! A run is rows that touch. It may hold many boards, so only its next few thousand rows are kept.

use std::sync::Arc;

use foldhash::HashSet;

use crate::input::line::{Kind, Line};
use crate::input::parse::KLOTSKI;
use crate::input::prose::is_board_word;
use crate::input::stream::{Stream, Wait};
use crate::puzzle::{MAX_SIDE, Size, first_fault};

const MOST_ROWS: usize = 16 * MAX_SIDE;

pub(super) type Rows = [Arc<Line>];

#[derive(Default)]
pub(super) struct Run {
    rows: Vec<Arc<Line>>,
    /// The rows before this have been read.
    start: usize,
    /// The index of the next line to look at.
    next: usize,
    /// Its last row has been seen.
    pub is_closed: bool,
}

/// Whether a row looks like a board by itself, sound or not, more than like a row of one.
pub(super) fn is_like_board(line: &Line) -> bool {
    let count = line.tiles.len();
    let large = line.tiles.iter().filter(|&&tile| tile as usize > count).count();
    if line.is_word() && line.lone_number().is_none() || count == 0 {
        return line.text().split([' ', '\t', ',']).any(is_board_word) || line.width >= 16;
    }
    count >= 6 && large <= 1 + count / 8 && {
        let different: HashSet<_> = line.tiles.iter().collect();
        3 * different.len() > 2 * count || count >= 9 && 2 * different.len() >= count
    }
}

/// Whether `line`, which is a row, is one of the grid that `last` is in.
fn goes_on(last: &Line, line: &Line) -> bool {
    let is_heading = line.lone_number().is_some()
        && if last.is_word() {
            line.width + 1 < last.cells() && 2 * line.width != last.cells()
        } else {
            line.width < 3 && last.cells() > 2
        };
    let has_shape = Size::square_of(line.width).is_some() || line.width == KLOTSKI.cells();
    let is_board = line.width >= 9
        && has_shape
        && line.width.abs_diff(last.cells()) > 1
        && line.width != 2 * last.cells()
        && is_like_board(line);
    line.prefix().is_empty() && !is_heading && !is_board
}

impl Run {
    pub fn rows(&self) -> &Rows {
        &self.rows[self.start..]
    }

    /// Whether `line` is the next of its rows. Those before it are forgotten.
    pub fn is_at(&mut self, line: &Line) -> bool {
        self.start += self.rows().iter().take_while(|row| row.index < line.index).count();
        self.rows().first().is_some_and(|row| row.index == line.index)
    }

    /// Makes `first` its next row, as the start of a new run unless it is that already.
    pub fn move_to(&mut self, first: &Arc<Line>) {
        if !self.is_at(first) {
            *self = Self {
                rows: vec![Arc::clone(first)],
                start: 0,
                next: first.index + 1,
                is_closed: false,
            };
        } else if self.start > MOST_ROWS {
            self.rows.drain(..self.start);
            self.start = 0;
        }
    }

    pub fn is_full(&self) -> bool {
        self.rows().len() >= MOST_ROWS
    }

    /// Takes in the rows that have come, or that come within `wait`.
    pub fn fill(&mut self, stream: &mut Stream, wait: Wait) {
        while !self.is_closed && !self.is_full() && self.add_line(stream, wait) {}
    }

    /// Looks at one more line, and says whether there was one.
    pub fn add_line(&mut self, stream: &mut Stream, wait: Wait) -> bool {
        let Some(line) = stream.line(self.next, wait) else {
            self.is_closed = stream.has_ended();
            return false;
        };
        self.next += 1;
        let last = &self.rows[self.rows.len() - 1];
        // The last row may be the mistyped one, so the one before it has a say too.
        let mut above = self.rows.iter().rev().take(2);
        match line.kind {
            Kind::Row if goes_on(last, &line) => self.rows.push(line),
            Kind::Other if line.tiles.len() > 3 && first_fault(&line.tiles).is_none() => {
                self.is_closed = true
            }
            _ if above.any(|row| line.fits_beside(row, 1)) => self.rows.push(line),
            Kind::Comment | Kind::Ruled if !line.is_goal() => {}
            _ => self.is_closed = true,
        }
        true
    }
}
