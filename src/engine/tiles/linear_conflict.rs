//! A position of any size, with an admissible heuristic that needs no table: Manhattan distance
//! and linear conflict (Hansson, Mayer and Yung, 1992), which adds two moves for each tile
//! that must leave its home row or column to let another pass.

use crate::puzzle::{Size, TileBoard};

/// A row and a column.
type Place = [u8; 2];

#[derive(Clone)]
pub(super) struct LinearConflict {
    size: Size,
    /// For each cell, its own place and its tile's home. The blank's entry is stale.
    places: Vec<Place>,
    homes: Vec<Place>,
    pub blank: usize,
    pub heuristic: usize,
}

impl LinearConflict {
    pub fn new(board: &TileBoard) -> Self {
        let size = board.size;
        let place = |cell| <[usize; 2]>::from(size.row_and_column(cell)).map(|at| at as u8);
        let mut position = Self {
            size,
            places: (0..size.cells()).map(place).collect(),
            homes: board.homes().into_iter().map(|home| place(home.into())).collect(),
            blank: board.start_blank(),
            heuristic: 0,
        };
        let tiles = (0..size.cells()).filter(|&cell| cell != position.blank);
        let distance: usize = tiles.map(|cell| position.distance(cell)).sum();
        let lines =
            (0..size.rows).map(|row| (0, row)).chain((0..size.columns).map(|column| (1, column)));
        position.heuristic =
            distance + lines.map(|(axis, line)| position.conflicts(axis, line)).sum::<usize>();
        position
    }

    fn distance(&self, cell: usize) -> usize {
        let at = self.places[cell];
        let home = self.homes[cell];
        usize::from(at[0].abs_diff(home[0])) + usize::from(at[1].abs_diff(home[1]))
    }

    /// The extra moves for a row (`axis` 0) or a column: only a rising run of its own tiles can stay.
    fn conflicts(&self, axis: usize, line: usize) -> usize {
        let Size { rows, columns } = self.size;
        let (first, stride, length) =
            if axis == 0 { (line * columns, 1, columns) } else { (line, columns, rows) };
        // Patience sorting, with the set of the piles' tops as bits.
        let mut tops = [0u64; 4];
        let mut leaving = 0;
        for cell in (0..length).map(|index| first + index * stride) {
            let home = self.homes[cell];
            if usize::from(home[axis]) == line && cell != self.blank {
                let word = usize::from(home[1 - axis] / 64);
                let bit = 1u64 << (home[1 - axis] % 64);
                let higher =
                    |at: usize| if at == word { tops[at] & bit.wrapping_neg() } else { tops[at] };
                if let Some(at) = (word..length.div_ceil(64)).find(|&at| higher(at) != 0) {
                    tops[at] ^= 1 << higher(at).trailing_zeros();
                    leaving += 1;
                }
                tops[word] |= bit;
            }
        }
        2 * leaving
    }

    /// Slides the tile on `cell`, which is beside the blank.
    pub fn slide(&mut self, cell: usize) {
        let from = self.places[cell];
        let to = self.places[self.blank];
        let home = self.homes[cell];
        let axis = usize::from(from[0] == to[0]);
        // Only the tile's home line across its way can gain or lose a conflict.
        let line = [from[axis], to[axis]].contains(&home[axis]).then_some(usize::from(home[axis]));
        let before = self.distance(cell) + line.map_or(0, |line| self.conflicts(axis, line));
        let target = self.blank;
        self.undo(cell, self.heuristic);
        self.heuristic += self.distance(target) + line.map_or(0, |line| self.conflicts(axis, line));
        self.heuristic -= before;
    }

    /// Slides the tile on `cell` to reach a position whose heuristic is known.
    pub fn undo(&mut self, cell: usize, heuristic: usize) {
        self.homes[self.blank] = self.homes[cell];
        self.blank = cell;
        self.heuristic = heuristic;
    }
}
