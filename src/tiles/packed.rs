//! Tile positions as keys: a field for each cell, the first cell lowest.
//!
//! A field holds its tile's goal cell XOR the blank's goal cell. So the blank is 0, and all boards
//! of one size whose goals have the blank on the same cell are one puzzle.

use crate::puzzle::{Size, TileBoard};
use crate::search::{Key, Space};

pub(super) trait TileKey: Key + Into<u128> {
    const WIDTH: usize;
    const CELLS: usize = Self::BITS / Self::WIDTH;

    #[inline(always)]
    fn tile(self, cell: usize) -> usize {
        self.field(cell * Self::WIDTH, Self::WIDTH) as usize
    }

    /// The position after the tile on `cell` slides to `blank`.
    #[inline(always)]
    fn slid(self, cell: usize, blank: usize) -> Self {
        let tile = self.tile(cell) as u64;
        self.flipped(cell * Self::WIDTH, tile).flipped(blank * Self::WIDTH, tile)
    }

    fn blank(self) -> usize {
        (0..Self::CELLS).find(|&cell| self.tile(cell) == 0).expect("a position has a blank")
    }
}

impl TileKey for u64 {
    const WIDTH: usize = 4;
}

impl TileKey for u128 {
    const WIDTH: usize = 5;
}

fn pack<K: TileKey>(homes: impl Iterator<Item = usize>, goal_blank: usize) -> K {
    homes.enumerate().fold(K::zeroed(), |key, (cell, home)| {
        key.flipped(cell * K::WIDTH, (home ^ goal_blank) as u64)
    })
}

pub(super) fn start_key<K: TileKey>(board: &TileBoard) -> K {
    pack(board.homes().into_iter().map(usize::from), board.goal_blank())
}

pub(super) struct TileSpace<K> {
    pub size: Size,
    pub goal: K,
}

impl<K: TileKey> TileSpace<K> {
    pub fn new(size: Size, goal_blank: usize) -> Self {
        Self { size, goal: pack(0..size.cells(), goal_blank) }
    }
}

impl<K: TileKey> Space<K> for TileSpace<K> {
    fn expand(&self, parents: &[K], children: &mut Vec<K>) {
        for &parent in parents {
            let blank = parent.blank();
            children.extend(self.size.neighbours(blank).map(|cell| parent.slid(cell, blank)));
        }
    }

    fn is_goal(&self, key: K) -> bool {
        key == self.goal
    }

    fn goals(&self, _limit: usize) -> Option<Vec<K>> {
        Some(vec![self.goal])
    }
}
