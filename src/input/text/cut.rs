//! Where the first board of a run of rows ends. Damage is never repaired: a run that does not
//! divide into boards is given up.

use foldhash::HashSet;

use super::run::Rows;
use crate::input::cells::NOT_A_NUMBER;
use crate::input::line::{Kind, Line};
use crate::input::parse::KLOTSKI;

/// The height of a mistyped first board is looked for up to this.
const MOST_TRIED: usize = 32;

fn tiles(row: &Line) -> impl Iterator<Item = u32> {
    row.tiles.iter().copied().filter(|&tile| tile != 0 && tile != NOT_A_NUMBER)
}

/// The height of the whole board of tiles that `rows` begin with, if they do. It ends before the
/// first row that repeats a tile.
pub(super) fn height_of_tiles(rows: &Rows) -> Option<usize> {
    let mut seen = HashSet::with_capacity_and_hasher(32, Default::default());
    let mut width = 0;
    let mut largest = 0;
    let mut height = None;
    for (count, row) in (1..).zip(rows) {
        if row.tiles.is_empty()
            || row.kind != Kind::Row
            || row.width.abs_diff(rows[0].width) > 1
            || !tiles(row).all(|tile| seen.insert(tile))
        {
            break;
        }
        width = width.max(row.width);
        largest = tiles(row).fold(largest, u32::max);
        // The number of cells may stand for the blank.
        if largest as usize == seen.len()
            && (seen.len() + 1 == count * width || seen.len() == count * width && count >= width)
        {
            height = Some(count);
        }
    }
    height
}

/// Whether `rows` would be a board of tiles `width` wide but for a slip, which may join two cells.
pub(super) fn are_nearly_tiles(rows: &Rows, width: usize) -> bool {
    let cells = rows.len() * width;
    let all = || rows.iter().flat_map(|row| tiles(row));
    let present: HashSet<_> = all().filter(|&tile| (tile as usize) < cells).collect();
    present.len() + 3 >= cells.max(5)
        && all().count() <= present.len() + 2
        && all().filter(|&tile| tile as usize >= cells).count() <= 1
}

/// Whether `row` belongs to a larger board than the `cells` above it make, by its numbers.
pub(super) fn has_larger_tiles(row: &Line, cells: usize) -> bool {
    let larger = tiles(row).filter(|&tile| tile as usize >= cells).count();
    larger > 0 && 2 * larger >= tiles(row).count()
}

/// The width that most of the first rows have.
pub(super) fn width_of(rows: &Rows) -> usize {
    match rows {
        // In a spreadsheet's Rush Hour, no two rows need fill as many cells.
        [first, ..]
            if let Some(fields @ 6..) = first.fields_with_gaps()
                && rows.iter().take(fields).any(|row| row.width != first.width) =>
        {
            fields
        }
        [_, second, third, ..] if second.cells() == third.cells() => second.cells(),
        [first, _, third, ..] if first.cells() == third.cells() => first.cells(),
        // The first row may lack its blank.
        [first, second, ..] if first.cells() + 1 == second.cells() => second.cells(),
        _ => rows[0].cells(),
    }
}

pub(super) struct Cutter<'a> {
    pub rows: &'a Rows,
    /// More rows follow these.
    pub is_open: bool,
    /// The height of the board directly above, if it is as wide.
    pub last_height: Option<usize>,
    /// The heights that are stated for this width.
    pub stated: Vec<usize>,
    /// Whether some rows are a board with no goal drawn.
    pub parses: &'a dyn Fn(&Rows) -> bool,
}

impl Cutter<'_> {
    fn piece(&self, top: usize, height: usize) -> Option<&Rows> {
        self.rows.get(top..top + height)
    }

    /// The heights that a board this wide has by custom.
    pub fn usual_heights(&self) -> impl Iterator<Item = usize> + Clone {
        let width = width_of(self.rows);
        let klotski = (width == KLOTSKI.columns).then_some(KLOTSKI.rows);
        self.stated.iter().copied().chain(klotski).chain([width])
    }

    pub fn is_whole(&self, top: usize, height: usize) -> bool {
        self.piece(top, height)
            .is_some_and(|rows| height_of_tiles(rows) == Some(height) || (self.parses)(rows))
    }

    /// Whether the rows divide evenly: all of them, or those up to a change of width.
    fn is_even(&self, height: usize) -> bool {
        if !self.is_open && self.rows.len().is_multiple_of(height) {
            return true;
        }
        if self.is_open && (self.is_whole(height, height) || self.is_whole(2 * height, height)) {
            return true;
        }
        let other_width = self.rows.iter().position(|row| row.cells() != self.rows[0].cells());
        other_width.is_some_and(|alike| alike.is_multiple_of(height))
    }

    /// Whether cutting at this height gives boards, at most mistyped.
    fn gives_boards(&self, height: usize, is_usual: bool) -> bool {
        let width = width_of(self.rows);
        let mut pieces =
            self.rows.chunks(height).take(3).take_while(|rows| {
                rows.len() == height && rows.iter().any(|row| row.cells() == width)
            });
        let is_blocks = |rows: &Rows| height_of_tiles(rows).is_none() && (self.parses)(rows);
        pieces.clone().next().is_some() && pieces.clone().all(|rows| are_nearly_tiles(rows, width))
            || is_usual && pieces.any(is_blocks)
    }

    /// Whether the row under a whole board of tiles shows that it is only the top of a larger one.
    fn is_top(&self, height: usize) -> bool {
        let cells = height * width_of(&self.rows[..height]);
        let below = &self.rows[height..];
        below.first().is_some_and(|row| has_larger_tiles(row, cells))
            && height_of_tiles(below).is_none()
    }

    /// The rows of the first board, whole or mistyped. `None` if they cannot be told.
    pub fn height(&self) -> Option<usize> {
        let count = self.rows.len();
        let natural = height_of_tiles(self.rows).filter(|&height| !self.is_top(height));
        if let Some(last) = self.last_height {
            let is_fit = natural.is_none_or(|natural| natural <= last) && count >= last;
            return is_fit.then_some(last).filter(|&last| self.is_even(last) || self.is_safe(last));
        }
        if natural == Some(count) {
            return natural;
        }
        let is_numbered = self.rows.iter().take(3).any(|row| !row.tiles.is_empty());
        let likely = natural.into_iter().chain(self.usual_heights());
        let any = (2..=MOST_TRIED.min(count / 2))
            .filter(|height| is_numbered && (self.is_open || count.is_multiple_of(*height)));
        let mut heights =
            likely.clone().map(|height| (height, true)).chain(any.map(|height| (height, false)));
        let is_cut = |&(height, is_usual): &(usize, bool)| {
            height <= count
                && self.gives_boards(height, is_usual)
                && self.is_even(height)
                && (height <= count / 2 && width_of(&self.rows[height..]) == width_of(self.rows)
                    || !self.is_top(height))
        };
        let even = heights.find(is_cut).map(|found| found.0);
        even.or_else(|| {
            likely.into_iter().find(|&height| self.is_safe(height) && !self.is_top(height))
        })
    }

    /// In a run that has lost or gained a row somewhere, whether the first board surely has not.
    fn is_safe(&self, height: usize) -> bool {
        let Some(below) = self.rows.get(height..).filter(|_| self.is_whole(0, height)) else {
            return false;
        };
        let Some(next) = below.first().filter(|next| next.kind != Kind::Empty) else { return true };
        let is_as_wide = next.cells() == self.rows[height - 1].cells();
        let is_tiles = height_of_tiles(self.rows) == Some(height);
        let has_twin = self.rows[..=height].windows(2).any(|pair| pair[0].text() == pair[1].text());
        let may_have_gained = has_twin && (is_tiles || self.is_whole(height + 1, height));
        let may_have_lost = is_as_wide && self.is_whole(height - 1, height);
        // Boards that touch and are as wide must be as high, or one of them has lost rows.
        let is_unlike = if height == 1 {
            true
        } else if is_tiles {
            self.last_height.is_none()
                && height < next.cells()
                && height_of_tiles(below).is_some_and(|other| other > height)
        } else {
            below.len() + 1 < height
        };
        !(may_have_gained || may_have_lost || is_as_wide && is_unlike)
    }
}
