//! Builds a multi-tile table by breadth-first search, a block of entries at a time.
//!
//! A turn takes a block to another, with its rows reordered, and the bits of every row reordered
//! alike. Rows' nodes and columns' nodes alternate, so one array holds the last two layers.

use foldhash::HashMap;

use super::colouring::{Arrangements, ROW_BYTES};
use super::{AxisChange, Colouring, turns};
use crate::engine::tiles::tables::build::{halves, merge};
use crate::runtime::{Frozen, Job, Pages, Stop};

const BLOCKS_A_TASK: usize = 64;
/// A row's bits are reordered by looking up this many at a time.
const CHUNK_BITS: usize = 6;
const CHUNKS: usize = 8 * ROW_BYTES / CHUNK_BITS;

/// The ways that turns reorder one group, each as the rank after for every rank before.
struct Reorderings<'a> {
    group: &'a Arrangements,
    numbers: HashMap<u32, u16>,
    ranks_after: Vec<Vec<u8>>,
}

impl<'a> Reorderings<'a> {
    fn new(group: &'a Arrangements) -> Self {
        Self { group, numbers: HashMap::default(), ranks_after: Vec::new() }
    }

    /// The number of the reordering that `turn` gives to the group on the places of `set`.
    fn number(&mut self, turn: &AxisChange, set: u32) -> u16 {
        let members = turn.shuffle.iter().filter(|&&old| old < 16 && set >> old & 1 == 1);
        let sources =
            members.rev().fold(0, |sources, old| sources << 3 | (set % (1 << old)).count_ones());
        *self.numbers.entry(sources).or_insert_with(|| {
            let Arrangements { tiles, codes, ranks } = self.group;
            let both_bits = 1 | 1 << tiles;
            let after = |code: u16| {
                (0..*tiles)
                    .map(|new| (code >> (sources >> (3 * new) & 7) & both_bits) << new)
                    .sum::<u16>()
            };
            self.ranks_after
                .push(codes.iter().map(|&code| ranks[usize::from(after(code))]).collect());
            self.ranks_after.len() as u16 - 1
        })
    }
}

/// Where a turn takes a block.
struct Link {
    block: u32,
    major: u16,
    minor: u16,
}

/// Adds to `reached` the entries whose turn leads to an entry of `source`.
fn pull(reached: &mut [u128], source: &[u8], rows_after: &[u8], bits_after: &[u8]) {
    let mut before = [[0u128; 1 << CHUNK_BITS]; CHUNKS];
    for (bit, &after) in bits_after.iter().enumerate() {
        before[usize::from(after) / CHUNK_BITS][1 << (usize::from(after) % CHUNK_BITS)] = 1 << bit;
    }
    for chunk in &mut before {
        for power in (0..CHUNK_BITS).map(|bit| 1 << bit) {
            for lower in 1..power {
                chunk[power + lower] = chunk[power] | chunk[lower];
            }
        }
    }
    let source = source.as_chunks::<ROW_BYTES>().0;
    for (reached, &after) in reached.iter_mut().zip(rows_after) {
        let [low @ .., high] = source[usize::from(after)];
        let row = u128::from(u64::from_le_bytes(low)) | u128::from(high) << 64;
        if row != 0 {
            for chunk in 0..CHUNKS {
                *reached |=
                    before[chunk][(row >> (CHUNK_BITS * chunk)) as usize % (1 << CHUNK_BITS)];
            }
        }
    }
}

/// The stored bits. `report` is told the share that is done.
pub(in crate::engine::tiles::tables) fn build(
    colouring: &Colouring,
    job: &Job,
    report: &dyn Fn(f64),
) -> Result<Frozen, Stop> {
    /// Few tables are deeper.
    const USUAL_DEPTH: f64 = 32.0;
    let size = colouring.size;
    let bytes = colouring.table_bytes();
    let block_bytes = colouring.block_bytes();
    let _room = job.memory.reserve(Pages::<u8>::footprint(bytes) + 128 * colouring.blocks())?;
    let mut stored = Pages::<u8>::zeroed(bytes)?;
    let mut layers = Pages::<u8>::zeroed(bytes)?;

    let mut major = Reorderings::new(&colouring.major);
    let mut minor = Reorderings::new(&colouring.minor);
    let mut links: Vec<Vec<Link>> = Vec::new();
    for line in 0..size.rows + size.columns {
        let turns: Vec<_> = turns(size, line).collect();
        for set in colouring.sets.iter().map(|&set| u32::from(set)) {
            let link = |turn: &AxisChange| {
                let after = turn
                    .shuffle
                    .iter()
                    .rev()
                    .fold(0, |after, &old| after << 1 | set.unbounded_shr(old.into()) & 1);
                let block = turn.line * colouring.sets.len()
                    + usize::from(colouring.set_ranks[after as usize]);
                Link {
                    block: block as u32,
                    major: major.number(turn, set),
                    minor: minor.number(turn, !set),
                }
            };
            links.push(turns.iter().map(link).collect());
        }
    }

    let goal = colouring.goal_entry();
    layers[goal / 8] = 1 << (goal % 8);
    // Which blocks have any entry in their layer.
    let mut live = vec![false; colouring.blocks()];
    live[goal / 8 / block_bytes] = true;
    let of_rows = size.rows * colouring.sets.len();
    for value in 1.. {
        let parity = value % 2;
        let (own, other) = halves(&mut layers, of_rows * block_bytes, parity);
        let (own_live, other_live) = halves(&mut live, of_rows, parity);
        let (own_stored, _) = halves(&mut stored, of_rows * block_bytes, parity);
        let own_links = halves(&mut links, of_rows, parity).0;
        let other_first = (1 - parity) * of_rows;

        let task_bytes = BLOCKS_A_TASK * block_bytes;
        let tasks = own.chunks_mut(task_bytes).zip(own_stored.chunks_mut(task_bytes));
        let tasks =
            tasks.zip(own_live.chunks_mut(BLOCKS_A_TASK)).zip(own_links.chunks(BLOCKS_A_TASK));
        job.cores().for_each(tasks, |(((layers, stored), live), links)| {
            let mut reached = vec![0; colouring.major.codes.len()];
            let blocks = layers.chunks_mut(block_bytes).zip(stored.chunks_mut(block_bytes));
            for (((layer, stored), live), links) in blocks.zip(live).zip(links) {
                for link in
                    links.iter().filter(|link| other_live[link.block as usize - other_first])
                {
                    let source =
                        &other[(link.block as usize - other_first) * block_bytes..][..block_bytes];
                    pull(
                        &mut reached,
                        source,
                        &major.ranks_after[usize::from(link.major)],
                        &minor.ranks_after[usize::from(link.minor)],
                    );
                    *live = true;
                }
                *live = *live && replace(layer, &mut reached);
                if *live && value & 2 != 0 {
                    merge(stored, layer);
                }
            }
        });
        job.check_cancel()?;
        report((value as f64 / USUAL_DEPTH).min(1.0));
        if !own_live.contains(&true) {
            break;
        }
    }
    Frozen::of_pages(stored)
}

/// Replaces `layer` with the entries reached that it does not hold, and says if there are any.
fn replace(layer: &mut [u8], reached: &mut [u128]) -> bool {
    let mut any = 0;
    for (row, reached) in layer.as_chunks_mut::<ROW_BYTES>().0.iter_mut().zip(reached) {
        let [low @ .., high] = *row;
        let fresh = std::mem::take(reached)
            & !(u128::from(u64::from_le_bytes(low)) | u128::from(high) << 64);
        row.copy_from_slice(&fresh.to_le_bytes()[..ROW_BYTES]);
        any |= fresh;
    }
    any != 0
}
