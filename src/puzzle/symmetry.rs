//! The eight ways to turn or flip a rectangle.

use super::{Direction, Shape, Size};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    /// Whether the order of the rows, and of the columns, is reversed after that.
    pub flips: [bool; 2],
}

impl Symmetry {
    /// Left to right.
    pub const MIRROR: Self = Self { transposes: false, flips: [false, true] };

    /// The identity first, and those that transpose last.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flips: [bits & 1 > 0, bits & 2 > 0], transposes: bits & 4 > 0 })
    }

    pub fn size(self, size: Size) -> Size {
        if self.transposes { size.transposed() } else { size }
    }

    /// Where a cell of a board of `size` lands.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.row_and_column(cell);
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let turned = self.size(size);
        let row = if self.flips[0] { turned.rows - 1 - row } else { row };
        let column = if self.flips[1] { turned.columns - 1 - column } else { column };
        turned.cell(row, column)
    }

    /// A piece's shape and anchor once its board is turned.
    pub fn shape(self, size: Size, shape: &Shape, anchor: usize) -> (Shape, usize) {
        let mut cells: Vec<_> =
            shape.cells(size, anchor).map(|cell| self.cell(size, cell)).collect();
        cells.sort_unstable();
        Shape::of(self.size(size), &cells)
    }

    /// The direction that becomes `turned`.
    pub fn way_before(self, turned: Direction) -> Direction {
        const SQUARE: Size = Size::new(3, 3);
        const MIDDLE: usize = 4;
        let image = |way| SQUARE.step(MIDDLE, way).map(|cell| self.cell(SQUARE, cell));
        let mut ways = Direction::ALL.into_iter();
        ways.find(|&way| image(way) == SQUARE.step(MIDDLE, turned)).expect("it has an inverse")
    }
}
