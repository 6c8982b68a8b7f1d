//! The lines ahead, and the entries on their way out. Only this file waits for a pipe.
//!
//! A co-process holds its next line back until it has an answer. So whoever may have a whole board
//! already, and only wonders whether more belongs to it, does not wait for long.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::doubtful::{Words, could_be_in_grid, is_all_empty};
use super::entry::{Entry, Sink};
use super::line::{Content, Kind, Line};
use super::source::{LineSource, Next};
use crate::puzzle::{MAX_SIDE, PuzzleError};

const BRIEFLY: Duration = Duration::from_millis(100);
/// The most empty lines and comments that are looked past.
const MOST_SKIPPED: usize = 1 << 16;
/// Entries wait while their text is this short, since a later line may show them to be misread.
const HELD_BYTES: usize = 1 << 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Never,
    Briefly,
    Forever,
}

/// What a [`Stream`] keeps from one step of the reader to the next.
#[derive(Default)]
pub(super) struct Queues {
    lines: VecDeque<Arc<Line>>,
    /// The index of the first of `lines`.
    passed: usize,
    /// The last run of lines that was found to say nothing, so that it is not looked through again.
    skipped: Range<usize>,
    /// Lines of one number each, of which none begins a board with a cell on each line.
    pub without_columns: Range<usize>,
    number: usize,
    paragraph: usize,
    is_within_line: bool,
    /// A brief wait has run out, and no line has come since.
    is_quiet: bool,
    has_ended: bool,
    pub content: Content,
    /// The sink has broken off, or the source has failed.
    pub is_stopped: bool,
    pub error: Option<io::Error>,
    /// The input passed since the last entry.
    bytes: usize,
    entries: usize,
    held: Vec<Entry>,
    held_bytes: usize,
}

impl Queues {
    /// A comment such as `# Goal` is a heading only if the line below is not commented out too.
    fn lacks(&self, ahead: usize) -> bool {
        let is_unsettled = |last: &Arc<Line>| last.kind == Kind::Comment && last.name.is_some();
        self.lines.len() <= ahead
            || self.lines.len() == ahead + 1 && self.lines.back().is_some_and(is_unsettled)
    }

    /// Decides which of the doubtful lines among some touching words are rows.
    fn settle(&mut self, indexes: Range<usize>) {
        let places = indexes.start - self.passed..indexes.end - self.passed;
        let words = Words::new(&Vec::from_iter(self.lines.range(places.clone()).map(Arc::as_ref)));
        for line in self.lines.range_mut(places).filter(|line| line.is_doubtful) {
            let line = Arc::get_mut(line).expect("a doubtful line is never given out");
            line.is_doubtful = false;
            if words.has_row(line) {
                line.make_row();
            }
        }
    }

    fn push(&mut self, text: String, is_cut: bool) {
        let goes_on = std::mem::replace(&mut self.is_within_line, is_cut);
        let mut line = if is_cut || goes_on {
            Line::of_part(text, is_cut)
        } else {
            Line::new(text, self.content)
        };
        self.number += usize::from(!goes_on);
        self.paragraph += usize::from(line.kind == Kind::Empty);
        self.is_quiet = false;
        line.number = self.number;
        line.paragraph = self.paragraph;
        line.index = self.passed + self.lines.len();
        if let Some(above) = self
            .lines
            .back_mut()
            .filter(|above| above.kind == Kind::Comment && above.name.is_some())
            && line.is_commented_row()
            && let Some(above) = Arc::get_mut(above)
        {
            above.name = None;
        }
        self.lines.push_back(Arc::new(line));
    }
}

pub(super) struct Stream<'a> {
    pub source: &'a mut dyn LineSource,
    pub queues: &'a mut Queues,
    pub sink: &'a mut dyn Sink,
}

impl Stream<'_> {
    /// The index of the first line that has not been passed.
    pub fn position(&self) -> usize {
        self.queues.passed
    }

    /// Whether a line that has not come never will.
    pub fn has_ended(&self) -> bool {
        self.queues.has_ended || self.queues.is_stopped
    }

    pub fn line(&mut self, index: usize, wait: Wait) -> Option<Arc<Line>> {
        let line = self.fetch(index, wait)?;
        if !line.is_doubtful {
            return Some(line);
        }
        let words = self.words_around(line, wait)?;
        self.queues.settle(words);
        self.fetch(index, wait)
    }

    /// The indexes of the words that touch `line` and are as long, or `None` if it is too soon to tell.
    fn words_around(&mut self, line: Arc<Line>, wait: Wait) -> Option<Range<usize>> {
        let width = line.length();
        let above = self.queues.lines.range(..line.index - self.queues.passed).rev().take(MAX_SIDE);
        let above = Vec::from_iter(above.take_while(|word| could_be_in_grid(word, width)));
        let mut is_blank = is_all_empty(&line) && above.iter().all(|word| is_all_empty(word));
        let mut words = line.index - above.len()..line.index + 1;
        while words.end < line.index + MAX_SIDE {
            // Empty cells alone are no board, so no one is waiting for their answer.
            match self.fetch(words.end, if is_blank { wait } else { Wait::Briefly }) {
                Some(word) if could_be_in_grid(&word, width) => is_blank &= is_all_empty(&word),
                None if is_blank && !self.has_ended() => return None,
                _ => break,
            }
            words.end += 1;
        }
        Some(words)
    }

    /// A line as it is by itself.
    fn fetch(&mut self, index: usize, wait: Wait) -> Option<Arc<Line>> {
        let ahead = index.saturating_sub(self.queues.passed);
        let mut patience = Duration::ZERO;
        while self.queues.lacks(ahead) && !self.has_ended() {
            match self.source.next_line(patience) {
                Ok(Next::Line(text)) => self.queues.push(text, false),
                Ok(Next::Part(text)) => self.queues.push(text, true),
                Ok(Next::End) => self.queues.has_ended = true,
                Ok(Next::Quiet) => {
                    self.queues.is_quiet |= patience == BRIEFLY;
                    if wait == Wait::Never || self.queues.is_quiet && wait == Wait::Briefly {
                        break;
                    }
                    self.release();
                    self.queues.is_stopped |= self.sink.idle().is_break();
                    patience = BRIEFLY;
                }
                Err(error) => {
                    self.release();
                    self.queues.error = Some(error);
                    self.queues.is_stopped = true;
                }
            }
        }
        self.queues.lines.get(ahead).filter(|_| !self.queues.is_stopped).cloned()
    }

    /// The first line from `index` on that passes `test`.
    pub fn find(
        &mut self,
        index: usize,
        wait: Wait,
        test: impl Fn(&Line) -> bool,
    ) -> Option<Arc<Line>> {
        (index..index + MOST_SKIPPED)
            .map_while(|index| self.line(index, wait))
            .find(|line| test(line))
    }

    /// The next line after `line` that says something. A comment does if it names a goal.
    pub fn after(&mut self, line: &Line, wait: Wait) -> Option<Arc<Line>> {
        let first = line.index + 1;
        let mut index = first;
        if self.queues.skipped.contains(&first) {
            index = self.queues.skipped.end;
        }
        while index < first + MOST_SKIPPED {
            let next = self.line(index, wait)?;
            if !matches!(next.kind, Kind::Empty | Kind::Comment | Kind::Ruled) || next.is_goal() {
                return Some(next);
            }
            index += 1;
            self.queues.skipped = first..index;
        }
        None
    }

    /// Drops the lines up to and including `line`.
    pub fn pass(&mut self, line: &Line) {
        self.pass_to(line.index);
    }

    pub fn pass_to(&mut self, index: usize) {
        let count = (index + 1).saturating_sub(self.queues.passed);
        self.queues.passed += count;
        let passed = self.queues.lines.drain(..count);
        self.queues.bytes += passed.map(|line| line.whole.len() + 1).sum::<usize>();
    }

    /// Passes the lines for which `test` holds.
    pub fn skip_while(&mut self, test: impl Fn(&Line) -> bool) {
        while let Some(line) = self.line(self.position(), Wait::Briefly).filter(|line| test(line)) {
            self.pass(&line);
        }
    }

    /// How many entries there have been.
    pub fn entries(&self) -> usize {
        self.queues.entries
    }

    #[inline]
    pub fn emit(&mut self, mut entry: Entry) {
        if self.queues.held_bytes > HELD_BYTES {
            self.release();
        }
        let queues = &mut *self.queues;
        queues.entries += 1;
        entry.index = queues.entries;
        entry.bytes = std::mem::take(&mut queues.bytes);
        queues.held_bytes += entry.bytes.max(32);
        queues.held.push(entry);
    }

    /// Refuses the last `count` entries, as far as they are still held. Says whether any was.
    pub fn refuse_last(&mut self, count: usize, fault: &PuzzleError) -> bool {
        let held = self.queues.held.iter_mut().rev().take(count);
        let mut has_refused = false;
        for entry in held.filter(|entry| entry.board.is_ok()) {
            entry.board = Err(fault.clone().or_at(entry.line));
            has_refused = true;
        }
        has_refused
    }

    /// Whether the next step might have to wait for its text.
    pub fn is_drained(&self) -> bool {
        self.queues.lines.len() <= 1 && !self.queues.has_ended && self.source.is_drained()
    }

    /// Gives the held entries to the sink.
    pub fn release(&mut self) {
        self.queues.held_bytes = 0;
        for entry in self.queues.held.drain(..) {
            self.queues.is_stopped = self.queues.is_stopped || self.sink.entry(entry).is_break();
        }
    }
}
