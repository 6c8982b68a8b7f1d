//! How many boards are still to come, for the progress bar and the choice of tables.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Tally;

/// Adds the bytes that a stream gives to a count.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

/// Guesses the number of boards from the bytes that those so far have taken.
pub(super) struct Forecast<'a> {
    tally: &'a Tally,
    known_bytes: Arc<AtomicU64>,
    read_bytes: u64,
    taken_boards: u64,
}

impl<'a> Forecast<'a> {
    pub fn new(tally: &'a Tally, file_bytes: u64) -> Self {
        Self { tally, known_bytes: Arc::new(file_bytes.into()), read_bytes: 0, taken_boards: 0 }
    }

    pub fn watch<R: Read>(&self, stream: R) -> impl Read + use<R> {
        Counted(stream, Arc::clone(&self.known_bytes))
    }

    pub fn finish(&self) {
        self.tally.expected.store(self.taken_boards, Relaxed);
    }

    pub fn note(&mut self, bytes: usize, is_taken: bool) {
        self.read_bytes += bytes as u64;
        self.taken_boards += u64::from(is_taken);
        let scale =
            (self.known_bytes.load(Relaxed) as f64 / self.read_bytes.max(1) as f64).max(1.0);
        self.tally.expected.store((self.taken_boards as f64 * scale) as u64, Relaxed);
    }
}
