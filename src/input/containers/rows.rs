//! The rows of a CSV file, out of the reader's lines. A quoted field may run over several.

use std::collections::VecDeque;
use std::sync::Arc;

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::input::line::Line;
use crate::input::stream::{Stream, Wait};

pub(super) const DELIMITERS: &[u8] = b",;\t|";

fn builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    builder
}

pub(super) fn record_of(line: &Line, delimiter: u8) -> Option<StringRecord> {
    // Making a parser takes long, and any line of prose with a comma comes here.
    if !line.whole.contains('"') {
        return Some(line.whole.split(char::from(delimiter)).map(str::trim).collect());
    }
    builder(delimiter)
        .buffer_capacity(256)
        .from_reader(line.whole.as_bytes())
        .records()
        .next()?
        .ok()
}

pub(super) struct Rows {
    delimiter: u8,
    /// It is given one whole row at a time.
    parser: Reader<VecDeque<u8>>,
    pub record: StringRecord,
}

impl Rows {
    pub fn new(delimiter: u8) -> Self {
        let parser = builder(delimiter).from_reader(VecDeque::new());
        Self { delimiter, parser, record: StringRecord::new() }
    }

    /// Whether a quoted field is still open at the end of `line`.
    fn ends_in_quotes(&self, line: &str, mut is_quoted: bool) -> bool {
        // A quote opens a field only at its start, or again right after it has closed.
        let mut may_open = !is_quoted;
        for byte in line.bytes() {
            let has_closed = is_quoted && byte == b'"';
            is_quoted = if byte == b'"' { !is_quoted && may_open } else { is_quoted };
            may_open = has_closed || !is_quoted && byte == self.delimiter;
        }
        is_quoted
    }

    /// Parses the row that `first` begins, and gives its last line. `None` if a quote is still
    /// open after `most_lines`, or after `most_bytes`.
    pub fn read(
        &mut self,
        first: &Line,
        stream: &mut Stream,
        [most_lines, most_bytes]: [usize; 2],
    ) -> Option<Arc<Line>> {
        let mut lines = Vec::new();
        let mut bytes = 0;
        let mut is_quoted = false;
        while lines.is_empty() || is_quoted {
            let line = stream.line(first.index + lines.len(), Wait::Briefly);
            let line = line.filter(|line| {
                line.fault().is_none() && lines.len() < most_lines && bytes < most_bytes
            })?;
            is_quoted = self.ends_in_quotes(&line.whole, is_quoted);
            bytes += size_of::<Line>() + line.whole.len();
            lines.push(line);
        }
        for line in &lines {
            self.parser.get_mut().extend(line.whole.as_bytes());
            self.parser.get_mut().push_back(b'\n');
        }
        self.parser.read_record(&mut self.record).ok()?;
        lines.pop()
    }
}
