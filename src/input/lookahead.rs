//! The lines ahead. Only this file waits for a pipe.
//!
//! A co-process holds its next line back until it has an answer. So whoever may have a whole board
//! already, and only wonders whether more belongs to it, does not wait for long.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::entry::{Entry, Sink};
use super::line::{Kind, Line};
use super::source::{LineSource, Next};

const BRIEFLY: Duration = Duration::from_millis(100);
/// The most blank lines and comments looked past.
const MOST_SKIPPED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wait {
    Never,
    Briefly,
    Forever,
}

/// A line with content.
#[derive(Clone)]
pub(super) struct Ahead {
    pub line: Arc<Line>,
    /// How many lines there are up to and including it.
    pub through: usize,
    pub after_blank: bool,
}

/// The lines that have come and are not yet passed.
#[derive(Default)]
pub(super) struct Queue {
    lines: VecDeque<Arc<Line>>,
    lines_read: usize,
    is_within_line: bool,
    /// A brief wait has run out, and no line has come since.
    is_quiet: bool,
    /// The sink has broken off, or the source has failed.
    pub is_stopped: bool,
    pub error: Option<io::Error>,
    /// The input passed since the last entry.
    bytes: usize,
    entries: usize,
}

impl Queue {
    fn push(&mut self, text: String, is_cut: bool) {
        let goes_on = std::mem::replace(&mut self.is_within_line, is_cut);
        self.lines_read += usize::from(!goes_on);
        self.is_quiet = false;
        let line = if is_cut || goes_on {
            Line::of_part(self.lines_read, text, is_cut)
        } else {
            Line::new(self.lines_read, text)
        };
        self.lines.push_back(Arc::new(line));
    }
}

pub(super) struct Lookahead<'a> {
    pub source: &'a mut dyn LineSource,
    pub queue: &'a mut Queue,
    pub sink: &'a mut dyn Sink,
    /// How long to wait for a line that may well not come.
    pub patience: Wait,
}

impl Lookahead<'_> {
    pub fn peek(&mut self, index: usize, wait: Wait) -> Option<Arc<Line>> {
        let Self { source, queue, sink, .. } = self;
        let mut patience = Duration::ZERO;
        while queue.lines.len() <= index && !queue.is_stopped {
            match source.next_line(patience) {
                Ok(Next::Line(text)) => queue.push(text, false),
                Ok(Next::Part(text)) => queue.push(text, true),
                Ok(Next::End) => break,
                Ok(Next::Quiet) => {
                    queue.is_quiet |= patience == BRIEFLY;
                    if wait == Wait::Never || queue.is_quiet && wait == Wait::Briefly {
                        break;
                    }
                    queue.is_stopped = sink.idle().is_break();
                    patience = BRIEFLY;
                }
                Err(error) => {
                    queue.error = Some(error);
                    queue.is_stopped = true;
                }
            }
        }
        queue.lines.get(index).filter(|_| !queue.is_stopped).cloned()
    }

    /// The first line from `index` on that is not blank, a comment or one that `skips`. A blank
    /// line ends a long wait.
    pub fn find(
        &mut self,
        index: usize,
        mut wait: Wait,
        skips: impl Fn(&Line) -> bool,
    ) -> Option<Ahead> {
        let mut after_blank = false;
        for index in index..index + MOST_SKIPPED {
            let line = self.peek(index, wait)?;
            match line.kind {
                Kind::Blank => {
                    after_blank = true;
                    wait = wait.min(Wait::Briefly);
                }
                Kind::Comment => {}
                // The heading of a goal that is commented out.
                Kind::Heading
                    if line.is_doubtful
                        && self
                            .peek(index + 1, wait.min(Wait::Briefly))
                            .is_some_and(|next| next.is_commented_row()) => {}
                _ if skips(&line) => {}
                _ => return Some(Ahead { line, through: index + 1, after_blank }),
            }
        }
        None
    }

    /// The next line that surely says something, if it comes soon.
    pub fn content(&mut self, index: usize) -> Option<Ahead> {
        self.find(index, self.patience, Line::says_nothing)
    }

    /// The same, for a line that must come.
    pub fn awaited(&mut self, index: usize) -> Option<Ahead> {
        self.find(index, Wait::Forever, Line::says_nothing)
    }

    /// Waits until `count` rows have come after `first`, or a line that ends a grid.
    pub fn await_rows(&mut self, first: &Ahead, count: usize) {
        let mut through = first.through;
        for _ in 0..count {
            let next = self.find(through, Wait::Forever, |line| {
                line.kind == Kind::Ruled && line.width() != first.line.width()
            });
            match next.filter(|next| !next.after_blank && next.line.part.is_none()) {
                Some(row) => through = row.through,
                None => return,
            }
        }
    }

    pub fn advance(&mut self, lines: usize) {
        let passed = self.queue.lines.drain(..lines);
        self.queue.bytes += passed.map(|line| line.whole.len() + 1).sum::<usize>();
    }

    /// Passes over the lines for which `test` holds, and returns the number of the last.
    pub fn skip_while(&mut self, mut test: impl FnMut(&Line) -> bool) -> Option<usize> {
        let mut last = None;
        while let Some(line) = self.peek(0, Wait::Briefly).filter(|line| test(line)) {
            self.advance(1);
            last = Some(line.number);
        }
        last
    }

    pub fn emit(&mut self, entry: Entry) {
        if !self.queue.is_stopped {
            self.queue.entries += 1;
            let bytes = std::mem::take(&mut self.queue.bytes);
            let flow = self.sink.entry(Entry { index: self.queue.entries, bytes, ..entry });
            self.queue.is_stopped = flow == ControlFlow::Break(());
        }
    }

    pub fn note(&mut self, line: usize, text: String) {
        if !self.queue.is_stopped {
            self.sink.note(line, text);
        }
    }
}

/// The lines ahead as bytes, for a library's parser. They stay ahead until someone advances.
pub(super) struct Bytes<F> {
    /// Gives the next line, or `None` to end the text.
    next_line: F,
    line: Option<Arc<Line>>,
    at: usize,
}

impl<F: FnMut() -> Option<Arc<Line>>> Bytes<F> {
    pub fn new(next_line: F) -> Self {
        Self { next_line, line: None, at: 0 }
    }
}

impl<F: FnMut() -> Option<Arc<Line>>> Read for Bytes<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(line) = &self.line {
                let mut rest = match line.whole.as_bytes().get(self.at..) {
                    Some([]) if !line.is_cut => b"\n",
                    rest => rest.unwrap_or_default(),
                };
                if !rest.is_empty() {
                    return rest.read(buffer).inspect(|count| self.at += count);
                }
            }
            self.line = (self.next_line)();
            self.at = 0;
            if self.line.is_none() {
                return Ok(0);
            }
        }
    }
}
