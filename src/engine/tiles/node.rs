//! A tile position in a guided search, with what its pattern databases say of it.

use std::hint::select_unpredictable;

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
/// [ total      ][ seven groups: a spare bit and the value modulo 4   ]
/// ```
///
/// Toward the goal the total also counts the node's depth, so that a bound is one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lane(u32);

/// Where one group's value is in a [`Lane`]: its lowest bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Field(u32);

impl Field {
    pub fn of_group(group: usize) -> Self {
        Self(1 << (3 * group))
    }
}

impl Lane {
    const TOTAL_SHIFT: u32 = 21;
    const SPARE_BITS: u32 = 0o4_444_444;

    /// Every lane whose total is at most `bound` is less than this one.
    pub fn beyond(bound: usize) -> Self {
        Self((bound as u32 + 1) << Self::TOTAL_SHIFT)
    }

    #[inline(always)]
    pub fn total(self) -> usize {
        (self.0 >> Self::TOTAL_SHIFT) as usize
    }

    /// Takes a move out of the total, for a lane that does not count the depth.
    #[inline(always)]
    pub fn less_one_move(self) -> Self {
        Self(self.0 - (1 << Self::TOTAL_SHIFT))
    }

    /// Gives a group its first value.
    pub fn add(&mut self, Field(one): Field, value: u32) {
        self.0 += value << Self::TOTAL_SHIFT | (value % 4 * one);
    }

    /// Follows and counts a move in one group, whose value rose or fell by one and now has `twos` for
    /// its second bit.
    #[inline(always)]
    pub fn after(self, Field(one): Field, twos: u32) -> Self {
        let fallen = self.0 + 3 * one;
        let risen = self.0 + one + (2 << Self::TOTAL_SHIFT);
        let has_fallen = (fallen ^ twos.wrapping_neg()) & (2 * one) == 0;
        Self(select_unpredictable(has_fallen, fallen, risen) & !Self::SPARE_BITS)
    }
}

#[inline(always)]
fn largest_total(lanes: &[Lane]) -> usize {
    Lane(lanes.iter().fold(0, |largest, lane| lane.0.max(largest))).total()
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
        (self.lanes[FORWARD].total() ^ self.depth()) % 2 == 1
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
        largest_total(&self.lanes[..FORWARD]) - self.depth()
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
        largest_total(&self.lanes[FORWARD..]) + usize::from(self.has_yet_to_look_back())
    }
}
