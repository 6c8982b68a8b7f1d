//! The lines ahead. Only this file knows that a pipe can pause.
//!
//! A co-process holds its next line back until it has an answer. So whoever has a whole board
//! already, and only wonders whether more belongs to it, does not wait for long.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use super::line::{Kind, Line};
use crate::input::entry::{Entry, Sink};
use crate::input::source::{Feed, LineReader, Next};

const BRIEFLY: Duration = Duration::from_millis(100);
/// The most blank lines and comments looked past.
const MOST_SKIPPED: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wait {
    Never,
    Briefly,
    Forever,
}

/// A line with content.
#[derive(Clone)]
pub(super) struct Ahead {
    pub line: Rc<Line>,
    /// How many lines there are up to and including it.
    pub through: usize,
    pub after_blank: bool,
}

pub(super) struct Lookahead<'a> {
    source: LineReader<'a>,
    sink: &'a mut dyn Sink,
    ahead: VecDeque<Rc<Line>>,
    lines_read: usize,
    is_within_line: bool,
    /// A brief wait has run out, and no line has come since.
    is_quiet: bool,
    longest_wait: Wait,
    /// The last look found nothing, though the input has not ended.
    pub is_paused: bool,
    /// Why reading stopped, if it did so early.
    ending: io::Result<ControlFlow<()>>,
    /// The input passed since the last entry.
    bytes: usize,
    entries: usize,
}

impl<'a> Lookahead<'a> {
    pub fn new(feed: Feed<'a>, sink: &'a mut dyn Sink) -> Self {
        Self {
            source: LineReader::new(feed),
            sink,
            ahead: VecDeque::new(),
            lines_read: 0,
            is_within_line: false,
            is_quiet: false,
            longest_wait: Wait::Forever,
            is_paused: false,
            ending: Ok(ControlFlow::Continue(())),
            bytes: 0,
            entries: 0,
        }
    }

    fn is_stopped(&self) -> bool {
        !matches!(self.ending, Ok(ControlFlow::Continue(())))
    }

    /// For trying another reading of lines that have come: their sender may be waiting already.
    pub fn without_long_waits<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.longest_wait, Wait::Briefly);
        let result = read(self);
        self.longest_wait = before;
        result
    }

    pub fn peek(&mut self, index: usize, wait: Wait) -> Option<Rc<Line>> {
        let (mut patience, wait) = (Duration::ZERO, wait.min(self.longest_wait));
        while self.ahead.len() <= index && !self.is_stopped() {
            let next = self.source.next(patience);
            self.is_paused = matches!(next, Ok(Next::Quiet));
            match next {
                Ok(Next::Line(text)) => self.push(text, false),
                Ok(Next::Part(text)) => self.push(text, true),
                Ok(Next::End) => break,
                Ok(Next::Quiet) => {
                    self.is_quiet |= patience == BRIEFLY;
                    if wait == Wait::Never || self.is_quiet && wait == Wait::Briefly {
                        break;
                    }
                    (self.ending, patience) = (Ok(self.sink.idle()), BRIEFLY);
                }
                Err(error) => self.ending = Err(error),
            }
        }
        self.ahead.get(index).filter(|_| !self.is_stopped()).cloned()
    }

    fn push(&mut self, text: String, is_cut: bool) {
        let goes_on = std::mem::replace(&mut self.is_within_line, is_cut);
        (self.lines_read, self.is_quiet) = (self.lines_read + usize::from(!goes_on), false);
        self.ahead.push_back(Rc::new(match is_cut || goes_on {
            true => Line::of_part(self.lines_read, text, is_cut),
            false => Line::new(self.lines_read, text),
        }));
    }

    /// The first line from `index` on that is not blank, a comment or one that `skips`.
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
                Kind::Blank => (after_blank, wait) = (true, wait.min(Wait::Briefly)),
                Kind::Comment => {}
                _ if skips(&line) => {}
                _ => return Some(Ahead { line, through: index + 1, after_blank }),
            }
        }
        None
    }

    /// The same, past frames and all that may be comments.
    pub fn content(&mut self, index: usize, wait: Wait) -> Option<Ahead> {
        self.find(index, wait, |line| {
            line.kind == Kind::Frame || line.kind == Kind::Other && line.may_be_comment()
        })
    }

    pub fn advance(&mut self, lines: usize) {
        self.bytes += self.ahead.drain(..lines).map(|line| line.whole.len() + 1).sum::<usize>();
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
        if !self.is_stopped() {
            self.entries += 1;
            let bytes = std::mem::take(&mut self.bytes);
            self.ending = Ok(self.sink.entry(Entry { index: self.entries, bytes, ..entry }));
        }
    }

    pub fn note(&mut self, line: usize, text: String) {
        if !self.is_stopped() {
            self.sink.note(line, text);
        }
    }

    pub fn finish(self) -> io::Result<ControlFlow<()>> {
        self.ending
    }
}

/// The lines ahead as bytes, for a library's parser. They stay ahead until someone advances.
pub(super) struct Bytes<F> {
    /// Gives the next line, or `None` to end the text.
    next_line: F,
    line: Option<Rc<Line>>,
    at: usize,
}

impl<F: FnMut() -> Option<Rc<Line>>> Bytes<F> {
    pub fn new(next_line: F) -> Self {
        Self { next_line, line: None, at: 0 }
    }
}

impl<F: FnMut() -> Option<Rc<Line>>> Read for Bytes<F> {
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
            (self.line, self.at) = ((self.next_line)(), 0);
            if self.line.is_none() {
                return Ok(0);
            }
        }
    }
}
