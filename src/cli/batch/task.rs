//! What travels from the feeder, through the workers, to the writer.

use std::path::PathBuf;
use std::sync::Arc;

use super::Source;
use crate::input::{Entry, Layout};

/// A solution file that is to be written.
pub(super) struct OutputFile {
    pub number: usize,
    pub source: Arc<Source>,
    /// Under the output folder.
    pub relative: PathBuf,
}

/// Where an answer goes, besides the report.
#[derive(Clone)]
pub(super) enum Place {
    Stdout,
    /// A file, and the answer's number there, from 0.
    File(Arc<OutputFile>, usize),
}

pub(super) struct Question {
    pub source: Arc<Source>,
    pub entry: Entry,
    pub place: Place,
}

impl Question {
    /// Where it is, as messages begin.
    pub fn name(&self) -> String {
        format!("{}:{}", self.source.name, self.entry.line)
    }
}

/// `B` is a question on the way to a worker, and its answer on the way back.
pub(super) enum Task<B> {
    Board(B),
    Event(Event),
}

pub(super) enum Event {
    /// Follows the last of a solution file's answers, and says how many there are.
    End(Arc<OutputFile>, usize),
    /// The board before this shard's first.
    Preceded(Layout),
    Note(String),
    Unreadable(String),
}
