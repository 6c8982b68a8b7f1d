//! The segmenter: it finds the lines of each board, and hands them to a parser. Every line that
//! is not blank or a comment ends up in a board, in an error, or as a heading.

mod board;
mod drawn;
mod forms;
mod headings;
mod json;
mod labels;
mod line;
mod lists;
mod lookahead;
mod numbers;
mod table;

use std::io;
use std::ops::ControlFlow;
use std::rc::Rc;

use board::{Context, Found, Previous};
use drawn::{Drawn, Segment, not_a_board};
use headings::Headings;
use json::Json;
use line::{Kind, Line};
use lookahead::{Ahead, Lookahead, Wait};

use super::cells::unpadded;
use super::entry::{Entry, Layout, Sink};
use super::parse::{Statement, scramble};
use super::settings::{Dialect, Settings};
use super::source::Feed;
use crate::puzzle::{Puzzle, PuzzleError};

/// Reads every board of an input, unless the sink breaks off.
pub(crate) fn read<'a>(
    feed: Feed<'a>,
    settings: &Settings,
    sink: &'a mut dyn Sink,
) -> io::Result<ControlFlow<()>> {
    let mut segmenter = Segmenter {
        ahead: Lookahead::new(feed, sink),
        context: Context { settings: settings.clone(), ..Context::default() },
        headings: Headings::default(),
    };
    segmenter.run();
    segmenter.headings.finish(&mut segmenter.ahead);
    segmenter.ahead.finish()
}

struct Segmenter<'a> {
    ahead: Lookahead<'a>,
    context: Context,
    headings: Headings,
}

impl Segmenter<'_> {
    fn run(&mut self) {
        loop {
            // A count or a size may be typed long before its board; other text gets its answer.
            let heading = self.headings.unanswered.clone();
            let is_text = |heading: &Rc<Line>| {
                heading.part.is_none()
                    && !unpadded(heading.text()).starts_with(|first: char| first.is_ascii_digit())
            };
            let wait =
                if heading.as_ref().is_some_and(is_text) { Wait::Briefly } else { Wait::Forever };
            match (self.ahead.peek(0, wait), heading) {
                (Some(line), _) => self.step(Ahead { line, through: 1, after_blank: false }),
                (None, Some(heading)) => {
                    self.accept(&heading, Found::new(not_a_board(&heading, &self.context), 0))
                }
                (None, None) => return,
            }
        }
    }

    fn step(&mut self, first: Ahead) {
        let line = Rc::clone(&first.line);
        let Some(segment) = self.segment(&first) else { return };
        let lines = match segment {
            Segment::Board(found) => return self.accept(&line, found),
            Segment::Nothing(lines) => lines,
            Segment::Title => {
                self.headings.add_title(&line);
                let size = line
                    .wording()
                    .split(|letter: char| !letter.is_alphanumeric())
                    .find_map(|word| word.parse().ok());
                self.context.settings.size_line = size.or(self.context.settings.size_line);
                1
            }
            Segment::Count(count) => {
                self.headings.add_count(&mut self.ahead, &line, count);
                1
            }
            Segment::Size(size) => {
                self.headings.add_size(&mut self.ahead, &line, size);
                self.context.settings.size_line = Some(size);
                1
            }
        };
        self.ahead.advance(lines);
    }

    fn accept(&mut self, first: &Line, Found { mut entry, through, has_trailer }: Found) {
        let is_row = matches!(first.kind, Kind::Numbers(_)) || first.label_count().is_some();
        let is_late = self.context.is_after_pause
            && self.context.previous.is_some_and(|last| last.width == first.width());
        if is_late && is_row && entry.board.is_err() {
            let fault = PuzzleError::at(
                first.number,
                "these rows are no board; if they belong to the board above, they came after it was answered",
            );
            entry.board = Err(fault.advising("give its shape with --size ROWSxCOLUMNS"));
        }
        self.context.last_size = entry.puzzle().map(Puzzle::size).or(self.context.last_size);
        let (layout, had_id) = (entry.layout, entry.id.is_some());
        self.context.previous =
            Some(Previous { layout, width: first.width(), had_id, had_trailer: has_trailer });
        self.context.is_after_pause = self.ahead.is_paused
            && entry.board.is_ok()
            && (layout == Layout::Grid || first.width() == 4);
        (self.context.is_headed, self.context.is_after_blank) = (false, false);
        self.ahead.advance(through);
        self.headings.emit(&mut self.ahead, entry);
    }

    /// `None` if the lines have been dealt with already.
    fn segment(&mut self, first: &Ahead) -> Option<Segment> {
        let Self { ahead, context, headings, .. } = self;
        let line = &first.line;
        if matches!(line.kind, Kind::Blank | Kind::Comment) {
            (context.is_after_blank, context.is_after_pause) = (true, false);
            return Some(Segment::Nothing(1));
        }
        let is_line_each =
            context.settings.is(Dialect::Lines) || context.settings.is(Dialect::Scramble);
        if !is_line_each && line.numbers().is_none() {
            let mut emit = |ahead: &mut Lookahead, entry| headings.emit(ahead, entry);
            if let Json::Done(found) = json::read(ahead, line, context, &mut emit) {
                context.previous.get_or_insert(Previous {
                    layout: Layout::Grid,
                    width: 0,
                    had_id: false,
                    had_trailer: false,
                });
                return found.map(|found| Segment::Board(*found));
            }
            if let Some(header) = table::Header::of(line, context) {
                table::read(ahead, &header, context, &mut emit);
                return None;
            }
        }
        if let Some(cause) = line.fault() {
            // One error serves for all the parts of a long line, or a run of binary noise.
            let is_noise =
                |next: &Line| next.kind == Kind::NotText || next.whole.contains('\u{fffd}');
            ahead.skip_while(|next| {
                next.number == line.number
                    || !is_line_each && line.kind == Kind::NotText && is_noise(next)
            });
            return Some(Segment::Board(Found::new(Entry::refusal(line.number, cause), 0)));
        }
        Some(if is_line_each {
            self.whole_line(line)
        } else {
            Drawn { ahead, context, headings }.segment(first)
        })
    }

    fn whole_line(&self, line: &Line) -> Segment {
        let entry = if self.context.settings.is(Dialect::Scramble) {
            let (id, moves) = line
                .wording()
                .split_once(':')
                .map_or((None, line.wording()), |(id, moves)| (Some(id.trim().to_owned()), moves));
            Entry {
                id,
                ..Entry::new(
                    line.number,
                    Layout::Line,
                    scramble::read(moves, line.number, &self.context.settings),
                )
            }
        } else if self.context.begins_goal(line) {
            Entry::refusal(
                line.number,
                "a goal on a line of its own is not a board: put it after `->` on its board's line",
            )
        } else {
            self.context.line_entry(line, &Statement::default())
        };
        if entry.board.is_err() && line.may_be_comment() {
            Segment::Nothing(1)
        } else {
            Segment::Board(Found::new(entry, 1))
        }
    }
}

pub(crate) fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    _ = read(Feed::ready(bytes), settings, &mut entries).expect("memory can always be read");
    entries
}
