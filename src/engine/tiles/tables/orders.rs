//! Numbers the orders of a group's tiles, so that a build can move 24 entries at a time.
//!
//! Labels 0 to 3 are *inner* and the rest *outer*. An order's rank has three digits:
//!
//! ```text
//! which places are inner   order of the outer tiles   order of the inner tiles
//! (a block of rows)        (a row of 24 bits)         (a bit)
//! ```
//!
//! A move changes the block, and at most one of the other two.

use crate::engine::bits::choose;

const INNER: usize = 4;
pub(super) const ROW_BYTES: usize = 3;
const ROW_BITS: usize = 8 * ROW_BYTES;

/// The labels of up to eight tiles in reading order, three bits each, the first lowest.
pub(super) type Labels = u32;

/// Takes the label at one place out, and puts it back at another.
pub(super) fn moved(labels: Labels, [from, to]: [usize; 2]) -> Labels {
    let below = |place: usize| (1 << (3 * place)) - 1;
    let rest = labels & below(from) | labels >> 3 & !below(from);
    rest & below(to) | (labels >> (3 * from) & 7) << (3 * to) | (rest & !below(to)) << 3
}

pub(super) fn sorted(tiles: usize) -> Labels {
    0o7654_3210 & ((1 << (3 * tiles)) - 1)
}

fn factorial(count: usize) -> usize {
    (1..=count).product()
}

/// The blocks of a slot, and the rows of a block.
pub(super) fn blocks_and_rows(tiles: usize) -> (usize, usize) {
    (choose(tiles, tiles.min(INNER)), factorial(tiles.saturating_sub(INNER)))
}

/// What `label` adds to the rank, given the set of the labels after it.
fn worth(label: usize, later: u32) -> usize {
    let inner = later % (1 << INNER);
    let outer = later >> INNER << INNER;
    let lehmer = |peers: u32| {
        (peers % (1 << label)).count_ones() as usize * factorial(peers.count_ones() as usize)
    };
    if label < INNER { lehmer(inner) } else { lehmer(outer) * ROW_BITS }
}

/// A rank is the sum of an entry for the first four places and one for the rest.
pub(super) struct Orders {
    first: [u16; 1 << 12],
    rest: [u16; 1 << 12],
    /// The bits of a slot.
    pub bits: usize,
}

impl Orders {
    pub fn new(tiles: usize) -> Self {
        let (blocks, rows) = blocks_and_rows(tiles);
        // The worth of `count` places, which are followed by the labels `later`.
        let part = |labels: usize, count: usize, mut later: u32| {
            (0..count).rev().fold(0, |rank, place| {
                let label = labels >> (3 * place) & 7;
                let inner_later = (later % (1 << INNER)).count_ones() as usize;
                let block = if label < INNER {
                    choose(later.count_ones() as usize, inner_later + 1)
                } else {
                    0
                };
                let worth = worth(label, later) + block * rows * ROW_BITS;
                later |= 1 << label;
                rank + worth
            }) as u16
        };
        let first = std::array::from_fn(|labels| {
            let count = tiles.min(4);
            let used = (0..count).fold(0, |used, place| used | 1 << (labels >> (3 * place) & 7));
            part(labels, count, ((1 << tiles) - 1) & !used)
        });
        let rest = std::array::from_fn(|labels| part(labels, tiles.saturating_sub(4), 0));
        Self { first, rest, bits: blocks * rows * ROW_BITS }
    }

    #[inline(always)]
    pub fn rank(&self, labels: Labels) -> usize {
        self.first[labels as usize % 4096] as usize
            + self.rest[(labels >> 12) as usize % 4096] as usize
    }
}

/// How one block's entries are found in the slot that a move leads to.
pub(super) struct Transfer {
    pub block: usize,
    pub change: Change,
}

pub(super) enum Change {
    None,
    /// For each row, the row that it is after the move.
    Rows(Vec<u8>),
    /// An index into [`Transfers::shuffles`].
    Bits(usize),
}

/// For each byte of a row after a move, the bits that it came from.
pub(super) type Shuffle = [[u32; 256]; ROW_BYTES];

pub(super) struct Transfers {
    /// By the places that the tile moves between, then by block.
    pub by_places: [[Vec<Transfer>; 8]; 8],
    pub shuffles: Vec<Shuffle>,
}

impl Transfers {
    pub fn new(orders: &Orders, tiles: usize) -> Self {
        let mut of_rank = vec![0; orders.bits];
        let mut all = vec![0];
        for label in 0..tiles {
            let insert = |labels: Labels| {
                (0..=label)
                    .map(move |place| moved(labels | (label as u32) << (3 * label), [label, place]))
            };
            all = all.into_iter().flat_map(insert).collect();
        }
        for labels in all {
            of_rank[orders.rank(labels)] = labels;
        }

        let (blocks, rows) = blocks_and_rows(tiles);
        let mut bit_moves: Vec<Vec<usize>> = Vec::new();
        let mut transfer = |block: usize, places| {
            let after = |rank| orders.rank(moved(of_rank[block * rows * ROW_BITS + rank], places));
            let row_after: Vec<u8> =
                (0..rows).map(|row| (after(row * ROW_BITS) / ROW_BITS % rows) as u8).collect();
            let bit_after: Vec<_> =
                (0..factorial(tiles.min(INNER))).map(|bit| after(bit) % ROW_BITS).collect();
            let change = if !row_after.is_sorted() {
                Change::Rows(row_after)
            } else if bit_after.is_sorted() {
                Change::None
            } else {
                if !bit_moves.contains(&bit_after) {
                    bit_moves.push(bit_after.clone());
                }
                Change::Bits(bit_moves.iter().take_while(|known| **known != bit_after).count())
            };
            Transfer { block: after(0) / ROW_BITS / rows, change }
        };
        let by_places = std::array::from_fn(|from| {
            std::array::from_fn(|to| {
                let blocks = if from.max(to) < tiles { blocks } else { 0 };
                (0..blocks).map(|block| transfer(block, [from, to])).collect()
            })
        });
        Self { by_places, shuffles: bit_moves.iter().map(|bit_after| shuffle(bit_after)).collect() }
    }
}

fn shuffle(bit_after: &[usize]) -> Shuffle {
    std::array::from_fn(|byte| {
        std::array::from_fn(|value| {
            let is_set = |after: usize| (value << (8 * byte) >> after & 1) as u32;
            bit_after.iter().enumerate().map(|(bit, &after)| is_set(after) << bit).sum()
        })
    })
}
