//! Tile moves fused with their pattern databases.
//!
//! A node keeps a *lane* for each view toward the goal and, for A*, toward the start:
//!
//! ```text
//! 31          21 20                                                  0
//! [ sum        ][ seven groups: a spare bit and the value modulo 4   ]
//! ```
//!
//! A move changes one group of each lane, so a child costs one table read a lane. Under a bound,
//! each lane is read only for the children that the lanes before it have let through.

use std::array::from_fn;
use std::ops::Range;

use super::packed::TileKey;
use super::projection::{MEMBER, Projection, vector};
use super::pruning::{MovePruning, State};
use super::tables::{Arrangement, Group, Ranks, StoredBit, values};
use crate::puzzle::{Direction, Size};
use crate::search::{BATCH, End, Kernel, Node};

const SUM_SHIFT: u32 = 21;
const SPARE_BITS: u32 = 0o4_444_444;
const MOST_CHILDREN: usize = 4 * BATCH;

/// The first `FORWARD` lanes measure the way to the goal, and the rest the way to the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileNode<K, const LANES: usize, const FORWARD: usize> {
    key: K,
    lanes: [u32; LANES],
    link: u32,
    /// The depth times 32, plus the blank's cell.
    depth_and_blank: u16,
    pruning: State,
}

impl<K: TileKey, const LANES: usize, const FORWARD: usize> Node for TileNode<K, LANES, FORWARD> {
    type Key = K;

    #[inline(always)]
    fn key(&self) -> K {
        self.key
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        usize::from(self.depth_and_blank / 32)
    }

    #[inline(always)]
    fn heuristic(&self, end: End) -> usize {
        let largest = |lanes: &[u32]| lanes.iter().fold(0, |largest, &lane| lane.max(largest));
        let [to_goal, to_start] = [&self.lanes[..FORWARD], &self.lanes[FORWARD..]].map(largest);
        (if end == End::Goal { to_goal } else { to_start } >> SUM_SHIFT) as usize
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

/// Some moves of the blank: four 16-bit fields, of which `count` hold its next cell times 4, plus
/// the direction.
#[derive(Clone, Copy, Default)]
struct Onward {
    moves: u64,
    count: usize,
}

/// A position, and the groups of one view toward it.
pub(super) type View<'a, K> = (K, &'a [Group]);

pub(super) struct TileKernel<'a, K, const LANES: usize, const FORWARD: usize> {
    lanes: [View<'a, K>; LANES],
    pruning: &'a MovePruning,
    /// By the blank's cell, then the set of directions allowed.
    onward: [[Onward; 16]; 32],
    /// For each tile and lane, its group's projection, and where the lane holds that group.
    projections: Vec<[Projection<'a>; LANES]>,
    shifts: [[u32; LANES]; 32],
    pub use_vectors: bool,
}

/// The children's table reads, as they go from pass to pass.
pub(super) struct Reads<'a, const LANES: usize> {
    moved: [u8; MOST_CHILDREN],
    /// The children that are still within the bound.
    alive: [u8; MOST_CHILDREN],
    ranks: [[Ranks; LANES]; MOST_CHILDREN],
    entries: [[StoredBit<'a>; LANES]; MOST_CHILDREN],
}

impl<const LANES: usize> Default for Reads<'_, LANES> {
    fn default() -> Self {
        Self {
            moved: [0; MOST_CHILDREN],
            alive: [0; MOST_CHILDREN],
            ranks: [[Ranks::default(); LANES]; MOST_CHILDREN],
            entries: [[StoredBit::UNUSED; LANES]; MOST_CHILDREN],
        }
    }
}

impl<'a, K: TileKey, const LANES: usize, const FORWARD: usize> TileKernel<'a, K, LANES, FORWARD> {
    pub fn new(size: Size, lanes: [View<'a, K>; LANES], pruning: &'a MovePruning) -> Self {
        let table = lanes[0].1[0].table.reader();
        let unused =
            Projection { board_cell: [0; 32], labels: [0; 32], table_cell: [0; 32], table };
        let (mut projections, mut shifts) =
            (vec![[unused; LANES]; K::CELLS.next_power_of_two()], [[0; LANES]; 32]);
        for (lane, (end, groups)) in lanes.into_iter().enumerate() {
            for (number, group) in (0..).zip(groups) {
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
        Self { lanes, pruning, onward: onward(size), projections, shifts, use_vectors: true }
    }

    pub fn roots<const COUNT: usize>(
        &self,
        keys: [K; COUNT],
    ) -> [TileNode<K, LANES, FORWARD>; COUNT] {
        // Each group of each lane for each root, named by one of its tiles.
        let groups = || {
            (0..COUNT * LANES).map(|index| (index / LANES, index % LANES)).flat_map(
                |(root, lane)| {
                    let (end, groups) = self.lanes[lane];
                    groups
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
            depth_and_blank: key.blank() as u16,
            pruning: MovePruning::START,
        });
        for ((root, lane, tile, _), value) in groups().zip(values) {
            roots[root].lanes[lane] += value << SUM_SHIFT | (value % 4) << self.shifts[tile][lane];
        }
        roots
    }

    /// Makes the children, with their parents' lanes.
    #[inline(always)]
    fn make_moves(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a, LANES>,
    ) {
        let (mut moves, mut count) = ([0u16; MOST_CHILDREN], 0);
        for (number, parent) in (0..).zip(parents) {
            let onward = self.onward[usize::from(parent.depth_and_blank % 32)]
                [self.pruning.allowed(parent.pruning) % 16];
            let fields = onward.moves + number * 0x0100_0100_0100_0100;
            moves[count..count + 4]
                .copy_from_slice(&from_fn::<_, 4, _>(|field| (fields >> (16 * field)) as u16));
            count += onward.count;
        }
        children.resize(count, parents[0]);
        for ((child, moved), &step) in children.iter_mut().zip(&mut reads.moved).zip(&moves) {
            let (parent, blank) = (&parents[usize::from(step >> 8)], step / 4 % 32);
            *moved = parent.key.tile(blank.into()) as u8;
            *child = TileNode {
                key: parent.key.slid(blank.into(), usize::from(parent.depth_and_blank % 32)),
                depth_and_blank: (parent.depth_and_blank | 31) + 1 + blank,
                pruning: self.pruning.after(parent.pruning, step.into()),
                ..*parent
            };
        }
        reads.alive = from_fn(|child| child as u8);
    }

    /// Brings `lanes` up to date for the first `count` children alive, in passes without a hard
    /// branch: rank the groups, then find, fetch and use the entries. Short loops keep far more
    /// reads in flight than one long one.
    #[inline(always)]
    fn read_lanes(
        &self,
        lanes: Range<usize>,
        count: usize,
        children: &mut [TileNode<K, LANES, FORWARD>],
        Reads { moved, alive, ranks, entries }: &mut Reads<'a, LANES>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) {
        let alive = || alive[..count].iter().map(|&child| usize::from(child));
        for (child, ranks) in alive().zip(ranks.iter_mut()) {
            let (node, projections) =
                (&children[child], &self.projections[usize::from(moved[child])]);
            for lane in lanes.clone() {
                let (occupied, labels) = look(&projections[lane], node.key);
                let blank =
                    projections[lane].table_cell[usize::from(node.depth_and_blank % 32)].into();
                ranks[lane] =
                    projections[lane].table.ranks(Arrangement { occupied, labels, blank });
            }
        }
        for ((child, ranks), entries) in alive().zip(ranks.iter()).zip(entries.iter_mut()) {
            let projections = &self.projections[usize::from(moved[child])];
            for lane in lanes.clone() {
                entries[lane] = projections[lane].table.entry(ranks[lane]);
                entries[lane].prefetch();
            }
        }
        for (child, entries) in alive().zip(entries.iter()) {
            let (node, shifts) =
                (&mut children[child], &self.shifts[usize::from(moved[child] % 32)]);
            for lane in lanes.clone() {
                let (before, shift) = (node.lanes[lane], shifts[lane]);
                let fell = (((before >> shift) + 1) >> 1 ^ entries[lane].read()) & 1;
                node.lanes[lane] = (before + (1 << SUM_SHIFT) + ((1 + 2 * fell) << shift)
                    - (fell << (SUM_SHIFT + 1)))
                    & !SPARE_BITS;
            }
        }
    }

    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        bound: Option<usize>,
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a, LANES>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) -> usize {
        self.make_moves(parents, children, reads);
        let generated = children.len();
        let Some(bound) = bound else {
            self.read_lanes(0..LANES, generated, children, reads, look);
            return generated;
        };
        let mut count = generated;
        for lane in 0..LANES {
            self.read_lanes(lane..lane + 1, count, children, reads, look);
            for place in 0..std::mem::take(&mut count) {
                let child = reads.alive[place % MOST_CHILDREN];
                let node = &children[usize::from(child)];
                reads.alive[count % MOST_CHILDREN] = child;
                count += usize::from(
                    lane >= FORWARD
                        || node.depth() + (node.lanes[lane] >> SUM_SHIFT) as usize <= bound,
                );
            }
        }
        for (place, &child) in reads.alive[..count].iter().enumerate() {
            children[place] = children[usize::from(child)];
            self.pruning.expect(children[place].pruning);
        }
        children.truncate(count);
        generated
    }

    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi2,popcnt"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
    fn expand_with_vectors(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        bound: Option<usize>,
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a, LANES>,
    ) -> usize {
        self.expand_with(parents, bound, children, reads, |projection, key| {
            vector::read(projection, key)
        })
    }
}

fn onward(size: Size) -> [[Onward; 16]; 32] {
    let mut all = [[Onward::default(); 16]; 32];
    for (blank, by_allowed) in all.iter_mut().enumerate().take(size.cells()) {
        for direction in Direction::ALL {
            let Some(cell) = size.step(blank, direction) else { continue };
            for allowed in (0..16).filter(|allowed| allowed >> direction as usize & 1 == 1) {
                let onward = &mut by_allowed[allowed];
                onward.moves |= ((cell * 4 + direction as usize) as u64) << (16 * onward.count);
                onward.count += 1;
            }
        }
    }
    all
}

impl<'a, K: TileKey, const LANES: usize, const FORWARD: usize> Kernel
    for TileKernel<'a, K, LANES, FORWARD>
{
    type Node = TileNode<K, LANES, FORWARD>;
    type Scratch = Reads<'a, LANES>;

    #[allow(unsafe_code)]
    fn expand(
        &self,
        parents: &[Self::Node],
        bound: Option<usize>,
        children: &mut Vec<Self::Node>,
        reads: &mut Self::Scratch,
    ) -> usize {
        if self.use_vectors && vector::is_available() {
            // SAFETY: the processor has just been found to have the features that this needs.
            return unsafe { self.expand_with_vectors(parents, bound, children, reads) };
        }
        self.expand_with(parents, bound, children, reads, |projection, key| projection.read(key))
    }
}
