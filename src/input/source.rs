//! From bytes to lines of text, out of a file or a pipe that may fall quiet.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A line that may be a JSON list comes in parts of this size, so that it can be of any length.
const PART_BYTES: usize = 1 << 20;

/// UTF-8, or UTF-16 with a byte-order mark, as UTF-8 with `\n` for every line end.
pub(crate) fn text_of(bytes: impl Read) -> impl Read {
    let mut decoding = DecodeReaderBytesBuilder::new();
    let text = decoding.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    UnixLineEnds { text, after_return: false }
}

/// `BufRead` ends lines only at `\n`, but spreadsheets on a Mac end them with `\r`.
struct UnixLineEnds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count == 0 || !self.after_return && !buffer[..count].contains(&b'\r') {
                return Ok(count);
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Text that may keep its reader waiting.
pub(crate) trait Text: BufRead + Send {
    /// After so long, a read may give `WouldBlock`.
    fn set_patience(&mut self, _: Duration) {}

    /// Whether all that has come so far has been taken.
    fn is_drained(&self) -> bool;
}

impl Text for BufReader<Box<dyn Read + Send + '_>> {
    fn is_drained(&self) -> bool {
        self.buffer().is_empty()
    }
}

pub(crate) struct Feed<'a>(pub Box<dyn Text + 'a>);

impl<'a> Feed<'a> {
    /// Bytes that never keep a reader waiting for long.
    pub fn ready(bytes: impl Read + Send + 'a) -> Self {
        let text: Box<dyn Read + Send> = Box::new(text_of(bytes));
        Self(Box::new(BufReader::new(text)))
    }
}

pub(super) enum Next {
    Line(String),
    /// A part of a long line, whose rest follows.
    Part(String),
    Quiet,
    End,
}

pub(super) trait LineSource {
    /// A pipe may be [`Next::Quiet`] for longer than `patience`.
    fn next_line(&mut self, patience: Duration) -> io::Result<Next>;

    /// Whether all the text that has come so far has been taken.
    fn is_drained(&self) -> bool;
}

pub(super) struct LineReader<'a> {
    feed: Feed<'a>,
    longest_line: usize,
    /// The start of a line whose end has not come yet.
    begun: Vec<u8>,
    is_within_line: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(feed: Feed<'a>, longest_line: usize) -> Self {
        Self { feed, longest_line, begun: Vec::new(), is_within_line: false }
    }

    /// A part may end within a character, which is then left for the next.
    fn take_text(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.begun)).unwrap_or_else(|cut| {
            let end = cut.utf8_error().valid_up_to();
            let mut bytes = cut.into_bytes();
            self.begun = bytes.split_off(end);
            String::from_utf8(bytes).expect("these bytes were just found valid")
        })
    }
}

impl LineSource for LineReader<'_> {
    fn is_drained(&self) -> bool {
        self.feed.0.is_drained()
    }

    fn next_line(&mut self, patience: Duration) -> io::Result<Next> {
        let text = &mut self.feed.0;
        text.set_patience(patience);
        loop {
            let count = match text.take(PART_BYTES as u64).read_until(b'\n', &mut self.begun) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(Next::Quiet),
                count => count?,
            };
            if self.begun.is_empty() {
                return Ok(Next::End);
            }
            let is_whole = self.begun.pop_if(|last| *last == b'\n').is_some() || count < PART_BYTES;
            let may_be_json = matches!(self.begun.trim_ascii_start(), [b'[' | b'{', ..]);
            if is_whole
                || may_be_json
                || self.is_within_line
                || self.begun.len() > self.longest_line
            {
                self.is_within_line = !is_whole;
                let text = self.take_text();
                return Ok(if is_whole { Next::Line(text) } else { Next::Part(text) });
            }
        }
    }
}
