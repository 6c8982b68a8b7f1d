//! How a board's cells are split into groups, and which table serves each group.
//!
//! Cells are split rather than tiles, so the same tables measure the way to any position.

use super::MAX_CELLS;
use super::cells::{Cells, Geometry};
use super::table::Pattern;
use crate::engine::bits::Bits;
use crate::puzzle::{Size, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Built in a moment.
    Small,
    /// Built in seconds.
    Large,
}

impl Tier {
    pub const ALL: [Self; 2] = [Self::Small, Self::Large];
}

pub(crate) fn has_tables(size: Size) -> bool {
    !size.is_line() && size.cells() <= MAX_CELLS
}

/// Two views of a board that is no taller than wide. A letter is a group; the cell marked `+`
/// joins the group that holds the blank.
fn drawings(size: Size, tier: Tier) -> Option<[&'static str; 2]> {
    Some(match (size.rows, size.columns, tier) {
        (4, 4, Tier::Small) => ["AABB AABB AABB CCCC", "AAAC AAAC BBBC BBBC"],
        (4, 4, Tier::Large) => ["AAAA AAAA BBBB BBBB", "AABB AABB AABB AABB"],
        (3, 4, Tier::Large) => ["AABB AABB AABB", "AAAA AABB BBBB"],
        (3, 5, Tier::Large) => ["AAABB AA+BB AABBB", "AABBB AA+BB AAABB"],
        (2, 8, Tier::Large) => ["AAAABBBB AAAABBBB", "AAABBCCC AAABBCCC"],
        (4, 5, Tier::Large) => ["AAABB AAABB ACCBB CCCCB", "CCCCB ACCBB AAABB AAABB"],
        (5, 5, Tier::Large) => ["AAABB AAABB DD+BB DDCCC DDCCC", "AADDD AADDD AA+CC BBBCC BBBCC"],

        _ => return None,
    })
}

/// The groups of each view, when the blank's home is `blank`.
fn groups(size: Size, tier: Tier, blank: usize) -> [Vec<Cells>; 2] {
    let Some(drawings) = drawings(size, tier) else { return strips(size, tier) };
    drawings.map(|drawing| {
        let letters = drawing.replace(' ', "").into_bytes();

        let cells_of =
            |letter| (0..).zip(&letters).map(|(cell, &at)| Cells::from(at == letter) << cell).sum();
        let with_spare =
            |group: Cells| if group >> blank & 1 == 1 { group | cells_of(b'+') } else { group };
        (b'A'..=b'D').map(cells_of).map(with_spare).collect()
    })
}

/// Runs of cells taken down the columns, from the left and from the right.
fn strips(size: Size, tier: Tier) -> [Vec<Cells>; 2] {
    let most = match (tier, size.cells()) {
        (Tier::Small, _) => 4,
        (_, 13..=18) => 7,
        _ => 6,
    };
    let count = size.cells().div_ceil(most).max(2);
    [false, true].map(|from_right| {
        let mut groups = vec![0; count];
        for index in 0..size.cells() {
            let row = index % size.rows;
            let column = index / size.rows;
            let column = if from_right { size.columns - 1 - column } else { column };
            groups[index * count / size.cells()] |= 1 << size.cell(row, column);
        }
        groups
    })
}

/// For each cell, the cell that it lands on when the board is turned or flipped.
pub(super) type CellMap = [u8; 32];

/// The size that `size`'s tables have: no taller than wide.
pub(super) fn lying(size: Size) -> Size {
    if size.rows > size.columns { size.transposed() } else { size }
}

/// Every way to lay the board on its tables' board.
fn symmetries(size: Size) -> impl Iterator<Item = CellMap> {
    let fitting = Symmetry::all().filter(move |symmetry| symmetry.size(size) == lying(size));
    fitting.map(move |symmetry| {
        let image = |cell| if cell < size.cells() { symmetry.cell(size, cell) } else { cell };
        std::array::from_fn(|cell| image(cell) as u8)
    })
}

/// For each view, each group's pattern and the symmetry that takes the board to it.
pub(super) fn patterns(size: Size, tier: Tier, blank: usize) -> [Vec<(Pattern, CellMap)>; 2] {
    let laid = symmetries(size).next().expect("a board lies one way or the other");
    let geometry = Geometry::new(lying(size));
    groups(lying(size), tier, laid[blank].into()).map(|groups| {
        let pattern = |group: Cells| {
            let cells = || {
                geometry
                    .all
                    .each()
                    .filter(move |&cell| cell != blank && group >> laid[cell] & 1 == 1)
            };
            cells().next()?;
            let image = |symmetry: CellMap| {
                let homes = cells().map(|cell| 1 << symmetry[cell]).sum();
                let region = geometry.region(homes, symmetry[blank].into());
                (Pattern { size: lying(size), homes, region }, symmetry)
            };
            symmetries(size).map(image).min()
        };
        groups.into_iter().filter_map(pattern).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_view_holds_every_tile_once() {
        let sizes = (2..=12).flat_map(|rows| (2..=12).map(move |columns| Size::new(rows, columns)));
        for size in sizes.filter(|&size| has_tables(size)) {
            for (tier, blank) in
                (0..size.cells()).flat_map(|blank| Tier::ALL.map(|tier| (tier, blank)))
            {
                for view in patterns(size, tier, blank) {
                    for cell in 0..size.cells() {
                        let holders = view
                            .iter()
                            .filter(|(pattern, symmetry)| pattern.homes >> symmetry[cell] & 1 == 1);
                        assert_eq!(holders.count(), usize::from(cell != blank), "{size} {tier:?}");
                    }
                    assert!(
                        view.len() <= 7 && view.iter().all(|(pattern, _)| pattern.tiles() <= 8)
                    );
                }
            }
        }
    }

    #[test]
    fn five_tables_serve_every_15_puzzle() {
        let views = (0..16).flat_map(|blank| patterns(Size::new(4, 4), Tier::Large, blank));
        let tables: BTreeSet<_> = views.flatten().map(|(pattern, _)| pattern).collect();
        let mut tiles: Vec<_> = tables.iter().map(Pattern::tiles).collect();
        tiles.sort_unstable();
        assert_eq!(tiles, [7, 7, 7, 7, 8]);
    }
}
