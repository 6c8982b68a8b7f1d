//! Tile moves fused with their pattern databases.
//!
//! A node keeps a lane for each view toward the goal and, in a search from both ends, toward the root.
//! A move changes one group of each lane, so a child costs one table read a lane. Under a bound,
//! each lane is read only for the children that the lanes before it have let through.
//! The lanes toward the root are read later still, and until then are the parent's.

use std::array::from_fn;
use std::ops::Range;

use super::node::{Lane, MOVES, TileNode};
use super::packed::TileKey;
use super::projection::{MEMBER, Projection, vector};
use super::pruning::MovePruning;
use super::tables::{Arrangement, Group, Ranks, StoredBit, values};
use crate::engine::search::{BATCH, Kernel, Node, TwoWayKernel};
use crate::puzzle::{Direction, Size};

const MOST_CHILDREN: usize = 4 * BATCH;
const MOST_GROUPS: usize = 8;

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
    /// For each lane, each tile's group, and each group's projection.
    groups: [[u8; 32]; LANES],
    projections: Box<[[Projection<'a>; MOST_GROUPS]; LANES]>,
    /// Tests lower this, to compare the ways with each other.
    pub widest: Vectors,
}

/// The nodes' table reads, as they go from pass to pass.
pub(super) struct Reads<'a> {
    /// The tile that each node's last move slid.
    moved: [u8; MOST_CHILDREN],
    /// The nodes whose lanes are to be read.
    alive: [u8; MOST_CHILDREN],
    /// For each read, the group that it is for, and then what the passes find.
    groups: Vec<u8>,
    ranks: Vec<Ranks<'a>>,
    entries: Vec<StoredBit<'a>>,
}

impl Default for Reads<'_> {
    fn default() -> Self {
        let moved = [0; MOST_CHILDREN];
        let alive = [0; MOST_CHILDREN];
        Self { moved, alive, groups: Vec::new(), ranks: Vec::new(), entries: Vec::new() }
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
        let unused =
            Projection { board_cell: [0; 32], labels: [0; 32], table_cell: [0; 32], table };
        let mut projections = Box::new([[unused; MOST_GROUPS]; LANES]);
        let mut groups = [[0; 32]; LANES];
        for (lane, (end, view)) in lanes.into_iter().enumerate() {
            debug_assert!(view.len() < MOST_GROUPS, "a lane has room for seven groups");
            for (number, group) in view.iter().enumerate() {
                let mut labels = [0; 32];
                for (label, &home) in (MEMBER..).zip(&group.homes) {
                    labels[end.tile(home)] = label;
                    groups[lane][end.tile(home)] = number as u8;
                }
                projections[lane][number] = Projection {
                    board_cell: group.board_cell,
                    labels,
                    table_cell: group.table_cell,
                    table: group.table.reader(),
                };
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
            groups,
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
            let projection = &self.projections[lane][group];
            let (occupied, labels) = projection.read(key);
            let at = Arrangement { occupied, labels, blank: projection.table_cell[blank].into() };
            (&*self.lanes[lane].1[group].table, at)
        }));
        let mut lanes = [Lane::default(); LANES];
        for ((lane, group), value) in groups().zip(values) {
            lanes[lane].add(group as u32, value);
        }
        TileNode {
            key,
            lanes,
            link: 0,
            depth_and_move: 4 * blank as u16,
            pruning: MovePruning::START,
        }
    }

    /// Makes the children, with their parents' lanes.
    #[inline(always)]
    fn make_moves(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a>,
    ) {
        debug_assert!(parents.len() <= BATCH);
        // Each move, with its parent's number in the high byte. Four are written for every parent,
        // and the next parent's overwrite those that are none.
        let mut moves = [0u16; MOST_CHILDREN];
        let mut count = 0;
        for (number, parent) in (0..).zip(parents) {
            let onward = self.onward[parent.blank()][self.pruning.allowed(parent.pruning) % 16];
            let fields = onward.moves + number * 0x0100_0100_0100_0100;
            moves[count..count + 4]
                .copy_from_slice(&from_fn::<_, 4, _>(|field| (fields >> (16 * field)) as u16));
            count += onward.count;
        }
        let Some(&filler) = parents.first() else { return children.clear() };
        children.resize(count, filler);
        for ((child, moved), &step) in children.iter_mut().zip(&mut reads.moved).zip(&moves) {
            let parent = &parents[usize::from(step >> 8)];
            let blank = step / 4 % 32;
            let tile = parent.key.tile(blank.into());
            debug_assert!(tile != 0 && parent.key.tile(parent.blank()) == 0);
            *moved = tile as u8;
            *child = TileNode {
                key: parent.key ^ self.swaps[usize::from(step % MOVES)].times(tile),
                depth_and_move: (parent.depth_and_move | (MOVES - 1)) + 1 + step % MOVES,
                pruning: self.pruning.after(parent.pruning, step.into()),
                ..*parent
            };
        }
        reads.alive = from_fn(|child| child as u8);
    }

    /// Brings `lanes` up to date for the first `count` nodes alive, and counts those for which
    /// `stays_alive` holds. It works in passes without a hard branch: rank the groups, then find,
    /// fetch and use the entries. Short loops keep far more reads in flight than one long one.
    #[inline(always)]
    fn read_lanes(
        &self,
        lanes: Range<usize>,
        count: usize,
        nodes: &mut [TileNode<K, LANES, FORWARD>],
        Reads { moved, alive, groups, ranks, entries }: &mut Reads<'a>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
        stays_alive: impl Fn(&TileNode<K, LANES, FORWARD>) -> bool,
    ) -> usize {
        let width = lanes.len();
        let reads = count * lanes.len();
        if groups.len() < reads {
            groups.resize(reads, 0);
            ranks.resize(reads, Ranks::UNUSED);
            entries.resize(reads, StoredBit::UNUSED);
        }
        let groups = &mut groups[..reads];
        let ranks = &mut ranks[..reads];
        let entries = &mut entries[..reads];
        let were_alive = *alive;
        let numbers = || were_alive[..count].iter().map(|&number| usize::from(number));
        let projections = &self.projections[lanes.clone()];
        let tile_groups = &self.groups[lanes.clone()];
        let projection =
            |lane: usize, group: u8| &projections[lane][usize::from(group) % MOST_GROUPS];

        let by_node = groups.chunks_exact_mut(width).zip(ranks.chunks_exact_mut(width));
        for (number, (groups, ranks)) in numbers().zip(by_node) {
            let key = nodes[number].key;
            let blank = nodes[number].blank();
            let moved = usize::from(moved[number] % 32);
            for lane in 0..width {
                let group = tile_groups[lane][moved];
                let projection = projection(lane, group);
                let (occupied, labels) = look(projection, key);
                let at =
                    Arrangement { occupied, labels, blank: projection.table_cell[blank].into() };
                groups[lane] = group;
                ranks[lane] = projection.table.ranks(at);
            }
        }

        let by_node = groups.chunks_exact(width).zip(ranks.chunks_exact(width));
        for ((groups, ranks), entries) in by_node.zip(entries.chunks_exact_mut(width)) {
            for lane in 0..width {
                entries[lane] = projection(lane, groups[lane]).table.entry(ranks[lane]);
            }
        }

        for entry in entries.iter() {
            entry.prefetch();
        }

        let mut survivors = 0;
        let by_node = groups.chunks_exact(width).zip(entries.chunks_exact(width));
        for (number, (groups, entries)) in numbers().zip(by_node) {
            let node = &mut nodes[number];
            let lanes = &mut node.lanes[lanes.clone()];
            for lane in 0..width {
                lanes[lane].follow(groups[lane].into(), entries[lane].read());
            }
            alive[survivors % MOST_CHILDREN] = number as u8;
            survivors += usize::from(stays_alive(node));
        }
        survivors
    }

    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[TileNode<K, LANES, FORWARD>],
        bound: Option<usize>,
        children: &mut Vec<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) -> usize {
        self.make_moves(parents, children, reads);
        let generated = children.len();
        let Some(bound) = bound else {
            self.read_lanes(0..FORWARD, generated, children, reads, look, |_| true);
            return generated;
        };
        let mut count = generated;
        for lane in 0..FORWARD {
            let is_within =
                |node: &TileNode<K, LANES, FORWARD>| node.depth() + node.lanes[lane].sum() <= bound;
            count = self.read_lanes(lane..lane + 1, count, children, reads, look, is_within);
        }
        for (place, &child) in reads.alive[..count].iter().enumerate() {
            children[place] = children[usize::from(child)];
            self.pruning.expect(children[place].pruning);
        }
        children.truncate(count);
        generated
    }

    #[inline(always)]
    fn look_back_with(
        &self,
        nodes: &mut [TileNode<K, LANES, FORWARD>],
        reads: &mut Reads<'a>,
        look: impl Fn(&Projection, K) -> (u32, u32) + Copy,
    ) {
        debug_assert!(nodes.len() <= MOST_CHILDREN);
        let mut count = 0;
        for (number, (node, moved)) in nodes.iter().zip(&mut reads.moved).enumerate() {
            *moved = node.key.tile(self.sources[node.last_move()].into()) as u8;
            reads.alive[count % MOST_CHILDREN] = number as u8;
            count += usize::from(node.has_yet_to_look_back());
        }
        self.read_lanes(FORWARD..LANES, count, nodes, reads, look, |_| true);
    }

    /// Gives the number of children generated.
    #[allow(unsafe_code)]
    #[cfg_attr(target_family = "wasm", allow(unused_unsafe))]
    fn run(&self, task: Task<TileNode<K, LANES, FORWARD>>, reads: &mut Reads<'a>) -> usize {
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
        reads: &mut Reads<'a>,
    ) -> usize {
        self.run_with(task, reads, |projection, key| vector::read_wide(projection, key))
    }

    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi2,popcnt"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
    fn run_with_vectors(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a>,
    ) -> usize {
        self.run_with(task, reads, |projection, key| vector::read(projection, key))
    }

    #[inline(always)]
    fn run_with(
        &self,
        task: Task<TileNode<K, LANES, FORWARD>>,
        reads: &mut Reads<'a>,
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
    type Scratch = Reads<'a>;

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
