//! Tile moves fused with their pattern databases.
//!
//! A node keeps a lane for each view toward the goal and, in a search from both ends, toward the root.
//! A move changes one group of each lane, so a child costs one table read a lane. Under a bound,
//! each lane is read only for the children that the lanes before it have let through.
//! The lanes toward the root are read later still, and until then are the parent's.

use std::array::from_fn;

use super::node::{Field, Lane, MOVES, TileNode};
use super::packed::TileKey;
use super::projection::{MEMBER, Projection, vector};
use super::pruning::MovePruning;
use super::tables::{Arrangement, Group, StoredBit, values};
use crate::engine::search::{BATCH, Kernel, TwoWayKernel};
use crate::puzzle::{Direction, Size};

const MOST_CHILDREN: usize = 4 * BATCH;

/// Some moves of the blank: four 16-bit fields, of which `count` hold a move.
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
    /// For each move, the cell that the blank came from.
    sources: [u8; MOVES as usize],
    /// For each move, a key with 1 in the two fields that it changes.
    swaps: [K; MOVES as usize],
    /// For each lane and tile, the projection of the tile's group.
    projections: Box<[[Projection<'a>; 32]; LANES]>,
    /// Tests lower this, to compare the ways with each other.
    pub widest: Vectors,
}

/// A table read that has been begun.
#[derive(Clone, Copy)]
struct Read<'a> {
    entry: StoredBit<'a>,
    field: Field,
}

impl Read<'_> {
    #[inline(always)]
    fn applied_to(self, lane: Lane) -> Lane {
        lane.after(self.field, self.entry.read())
    }
}

/// A batch of children, and their table reads as they go from pass to pass.
pub(super) struct Scratch<'a, K, const LANES: usize, const FORWARD: usize> {
    nodes: [TileNode<K, LANES, FORWARD>; MOST_CHILDREN],
    reads: [[Read<'a>; MOST_CHILDREN]; FORWARD],
    /// For each read, the tile that moved and the position as its group sees it.
    seen: [(u8, Arrangement); MOST_CHILDREN],
}

impl<K: TileKey, const LANES: usize, const FORWARD: usize> Default
    for Scratch<'_, K, LANES, FORWARD>
{
    fn default() -> Self {
        let lanes = [Lane::default(); LANES];
        let node = TileNode { key: K::ZERO, lanes, link: 0, depth_and_move: 0, pruning: 0 };
        Self {
            nodes: [node; _],
            reads: [[Read { entry: StoredBit::UNUSED, field: Field::default() }; _]; _],
            seen: [(0, Arrangement { occupied: 0, labels: 0, blank: 0 }); _],
        }
    }
}

/// The instructions that may read a projection, where the processor has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vectors {
    None,
    /// AVX2 or NEON.
    #[cfg(test)]
    Usual,
    /// Also AVX-512, which pays only for keys of five bits a tile.
    Wide,
}

/// Work that is compiled once for each way to read a projection.
enum Task<'a, N> {
    Expand { parents: &'a [N], bound: Option<usize>, children: &'a mut Vec<N> },
    LookBack(&'a mut [N]),
}

impl<'a, K: TileKey, const LANES: usize, const FORWARD: usize> TileKernel<'a, K, LANES, FORWARD> {
    pub fn new(size: Size, lanes: [View<'a, K>; LANES], pruning: &'a MovePruning) -> Self {
        let table = lanes[0].1[0].table.reader();
        let unused = Projection {
            board_cell: [0; 32],
            labels: [0; 32],
            table_cell: [0; 32],
            table,
            field: Field::default(),
        };
        let mut projections = Box::new([[unused; 32]; LANES]);
        for (lane, (end, view)) in lanes.into_iter().enumerate() {
            debug_assert!(view.len() <= 7, "a lane has room for seven groups");
            for (number, group) in view.iter().enumerate() {
                let mut labels = [0; 32];
                for (label, &home) in (MEMBER..).zip(&group.homes) {
                    labels[end.tile(home)] = label;
                }
                let projection = Projection {
                    board_cell: group.board_cell,
                    labels,
                    table_cell: group.table_cell,
                    table: group.table.reader(),
                    field: Field::of_group(number),
                };
                for &home in &group.homes {
                    projections[lane][end.tile(home)] = projection;
                }
            }
        }
        // A root has made no move, so its source may be off the board. Any cell will do for it.
        let sources: [u8; _] = from_fn(|step| {
            size.step(step / 4, Direction::ALL[step % 4].opposite()).unwrap_or(0) as u8
        });
        let one_at = |key: K, cell: usize| key.flipped(cell % K::CELLS * K::WIDTH, 1);
        let swaps = from_fn(|step| one_at(one_at(K::ZERO, step / 4), sources[step].into()));
        Self {
            lanes,
            pruning,
            onward: onward(size),
            sources,
            swaps,
            projections,
            widest: Vectors::Wide,
        }
    }

    pub fn root(&self, key: K) -> TileNode<K, LANES, FORWARD> {
        let blank = key.blank();
        let groups = || {
            (0..LANES)
                .flat_map(|lane| (0..self.lanes[lane].1.len()).map(move |group| (lane, group)))
        };
        let values = values(groups().map(|(lane, group)| {
            let (end, view) = self.lanes[lane];
            let projection = &self.projections[lane][end.tile(view[group].homes[0])];
            let (occupied, labels) = projection.read(key);
            let at = Arrangement { occupied, labels, blank: projection.table_cell[blank].into() };
            (&*view[group].table, at)
        }));
        let mut lanes = [Lane::default(); LANES];
        for ((lane, group), value) in groups().zip(values) {
            lanes[lane].add(Field::of_group(group), value);
        }
        TileNode {
            key,
            lanes,
            link: 0,
            depth_and_move: 4 * blank as u16,
            pruning: MovePruning::START,
        }
    }

    /// Makes the children, with their parents' lanes and pruning states, and counts them.
    #[inline(always)]
    fn make_moves(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        children: &mut [TileNode<K, LANES, FORWARD>; MOST_CHILDREN],
    ) -> usize {
        debug_assert!(parents.len() <= BATCH);
        // Each move, with its parent's number in the high byte. Four are written for every parent,
        // and the next parent's overwrite those that are none.
        let mut moves = [0u16; MOST_CHILDREN + 4];
        let mut count = 0;
        for (number, parent) in (0..).zip(parents) {
            let onward = self.onward[parent.blank()][self.pruning.allowed(parent.pruning) % 16];
            let fields = onward.moves + number * 0x0100_0100_0100_0100;
            moves[count % MOST_CHILDREN..][..4]
                .copy_from_slice(&from_fn::<_, 4, _>(|field| (fields >> (16 * field)) as u16));
            count += onward.count;
        }
        for (child, &step) in children[..count].iter_mut().zip(&moves) {
            let parent = &parents[usize::from(step >> 8)];
            let tile = parent.key.tile(usize::from(step / 4 % 32));
            debug_assert!(tile != 0 && parent.key.tile(parent.blank()) == 0);
            *child = TileNode {
                key: parent.key ^ self.swaps[usize::from(step % MOVES)].times(tile),
                depth_and_move: (parent.depth_and_move | (MOVES - 1)) + 1 + step % MOVES,
                ..*parent
            };
        }
        count
    }

    /// Finds the entry that each node's last move has changed in `lane`, and starts fetching it.
    #[inline(always)]
    fn begin_reads(
        &self,
        lane: usize,
        nodes: &[TileNode<K, LANES, FORWARD>],
        reads: &mut [Read<'a>; MOST_CHILDREN],
        seen: &mut [(u8, Arrangement); MOST_CHILDREN],
        look: impl Fn(&Projection, K) -> (u32, u32),
    ) {
        let projections = &self.projections[lane];
        let is_small = K::CELLS <= 16;
        for (seen, node) in seen.iter_mut().zip(nodes) {
            let tile = node.key.tile(self.sources[node.last_move()].into());
            let projection = &projections[tile % 32];
            let (occupied, labels) = look(projection, node.key);
            let blank = projection.table_cell[node.blank()].into();
            projection.table.expect(is_small, occupied);
            *seen = (tile as u8, Arrangement { occupied, labels, blank });
        }
        let reads = &mut reads[..nodes.len()];
        for (read, &(tile, at)) in reads.iter_mut().zip(&*seen) {
            let Projection { table, field, .. } = &projections[usize::from(tile) % 32];
            *read = Read { entry: table.entry(is_small, at), field: *field };
        }
        // A prefetch may wait for its page's address. In a loop of their own, those waits overlap.
        for read in reads {
            read.entry.prefetch();
        }
    }

    /// It works in short passes without a hard branch, which keeps many reads in flight.
    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        bound: Option<usize>,
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        Scratch { nodes, reads, seen }: &mut Scratch<'a, K, LANES, FORWARD>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) -> usize {
        let generated = self.make_moves(parents, nodes);
        let mut count = generated;
        if let Some(beyond) = bound.map(Lane::beyond) {
            for lane in 0..FORWARD {
                self.begin_reads(lane, &nodes[..count], &mut reads[0], seen, look);
                let mut kept = 0;
                for (number, read) in reads[0][..count].iter().enumerate() {
                    let node = &nodes[number];
                    let followed = read.applied_to(node.lanes[lane]);
                    let is_within = followed < beyond;
                    nodes[kept % MOST_CHILDREN] = nodes[number];
                    nodes[kept % MOST_CHILDREN].lanes[lane] = followed;
                    kept += usize::from(is_within);
                }
                count = kept;
            }
        } else {
            for (lane, reads) in reads.iter_mut().enumerate() {
                self.begin_reads(lane, &nodes[..count], reads, seen, look);
            }
            for (lane, reads) in reads.iter().enumerate() {
                for (node, read) in nodes[..count].iter_mut().zip(reads) {
                    node.lanes[lane] = read.applied_to(node.lanes[lane]);
                }
            }
        }
        children.clear();
        children.extend(nodes[..count].iter().map(|child| {
            let pruning = self.pruning.after(child.pruning, child.last_move());
            TileNode { pruning, ..*child }
        }));
        generated
    }

    #[inline(always)]
    fn look_back_with(
        &self,
        nodes: &mut [TileNode<K, LANES, FORWARD>],
        Scratch { reads, seen, .. }: &mut Scratch<'a, K, LANES, FORWARD>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) {
        debug_assert!(nodes.len() <= MOST_CHILDREN);
        for (lane, reads) in (FORWARD..).zip(reads.iter_mut()) {
            self.begin_reads(lane, nodes, reads, seen, look);
        }
        for (number, node) in nodes.iter_mut().enumerate().take(MOST_CHILDREN) {
            if node.has_yet_to_look_back() {
                for (lane, reads) in node.lanes[FORWARD..].iter_mut().zip(&*reads) {
                    *lane = reads[number].applied_to(*lane).less_one_move();
                }
            }
        }
    }

    /// Gives the number of children generated.
    #[allow(unsafe_code)]
    #[cfg_attr(target_family = "wasm", allow(unused_unsafe))]
    fn run(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Scratch<'a, K, LANES, FORWARD>,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if K::WIDTH > 4 && self.widest == Vectors::Wide && vector::is_wide_available() {
            // SAFETY: the processor has just been found to have the features that this needs.
            return unsafe { self.run_with_wide_vectors(task, reads) };
        }
        if self.widest != Vectors::None && vector::is_available() {
            // SAFETY: the processor has just been found to have the features that this needs.
            return unsafe { self.run_with_vectors(task, reads) };
        }
        self.run_with(task, reads, |projection, key| projection.read(key))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi2,popcnt,avx512vl,avx512vbmi,avx512vbmi2")]
    fn run_with_wide_vectors(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Scratch<'a, K, LANES, FORWARD>,
    ) -> usize {
        self.run_with(task, reads, |projection, key| vector::read_wide(projection, key))
    }

    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi2,popcnt"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
    fn run_with_vectors(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Scratch<'a, K, LANES, FORWARD>,
    ) -> usize {
        self.run_with(task, reads, |projection, key| vector::read(projection, key))
    }

    #[inline(always)]
    fn run_with(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Scratch<'a, K, LANES, FORWARD>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) -> usize {
        match task {
            Task::Expand { parents, bound, children } => {
                return self.expand_with(parents, bound, children, reads, look);
            }
            Task::LookBack(nodes) if LANES > FORWARD => self.look_back_with(nodes, reads, look),
            Task::LookBack(_) => {}
        }
        0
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
    type Scratch = Box<Scratch<'a, K, LANES, FORWARD>>;

    fn expand(
        &self,
        parents: &[Self::Node],
        bound: Option<usize>,
        children: &mut Vec<Self::Node>,
        reads: &mut Self::Scratch,
    ) -> usize {
        self.run(Task::Expand { parents, bound, children }, reads)
    }
}

impl<K: TileKey, const LANES: usize, const FORWARD: usize> TwoWayKernel
    for TileKernel<'_, K, LANES, FORWARD>
{
    fn look_back(&self, nodes: &mut [Self::Node], reads: &mut Self::Scratch) {
        self.run(Task::LookBack(nodes), reads);
    }
}
