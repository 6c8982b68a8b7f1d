//! Numbers the pairs of occupied cells and the blank's region.

use super::cells::{Cells, Geometry};
use super::layout::Layout;
use crate::engine::bits::{Bits, choose};
use crate::puzzle::Size;

/// On a board of up to this many cells, every set of them has a place in one array.
const DIRECT_CELLS: usize = 16;
const LOW_SETS: usize = 1 << 13;
const HIGH_SETS: usize = 1 << 12;

/// For each set of occupied cells: each free cell's region in three bits, and the first slot's
/// number in the top 16.
pub(super) struct DirectSlots(Box<[u64; 1 << (DIRECT_CELLS - 1)]>);

impl DirectSlots {
    /// The sets have one size, so the other cells tell whether the first is in one.
    #[inline(always)]
    pub fn packed(&self, occupied: Cells) -> &u64 {
        &self.0[usize::from(occupied as u16 >> 1)]
    }

    #[inline(always)]
    pub fn slot(&self, occupied: Cells, blank: usize) -> usize {
        let packed = *self.packed(occupied);
        ((packed >> 48) + (packed.wrapping_shr(3 * blank as u32) & 7)) as usize
    }
}

/// For one set of occupied cells of a larger board: each free cell's region in a nibble, and the
/// first slot's number in the last three bytes.
#[repr(align(16))]
pub(super) struct Regions([u8; 16]);

impl Regions {
    #[inline(always)]
    pub fn slot(&self, blank: usize) -> usize {
        let first = u32::from_le_bytes(self.0.as_chunks().0[3]) >> 8;
        first as usize + usize::from(self.0[blank / 2 % 16] >> (blank % 2 * 4) & 15)
    }
}

/// The [`Regions`] of the sets by rank, which is the sum of an entry for the first cells and one for the rest.
pub(super) struct RankedSlots {
    low: [u16; LOW_SETS],
    high: [u32; HIGH_SETS],
    regions: Vec<Regions>,
}

impl RankedSlots {
    #[inline(always)]
    pub fn regions(&self, occupied: Cells) -> &Regions {
        let low = self.low[occupied as usize % LOW_SETS];
        let high = self.high[occupied as usize / LOW_SETS % HIGH_SETS];
        &self.regions[high as usize + usize::from(low)]
    }
}

pub(super) enum Lookup {
    Direct(DirectSlots),
    Ranked(Box<RankedSlots>),
}

/// In [`Layout::BySlot`] those of even parity come first, so that a build can read one half while it
/// writes the other.
pub(super) struct Slots {
    pub lookup: Lookup,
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

/// Each cell's region in `width` bits, and the number of regions.
fn packed_regions(geometry: Geometry, occupied: Cells, width: usize) -> (u128, usize) {
    let mut packed = 0;
    let mut count = 0;
    for region in regions(geometry, occupied) {
        // Most cells are in the first, whose fields stay zero.
        for cell in region.each().take_while(|_| count > 0) {
            packed |= (count as u128) << (width * cell);
        }
        count += 1;
    }
    (packed, count)
}

impl Slots {
    pub fn new(size: Size, tiles: usize, layout: Layout) -> Self {
        let geometry = Geometry::new(size);
        let half = |set| if layout == Layout::BySlot { geometry.parity(set) } else { 0 };
        let mut halves = [0_usize; 2];
        if layout == Layout::BySlot {
            halves[1] = Self::list(geometry, tiles).take_while(|slot| half(slot.0) == 0).count();
        }
        let first_odd = halves[1];
        let mut numbered = |set: Cells, width: usize, first_slot_shift: u32| {
            let (packed, count) = packed_regions(geometry, set, width);
            halves[half(set)] += count;
            packed | ((halves[half(set)] - count) as u128) << first_slot_shift
        };
        let lookup = if size.cells() <= DIRECT_CELLS {
            let mut direct = DirectSlots(bytemuck::zeroed_box());
            for set in sets(geometry, tiles) {
                let packed = numbered(set, 3, 48).try_into();
                direct.0[set as usize >> 1] = packed.expect("a small board has few slots");
            }
            Lookup::Direct(direct)
        } else {
            let mut ranked = RankedSlots { low: [0; _], high: [0; _], regions: Vec::new() };
            let mut last_high = 0;
            for (rank, set) in (0..).zip(sets(geometry, tiles)) {
                let high = set as usize / LOW_SETS;
                if std::mem::replace(&mut last_high, high) != high {
                    ranked.high[high] = rank;
                }
                ranked.low[set as usize % LOW_SETS] = (rank - ranked.high[high]) as u16;
                ranked.regions.push(Regions(numbered(set, 4, 104).to_le_bytes()));
            }
            Lookup::Ranked(Box::new(ranked))
        };
        Self { lookup, halves: [halves[0], halves[1] - first_odd] }
    }

    /// About the memory that they take.
    pub fn bytes(size: Size, tiles: usize) -> usize {
        if size.cells() <= DIRECT_CELLS {
            size_of::<u64>() << (size.cells() - 1)
        } else {
            size_of::<Regions>() * choose(size.cells(), tiles)
        }
    }

    pub fn count(&self) -> usize {
        self.halves[0] + self.halves[1]
    }

    #[inline(always)]
    pub fn slot(&self, occupied: Cells, blank: usize) -> usize {
        match &self.lookup {
            Lookup::Direct(direct) => direct.slot(occupied, blank),
            Lookup::Ranked(ranked) => ranked.regions(occupied).slot(blank),
        }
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
