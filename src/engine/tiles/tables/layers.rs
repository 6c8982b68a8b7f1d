//! The breadth-first search that fills a table, a block of entries at a time.
//!
//! The blocks are in two halves, and every move goes from one half to the other. So one array holds
//! the last two layers. The next layer is what the newer one reaches, less the older, which it replaces.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::runtime::{Frozen, Job, Pages, Stop};

/// The bytes of a layer in one task.
const TASK_BYTES: usize = 1 << 16;

/// How a table's entries are grouped.
pub(super) struct Blocks {
    pub halves: [usize; 2],
    pub bytes: usize,
}

/// The newer of the two layers.
pub(super) struct LastLayer<'a> {
    bits: &'a [u8],
    is_occupied: &'a [bool],
    first_block: usize,
    block_bytes: usize,
}

impl LastLayer<'_> {
    /// Its entries in `block`, unless it has none there.
    #[inline(always)]
    pub fn block(&self, block: usize) -> Option<&[u8]> {
        let place = block - self.first_block;
        self.is_occupied[place].then(|| &self.bits[place * self.block_bytes..][..self.block_bytes])
    }
}

/// One thread's buffer for the entries of a block that are a move from the last layer.
pub(super) trait Reached {
    /// Finds those of `block`. It is false if no move leads from there into the layer.
    fn gather(&mut self, block: usize, last: &LastLayer) -> bool;

    /// Replaces `layer` with the entries that it does not hold, says if there are any, and resets.
    fn replace(&mut self, layer: &mut [u8]) -> bool;
}

/// The second-lowest bit of each entry's distance from `goal`. `report` is told the share that is done.
pub(super) fn fill<R: Reached>(
    Blocks { halves: [first_half, second_half], bytes }: Blocks,
    goal: usize,
    new_buffer: impl Fn() -> R + Sync,
    job: &Job,
    report: &dyn Fn(f64),
) -> Result<Frozen, Stop> {
    let blocks = first_half + second_half;
    let blocks_a_task = (TASK_BYTES / bytes).clamp(1, 1024);
    let mut stored = Pages::zeroed(blocks * bytes)?;
    let mut layers = Pages::zeroed(blocks * bytes)?;
    let mut is_occupied = vec![false; blocks];
    let goal_block = goal / 8 / bytes;
    layers[goal / 8] = 1 << (goal % 8);
    is_occupied[goal_block] = true;
    // Counting the first byte of each block is enough to show progress.
    let sampled = AtomicUsize::new(0);

    for distance in 1.. {
        let half = (usize::from(goal_block >= first_half) + distance) % 2;
        let (own, other) = halves(&mut layers, first_half * bytes, half);
        let (own_occupied, other_occupied) = halves(&mut is_occupied, first_half, half);
        let (own_stored, _) = halves(&mut stored, first_half * bytes, half);
        let last = LastLayer {
            bits: other,
            is_occupied: other_occupied,
            first_block: (1 - half) * first_half,
            block_bytes: bytes,
        };
        let tasks = own
            .chunks_mut(blocks_a_task * bytes)
            .zip(own_stored.chunks_mut(blocks_a_task * bytes))
            .zip(own_occupied.chunks_mut(blocks_a_task))
            .zip((half * first_half..).step_by(blocks_a_task));
        job.cores().for_each(tasks, |(((layers, stored), is_occupied), first)| {
            let mut reached = new_buffer();
            let blocks = layers.chunks_mut(bytes).zip(stored.chunks_mut(bytes));
            let mut sample = 0;
            for (((layer, stored), is_occupied), block) in blocks.zip(is_occupied).zip(first..) {
                if reached.gather(block, &last) || *is_occupied {
                    *is_occupied = reached.replace(layer);
                    sample += layer[0].count_ones() as usize;
                }
                if *is_occupied && distance & 2 != 0 {
                    merge(stored, layer);
                }
            }
            sampled.fetch_add(sample, Relaxed);
        });
        job.check_cancel()?;
        report(sampled.load(Relaxed) as f64 / (8 * blocks) as f64);
        if !own_occupied.contains(&true) {
            break;
        }
    }
    Frozen::of_pages(stored)
}

/// The half to write, and the other to read.
fn halves<T>(items: &mut [T], middle: usize, half: usize) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if half == 0 { (first, second) } else { (second, first) }
}

pub(super) fn merge(into: &mut [u8], from: &[u8]) {
    for (into, from) in into.iter_mut().zip(from) {
        *into |= from;
    }
}
