//! From bytes to lines: UTF-8 or marked UTF-16, any line ends, and streams that fall quiet.

use std::io::{self, Read};
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, bounded};
use encoding_rs::{Decoder, UTF_8};

/// The longest line, and the longest JSON value or CSV record.
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 1 << 16;

pub(crate) enum Feed<'a> {
    /// Bytes that never keep a reader waiting for long.
    Ready(Box<dyn Read + 'a>),
    /// A pipe or a terminal, read by a thread of its own.
    Live(Receiver<io::Result<Vec<u8>>>),
}

fn read_chunk(source: &mut dyn Read, bytes: usize) -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; bytes];
    loop {
        match source.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            count => {
                chunk.truncate(count?);
                return Ok(chunk);
            }
        }
    }
}

impl Feed<'_> {
    pub fn live(mut source: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = bounded(4);
        // Never joined: a read of standard input cannot be interrupted.
        std::thread::spawn(move || {
            loop {
                let chunk = read_chunk(&mut source, CHUNK_BYTES);
                let is_last = !chunk.as_ref().is_ok_and(|chunk| !chunk.is_empty());
                if sender.send(chunk).is_err() || is_last {
                    return;
                }
            }
        });
        Self::Live(receiver)
    }

    /// The next bytes, which are empty at the end, unless `patience` runs out first.
    fn chunk(&mut self, patience: Duration) -> io::Result<Option<Vec<u8>>> {
        match self {
            Self::Ready(source) => read_chunk(source, CHUNK_BYTES / 8).map(Some),
            Self::Live(chunks) => match chunks.recv_timeout(patience) {
                Ok(chunk) => chunk.map(Some),
                Err(RecvTimeoutError::Timeout) => Ok(None),
                Err(RecvTimeoutError::Disconnected) => Ok(Some(Vec::new())),
            },
        }
    }
}

/// A whole file as text.
pub(crate) fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

pub(super) enum Next {
    Line(String),
    /// A line that cannot be read, and why.
    Refused(String),
    Quiet,
    End,
}

pub(super) struct Lines<'a> {
    feed: Feed<'a>,
    decoder: Decoder,
    text: String,
    /// Where the next line starts in `text`, and how far its end has been looked for.
    start: usize,
    searched: usize,
    after_return: bool,
    after_text: bool,
    is_skipping: bool,
    is_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(feed: Feed<'a>) -> Self {
        let (decoder, text) = (UTF_8.new_decoder(), String::new());
        Self {
            feed,
            decoder,
            text,
            start: 0,
            searched: 0,
            after_return: false,
            after_text: false,
            is_skipping: false,
            is_ended: false,
        }
    }

    pub fn next(&mut self, patience: Duration) -> io::Result<Next> {
        loop {
            let found = self.text.as_bytes()[self.searched..]
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let end = found.map_or(self.text.len(), |found| self.searched + found);
            let (line, ending) = (self.start..end, self.text.as_bytes().get(end).copied());
            self.searched = end;
            if ending == Some(0) {
                self.searched += 1;
                if std::mem::replace(&mut self.is_skipping, true) {
                    continue;
                }
                // Amid text it spoils a line. Otherwise the input is binary, and the rest is noise.
                if !std::mem::take(&mut self.after_text) {
                    (self.start, self.searched, self.is_ended) =
                        (self.text.len(), self.text.len(), true);
                }
                return Ok(Next::Refused(
                    "this is not text in UTF-8, or in UTF-16 with a byte-order mark".into(),
                ));
            }
            if line.len() > MAX_LINE_BYTES && !self.is_skipping {
                self.is_skipping = true;
                return Ok(Next::Refused(format!(
                    "the line is longer than the limit of {} MiB",
                    MAX_LINE_BYTES >> 20
                )));
            }
            if ending.is_some() || self.is_ended && !line.is_empty() {
                self.start = self.text.len().min(end + 1);
                self.searched = self.start;
                let after_return = std::mem::replace(&mut self.after_return, ending == Some(b'\r'));
                let ends_pair = after_return && line.is_empty() && ending == Some(b'\n');
                if !std::mem::take(&mut self.is_skipping) && !ends_pair {
                    let line = self.text[line].to_owned();
                    self.after_text |=
                        !line.is_empty() && !line.contains(char::REPLACEMENT_CHARACTER);
                    return Ok(Next::Line(line));
                }
            } else if self.is_ended {
                return Ok(Next::End);
            } else {
                let Some(chunk) = self.feed.chunk(patience)? else { return Ok(Next::Quiet) };
                self.append(&chunk);
            }
        }
    }

    fn append(&mut self, chunk: &[u8]) {
        self.text.drain(..if self.is_skipping { self.text.len() } else { self.start });
        (self.start, self.searched, self.is_ended) = (0, self.text.len(), chunk.is_empty());
        // Decoded apart, since the decoder touches all the spare room of the string that it is given.
        let mut decoded = String::with_capacity(3 * chunk.len() + 16);
        _ = self.decoder.decode_to_string(chunk, &mut decoded, self.is_ended);
        self.text.push_str(&decoded);
    }
}
