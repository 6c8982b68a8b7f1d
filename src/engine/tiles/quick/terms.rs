//! The fitted terms of the beam's evaluation: small tables, indexed by where tiles want to go.
//!
//! `examples/fit.rs` makes `terms.txt`. It compiles this file too, so nothing here uses the crate.

use std::sync::LazyLock;

/// Rows down and columns across.
pub type Offset = [i32; 2];

/// A tile's code is the offset to its home, each axis clamped to this.
pub const REACH: i32 = 3;
pub const CODES: usize = 49;
/// Terms are whole numbers of these parts of one.
pub const PARTS: i32 = 64;

/// The sides, clockwise from the right, and then the corners, clockwise from below right.
pub const AROUND: [Offset; 8] =
    [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]];

/// What a term is about. Each table is stored for the first side or corner, and turned for the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    Tile,
    BesideBlank,
    AtCornerOfBlank,
    SideBySide,
    CornerToCorner,
    SideBySideInGoal,
}

pub const TERMS: usize = 3 * CODES + 3 * CODES * CODES;

pub static FITTED: LazyLock<Vec<i16>> = LazyLock::new(|| {
    let lines = include_str!("terms.txt").lines().filter(|line| !line.starts_with('#'));
    let words = lines.flat_map(str::split_whitespace);
    let terms: Vec<_> = words.map(|term| term.parse().expect("terms are numbers")).collect();
    debug_assert_eq!(terms.len(), TERMS);
    terms
});

#[inline(always)]
pub fn code(offset: Offset) -> usize {
    let down = offset[0].clamp(-REACH, REACH) + REACH;
    let across = offset[1].clamp(-REACH, REACH) + REACH;
    (down * (2 * REACH + 1) + across) as usize
}

pub fn offset(code: usize) -> Offset {
    let side = 2 * REACH + 1;
    [code as i32 / side - REACH, code as i32 % side - REACH]
}

/// A code as it looks once the board is turned so that `AROUND[way]` is the first of its four.
pub fn turned(own: usize, way: usize) -> usize {
    code((0..way % 4).fold(offset(own), |[down, across], _| [-across, down]))
}

impl Table {
    /// Where a term is among all of them. Tables of single tiles take no notice of `other`.
    pub fn index(self, own: usize, other: usize) -> usize {
        match self as usize {
            table @ 0..3 => table * CODES + own,
            table => 3 * CODES + ((table - 3) * CODES + own) * CODES + other,
        }
    }
}
