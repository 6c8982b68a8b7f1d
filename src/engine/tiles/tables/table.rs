//! One pattern table, and reading values from it.

use std::sync::Arc;

use super::cells::{Cells, Geometry};
use super::folder::{TableKind, TableName};
use super::layout::{Layout, WORD_BITS};
use super::orders::{self, Labels, Orders};
use super::slots::{Lookup, Slots};
use crate::puzzle::Size;
use crate::runtime::{Frozen, Reservation, prefetch};

/// What a table measures the way to: tiles sorted on `homes`, with the blank in `region`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub size: Size,
    pub homes: Cells,
    pub region: Cells,
}

impl Pattern {
    pub fn name(&self) -> TableName {
        TableName { kind: TableKind::Step, size: self.size, words: [self.homes, self.region] }
    }

    pub fn tiles(&self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn solved(&self) -> Arrangement {
        let blank = self.region.trailing_zeros() as usize;
        Arrangement { occupied: self.homes, labels: orders::sorted(self.tiles()), blank }
    }
}

/// A position as one group sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrangement {
    pub occupied: Cells,
    pub labels: Labels,
    pub blank: usize,
}

/// The numbering of entries, which all tables of one board size, group size and layout share.
pub(super) struct Index {
    pub geometry: Geometry,
    pub slots: Slots,
    pub orders: Orders,
    /// The bits from one slot to the next, and from one order to the next.
    strides: [usize; 2],
}

impl Index {
    pub fn new(size: Size, tiles: usize, layout: Layout) -> Self {
        let slots = Slots::new(size, tiles, layout);
        let orders = Orders::new(tiles);
        let strides = match layout {
            Layout::BySlot => [orders.bits, 1],
            Layout::ByOrder => [1, slots.count().next_multiple_of(WORD_BITS)],
        };
        Self { geometry: Geometry::new(size), slots, orders, strides }
    }

    pub fn table_bytes(&self) -> usize {
        (self.slots.count() * self.strides[0]).max(self.orders.bits * self.strides[1]) / 8
    }

    #[inline(always)]
    pub fn bit(&self, at: Arrangement) -> usize {
        self.slots.slot(at.occupied, at.blank) * self.strides[0]
            + self.orders.rank(at.labels) * self.strides[1]
    }

    fn beside(&self, at: Arrangement) -> impl Iterator<Item = Arrangement> {
        self.geometry.slides(at.occupied, at.blank).map(move |slide| Arrangement {
            occupied: slide.occupied,
            labels: orders::moved(at.labels, slide.places),
            blank: slide.blank,
        })
    }
}

pub(crate) struct Table {
    pub(super) pattern: Pattern,
    pub(super) index: Arc<Index>,
    pub(super) bits: Frozen,
    pub(super) _room: Reservation,
}

/// Where a stored bit is.
#[derive(Clone, Copy)]
pub(crate) struct StoredBit<'a> {
    byte: &'a u8,
    shift: u32,
}

impl<'a> StoredBit<'a> {
    #[inline(always)]
    pub fn at(bits: &'a [u8], bit: usize) -> Self {
        Self { byte: &bits[bit / 8], shift: bit as u32 % 8 }
    }

    pub const UNUSED: Self = Self { byte: &0, shift: 0 };

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.byte);
    }

    #[inline(always)]
    pub fn read(self) -> u32 {
        u32::from(*self.byte) >> self.shift & 1
    }
}

impl Table {
    /// For a table in [`Layout::ByOrder`].
    pub fn reader(&self) -> Reader<'_> {
        debug_assert_eq!(self.index.strides[0], 1);
        Reader { index: &self.index, bits: &self.bits }
    }
}

/// Finds the entries that a search reads.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    index: &'a Index,
    bits: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Starts fetching what [`Self::entry`] needs. A caller with many entries to find does this for
    /// all of them first. `is_small` says that the board has at most 16 cells.
    #[inline(always)]
    pub fn expect(&self, is_small: bool, occupied: Cells) {
        match &self.index.slots.lookup {
            Lookup::Direct(slots) if is_small => prefetch(slots.packed(occupied)),
            Lookup::Ranked(slots) if !is_small => prefetch(slots.regions(occupied)),
            _ => unreachable!("the key suits the board"),
        }
    }

    #[inline(always)]
    pub fn entry(&self, is_small: bool, at: Arrangement) -> StoredBit<'a> {
        let slot = match &self.index.slots.lookup {
            Lookup::Direct(slots) if is_small => slots.slot(at.occupied, at.blank),
            Lookup::Ranked(slots) if !is_small => slots.regions(at.occupied).slot(at.blank),
            _ => unreachable!("the key suits the board"),
        };
        StoredBit::at(self.bits, self.index.orders.rank(at.labels) * self.index.strides[1] + slot)
    }
}

/// Where a walk to the bottom of a table has got to.
#[derive(Clone, Copy)]
struct Walk<'a> {
    table: &'a Table,
    at: Arrangement,
    entry: StoredBit<'a>,
}

/// The whole value of each arrangement in its table, counted by walking downhill.
/// The walks go side by side, so that their reads overlap.
pub(crate) fn values<'a>(queries: impl Iterator<Item = (&'a Table, Arrangement)>) -> Vec<u32> {
    let entry = |table: &'a Table, at| StoredBit::at(&table.bits, table.index.bit(at));
    let mut walks: Vec<_> =
        queries.map(|(table, at)| Walk { table, at, entry: entry(table, at) }).collect();
    let mut values = vec![0; walks.len()];
    // For each step that a walk could take: the walk's number, the bit that is downhill, and the step.
    let mut steps = Vec::with_capacity(16 * walks.len());
    loop {
        steps.clear();
        for (number, &Walk { table, at, entry: own }) in walks.iter().enumerate() {
            let index = &table.index;
            let solved = table.pattern.solved();
            let is_odd = index.geometry.parity(at.occupied ^ solved.occupied) as u32;
            if at.occupied != solved.occupied || index.bit(at) != index.bit(solved) {
                let downhill = own.read() ^ is_odd ^ 1;
                for at in index.beside(at) {
                    steps.push((number, downhill, Walk { table, at, entry: entry(table, at) }));
                }
            }
        }

        for (_, _, step) in &steps {
            step.entry.prefetch();
        }
        let mut last_moved = None;
        for &(number, downhill, step) in &steps {
            if last_moved != Some(number) && step.entry.read() == downhill {
                walks[number] = step;
                values[number] += 1;
                last_moved = Some(number);
            }
        }
        if last_moved.is_none() {
            return values;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::super::build::{build, build_by_slot};
    use super::*;
    use crate::engine::bits::Bits;
    use crate::runtime::Job;

    /// A search over whole boards in which only the moves of the group's tiles count.
    fn plain_values(
        size: Size,
        homes: &[usize],
        blank: usize,
    ) -> HashMap<(Vec<usize>, usize), u32> {
        let mut known = HashMap::new();
        let mut waiting = VecDeque::from([(homes.to_vec(), blank, 0)]);
        while let Some((cells, blank, value)) = waiting.pop_front() {
            if known.contains_key(&(cells.clone(), blank)) {
                continue;
            }
            for next in size.neighbours(blank) {
                let after =
                    cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
                if cells.contains(&next) {
                    waiting.push_back((after, next, value + 1));
                } else {
                    waiting.push_front((after, next, value));
                }
            }
            known.insert((cells, blank), value);
        }
        known
    }

    #[test]
    fn every_value_matches_a_plain_search() {
        let cases: [(Size, &[usize], usize); 5] = [
            (Size::new(5, 5), &[0, 6], 24),
            (Size::new(3, 4), &[1, 4, 5], 0),
            (Size::new(2, 5), &[0, 1, 2, 5, 6], 9),
            (Size::new(3, 3), &[0, 1, 2, 3, 5, 6], 4),
            (Size::new(3, 3), &[0, 1, 2, 3, 4, 5, 6, 7], 8),
        ];
        for (size, homes, blank) in cases {
            let cells = homes.iter().map(|cell| 1 << cell).sum();
            let pattern =
                Pattern { size, homes: cells, region: Geometry::new(size).region(cells, blank) };
            let expected = plain_values(size, homes, blank);
            for layout in [Layout::BySlot, Layout::ByOrder] {
                let index = Arc::new(Index::new(size, homes.len(), layout));
                let build = if layout == Layout::BySlot { build_by_slot } else { build };
                let table = Job::for_test(|job| Table {
                    bits: build(&pattern, &index, job, &|_| ()).unwrap(),
                    pattern,
                    index,
                    _room: job.memory.reservation(),
                });
                let queries = expected.keys().map(|(cells, blank)| {
                    let occupied = cells.iter().map(|cell| 1 << cell).sum();
                    let digit =
                        |(label, &cell)| (label as u32) << (3 * Bits::count_below(occupied, cell));
                    let labels = cells.iter().enumerate().map(digit).sum();
                    (&table, Arrangement { occupied, labels, blank: *blank })
                });
                assert!(
                    values(queries).iter().eq(expected.values()),
                    "{size} {homes:?} {layout:?}"
                );
            }
        }
    }
}
