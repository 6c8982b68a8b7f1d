//! What pairing must know of an input's boards, in a few bytes each.

use std::io;

use xxhash_rust::xxh3::xxh3_128;

use crate::input::{Entry, Layout};
use crate::puzzle::Puzzle;
use crate::runtime::{Memory, Reservation};

/// An entry of `ids` is a hash, with the board's number in this many low bits.
const NUMBER_BITS: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct BoardFacts {
    pub layout: Layout,
    pub has_id: bool,
    pub is_solved: bool,
}

pub(crate) struct Outline {
    pub(super) boards: Vec<BoardFacts>,
    ids: Vec<u128>,
    room: Reservation,
}

fn hash(id: &str) -> u128 {
    xxh3_128(id.as_bytes()) >> NUMBER_BITS
}

impl Outline {
    pub fn new(memory: &Memory) -> Self {
        Self { boards: Vec::new(), ids: Vec::new(), room: memory.reservation() }
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        if let Some(id) = &entry.id {
            self.ids.push(hash(id) << NUMBER_BITS | self.boards.len() as u128);
        }
        let is_solved = entry.puzzle().is_some_and(Puzzle::is_solved);
        self.boards.push(BoardFacts {
            layout: entry.layout,
            has_id: entry.id.is_some(),
            is_solved,
        });
        // Pairing needs another byte for each board.
        let bytes = size_of_val(&self.ids[..]) + size_of_val(&self.boards[..]) + self.boards.len();
        Ok(self.room.keep_above(bytes)?)
    }

    /// Call it after the last board.
    pub fn finish(&mut self) {
        self.ids.sort_unstable();
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub(super) fn has_ids(&self) -> bool {
        !self.ids.is_empty()
    }

    pub(super) fn with_id(&self, id: &str) -> Namesakes<'_> {
        let hash = hash(id);
        let first = self.ids.partition_point(|entry| entry >> NUMBER_BITS < hash);
        let later = &self.ids[first..];
        // Most ids are one board's, which spares a second search.
        let is_shared = later.get(1).is_some_and(|entry| entry >> NUMBER_BITS == hash);
        let near = if is_shared { later } else { &later[..later.len().min(1)] };
        Namesakes(&near[..near.partition_point(|entry| entry >> NUMBER_BITS == hash)])
    }
}

/// The boards that have one id, in order.
pub(super) struct Namesakes<'a>(&'a [u128]);

impl Namesakes<'_> {
    pub fn get(&self, place: usize) -> Option<usize> {
        self.0.get(place).map(|&entry| entry as u32 as usize)
    }

    pub fn contains(&self, board: usize) -> bool {
        self.0.binary_search_by_key(&board, |&entry| entry as u32 as usize).is_ok()
    }
}
