//! Lines with lookahead.
//!
//! A stream may hold its next line back until it has an answer. So a reader that already has a
//! whole board, and only wonders whether more belongs to it, asks [`Wait::Briefly`].

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use super::fields::{ARROWS, is_comment, label_count, numbers, split_arrow, without_comment};
use super::json::is_json;
use super::lines::{Feed, Lines, Next};
use super::{Entry, Sink};

const BRIEFLY: Duration = Duration::from_millis(100);
/// The most blank lines and comments looked past.
const MOST_SKIPPED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Briefly,
    Forever,
}

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    Arrow,
    Numbers(Vec<u32>),
    Other,
    /// The line's text is the reason.
    Refused,
}

pub(super) struct Line {
    pub number: usize,
    pub whole: String,
    /// The bytes before any comment.
    length: usize,
    pub kind: Kind,
}

impl Line {
    fn new(number: usize, mut whole: String) -> Self {
        // Joined files leave byte-order marks inside, and old ones end with Ctrl-Z.
        if !whole.is_ascii() || whole.ends_with('\x1a') {
            whole.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a'));
        }
        let text = without_comment(&whole);
        let kind = if is_comment(&whole) {
            Kind::Comment
        } else if text.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter)) {
            Kind::Blank
        } else if ARROWS.contains(&text.trim()) {
            Kind::Arrow
        } else if text.contains(['/', ':', '=']) || is_json(text) || split_arrow(text).is_some() {
            Kind::Other
        } else {
            numbers(text).map_or(Kind::Other, Kind::Numbers)
        };
        Self { number, length: text.len(), whole, kind }
    }

    pub fn text(&self) -> &str {
        &self.whole[..self.length]
    }

    pub fn numbers(&self) -> Option<&[u32]> {
        if let Kind::Numbers(numbers) = &self.kind { Some(numbers) } else { None }
    }

    /// Its cells, if it could be a row of blocks.
    pub fn label_count(&self) -> Option<usize> {
        matches!(self.kind, Kind::Numbers(_) | Kind::Other).then(|| label_count(self.text()))?
    }
}

/// A line that is neither blank nor a comment.
pub(super) struct Ahead {
    pub line: Rc<Line>,
    /// How many lines there are up to and including it.
    pub through: usize,
    pub after_blank: bool,
}

pub(super) struct Cursor<'a> {
    lines: Lines<'a>,
    sink: &'a mut dyn Sink,
    ahead: VecDeque<Rc<Line>>,
    lines_read: usize,
    /// A brief wait has run out, and no line has come since.
    is_quiet: bool,
    is_stopped: bool,
    /// Why reading stopped, if it did so early.
    ending: io::Result<ControlFlow<()>>,
    /// The input passed since the last entry.
    bytes: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(feed: Feed<'a>, sink: &'a mut dyn Sink) -> Self {
        Self {
            lines: Lines::new(feed),
            sink,
            ahead: VecDeque::new(),
            lines_read: 0,
            is_quiet: false,
            is_stopped: false,
            ending: Ok(ControlFlow::Continue(())),
            bytes: 0,
        }
    }

    pub fn peek(&mut self, index: usize, wait: Wait) -> Option<Rc<Line>> {
        let mut patience = Duration::ZERO;
        while self.ahead.len() <= index && !self.is_stopped {
            let line = match self.lines.next(patience) {
                Ok(Next::Line(text)) => Line::new(self.lines_read + 1, text),
                Ok(Next::Refused(whole)) => {
                    Line { number: self.lines_read + 1, whole, length: 0, kind: Kind::Refused }
                }
                Ok(Next::End) => break,
                Ok(Next::Quiet) => {
                    self.is_quiet |= patience == BRIEFLY;
                    if self.is_quiet && wait == Wait::Briefly {
                        break;
                    }
                    let went_on = self.sink.idle();
                    self.heed(went_on);
                    patience = BRIEFLY;
                    continue;
                }
                Err(error) => {
                    (self.is_stopped, self.ending) = (true, Err(error));
                    break;
                }
            };
            (self.lines_read, self.is_quiet) = (line.number, false);
            self.ahead.push_back(Rc::new(line));
        }
        self.ahead.get(index).filter(|_| !self.is_stopped).cloned()
    }

    /// The first line from `index` on that has content.
    pub fn content(&mut self, index: usize, mut wait: Wait) -> Option<Ahead> {
        let mut after_blank = false;
        for index in index..index + MOST_SKIPPED {
            let line = self.peek(index, wait)?;
            match line.kind {
                Kind::Blank => (after_blank, wait) = (true, Wait::Briefly),
                Kind::Comment => {}
                _ => return Some(Ahead { line, through: index + 1, after_blank }),
            }
        }
        None
    }

    pub fn advance(&mut self, lines: usize) {
        self.bytes += self.ahead.drain(..lines).map(|line| line.whole.len() + 1).sum::<usize>();
    }

    /// Leaves the rest of the input unread.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn emit(&mut self, entry: Entry) {
        if !self.is_stopped {
            let went_on =
                self.sink.entry(Entry { bytes: std::mem::take(&mut self.bytes), ..entry });
            self.heed(went_on);
        }
    }

    fn heed(&mut self, went_on: ControlFlow<()>) {
        if went_on.is_break() {
            (self.is_stopped, self.ending) = (true, Ok(went_on));
        }
    }

    pub fn finish(self) -> io::Result<ControlFlow<()>> {
        self.ending
    }
}
