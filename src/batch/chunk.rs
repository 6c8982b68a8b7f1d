//! What travels through the channels, and the window that caps it.

use std::io;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, Sender};

use crate::input::{Entry, Layout};
use crate::puzzle::Board;
use crate::tiles::BLIND_CELLS;

/// A chunk is sent when its boards' shares reach this.
const CHUNK: usize = 256;

/// The chunks that a channel holds for each worker.
pub(super) const CHUNKS_A_WORKER: u32 = 24;

/// How long the feeder or the writer may sleep behind a backlog, once it has `waited` for one chunk.
///
/// Waking a blocked thread can cost a worker a tenth of a board's time. A thread that sleeps while
/// half a channel goes by needs few wakings, and holds no worker up.
pub(super) fn nap_after(waited: Duration) -> Duration {
    (waited * CHUNKS_A_WORKER / 2).min(Duration::from_millis(5))
}

/// A solution file that is to be written.
pub(super) struct OutputFile {
    pub number: usize,
    /// Under the output folder.
    pub relative: PathBuf,
    /// The hash of what it answers, unless that cannot be read twice.
    pub task: Option<String>,
}

/// Where an answer goes: its file and its place there, or else standard output.
pub(super) type Place = Option<(Arc<OutputFile>, usize)>;

/// `B` is a board on the way to a worker, and its answer on the way back.
pub(super) enum Item<B> {
    Board {
        source: usize,
        place: Place,
        board: B,
    },
    /// Follows the last board of a solution file.
    End {
        source: usize,
        target: Arc<OutputFile>,
        boards: usize,
    },
    Skipped {
        source: usize,
        indexes: RangeInclusive<usize>,
        invalid: u64,
    },
    /// The board before this shard's first.
    Preceded(Layout),
    Note(String),
    Unreadable {
        source: usize,
        error: io::Error,
    },
}

pub(super) struct Chunk<B> {
    pub number: usize,
    /// Its share of the window.
    pub bytes: usize,
    pub items: Vec<Item<B>>,
}

/// An entry and its number in its input, from 1.
pub(super) type Numbered = (usize, Entry);

/// How much of a chunk a board fills: quick ones travel together, so that channels cost little.
/// Then about the bytes of the board and its answer.
fn share_and_bytes(entry: &Entry) -> (usize, usize) {
    let Ok(parsed) = &entry.board else { return (1, 512) };
    let size = parsed.puzzle.size();
    match (&parsed.puzzle.0, size.cells()) {
        (Board::Tiles(_), 0..=BLIND_CELLS) => (1, 512),
        (Board::Tiles(_), cells) => (CHUNK, 8 * cells * (size.rows + size.columns)),
        (Board::Blocks(_), 0..=20) => (CHUNK / 8, 4096),
        (Board::Blocks(board), _) => (if board.has_cars { CHUNK / 8 } else { CHUNK }, 4096),
    }
}

/// Gathers items into chunks, and waits for room in the window.
pub(super) struct Outlet {
    chunk: Chunk<Numbered>,
    filled: usize,
    sender: Sender<Chunk<Numbered>>,
    room: Receiver<usize>,
    in_flight: usize,
    window: usize,
    /// No chunk counts for more, so that every worker can always have one.
    most_bytes: usize,
}

impl Outlet {
    pub fn new(
        sender: Sender<Chunk<Numbered>>,
        room: Receiver<usize>,
        window: usize,
        workers: usize,
    ) -> Self {
        let chunk = Chunk { number: 0, bytes: 0, items: Vec::new() };
        Self {
            chunk,
            filled: 0,
            sender,
            room,
            in_flight: 0,
            window,
            most_bytes: window / (workers + 1),
        }
    }

    pub fn push(&mut self, item: Item<Numbered>) -> ControlFlow<()> {
        let (share, bytes) = match &item {
            Item::Board { board, .. } => share_and_bytes(&board.1),
            _ => (1, 128),
        };
        // A quick answer must not wait for a hard board in its chunk.
        if share == CHUNK {
            self.flush()?;
        }
        self.chunk.items.push(item);
        self.chunk.bytes = self.most_bytes.min(self.chunk.bytes + bytes);
        self.filled += share;
        if self.filled >= CHUNK { self.flush() } else { ControlFlow::Continue(()) }
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        if self.chunk.items.is_empty() {
            return ControlFlow::Continue(());
        }
        let next = Chunk {
            number: self.chunk.number + 1,
            bytes: 0,
            items: Vec::with_capacity(self.chunk.items.len()),
        };
        let chunk = std::mem::replace(&mut self.chunk, next);
        self.filled = 0;
        self.in_flight += chunk.bytes;
        self.in_flight -= self.room.try_iter().sum::<usize>();
        while self.in_flight > self.window {
            let Ok(bytes) = self.room.recv() else { return ControlFlow::Break(()) };
            self.in_flight -= bytes;
        }
        let blocked = self.sender.is_full().then(Instant::now);
        let Ok(()) = self.sender.send(chunk) else { return ControlFlow::Break(()) };
        if let Some(since) = blocked {
            std::thread::sleep(nap_after(since.elapsed()));
        }
        ControlFlow::Continue(())
    }
}

impl<B> Item<B> {
    /// `answer` gets a board and the number of its source.
    pub fn map<A>(self, answer: impl FnOnce(usize, B) -> A) -> Item<A> {
        match self {
            Self::Board { source, place, board } => {
                Item::Board { source, place, board: answer(source, board) }
            }
            Self::End { source, target, boards } => Item::End { source, target, boards },
            Self::Skipped { source, indexes, invalid } => {
                Item::Skipped { source, indexes, invalid }
            }
            Self::Note(text) => Item::Note(text),
            Self::Preceded(layout) => Item::Preceded(layout),
            Self::Unreadable { source, error } => Item::Unreadable { source, error },
        }
    }
}
