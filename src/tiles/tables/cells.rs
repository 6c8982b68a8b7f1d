//! Sets of cells as bit masks, and the moves of a group of tiles on them.

use crate::puzzle::Size;

/// Bit `n` is cell `n`.
pub(super) type Cells = u32;

pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many of `cells` come before `cell`.
pub(super) fn place(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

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
            (0..size.cells())
                .filter(|&cell| test(size.row_and_column(cell)))
                .map(|cell| 1 << cell)
                .sum()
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
        each(self.beside(region) & occupied).flat_map(move |from| {
            each(self.beside(1 << from) & region).map(move |to| {
                let after = occupied ^ (1 << from | 1 << to);
                Slide {
                    occupied: after,
                    blank: from,
                    places: [place(occupied, from), place(after, to)],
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
