//! The starts of some lengths for one goal, kept as keys until one is asked for.

use super::survey::Shells;

pub(crate) struct Starts<B> {
    /// How many there are of each length asked for, from the least on. No count is 0.
    pub counts: Vec<usize>,
    /// The greatest length that any has, up to those asked for.
    pub longest: usize,
    board: Box<dyn Fn(usize, usize) -> B + Send + Sync>,
}

impl<B> Starts<B> {
    pub fn new<K: Copy + Send + Sync + 'static>(
        shells: Shells<K>,
        decode: impl Fn(K) -> B + Send + Sync + 'static,
    ) -> Self {
        let Shells { keys, longest, room } = shells;
        let counts = keys.iter().map(Vec::len).collect();
        let board = move |place: usize, number: usize| {
            let _held_with_the_keys = &room;
            decode(keys[place][number])
        };
        Self { counts, longest, board: Box::new(board) }
    }

    #[cfg(feature = "cli")]
    pub fn all(&self) -> impl Iterator<Item = B> {
        let of_length =
            move |(place, &count)| (0..count).map(move |number| self.get(place, number));
        self.counts.iter().enumerate().flat_map(of_length)
    }

    /// The start with a number among those of one length, which is named by its place in `counts`.
    pub fn get(&self, place: usize, number: usize) -> B {
        (self.board)(place, number)
    }
}
