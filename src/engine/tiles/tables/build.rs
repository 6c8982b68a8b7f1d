//! Builds a table by breadth-first search, a slot's worth of entries at a time.
//!
//! Moves join slots of opposite parity. So one array holds the last two layers, one in each half,
//! and the next layer is what the newer one reaches, less the older one, which it replaces.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layout::Layout;
use super::orders::{Change, ROW_BYTES, Transfers, blocks_and_rows};
use super::rearrange::rearranged;
use super::slots::Slots;
use super::table::{Index, Pattern};
use crate::runtime::{Frozen, Job, Pages, Stop};

/// The bytes of a layer in one task.
const TASK_BYTES: usize = 1 << 16;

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
                let slot = index.slots.regions(slide.occupied).slot(slide.blank);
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
        .reserve(Pages::<u8>::footprint(by_order.table_bytes()) + 96 * by_order.slots.count())?;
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
    let bytes = index.table_bytes();
    let slot_bytes = index.orders.bits / 8;
    let mut stored = Pages::<u8>::zeroed(bytes)?;
    let mut layers = Pages::<u8>::zeroed(bytes)?;
    let moves = SlotMoves::new(index, pattern.tiles());
    let transfers = Transfers::new(&index.orders, pattern.tiles());
    let rows = blocks_and_rows(pattern.tiles()).1;

    let solved = index.bit(pattern.solved());
    layers[solved / 8] = 1 << (solved % 8);
    // Which slots have any entry in their layer.
    let mut live = vec![false; index.slots.count()];
    live[solved / index.orders.bits] = true;
    // Counting the first byte of each slot is enough to show progress.
    let sampled = AtomicUsize::new(0);

    for value in 1.. {
        let parity = (index.geometry.parity(pattern.homes) + value) % 2;
        let even = index.slots.halves[0];
        let (own, other) = halves(&mut layers, even * slot_bytes, parity);
        let (own_live, other_live) = halves(&mut live, even, parity);
        let (own_stored, _) = halves(&mut stored, even * slot_bytes, parity);
        let own_first = parity * even;
        let other_first = (1 - parity) * even;

        let slots = (TASK_BYTES / slot_bytes).clamp(1, 1024);
        let tasks =
            own.chunks_mut(slots * slot_bytes).zip(own_stored.chunks_mut(slots * slot_bytes));
        let tasks = tasks.zip(own_live.chunks_mut(slots)).zip((own_first..).step_by(slots));
        job.cores().for_each(tasks, |(((layers, stored), live), first)| {
            let mut reached = Reached::new(slot_bytes, rows, &transfers);
            let slots = layers.chunks_mut(slot_bytes).zip(stored.chunks_mut(slot_bytes));
            let mut sample = 0;
            for (((layer, stored), live), slot) in slots.zip(live).zip(first..) {
                for (source, from, to) in
                    moves.of(slot).filter(|slide| other_live[slide.0 - other_first])
                {
                    reached.add(
                        &other[(source - other_first) * slot_bytes..][..slot_bytes],
                        from,
                        to,
                    );
                }
                if *live || reached.is_used {
                    *live = reached.replace(layer);
                    sample += layer[0].count_ones() as usize;
                }
                if *live && value & 2 != 0 {
                    merge(stored, layer);
                }
            }
            sampled.fetch_add(sample, Relaxed);
        });
        job.check_cancel()?;
        report(sampled.load(Relaxed) as f64 / (8 * index.slots.count()) as f64);
        if !own_live.contains(&true) {
            break;
        }
    }
    Frozen::of_pages(stored)
}

/// The half with `parity` to write, and the other to read.
pub(super) fn halves<T>(items: &mut [T], middle: usize, parity: usize) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(middle);
    if parity == 0 { (even, odd) } else { (odd, even) }
}

pub(super) fn merge(into: &mut [u8], from: &[u8]) {
    for (into, from) in into.iter_mut().zip(from) {
        *into |= from;
    }
}

/// The entries of one slot that are a move from the last layer.
struct Reached<'a> {
    is_used: bool,
    /// Entries that came over in their own order.
    bytes: Vec<u8>,
    /// The others, a row to a word.
    rows: Vec<u32>,
    block_rows: usize,
    transfers: &'a Transfers,
}

impl<'a> Reached<'a> {
    fn new(bytes: usize, block_rows: usize, transfers: &'a Transfers) -> Self {
        Self {
            is_used: false,
            bytes: vec![0; bytes],
            rows: vec![0; bytes / ROW_BYTES],
            block_rows,
            transfers,
        }
    }

    /// Adds the entries that reach `source` when the tile at place `from` moves to place `to`.
    fn add(&mut self, source: &[u8], from: usize, to: usize) {
        self.is_used = true;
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

    /// Replaces `layer` with the entries that it does not hold, says if there are any, and resets.
    fn replace(&mut self, layer: &mut [u8]) -> bool {
        for (bytes, row) in self.bytes.as_chunks_mut::<ROW_BYTES>().0.iter_mut().zip(&self.rows) {
            merge(bytes, &row.to_le_bytes());
        }
        let mut any = 0;
        for (layer, reached) in layer.iter_mut().zip(&self.bytes) {
            *layer = reached & !*layer;
            any |= *layer;
        }
        self.bytes.fill(0);
        self.rows.fill(0);
        self.is_used = false;
        any != 0
    }
}
