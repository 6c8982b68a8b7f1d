//! A pipe that falls quiet now and then, but never for as long as a reader waits.

use std::io;
use std::time::Duration;

use crate::input::source::{Feed, LineReader, LineSource, Next};
use crate::input::text::Reading;
use crate::input::{Entry, Settings};
use crate::runtime::random::Random;

struct Halting<'a> {
    lines: LineReader<'a>,
    random: Random,
}

impl LineSource for Halting<'_> {
    fn is_drained(&self) -> bool {
        false
    }

    fn next_line(&mut self, patience: Duration) -> io::Result<Next> {
        if patience.is_zero() && self.random.below(2) == 0 {
            return Ok(Next::Quiet);
        }
        self.lines.next_line(patience)
    }
}

pub(super) fn entries_with_pauses(text: &str, seed: u64) -> Vec<Entry> {
    let lines = LineReader::new(Feed::ready(text.as_bytes()), usize::MAX);
    let pipe = Halting { lines, random: Random::new(seed) };
    let mut entries = Vec::new();
    _ = Reading::new(pipe, &Settings::default()).read_all(&mut entries).unwrap();
    entries
}
