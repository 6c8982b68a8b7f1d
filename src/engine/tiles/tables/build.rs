//! Builds a table of steps. A block of its search is one slot's entries.

use super::layers::{Blocks, LastLayer, Reached, fill, merge};
use super::layout::Layout;
use super::orders::{Change, ROW_BYTES, Transfers, blocks_and_rows};
use super::rearrange::rearranged;
use super::slots::Slots;
use super::table::{Index, Pattern};
use crate::runtime::{Frozen, Job, Pages, Stop};

/// For each slot, its moves: the slot reached, then the tile's two places in three bits each.
struct SlotMoves {
    starts: Vec<u32>,
    packed: Vec<u32>,
}

impl SlotMoves {
    fn new(index: &Index, tiles: usize) -> Self {
        let mut moves = Self { starts: vec![0], packed: Vec::new() };
        for (occupied, blank) in Slots::list(index.geometry, tiles) {
            for slide in index.geometry.slides(occupied, blank) {
                let slot = index.slots.slot(slide.occupied, slide.blank);
                let [from, to] = slide.places;
                moves.packed.push((slot << 6 | from << 3 | to) as u32);
            }
            moves.starts.push(moves.packed.len() as u32);
        }
        moves.packed.shrink_to_fit();
        moves
    }

    fn of(&self, slot: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        let packed = &self.packed[self.starts[slot] as usize..self.starts[slot + 1] as usize];
        packed
            .iter()
            .map(|&packed| packed as usize)
            .map(|packed| (packed >> 6, packed >> 3 & 7, packed & 7))
    }
}

/// The stored bits for `pattern`, laid out by order. `report` is told the share that is done.
pub(super) fn build(
    pattern: &Pattern,
    by_order: &Index,
    job: &Job,
    report: &dyn Fn(f64),
) -> Result<Frozen, Stop> {
    // Beside the table itself: a second array, and each slot's moves and numbers.
    let _room = job
        .memory
        .reserve(Pages::footprint(by_order.table_bytes()) + 96 * by_order.slots.count())?;
    let by_slot = Index::new(pattern.size, pattern.tiles(), Layout::BySlot);
    let bits = build_by_slot(pattern, &by_slot, job, report)?;
    rearranged(&bits, [&by_slot, by_order], pattern.tiles(), job.cores())
}

pub(super) fn build_by_slot(
    pattern: &Pattern,
    index: &Index,
    job: &Job,
    report: &dyn Fn(f64),
) -> Result<Frozen, Stop> {
    let blocks = Blocks { halves: index.slots.halves, bytes: index.orders.bits / 8 };
    let moves = SlotMoves::new(index, pattern.tiles());
    let transfers = Transfers::new(&index.orders, pattern.tiles());
    let new_buffer = || SlotBuffer {
        bytes: vec![0; index.orders.bits / 8],
        rows: vec![0; index.orders.bits / 8 / ROW_BYTES],
        block_rows: blocks_and_rows(pattern.tiles()).1,
        moves: &moves,
        transfers: &transfers,
    };
    fill(blocks, index.bit(pattern.solved()), new_buffer, job, report)
}

struct SlotBuffer<'a> {
    /// Entries that came over in their own order.
    bytes: Vec<u8>,
    /// The others, a row to a word.
    rows: Vec<u32>,
    block_rows: usize,
    moves: &'a SlotMoves,
    transfers: &'a Transfers,
}

impl SlotBuffer<'_> {
    /// Adds the entries that reach `source` when the tile at place `from` moves to place `to`.
    fn add(&mut self, source: &[u8], from: usize, to: usize) {
        match self.block_rows {
            _ if from == to => merge(&mut self.bytes, source),
            1 => self.add_reordered::<1>(source, from, to),
            2 => self.add_reordered::<2>(source, from, to),
            6 => self.add_reordered::<6>(source, from, to),
            _ => self.add_reordered::<24>(source, from, to),
        }
    }

    fn add_reordered<const ROWS: usize>(&mut self, source: &[u8], from: usize, to: usize) {
        let blocks = source.as_chunks::<ROW_BYTES>().0.as_chunks::<ROWS>().0;
        let word = |row: &[u8; ROW_BYTES]| u32::from_le_bytes([row[0], row[1], row[2], 0]);
        let own = self
            .rows
            .as_chunks_mut::<ROWS>()
            .0
            .iter_mut()
            .zip(self.bytes.chunks_exact_mut(ROWS * ROW_BYTES));
        for ((rows, bytes), transfer) in own.zip(&self.transfers.by_places[from][to]) {
            let block = &blocks[transfer.block];
            if ROWS > 2 && block.as_flattened().iter().fold(0, |any, byte| any | byte) == 0 {
                continue;
            }
            match &transfer.change {
                Change::None => merge(bytes, block.as_flattened()),
                Change::Rows(after) => {
                    for (row, &after) in rows.iter_mut().zip(&after[..ROWS]) {
                        *row |= word(&block[after as usize]);
                    }
                }
                Change::Bits(shuffle) => {
                    let [low, middle, high] = &self.transfers.shuffles[*shuffle];
                    for (row, source) in rows.iter_mut().zip(block) {
                        *row |= low[source[0] as usize]
                            | middle[source[1] as usize]
                            | high[source[2] as usize];
                    }
                }
            }
        }
    }
}

impl Reached for SlotBuffer<'_> {
    fn gather(&mut self, slot: usize, last: &LastLayer) -> bool {
        let mut has_source = false;
        for (source, from, to) in self.moves.of(slot) {
            if let Some(source) = last.block(source) {
                self.add(source, from, to);
                has_source = true;
            }
        }
        has_source
    }

    fn replace(&mut self, layer: &mut [u8]) -> bool {
        for (bytes, row) in self.bytes.as_chunks_mut::<ROW_BYTES>().0.iter_mut().zip(&self.rows) {
            let [low, middle, high, _] = row.to_le_bytes();
            *bytes = [bytes[0] | low, bytes[1] | middle, bytes[2] | high];
        }
        let mut any = 0;
        for (layer, reached) in layer.iter_mut().zip(&self.bytes) {
            *layer = reached & !*layer;
            any |= *layer;
        }
        self.bytes.fill(0);
        self.rows.fill(0);
        any != 0
    }
}
