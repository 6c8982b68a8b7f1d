//! Numbers the pairs of occupied cells and the blank's region.

use super::cells::{Cells, Geometry};
use super::layout::Layout;
use crate::engine::bits::Bits;
use crate::puzzle::Size;

const LOW_SETS: usize = 1 << 13;
const HIGH_SETS: usize = 1 << 12;

/// For one set of occupied cells: each free cell's region in a nibble, and the first slot's
/// number in the last three bytes.
#[repr(align(16))]
pub(super) struct Regions([u8; 16]);

impl Regions {
    pub const UNUSED: Self = Self([0; 16]);

    #[inline(always)]
    pub fn slot(&self, blank: usize) -> usize {
        let first = u32::from_le_bytes(self.0.as_chunks().0[3]) >> 8;
        first as usize + usize::from(self.0[blank / 2 % 16] >> (blank % 2 * 4) & 15)
    }
}

/// In [`Layout::BySlot`] those of even parity come first, so that a build can read one half while it
/// writes the other.
pub(super) struct Slots {
    /// A set's rank is the sum of an entry for its `low_cells` first cells and one for the rest.
    low_cells: u32,
    low: [u16; LOW_SETS],
    high: [u32; HIGH_SETS],
    regions: Vec<Regions>,
    pub halves: [usize; 2],
}

/// Every set of `tiles` cells, in rising order.
fn sets(geometry: Geometry, tiles: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&set| set <= geometry.all)
}

fn regions(geometry: Geometry, occupied: Cells) -> impl Iterator<Item = Cells> {
    let mut free = geometry.all & !occupied;
    std::iter::from_fn(move || {
        let region = geometry.region(occupied, free.each().next()?);
        free &= !region;
        Some(region)
    })
}

impl Slots {
    pub fn new(size: Size, tiles: usize, layout: Layout) -> Self {
        let geometry = Geometry::new(size);
        let half = |set| if layout == Layout::BySlot { geometry.parity(set) } else { 0 };
        let low_cells = size.cells().div_ceil(2) as u32;
        let mut low = [0; LOW_SETS];
        let mut high = [0; HIGH_SETS];
        let mut all = Vec::new();
        let mut halves = [0; 2];
        let mut last_high = 0;
        for (rank, set) in sets(geometry, tiles).enumerate() {
            let upper = (set >> low_cells) as usize;
            if std::mem::replace(&mut last_high, upper) != upper {
                high[upper] = rank as u32;
            }
            low[set as usize % (1 << low_cells)] = (rank as u32 - high[upper]) as u16;

            let next_slot = &mut halves[half(set)];
            let mut packed = (*next_slot as u128) << 104;
            for (number, region) in regions(geometry, set).enumerate() {
                if number > 0 {
                    for cell in region.each() {
                        packed |= (number as u128) << (4 * cell);
                    }
                }
                *next_slot += 1;
            }
            all.push(Regions(packed.to_le_bytes()));
        }
        for (set, Regions(packed)) in sets(geometry, tiles).zip(&mut all) {
            let before = (half(set) * halves[0]) as u128;
            *packed = (u128::from_le_bytes(*packed) + (before << 104)).to_le_bytes();
        }
        Self { low_cells, low, high, regions: all, halves }
    }

    pub fn count(&self) -> usize {
        self.halves[0] + self.halves[1]
    }

    #[inline(always)]
    pub fn regions(&self, occupied: Cells) -> &Regions {
        let low = self.low[(occupied & ((1 << self.low_cells) - 1)) as usize % LOW_SETS];
        let high = self.high[(occupied >> self.low_cells) as usize % HIGH_SETS];
        &self.regions[high as usize + usize::from(low)]
    }

    /// For each slot of [`Layout::BySlot`] in turn, its occupied cells and a cell of its region.
    pub fn list(geometry: Geometry, tiles: usize) -> impl Iterator<Item = (Cells, usize)> {
        let of_parity =
            move |parity| sets(geometry, tiles).filter(move |&set| geometry.parity(set) == parity);
        of_parity(0).chain(of_parity(1)).flat_map(move |set| {
            regions(geometry, set).map(move |region| (set, region.trailing_zeros() as usize))
        })
    }
}
