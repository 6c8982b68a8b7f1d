//! Tasks and results as they travel between threads, several at a time.

pub(super) struct Numbered<T> {
    pub number: usize,
    /// Its share of the window.
    pub bytes: usize,
    pub item: T,
}

pub(super) type Chunk<T> = Vec<Numbered<T>>;
