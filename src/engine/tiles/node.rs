//! A tile position in a guided search, with what its pattern databases say of it.

use super::packed::TileKey;
use super::pruning::State;
use crate::engine::search::{Node, TwoWayNode};

/// A move is the blank's new cell times 4, plus the direction. That leaves room for a depth of 511,
/// and no board with tables needs 400 moves.
pub(super) const MOVES: u16 = 128;

/// The heuristic of one view:
///
/// ```text
/// 31          21 20                                                  0
/// [ sum        ][ seven groups: a spare bit and the value modulo 4   ]
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lane(u32);

impl Lane {
    const SUM_SHIFT: u32 = 21;
    const SPARE_BITS: u32 = 0o4_444_444;

    #[inline(always)]
    pub fn sum(self) -> usize {
        (self.0 >> Self::SUM_SHIFT) as usize
    }

    /// Gives `group` its first value.
    pub fn add(&mut self, group: u32, value: u32) {
        self.0 += value << Self::SUM_SHIFT | (value % 4) << (3 * group);
    }

    /// Follows a move in `group`, whose value rose or fell by one and now has `twos` for its second bit.
    #[inline(always)]
    pub fn follow(&mut self, group: u32, twos: u32) {
        let shift = 3 * group;
        let fell = (((self.0 >> shift) + 1) >> 1 ^ twos) & 1;
        debug_assert!(fell == 0 || self.sum() > 0, "a value cannot fall below 0");
        let risen = self.0 + (1 << Self::SUM_SHIFT) + ((1 + 2 * fell) << shift);
        self.0 = (risen - (fell << (Self::SUM_SHIFT + 1))) & !Self::SPARE_BITS;
    }
}

#[inline(always)]
fn largest_sum(lanes: &[Lane]) -> usize {
    Lane(lanes.iter().fold(0, |largest, lane| lane.0.max(largest))).sum()
}

/// The first `FORWARD` lanes measure the way to the goal, and the rest the way to the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileNode<K, const LANES: usize, const FORWARD: usize> {
    pub key: K,
    pub lanes: [Lane; LANES],
    pub link: u32,
    /// The depth times [`MOVES`], plus the last move.
    pub depth_and_move: u16,
    pub pruning: State,
}

impl<K: TileKey, const LANES: usize, const FORWARD: usize> TileNode<K, LANES, FORWARD> {
    #[inline(always)]
    pub fn last_move(&self) -> usize {
        usize::from(self.depth_and_move % MOVES)
    }

    #[inline(always)]
    pub fn blank(&self) -> usize {
        self.last_move() / 4
    }

    /// Whether the lanes toward the root are still the parent's, which shows in their parity.
    #[inline(always)]
    pub fn has_yet_to_look_back(&self) -> bool {
        (self.lanes[FORWARD].sum() ^ self.depth()) % 2 == 1
    }
}

impl<K: TileKey, const LANES: usize, const FORWARD: usize> Node for TileNode<K, LANES, FORWARD> {
    type Key = K;

    #[inline(always)]
    fn key(&self) -> K {
        self.key
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        usize::from(self.depth_and_move / MOVES)
    }

    #[inline(always)]
    fn heuristic(&self) -> usize {
        largest_sum(&self.lanes[..FORWARD])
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

impl<K: TileKey, const LANES: usize, const FORWARD: usize> TwoWayNode
    for TileNode<K, LANES, FORWARD>
{
    #[inline(always)]
    fn heuristic_back(&self) -> usize {
        largest_sum(&self.lanes[FORWARD..]) + usize::from(self.has_yet_to_look_back())
    }
}
