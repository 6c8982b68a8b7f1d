//! Tile positions as keys: a field for each cell, the first cell lowest.
//!
//! A field holds its tile's goal cell XOR the blank's goal cell. So the blank is 0, and all boards
//! of one size whose goals have the blank on the same cell are one puzzle.

use std::ops::BitXor;

use crate::engine::search::{Key, Space};
use crate::puzzle::{Metric, Size, TileBoard};
use crate::runtime::{Job, Stop};

pub(super) trait TileKey: Key + Into<u128> + BitXor<Output = Self> {
    const WIDTH: usize;
    const CELLS: usize = Self::BITS / Self::WIDTH;

    #[inline(always)]
    fn tile(self, cell: usize) -> usize {
        self.field(cell * Self::WIDTH, Self::WIDTH) as usize
    }

    /// Puts `tile` in each field of this key that holds 1.
    fn times(self, tile: usize) -> Self;

    /// The position after the tile on `cell` slides to `blank`.
    #[inline(always)]
    fn slid(self, cell: usize, blank: usize) -> Self {
        let tile = self.tile(cell) as u64;
        self.flipped(cell * Self::WIDTH, tile).flipped(blank * Self::WIDTH, tile)
    }

    /// The same for any cell of the blank's row or column.
    #[inline(always)]
    fn pushed(self, cell: usize, blank: usize, size: Size) -> Self {
        let mut key = self;
        let mut blank = blank;
        while blank != cell {
            let next = size.toward(blank, cell);
            key = key.slid(next, blank);
            blank = next;
        }
        key
    }

    fn blank(self) -> usize {
        (0..Self::CELLS).find(|&cell| self.tile(cell) == 0).expect("a position has a blank")
    }
}

impl TileKey for u64 {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn times(self, tile: usize) -> Self {
        self * tile as Self
    }
}

impl TileKey for u128 {
    const WIDTH: usize = 5;

    #[inline(always)]
    fn times(self, tile: usize) -> Self {
        self * tile as Self
    }
}

fn pack<K: TileKey>(homes: impl Iterator<Item = usize>, goal_blank: usize) -> K {
    homes
        .enumerate()
        .fold(K::ZERO, |key, (cell, home)| key.flipped(cell * K::WIDTH, (home ^ goal_blank) as u64))
}

pub(super) fn start_key<K: TileKey>(board: &TileBoard) -> K {
    pack(board.homes().into_iter().map(usize::from), board.goal_blank())
}

/// The tiles of the position that `key` names, on a board with `board`'s goal.
pub(super) fn tiles_of<K: TileKey>(key: K, board: &TileBoard) -> Vec<u16> {
    let goal_blank = board.goal_blank();
    (0..board.size.cells()).map(|cell| board.goal[key.tile(cell) ^ goal_blank]).collect()
}

pub(super) struct TileSpace<K> {
    size: Size,
    pub goal: K,
    /// For each cell of the blank, those that it reaches in a move.
    reach: Vec<Vec<usize>>,
}

impl<K: TileKey> TileSpace<K> {
    pub fn new(board: &TileBoard, metric: Metric) -> Self {
        let reach = (0..board.size.cells())
            .map(|blank| metric.tile_reach(board.size, blank).collect())
            .collect();
        Self { size: board.size, goal: goal_key(board), reach }
    }

    /// The blank's next cell and the key there, for each move in order.
    #[inline(always)]
    pub fn moves(&self, key: K, blank: usize) -> impl Iterator<Item = (usize, K)> {
        self.reach[blank].iter().map(move |&cell| (cell, key.pushed(cell, blank, self.size)))
    }
}

pub(super) fn goal_key<K: TileKey>(board: &TileBoard) -> K {
    pack(0..board.size.cells(), board.goal_blank())
}

impl<K: TileKey> Space<K> for TileSpace<K> {
    fn expand(&self, parents: &[K], children: &mut Vec<K>) {
        for &parent in parents {
            children.extend(self.moves(parent, parent.blank()).map(|(_, child)| child));
        }
    }

    fn most_children(&self) -> usize {
        self.size.rows + self.size.columns
    }

    fn is_goal(&self, key: K) -> bool {
        key == self.goal
    }

    fn goals(&self, _limit: usize, _job: &Job) -> Result<Option<Vec<K>>, Stop> {
        Ok(Some(vec![self.goal]))
    }
}
