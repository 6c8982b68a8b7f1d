//! The positions that one search has seen, each with a byte of notes. No position is zero.

use crate::engine::bits::Bits;

#[inline(always)]
fn hash(position: impl Bits) -> u64 {
    let bits: u128 = position.into();
    let folded = bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub(super) struct Visited<P> {
    positions: Vec<P>,
    notes: Vec<u8>,
    pub len: usize,
}

impl<P: Bits> Visited<P> {
    pub fn with_slots(slots: usize) -> Self {
        debug_assert!(slots.is_power_of_two());
        Self { positions: vec![P::NONE; slots], notes: vec![0; slots], len: 0 }
    }

    /// The slots to grow to, if `more` positions might crowd these.
    pub fn slots_for(&self, more: usize) -> Option<usize> {
        let needed = self.len + more;
        (2 * needed > self.positions.len()).then(|| (4 * needed).next_power_of_two())
    }

    pub fn grow_to(&mut self, slots: usize) {
        let old = std::mem::replace(self, Self::with_slots(slots));
        for (position, note) in old.positions.into_iter().zip(old.notes) {
            if position != P::NONE {
                self.insert(position, note);
            }
        }
    }

    #[inline(always)]
    fn slot(&self, position: P) -> usize {
        let slots = self.positions.len();
        let mut slot = (hash(position) >> (64 - slots.trailing_zeros())) as usize;
        // One test for both ends of the probe, so that the branch is seldom mistaken.
        while (self.positions[slot] ^ position).min(self.positions[slot]) != P::NONE {
            slot = (slot + 1) & (slots - 1);
        }
        slot
    }

    /// Says whether the position is new. If not, it keeps its note.
    #[inline(always)]
    pub fn insert(&mut self, position: P, note: u8) -> bool {
        let slot = self.slot(position);
        let is_new = self.positions[slot] == P::NONE;
        self.positions[slot] = position;
        self.notes[slot] |= note * u8::from(is_new);
        self.len += usize::from(is_new);
        is_new
    }

    /// Zero for a position that has not been seen.
    pub fn note(&self, position: P) -> u8 {
        self.notes[self.slot(position)]
    }

    pub fn note_mut(&mut self, position: P) -> &mut u8 {
        let slot = self.slot(position);
        &mut self.notes[slot]
    }
}
