//! Reads an input from top to bottom. Every line that is not empty or a comment ends up in a board,
//! in an error, or as a heading.

mod above;
mod boards;
mod cut;
mod fit;
mod frame;
mod grids;
mod headings;
mod listed;
mod lists;
mod rows;
mod run;
mod steps;

use std::io;
use std::ops::ControlFlow;

use boards::{Boards, State};

use super::entry::{Entry, Sink};
use super::settings::Settings;
use super::source::{Feed, LineReader, LineSource};
use super::stream::{Queues, Stream};
use crate::puzzle::{Puzzle, PuzzleError};

/// An input that is being read.
pub(super) struct Reading<S> {
    source: S,
    queues: Queues,
    state: State,
}

impl<S: LineSource> Reading<S> {
    pub fn new(source: S, settings: &Settings) -> Self {
        Self { source, queues: Queues::default(), state: State::new(settings) }
    }

    /// Reads a board or a heading, or the whole of a list. Says whether more may follow.
    pub fn step(&mut self, sink: &mut dyn Sink) -> io::Result<bool> {
        let stream = Stream { source: &mut self.source, queues: &mut self.queues, sink };
        let mut boards = Boards { stream, state: &mut self.state };
        let has_more = steps::step(&mut boards);
        if !has_more || boards.stream.is_drained() && !boards.state.headings.is_counting() {
            boards.stream.release();
        }
        self.queues.error.take().map_or(Ok(has_more), Err)
    }

    pub fn read_all(mut self, sink: &mut dyn Sink) -> io::Result<ControlFlow<()>> {
        while self.step(sink)? {}
        Ok(if self.queues.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

/// Reads every board of an input, unless the sink breaks off.
pub(crate) fn read(
    feed: Feed,
    settings: &Settings,
    sink: &mut dyn Sink,
) -> io::Result<ControlFlow<()>> {
    Reading::new(LineReader::new(feed, settings.longest_line()), settings).read_all(sink)
}

pub(crate) fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    _ = read(Feed::ready(bytes), settings, &mut entries).expect("memory can always be read");
    entries
}

/// The board of a text that must hold just one.
pub(crate) fn only_entry(text: &str, settings: &Settings) -> Entry {
    let mut entries = entries_of(text.as_bytes(), settings).into_iter();
    match (entries.next(), entries.next()) {
        (None, _) => Entry::for_empty_file(),
        (Some(first), Some(second)) if first.board.is_ok() => match second.board {
            Ok(_) => Entry::refusal(second.line, "there is a second board"),
            Err(_) => second,
        },
        (Some(first), _) => first,
    }
}

/// A puzzle as we printed it for keeping, with the meaning that it had then.
pub(crate) fn stored_puzzle(text: &str) -> Result<Puzzle, PuzzleError> {
    Ok(only_entry(text, &Settings { is_stored: true, ..Settings::default() }).board?.puzzle)
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Puzzle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        stored_puzzle(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
