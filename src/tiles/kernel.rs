//! Tile moves guided by pattern tables.
//!
//! A node keeps a *lane* for each of two views toward the goal and, for A*, toward the start:
//!
//! ```text
//! 31          21 20                                                  0
//! [ sum        ][ seven groups: a spare bit and the value modulo 4   ]
//! ```
//!
//! A move changes one group of each lane, so a child costs one table read a lane.

use std::array::from_fn;

use super::packed::TileKey;
use super::projection::{MEMBER, Projection};
use super::tables::{Arrangement, DatabaseSet, Ranks, StoredBit, values};
use crate::puzzle::{Direction, Size};
use crate::search::{BATCH, End, Kernel, Node};

const SUM_SHIFT: u32 = 21;
const SPARE_BITS: u32 = 0o4_444_444;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileNode<K, const LANES: usize> {
    key: K,
    lanes: [u32; LANES],
    link: u32,
    depth: u16,
    /// The blank's cell times 8, plus the direction of its last move or [`NO_MOVE`].
    arrival: u16,
}

const NO_MOVE: usize = 4;

impl<K: TileKey, const LANES: usize> Node for TileNode<K, LANES> {
    type Key = K;

    #[inline(always)]
    fn key(&self) -> K {
        self.key
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.depth as usize
    }

    #[inline(always)]
    fn heuristic(&self, end: End) -> usize {
        let first = if end == End::Goal { 0 } else { LANES - 2 };
        (self.lanes[first].max(self.lanes[first + 1]) >> SUM_SHIFT) as usize
    }

    #[inline(always)]
    fn link(&self) -> u32 {
        self.link
    }

    #[inline(always)]
    fn with_link(self, link: u32) -> Self {
        Self { link, ..self }
    }
}

/// The moves after one arrival: four 16-bit fields, of which `count` hold the children's arrivals.
#[derive(Clone, Copy, Default)]
struct Onward {
    arrivals: u64,
    count: usize,
}

pub(super) struct TileKernel<'a, K, const LANES: usize> {
    /// The positions that the lanes measure the way to, two lanes each.
    ends: &'a [(K, &'a DatabaseSet)],
    onward: [Onward; 256],
    /// For each tile and lane, its group's projection, and where the lane holds that group.
    projections: Vec<[Projection<'a>; LANES]>,
    shifts: [[u32; LANES]; 32],
    pub use_vectors: bool,
}

/// One child's table reads, as they go from pass to pass.
#[derive(Clone, Copy)]
struct Read<'a, const LANES: usize> {
    moved: usize,
    ranks: [Ranks; LANES],
    entries: [StoredBit<'a>; LANES],
}

pub(super) struct Reads<'a, const LANES: usize>([Read<'a, LANES>; 4 * BATCH]);

impl<const LANES: usize> Default for Reads<'_, LANES> {
    fn default() -> Self {
        Self(
            [Read {
                moved: 0,
                ranks: [Ranks::default(); LANES],
                entries: [StoredBit::UNUSED; LANES],
            }; 4 * BATCH],
        )
    }
}

impl<'a, K: TileKey, const LANES: usize> TileKernel<'a, K, LANES> {
    /// `ends` holds the goal and, when there are four lanes, the start.
    pub fn new(size: Size, ends: &'a [(K, &'a DatabaseSet)]) -> Self {
        let first = &ends[0].1.0[0][0];
        let unused = Projection {
            board_cell: [0; 32],
            labels: [0; 32],
            table_cell: [0; 32],
            table: first.table.reader(),
        };
        let (mut projections, mut shifts) =
            (vec![[unused; LANES]; K::CELLS.next_power_of_two()], [[0; LANES]; 32]);
        for lane in 0..LANES {
            let (end, databases) = ends[lane / 2];
            for (number, group) in (0..).zip(&databases.0[lane % 2]) {
                let tiles = || group.homes.iter().map(|&home| end.tile(home));
                let mut labels = [0; 32];
                (MEMBER..).zip(tiles()).for_each(|(label, tile)| labels[tile] = label);
                let projection = Projection {
                    board_cell: group.board_cell,
                    labels,
                    table_cell: group.table_cell,
                    table: group.table.reader(),
                };
                tiles().for_each(|tile| {
                    (projections[tile][lane], shifts[tile][lane]) = (projection, 3 * number)
                });
            }
        }
        Self { ends, onward: onward(size), projections, shifts, use_vectors: true }
    }

    pub fn roots<const COUNT: usize>(&self, keys: [K; COUNT]) -> [TileNode<K, LANES>; COUNT] {
        // Each group of each lane for each root, named by one of its tiles.
        let groups = || {
            (0..COUNT * LANES).map(|index| (index / LANES, index % LANES)).flat_map(
                |(root, lane)| {
                    let (end, databases) = self.ends[lane / 2];
                    databases.0[lane % 2]
                        .iter()
                        .map(move |group| (root, lane, end.tile(group.homes[0]), &*group.table))
                },
            )
        };
        let values = values(groups().map(|(root, lane, tile, table)| {
            let projection = &self.projections[tile][lane];
            let (occupied, labels) = projection.read(keys[root]);
            (
                table,
                Arrangement {
                    occupied,
                    labels,
                    blank: projection.table_cell[keys[root].blank()].into(),
                },
            )
        }));
        let mut roots = keys.map(|key| TileNode {
            key,
            lanes: [0; LANES],
            link: 0,
            depth: 0,
            arrival: (key.blank() * 8 + NO_MOVE) as u16,
        });
        for ((root, lane, tile, _), value) in groups().zip(values) {
            roots[root].lanes[lane] += value << SUM_SHIFT | (value % 4) << self.shifts[tile][lane];
        }
        roots
    }

    /// Passes without a hard branch: list the moves, rank the groups, find, fetch and use the entries.
    /// Short loops keep far more reads in flight than one long one.
    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[TileNode<K, LANES>],
        children: &mut Vec<TileNode<K, LANES>>,
        reads: &mut Reads<'a, LANES>,
        look: impl Fn(&Projection, K) -> (u32, u32),
    ) {
        let (mut moves, mut count) = ([0u16; 4 * BATCH], 0);
        for (number, parent) in (0..).zip(parents) {
            let onward = self.onward[parent.arrival as usize % 256];
            let fields = onward.arrivals + number * 0x0100_0100_0100_0100;
            moves[count..count + 4]
                .copy_from_slice(&from_fn::<_, 4, _>(|field| (fields >> (16 * field)) as u16));
            count += onward.count;
        }

        children.clear();
        let reads = &mut reads.0[..count];
        for (read, &step) in reads.iter_mut().zip(&moves) {
            let (parent, arrival) = (&parents[usize::from(step >> 8)], step % 256);
            let blank = arrival as usize / 8;
            let key = parent.key.slid(blank, parent.arrival as usize / 8);
            children.push(TileNode { key, depth: parent.depth + 1, arrival, ..*parent });
            read.moved = parent.key.tile(blank);
            for (ranks, projection) in read.ranks.iter_mut().zip(&self.projections[read.moved]) {
                let (occupied, labels) = look(projection, key);
                *ranks = projection.table.ranks(Arrangement {
                    occupied,
                    labels,
                    blank: projection.table_cell[blank].into(),
                });
            }
        }

        for read in reads.iter_mut() {
            let projections = &self.projections[read.moved];
            read.entries = from_fn(|lane| projections[lane].table.entry(read.ranks[lane]));
        }

        reads.iter().for_each(|read| read.entries.iter().for_each(|entry| entry.prefetch()));
        for (child, read) in children.iter_mut().zip(reads) {
            let (bits, shifts) = (read.entries.map(StoredBit::read), self.shifts[read.moved % 32]);
            child.lanes = from_fn(|lane| {
                let (before, shift) = (child.lanes[lane], shifts[lane]);
                let fell = (((before >> shift) + 1) >> 1 ^ bits[lane]) & 1;
                (before + (1 << SUM_SHIFT) + ((1 + 2 * fell) << shift) - (fell << (SUM_SHIFT + 1)))
                    & !SPARE_BITS
            });
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn expand_with_vectors(
        &self,
        parents: &[TileNode<K, LANES>],
        children: &mut Vec<TileNode<K, LANES>>,
        reads: &mut Reads<'a, LANES>,
    ) {
        self.expand_with(parents, children, reads, |projection, key| {
            super::projection::vector::read(projection, key)
        });
    }
}

fn onward(size: Size) -> [Onward; 256] {
    let mut all = [Onward::default(); 256];
    for blank in 0..size.cells() {
        for direction in Direction::ALL {
            let Some(cell) = size.step(blank, direction) else { continue };
            for last in (0..=NO_MOVE).filter(|&last| last != direction.opposite() as usize) {
                let onward = &mut all[blank * 8 + last];
                onward.arrivals |= ((cell * 8 + direction as usize) as u64) << (16 * onward.count);
                onward.count += 1;
            }
        }
    }
    all
}

impl<'a, K: TileKey, const LANES: usize> Kernel for TileKernel<'a, K, LANES> {
    type Node = TileNode<K, LANES>;
    type Scratch = Reads<'a, LANES>;

    #[allow(unsafe_code)]
    fn expand(
        &self,
        parents: &[Self::Node],
        children: &mut Vec<Self::Node>,
        reads: &mut Self::Scratch,
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.use_vectors && super::projection::vector::is_available() {
            // SAFETY: the processor has just been found to have the features that this needs.
            return unsafe { self.expand_with_vectors(parents, children, reads) };
        }
        self.expand_with(parents, children, reads, |projection, key| projection.read(key));
    }
}
