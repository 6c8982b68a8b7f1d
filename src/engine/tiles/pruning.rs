//! Move pruning (Taylor and Korf, 1993): an automaton that forbids strings of moves which an
//! earlier string replaces.
//!
//! A string is forbidden if a shorter one, or one as long that comes first in move order, has the
//! same effect and keeps the blank within the same rectangle. So no first shortest answer holds one.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::puzzle::{Direction, Size};

/// Strings are tried within a rectangle of at most this side.
const MOST_SIDE: usize = 5;
/// They start in the middle of a grid that has room for such a rectangle on every side.
const GRID: usize = 2 * MOST_SIDE + 1;

pub(super) type State = u16;

pub(super) struct MovePruning {
    /// For each state and direction, the next state, or [`Self::START`] if the move is forbidden.
    next: Vec<[State; 4]>,
    /// For each state, a bit for each direction that is allowed.
    allowed: Vec<u8>,
}

impl MovePruning {
    /// The state before any move.
    pub const START: State = 0;

    /// The part of a board's size that matters.
    pub fn window(size: Size) -> Size {
        Size::new(size.rows.min(MOST_SIDE), size.columns.min(MOST_SIDE))
    }

    /// Forbids strings of up to `longest` moves. With 2, those are only the moves that undo the last.
    pub fn new(window: Size, longest: usize) -> Self {
        let undoing = Direction::ALL
            .map(|way| MoveString::default().then(way as usize).then(way.opposite() as usize));
        let mut finder = Finder {
            window,
            forbidden: undoing.to_vec(),
            first: HashMap::default(),
            walk: Walk::new(),
        };
        for length in 3..=longest {
            let shorter = Self::forbidding(&finder.forbidden);
            finder.try_all(&shorter, Self::START, MoveString::default(), Extent::default(), length);
        }
        Self::forbidding(&finder.forbidden)
    }

    /// The Aho-Corasick automaton of `strings`.
    fn forbidding(strings: &[MoveString]) -> Self {
        const ABSENT: usize = 0;
        const FORBIDDEN: usize = usize::MAX;
        let mut next = vec![[ABSENT; 4]];
        // Leaving strings out only prunes less.
        for string in strings {
            if next.len() + string.len() > State::MAX.into() {
                break;
            }
            let state = string.ways().take(string.len() - 1).fold(0, |state, way| {
                if next[state][way] == ABSENT {
                    next[state][way] = next.len();
                    next.push([ABSENT; 4]);
                }
                next[state][way]
            });
            next[state][string.ways().last().expect("a string has moves")] = FORBIDDEN;
        }
        // Each state waits with that of its longest proper suffix, whose moves are settled.
        let mut waiting: VecDeque<_> = next[0].iter().map(|&state| (state, 0)).collect();
        let mut by_length = vec![0];
        while let Some((state, suffix)) = waiting.pop_front() {
            by_length.push(state);
            let after_suffix = next[suffix];
            for (after, shorter) in next[state].iter_mut().zip(after_suffix) {
                match (*after, shorter) {
                    (FORBIDDEN, _) => {}
                    (ABSENT, _) | (_, FORBIDDEN) => *after = shorter,
                    both => waiting.push_back(both),
                }
            }
        }
        // The states of short strings are the busy ones, so they are put together, to stay in the cache.
        let mut numbers = vec![Self::START; next.len()];
        for (number, &state) in (0..=State::MAX).zip(&by_length) {
            numbers[state] = number;
        }
        let renumbered = |&state: &usize| {
            next[state].map(|after| numbers.get(after).copied().unwrap_or(Self::START))
        };
        let next: Vec<_> = by_length.iter().map(renumbered).collect();
        let allowed = |next: &[State; 4]| {
            (0..4).map(|way| u8::from(next[way] != Self::START) << way).sum::<u8>()
        };
        Self { allowed: next.iter().map(allowed).collect(), next }
    }

    /// A bit for each direction that is allowed.
    #[inline(always)]
    pub fn allowed(&self, state: State) -> usize {
        self.allowed[usize::from(state)].into()
    }

    #[inline(always)]
    pub fn after(&self, state: State, way: usize) -> State {
        self.next[usize::from(state)][way % 4]
    }
}

/// A leading one, then two bits for each move.
#[derive(Clone, Copy)]
struct MoveString(u32);

impl Default for MoveString {
    fn default() -> Self {
        Self(1)
    }
}

impl MoveString {
    fn then(self, way: usize) -> Self {
        Self(self.0 << 2 | way as u32)
    }

    fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    fn ways(self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().map(move |place| (self.0 >> (2 * place) & 3) as usize)
    }
}

/// The farthest that the blank has been from its start, in each direction.
#[derive(Clone, Copy, Default)]
struct Extent([usize; 4]);

impl Extent {
    fn reaching(self, cell: usize) -> Self {
        let row = cell / GRID;
        let column = cell % GRID;
        let away = [
            MOST_SIDE.saturating_sub(row),
            MOST_SIDE.saturating_sub(column),
            column.saturating_sub(MOST_SIDE),
            row.saturating_sub(MOST_SIDE),
        ];
        Self([0, 1, 2, 3].map(|way| self.0[way].max(away[way])))
    }

    fn fits(self, window: Size) -> bool {
        self.0[0] + self.0[3] < window.rows && self.0[1] + self.0[2] < window.columns
    }
}

/// The grid after some moves.
#[derive(PartialEq)]
struct Walk {
    tiles: [u8; GRID * GRID],
    blank: usize,
    hash: u64,
}

impl Walk {
    fn new() -> Self {
        Self { tiles: std::array::from_fn(|cell| cell as u8), blank: GRID * GRID / 2, hash: 0 }
    }

    fn step(&mut self, way: usize) {
        let cell = self.blank + [0, GRID - 1, GRID + 1, 2 * GRID][way] - GRID;
        let tile = u64::from(self.tiles[cell]);
        let code = |cell: usize| {
            let product = (tile << 8 | cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32).wrapping_mul(product | 1)
        };
        self.hash = self.hash.wrapping_add(code(self.blank)).wrapping_sub(code(cell));
        self.tiles.swap(cell, std::mem::replace(&mut self.blank, cell));
    }
}

struct Finder {
    window: Size,
    forbidden: Vec<MoveString>,
    /// By the hash of an effect, the first string that has it.
    first: HashMap<u32, MoveString>,
    walk: Walk,
}

impl Finder {
    /// Visits, in move order, the strings of `length` that start with `string` and that `shorter` allows.
    fn try_all(
        &mut self,
        shorter: &MovePruning,
        state: State,
        string: MoveString,
        extent: Extent,
        length: usize,
    ) {
        if string.len() == length {
            let first = *self.first.entry((self.walk.hash >> 32) as u32).or_insert(string);
            if first.0 != string.0 && self.is_matched_by(first, extent) {
                self.forbidden.push(string);
            }
            return;
        }
        for way in (0..4).filter(|way| shorter.allowed(state) >> way & 1 == 1) {
            self.walk.step(way);
            let extent = extent.reaching(self.walk.blank);
            if extent.fits(self.window) {
                self.try_all(shorter, shorter.after(state, way), string.then(way), extent, length);
            }
            self.walk.step(3 - way);
        }
    }

    /// Whether `other` truly has the effect of the present walk, and stays within `extent`.
    fn is_matched_by(&self, other: MoveString, extent: Extent) -> bool {
        let mut walk = Walk::new();
        let stays = other.ways().all(|way| {
            walk.step(way);
            extent.reaching(walk.blank).0 == extent.0
        });
        stays && walk == self.walk
    }
}
