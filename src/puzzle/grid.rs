//! The geometry of a rectangle whose cells are numbered in reading order.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::PuzzleError;

/// The most rows or columns of any board.
pub(crate) const MAX_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    pub fn checked(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        if [rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Ok(Self::new(rows, columns));
        }
        Err(format!("a board of {rows}x{columns} is outside the limit of 1 to {MAX_SIDE} a side")
            .into())
    }

    pub fn square_of(cells: usize) -> Option<Self> {
        let side = cells.isqrt();
        (side > 1 && side * side == cells).then_some(Self::new(side, side))
    }

    pub const fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub fn transposed(self) -> Self {
        Self::new(self.columns, self.rows)
    }

    pub fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        // Every cell fits, and narrow division is several times faster on older processors.
        let cell = cell as u32;
        let columns = self.columns as u32;
        ((cell / columns) as usize, (cell % columns) as usize)
    }

    /// The cells of a rectangle, in reading order.
    pub fn rectangle(self, rows: Range<usize>, columns: Range<usize>) -> Vec<usize> {
        rows.flat_map(|row| columns.clone().map(move |column| self.cell(row, column))).collect()
    }

    /// For two cells of one row or column.
    #[inline(always)]
    fn are_beside(self, one: usize, other: usize) -> bool {
        (one.abs_diff(other) == 1) | (one.abs_diff(other) == self.columns)
    }

    /// The cell beside `from` on the way to `to`, which is in its row or column.
    #[inline(always)]
    pub fn toward(self, from: usize, to: usize) -> usize {
        if self.are_beside(from, to) {
            return to;
        }
        let stride = if from.abs_diff(to) < self.columns { 1 } else { self.columns };
        if to < from { from - stride } else { from + stride }
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        let from = self.row_and_column(from);
        let to = self.row_and_column(to);
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Up => cell.checked_sub(self.columns),
            Direction::Left => (self.row_and_column(cell).1 > 0).then(|| cell - 1),
            Direction::Right => (self.row_and_column(cell).1 + 1 < self.columns).then(|| cell + 1),
            Direction::Down => Some(cell + self.columns).filter(|&below| below < self.cells()),
        }
    }

    /// The cells beside `cell`, in reading order.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    pub fn direction(self, from: usize, to: usize) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == Some(to))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()))
            .ok_or("a size is ROWSxCOLUMNS, such as 3x4")?;
        Self::checked(rows, columns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

/// A way that a piece can slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
    /// Toward the last row.
    Down,
}

impl Direction {
    /// In the order that breaks ties between answers.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The columns and the rows that a step goes.
    pub(crate) fn offset(self) -> [i32; 2] {
        [[0, -1], [-1, 0], [1, 0], [0, 1]][self as usize]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }
}
