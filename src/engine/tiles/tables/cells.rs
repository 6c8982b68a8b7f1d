//! Sets of cells as bit masks, and the moves of a group of tiles on them.

use crate::engine::bits::Bits;
use crate::puzzle::Size;

/// Bit `n` is cell `n`.
pub(super) type Cells = u32;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub all: Cells,
    columns: usize,
    first_column: Cells,
    /// The dark squares of a chessboard.
    dark: Cells,
}

impl Geometry {
    pub fn new(size: Size) -> Self {
        let having = |test: fn((usize, usize)) -> bool| {
            Cells::of((0..size.cells()).filter(|&cell| test(size.row_and_column(cell))))
        };
        Self {
            all: having(|_| true),
            columns: size.columns,
            first_column: having(|(_, column)| column == 0),
            dark: having(|(row, column)| (row + column) % 2 == 1),
        }
    }

    pub fn beside(&self, cells: Cells) -> Cells {
        let sideways = (cells & !self.first_column) >> 1 | (cells << 1) & !self.first_column;
        (sideways | cells >> self.columns | cells << self.columns) & self.all
    }

    /// The cells that the blank can reach from `blank` without moving a tile of `occupied`.
    pub fn region(&self, occupied: Cells, blank: usize) -> Cells {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.beside(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every move flips this.
    pub fn parity(&self, occupied: Cells) -> usize {
        (occupied & self.dark).count_ones() as usize % 2
    }

    pub fn slides(&self, occupied: Cells, blank: usize) -> impl Iterator<Item = Slide> {
        let region = self.region(occupied, blank);
        (self.beside(region) & occupied).each().flat_map(move |from| {
            (self.beside(1 << from) & region).each().map(move |to| {
                let after = occupied ^ (1 << from | 1 << to);
                Slide {
                    occupied: after,
                    blank: from,
                    places: [occupied.count_below(from), after.count_below(to)],
                }
            })
        })
    }
}

/// The result of one move of a tile of the group.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub occupied: Cells,
    pub blank: usize,
    /// The tile's place in the group's reading order, before and after.
    pub places: [usize; 2],
}
