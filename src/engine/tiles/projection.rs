//! Finds where one group's tiles stand in a key: plainly, or with byte shuffles where they exist.

use super::node::Field;
use super::packed::TileKey;
use super::tables::Reader;

/// Marks the tiles of the group in [`Projection::labels`].
pub(super) const MEMBER: u8 = 8;

/// Shows a position as one table sees it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Projection<'a> {
    /// For each cell of the table, its cell on the board.
    pub board_cell: [u8; 32],
    /// For each tile, [`MEMBER`] plus its label, or 0.
    pub labels: [u8; 32],
    pub table_cell: [u8; 32],
    pub table: Reader<'a>,
    pub field: Field,
}

impl Projection<'_> {
    /// The cells of the table that the group occupies, and its labels in their order.
    #[inline(always)]
    pub fn read<K: TileKey>(&self, key: K) -> (u32, u32) {
        let mut occupied = 0;
        let mut labels = 0;
        for cell in (0..K::CELLS).rev() {
            let label = u32::from(self.labels[key.tile(self.board_cell[cell].into()) % 32]);
            let is_member = label >> 3;
            occupied = occupied << 1 | is_member;
            labels = labels << (3 * is_member) | label & 7;
        }
        (occupied, labels)
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod vector {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Projection, TileKey};

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    /// The same as [`Projection::read`].
    #[inline]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    pub fn read<K: TileKey>(projection: &Projection, key: K) -> (u32, u32) {
        let key: u128 = key.into();
        let [board_cell, labels] =
            [projection.board_cell, projection.labels].map(cast::<_, [__m128i; 2]>);
        if K::WIDTH == 4 {
            let nibbles = _mm_cvtsi64_si128(key as i64);
            let tiles = _mm_unpacklo_epi8(nibbles, _mm_srli_epi16::<4>(nibbles));
            let tiles = _mm_and_si128(tiles, _mm_set1_epi8(15));
            let labels = _mm_shuffle_epi8(labels[0], _mm_shuffle_epi8(tiles, board_cell[0]));
            (_mm_movemask_epi8(_mm_slli_epi16::<4>(labels)) as u32, members(labels))
        } else {
            let bytes = |at: u32| _pdep_u64((key >> at) as u64, 0x1f1f_1f1f_1f1f_1f1f) as i64;
            let tiles =
                [_mm_set_epi64x(bytes(40), bytes(0)), _mm_set_epi64x(bytes(120), bytes(80))];
            let labels = look_up(labels, look_up(tiles, cast(board_cell)));
            let occupied = _mm256_movemask_epi8(_mm256_slli_epi16::<4>(labels)) as u32;
            let [low, high] = cast::<_, [__m128i; 2]>(labels);
            (occupied, members(low) | members(high) << (3 * (occupied as u16).count_ones()))
        }
    }

    pub fn is_wide_available() -> bool {
        is_available()
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
    }

    /// The same as [`Projection::read`], for keys of five bits a tile.
    #[inline]
    #[target_feature(enable = "bmi2,popcnt,avx512vl,avx512vbmi,avx512vbmi2")]
    pub fn read_wide<K: TileKey>(projection: &Projection, key: K) -> (u32, u32) {
        // Each word takes five bytes of the key, which are eight tiles. The permutes ignore all but
        // the low five bits of an index, so the tiles need no mask.
        const KEY_BYTES: [[u8; 8]; 4] = [
            [0, 1, 2, 3, 4, 0, 0, 0],
            [5, 6, 7, 8, 9, 0, 0, 0],
            [10, 11, 12, 13, 14, 0, 0, 0],
            [15, 16, 17, 18, 19, 0, 0, 0],
        ];
        const FIRST_BITS: [[u8; 8]; 4] = [[0, 5, 10, 15, 20, 25, 30, 35]; 4];
        let key = _mm256_zextsi128_si256(cast::<u128, _>(key.into()));
        let words = _mm256_permutexvar_epi8(cast(KEY_BYTES), key);
        let tiles = _mm256_multishift_epi64_epi8(cast(FIRST_BITS), words);
        let tiles = _mm256_permutexvar_epi8(cast(projection.board_cell), tiles);
        let labels = _mm256_permutexvar_epi8(tiles, cast(projection.labels));
        let occupied = _mm256_test_epi8_mask(labels, labels);
        let members = _mm256_extract_epi64::<0>(_mm256_maskz_compress_epi8(occupied, labels));
        (occupied, _pext_u64(members as u64, 0x0707_0707_0707_0707) as u32)
    }

    /// A shuffle from a table of 32 bytes. An index with its top bit set gives zero.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn look_up([low, high]: [__m128i; 2], indexes: __m256i) -> __m256i {
        let half = |table, offset| {
            _mm256_shuffle_epi8(
                _mm256_broadcastsi128_si256(table),
                _mm256_add_epi8(indexes, _mm256_set1_epi8(offset)),
            )
        };
        _mm256_or_si256(half(low, 0x70), half(high, -16))
    }

    /// The labels of the members among 16 bytes, three bits each.
    #[inline]
    #[target_feature(enable = "avx2,bmi2")]
    fn members(labels: __m128i) -> u32 {
        let pairs = _mm_maddubs_epi16(labels, _mm_set1_epi16(0x1001));
        let nibbles = _mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs)) as u64;
        let marks = nibbles & 0x8888_8888_8888_8888;
        _pext_u64(nibbles, marks - (marks >> 3)) as u32
    }
}

#[cfg(target_arch = "aarch64")]
pub(super) mod vector {
    use std::arch::aarch64::*;

    use bytemuck::cast;

    use super::{MEMBER, Projection, TileKey};

    pub fn is_available() -> bool {
        std::arch::is_aarch64_feature_detected!("neon")
    }

    /// The same as [`Projection::read`].
    #[inline]
    #[target_feature(enable = "neon")]
    pub fn read<K: TileKey>(projection: &Projection, key: K) -> (u32, u32) {
        let table = |bytes: [u8; 32]| {
            let [low, high] = cast::<_, [uint8x16_t; 2]>(bytes);
            uint8x16x2_t(low, high)
        };
        let key: uint8x16_t = cast(key.into());
        let half = |cells: uint8x16_t| {
            // A cell's field starts within one byte of the key, and may run into the next.
            let first_bit = vmulq_u8(cells, vdupq_n_u8(K::WIDTH as u8));
            let byte = vshrq_n_u8::<3>(first_bit);
            let shift = vreinterpretq_s8_u8(vandq_u8(first_bit, vdupq_n_u8(7)));
            let low = vshlq_u8(vqtbl1q_u8(key, byte), vnegq_s8(shift));
            let high = vshlq_u8(
                vqtbl1q_u8(key, vaddq_u8(byte, vdupq_n_u8(1))),
                vsubq_s8(vdupq_n_s8(8), shift),
            );
            let tiles = vandq_u8(vorrq_u8(low, high), vdupq_n_u8((1 << K::WIDTH) - 1));
            let labels = vreinterpretq_u16_u8(vqtbl2q_u8(table(projection.labels), tiles));
            u128::from(cast::<_, u64>(vmovn_u16(vsraq_n_u16::<4>(labels, labels))))
        };
        let cells = table(projection.board_cell);
        let nibbles = half(cells.0) | if K::CELLS > 16 { half(cells.1) << 64 } else { 0 };
        // NEON cannot gather bits, so the members are taken one at a time, the last first.
        let mut occupied = 0;
        let mut labels = 0;
        let mut marks =
            nibbles & (u128::MAX / 15 * u128::from(MEMBER)) & u128::MAX >> (128 - 4 * K::CELLS);
        while let Some(mark) = marks.checked_ilog2() {
            occupied |= 1 << (mark / 4);
            labels = labels << 3 | (nibbles >> (mark - 3)) as u32 & 7;
            marks ^= 1 << mark;
        }
        (occupied, labels)
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) mod vector {
    use super::{Projection, TileKey};

    pub fn is_available() -> bool {
        false
    }

    pub fn read<K: TileKey>(projection: &Projection, key: K) -> (u32, u32) {
        projection.read(key)
    }
}
