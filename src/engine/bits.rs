//! Small sets as the bits of one word.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

pub(crate) trait Bits:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;
    const BITS: usize = 8 * size_of::<Self>();

    fn bit(member: usize) -> Self;

    /// [`Self::BITS`] if the set is empty.
    fn first(self) -> usize;

    fn without_first(self) -> Self;

    /// How many members are below `member`.
    fn count_below(self, member: usize) -> usize;

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        members.into_iter().fold(Self::NONE, |set, member| set | Self::bit(member))
    }

    /// The members, in rising order.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let member = (self != Self::NONE).then(|| self.first())?;
            self = self.without_first();
            Some(member)
        })
    }
}

macro_rules! bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn bit(member: usize) -> Self {
                1 << member
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn count_below(self, member: usize) -> usize {
                (self & !(Self::MAX << member)).count_ones() as usize
            }
        }
    )*};
}
bits!(u32, u64, u128);

/// How many sets of `count` members can be taken `from` so many.
pub(crate) fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}
