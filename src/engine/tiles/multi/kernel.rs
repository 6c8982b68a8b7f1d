//! Multi-tile moves fused with their tables, for answers whose last move is along a row.

use std::array::from_fn;

use crate::engine::search::{BATCH, Kernel, Node, keep_from};
use crate::engine::tiles::tables::StoredBit;
use crate::engine::tiles::tables::multi::{AxisChange, Colouring, MultiTable, Order, turns};
use crate::puzzle::Size;

const MOST_VIEWS: usize = 3;
const LINE_SHIFT: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MultiNode {
    /// Four bits for each tile, which is named by its place in the goal's order, and then the line.
    key: u64,
    link: u32,
    values: [u8; MOST_VIEWS],
    /// The depth times 4, plus the blank's place along the line.
    depth_and_place: u8,
}

impl Node for MultiNode {
    type Key = u64;

    fn key(&self) -> u64 {
        self.key
    }

    fn depth(&self) -> usize {
        usize::from(self.depth_and_place / 4)
    }

    fn heuristic(&self) -> usize {
        self.values.into_iter().fold(0, u8::max).into()
    }

    fn link(&self) -> u32 {
        self.link
    }

    fn with_link(self, link: u32) -> Self {
        Self { link, ..self }
    }
}

pub(super) fn key_of(line: usize, tiles: impl DoubleEndedIterator<Item = u8>) -> u64 {
    tiles.rev().fold(0, |key, tile| key << 4 | u64::from(tile)) | (line as u64) << LINE_SHIFT
}

#[inline(always)]
pub(super) fn line_of(key: u64) -> usize {
    (key >> LINE_SHIFT) as usize
}

fn tiles_of(key: u64) -> Order {
    from_fn(|place| (key >> (4 * place)) as u8 % 16)
}

fn turned(key: u64, turn: &AxisChange) -> u64 {
    let tiles = tiles_of(key);
    key_of(
        turn.line,
        turn.shuffle.iter().map(|&old| tiles.get(usize::from(old)).copied().unwrap_or(0)),
    )
}

fn entry(colouring: &Colouring, key: u64) -> usize {
    colouring.entry_of(line_of(key), tiles_of(key))
}

pub(super) struct MultiKernel<'a> {
    rows: usize,
    goal: u64,
    tables: &'a [MultiTable],
    /// By line, in move order, each with its place along that line.
    turns: Vec<Vec<(u8, AxisChange)>>,
    pub use_vectors: bool,
}

impl<'a> MultiKernel<'a> {
    /// `is_reversed` says whether move order runs backward along the rows, and along the columns.
    pub fn new(
        size: Size,
        goal_row: usize,
        tables: &'a [MultiTable],
        is_reversed: [bool; 2],
    ) -> Self {
        let in_order = |line: usize| {
            let mut turns: Vec<_> = (0..).zip(turns(size, line)).collect();
            if is_reversed[usize::from(line >= size.rows)] {
                turns.reverse();
            }
            turns
        };
        let goal = key_of(goal_row, 0..size.cells() as u8 - 1);
        let turns = (0..size.rows + size.columns).map(in_order).collect();
        Self { rows: size.rows, goal, tables, turns, use_vectors: true }
    }

    pub fn is_goal(&self, key: u64) -> bool {
        key == self.goal
    }

    pub fn root(&self, key: u64, place: usize) -> MultiNode {
        let values =
            from_fn(|view| self.tables.get(view).map_or(0, |table| self.value(table, key)));
        MultiNode { key, link: 0, values, depth_and_place: place as u8 }
    }

    /// The whole value, counted by walking downhill.
    fn value(&self, MultiTable { colouring, bits, .. }: &MultiTable, key: u64) -> u8 {
        let goal = colouring.goal_entry();
        let bit = |key| StoredBit::at(bits, entry(colouring, key)).read();
        let downhill = |&key: &u64| {
            let wanted = bit(key) ^ u32::from(line_of(key) < self.rows);
            let mut beside = self.turns[line_of(key)].iter().map(|(_, turn)| turned(key, turn));
            beside.find(|&next| bit(next) == wanted).filter(|_| entry(colouring, key) != goal)
        };
        std::iter::successors(Some(key), downhill).count() as u8 - 1
    }

    /// Each view is read only for the children that those before it have let through.
    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[MultiNode],
        bound: usize,
        children: &mut Vec<MultiNode>,
        turned: impl Fn(u64, &AxisChange) -> u64,
        entry: impl Fn(&Colouring, u64) -> usize,
    ) -> usize {
        debug_assert!((1..=BATCH).contains(&parents.len()));
        let mut made = [parents[0]; 4 * BATCH];
        let mut generated = 0;
        for parent in parents {
            for (place, turn) in &self.turns[line_of(parent.key)] {
                let depth_and_place = (parent.depth_and_place | 3) + 1 + turn.place as u8;
                made[generated % made.len()] =
                    MultiNode { key: turned(parent.key, turn), depth_and_place, ..*parent };
                // The turn at the blank's own place would undo the last, so it is overwritten.
                generated += usize::from(*place != parent.depth_and_place % 4);
            }
        }
        children.clear();
        children.extend_from_slice(&made[..generated]);
        let mut entries = [StoredBit::UNUSED; 4 * BATCH];
        for (view, table) in self.tables.iter().enumerate().take(MOST_VIEWS) {
            let bits = &table.bits[..];
            for (child, found) in children.iter().zip(&mut entries) {
                *found = StoredBit::at(bits, entry(&table.colouring, child.key));
                found.prefetch();
            }
            for (child, found) in children.iter_mut().zip(&entries) {
                // The stored bit is the value's second, which tells a rise from a fall.
                let risen = child.values[view] + 1;
                child.values[view] = risen - 2 * ((risen >> 1 ^ found.read() as u8) & 1);
            }
            keep_from(children, 0, |child| {
                child.depth() + usize::from(child.values[view]) <= bound
            });
        }
        children.retain(|child| child.depth() < bound || child.key == self.goal);
        generated
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn expand_with_vectors(
        &self,
        parents: &[MultiNode],
        bound: usize,
        children: &mut Vec<MultiNode>,
    ) -> usize {
        use std::arch::x86_64::*;

        use bytemuck::cast;
        let tiles_of = |key: u64| {
            let nibbles = _mm_cvtsi64_si128(key as i64);
            _mm_and_si128(
                _mm_unpacklo_epi8(nibbles, _mm_srli_epi16::<4>(nibbles)),
                _mm_set1_epi8(15),
            )
        };
        let turned = |key: u64, turn: &AxisChange| {
            let pairs = _mm_maddubs_epi16(
                _mm_shuffle_epi8(tiles_of(key), cast(turn.shuffle)),
                _mm_set1_epi16(0x1001),
            );
            _mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs)) as u64
                | (turn.line as u64) << LINE_SHIFT
        };
        let entry = |colouring: &Colouring, key: u64| {
            let colours = _mm_shuffle_epi8(cast(colouring.colours), tiles_of(key));
            let planes = [colours, _mm_slli_epi16::<1>(colours), _mm_slli_epi16::<2>(colours)];
            let planes = [
                _mm_movemask_epi8(planes[0]) as u32,
                _mm_movemask_epi8(planes[1]) as u32,
                _mm_movemask_epi8(planes[2]) as u32,
            ];
            colouring.entry(line_of(key), planes, |word, mask| _pext_u32(word, mask))
        };
        self.expand_with(parents, bound, children, turned, entry)
    }
}

impl Kernel for MultiKernel<'_> {
    type Node = MultiNode;
    type Scratch = ();

    #[allow(unsafe_code)]
    fn expand(
        &self,
        parents: &[MultiNode],
        bound: Option<usize>,
        children: &mut Vec<MultiNode>,
        (): &mut (),
    ) -> usize {
        let bound = bound.unwrap_or(usize::MAX);
        if self.use_vectors && crate::engine::tiles::projection::vector::is_available() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has just been found to have the features that this needs.
            return unsafe { self.expand_with_vectors(parents, bound, children) };
        }
        self.expand_with(parents, bound, children, turned, entry)
    }
}
