//! Turns a table from the layout that a build makes into the one that is quicker to search.

use super::layout::WORD_BITS;
use super::slots::Slots;
use super::table::Index;
use crate::runtime::{Cores, Frozen, Pages, Stop, prefetch};

/// The orders in one task: a cache line of each slot.
const BAND: usize = 512;

/// The entries of `bits`, which `by_slot` numbers, as `by_order` numbers them.
pub(super) fn rearranged(
    bits: &[u8],
    [by_slot, by_order]: [&Index; 2],
    tiles: usize,
    cores: &Cores,
) -> Result<Frozen, Stop> {
    let slot_bytes = by_slot.orders.bits / 8;
    let orders = by_slot.orders.bits;
    let mut old_slots = vec![0; by_slot.slots.count()];
    for (old, (occupied, blank)) in (0u32..).zip(Slots::list(by_slot.geometry, tiles)) {
        old_slots[by_order.slots.slot(occupied, blank)] = old;
    }
    let mut table = Pages::zeroed(by_order.table_bytes())?;
    let row_bytes = table.len() / orders;
    let bands = table.chunks_mut(BAND * row_bytes).zip((0..).step_by(BAND / 8));
    cores.for_each(bands, |(band, first_byte)| {
        for (column, slots) in old_slots.chunks(WORD_BITS).enumerate() {
            let starts = slots.iter().map(|&slot| slot as usize * slot_bytes + first_byte);
            for start in starts.clone() {
                prefetch(&bits[start]);
            }
            for (word, rows) in band.chunks_mut(WORD_BITS * row_bytes).enumerate() {
                let mut square = [0; WORD_BITS];
                for (line, start) in square.iter_mut().zip(starts.clone()) {
                    *line = first_word(&bits[start + 8 * word..]);
                }
                transpose(&mut square);
                for (row, line) in rows.chunks_mut(row_bytes).zip(square) {
                    row.as_chunks_mut().0[column] = line.to_le_bytes();
                }
            }
        }
    });
    Frozen::of_pages(table)
}

/// Up to eight bytes, the first lowest.
#[inline(always)]
fn first_word(bytes: &[u8]) -> u64 {
    let short = || bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.first_chunk().copied().map_or_else(short, u64::from_le_bytes)
}

/// Turns a square of bits about its diagonal, by swapping ever smaller corners.
#[inline(always)]
fn transpose(square: &mut [u64; WORD_BITS]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for rows in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & left_halves;
                *upper ^= differing << side;
                *lower ^= differing;
            }
        }
    }
}
