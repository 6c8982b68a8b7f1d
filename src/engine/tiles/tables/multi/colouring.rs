//! How tiles are coloured for a table, and how its entries are numbered.
//!
//! Colours `a` to `d` are the *major* group, and `w` to `z` the *minor*. An entry's number is
//!
//! ```text
//! the line   the places of the major group   its arrangement   the minor group's
//! (together a block of rows)                 (a row of bits)   (a bit)
//! ```

use super::Order;
use crate::engine::tiles::tables::folder::{TableKind, TableName};
use crate::puzzle::Size;

/// Room for the minor group's arrangements.
pub(super) const ROW_BYTES: usize = 9;

/// The views of a board whose goal has the blank first, the strongest first.
fn drawings(size: Size) -> &'static [&'static str] {
    match (size.rows, size.columns) {
        (4, 4) => &[".aaa wwxx wwxx bbcc", ".wwb awwb axxc axxc", ".abb ccbb wwxx wwxx"],
        (3, 4) => &[".aab cdbw xyzw"],
        (4, 3) => &[".aa bbc dwx yzw"],
        _ => &[],
    }
}

pub(crate) fn has_multi_tables(size: Size) -> bool {
    !drawings(size).is_empty()
}

/// The arrangements of one group's colours. Each is the low bits of its colours, then the high bits.
pub(super) struct Arrangements {
    pub tiles: usize,
    pub codes: Vec<u16>,
    pub ranks: Vec<u8>,
}

impl Arrangements {
    fn new(colours: impl Iterator<Item = u8>) -> Self {
        let mut tiles = 0;
        let mut counts = [0; 4];
        for colour in colours {
            counts[usize::from(colour >> 5 & 3)] += 1;
            tiles += 1;
        }
        let has_counts = |code: &u32| {
            let low = code % (1 << tiles);
            let high = code >> tiles;
            [low & !high, high & !low, low & high].map(u32::count_ones) == counts[1..]
        };
        let codes: Vec<_> =
            (0..1 << (2 * tiles)).filter(has_counts).map(|code| code as u16).collect();
        let mut ranks = vec![0; 1 << (2 * tiles)];
        for (rank, &code) in codes.iter().enumerate() {
            ranks[usize::from(code)] = rank as u8;
        }
        Self { tiles, codes, ranks }
    }
}

pub(crate) struct Colouring {
    pub(super) size: Size,
    pub(super) goal_row: usize,
    /// For each tile, bit 7 if it is of the major group, and its colour in bits 6 and 5.
    pub colours: Order,
    pub(super) major: Arrangements,
    pub(super) minor: Arrangements,
    /// The sets of places that the major group can have, and the rank of each.
    pub(super) sets: Vec<u16>,
    pub(super) set_ranks: Vec<u16>,
}

impl Colouring {
    /// The views toward a goal whose blank is in `goal_row`, the first or the second.
    pub fn all_for(size: Size, goal_row: usize) -> impl Iterator<Item = Self> {
        drawings(size).iter().map(move |drawing| {
            let mut letters = drawing.replace(' ', "").into_bytes();
            letters.swap(0, size.cell(goal_row, 0));
            letters.retain(|&letter| letter != b'.');
            let colour = |letter: u8| {
                if letter < b'w' { 0x80 | (letter - b'a') << 5 } else { (letter - b'w') << 5 }
            };
            let colours: Order =
                std::array::from_fn(|tile| letters.get(tile).copied().map_or(0, colour));
            let group = |mark| {
                Arrangements::new(
                    colours[..letters.len()]
                        .iter()
                        .copied()
                        .filter(move |colour| colour & 0x80 == mark),
                )
            };
            let major = group(0x80);
            let minor = group(0);
            let sets: Vec<u16> = (0..1 << letters.len())
                .filter(|set: &u16| set.count_ones() as usize == major.tiles)
                .collect();
            let mut set_ranks = vec![0; 1 << letters.len()];
            for (rank, &set) in (0..).zip(&sets) {
                set_ranks[usize::from(set)] = rank;
            }
            Self { size, goal_row, colours, major, minor, sets, set_ranks }
        })
    }

    pub(in crate::engine::tiles::tables) fn name(&self) -> TableName {
        let packed = self
            .colours
            .iter()
            .fold(self.goal_row as u64, |packed, colour| packed << 3 | u64::from(colour >> 5));
        TableName {
            kind: TableKind::Multi,
            size: self.size,
            words: [(packed >> 28) as u32, packed as u32 % (1 << 28)],
        }
    }

    pub(super) fn block_bytes(&self) -> usize {
        self.major.codes.len() * ROW_BYTES
    }

    pub(super) fn blocks(&self) -> usize {
        (self.size.rows + self.size.columns) * self.sets.len()
    }

    pub fn table_bytes(&self) -> usize {
        self.blocks() * self.block_bytes()
    }

    /// The entry for a node, given bits 7, 6 and 5 of its tiles' colours, and a way to `gather` the
    /// bits of a word that a mask selects.
    #[inline(always)]
    pub fn entry(
        &self,
        line: usize,
        [is_major, high, low]: [u32; 3],
        gather: impl Fn(u32, u32) -> u32,
    ) -> usize {
        let places = self.set_ranks.len() as u32 - 1;
        let rank = |group: &Arrangements, set: u32| {
            usize::from(group.ranks[(gather(low, set) | gather(high, set) << group.tiles) as usize])
        };
        let block =
            line * self.sets.len() + usize::from(self.set_ranks[(is_major & places) as usize]);
        (block * self.major.codes.len() + rank(&self.major, is_major & places)) * 8 * ROW_BYTES
            + rank(&self.minor, !is_major & places)
    }

    /// The same, plainly, for a node's tiles.
    pub fn entry_of(&self, line: usize, tiles: Order) -> usize {
        let plane = |bit: u32| {
            tiles.iter().rev().fold(0, |plane, &tile| {
                plane << 1 | u32::from(self.colours[usize::from(tile % 16)]) >> bit & 1
            })
        };
        let gather = |word: u32, mask: u32| {
            (0..16).rev().fold(0, |bits, at| bits << (mask >> at & 1) | (word & mask) >> at & 1)
        };
        self.entry(line, [7, 6, 5].map(plane), gather)
    }

    pub fn goal_entry(&self) -> usize {
        self.entry_of(self.goal_row, std::array::from_fn(|tile| tile as u8))
    }
}
