//! Builds a multi-tile table.
//!
//! A turn takes a block to another, with its rows reordered, and the bits of every row reordered
//! alike. Rows' nodes and columns' nodes alternate, so they are the two halves of the search.

use foldhash::HashMap;

use super::colouring::{Arrangements, ROW_BYTES};
use super::{AxisChange, Colouring, turns};
use crate::engine::tiles::tables::layers::{Blocks, LastLayer, Reached, fill};
use crate::runtime::{Frozen, Job, Pages, Stop};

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
        let row = word(source[usize::from(after)]);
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
    let size = colouring.size;
    let bytes = colouring.table_bytes();
    let _room = job.memory.reserve(Pages::footprint(bytes) + 128 * colouring.blocks())?;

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

    let halves = [size.rows, size.columns].map(|lines| lines * colouring.sets.len());
    let new_buffer = || BlockBuffer {
        rows: vec![0; colouring.major.codes.len()],
        links: &links,
        major: &major.ranks_after,
        minor: &minor.ranks_after,
    };
    let blocks = Blocks { halves, bytes: colouring.block_bytes() };
    fill(blocks, colouring.goal_entry(), new_buffer, job, report)
}

struct BlockBuffer<'a> {
    rows: Vec<u128>,
    links: &'a [Vec<Link>],
    major: &'a [Vec<u8>],
    minor: &'a [Vec<u8>],
}

impl Reached for BlockBuffer<'_> {
    fn gather(&mut self, block: usize, last: &LastLayer) -> bool {
        let mut has_source = false;
        for link in &self.links[block] {
            if let Some(source) = last.block(link.block as usize) {
                let rows_after = &self.major[usize::from(link.major)];
                pull(&mut self.rows, source, rows_after, &self.minor[usize::from(link.minor)]);
                has_source = true;
            }
        }
        has_source
    }

    fn replace(&mut self, layer: &mut [u8]) -> bool {
        let mut any = 0;
        for (row, reached) in layer.as_chunks_mut::<ROW_BYTES>().0.iter_mut().zip(&mut self.rows) {
            let fresh = std::mem::take(reached) & !word(*row);
            row.copy_from_slice(&fresh.to_le_bytes()[..ROW_BYTES]);
            any |= fresh;
        }
        any != 0
    }
}

fn word([low @ .., high]: [u8; ROW_BYTES]) -> u128 {
    u128::from(u64::from_le_bytes(low)) | u128::from(high) << 64
}
