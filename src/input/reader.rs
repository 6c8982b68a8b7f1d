//! Looks at the next line, and hands it to the reader of the form that it begins.

use std::io;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::csv::Table;
use super::cursor::{Cursor, Kind, Line, Wait};
use super::fields::split_arrow;
use super::json::is_json;
use super::{Dialect, Entry, Feed, Layout, Reading, Settings, Sink, one_line, rectangles};
use crate::puzzle::{PuzzleError, excerpt};

/// Reads every board of an input, unless the sink breaks off.
pub(crate) fn read<'a>(
    feed: Feed<'a>,
    settings: &Settings,
    sink: &'a mut dyn Sink,
) -> io::Result<ControlFlow<()>> {
    let (cursor, settings) = (Cursor::new(feed, sink), settings.clone());
    let mut reader = Reader {
        cursor,
        has_given_size: settings.size.is_some(),
        settings,
        last: None,
        heading: None,
        last_title: None,
    };
    reader.run();
    reader.cursor.finish()
}

/// The form of the board before, which the next is likely to share.
#[derive(Clone, Copy)]
pub(super) struct Last {
    pub layout: Layout,
    /// The fields of its line, if it was one.
    pub cells: usize,
    had_id: bool,
    before_blank: bool,
}

pub(super) struct Reader<'a> {
    pub cursor: Cursor<'a>,
    pub settings: Settings,
    pub last: Option<Last>,
    /// The size comes from the caller, so no size line replaces it.
    has_given_size: bool,
    /// A title, count or size line that no board has followed yet.
    heading: Option<Rc<Line>>,
    /// The first word of the last title.
    last_title: Option<String>,
}

impl Reader<'_> {
    fn run(&mut self) {
        loop {
            let wait = if self.heading.is_some() { Wait::Briefly } else { Wait::Forever };
            match (self.cursor.peek(0, wait), self.heading.clone()) {
                (Some(line), _) => self.step(&line),
                // A count or a size may be typed long before its board; other text gets its answer.
                (None, Some(heading))
                    if heading
                        .text()
                        .trim_start()
                        .starts_with(|first: char| first.is_ascii_digit())
                        && self.cursor.peek(0, Wait::Forever).is_some() => {}
                (None, Some(heading)) => self.refuse_text(&heading),
                (None, None) => return,
            }
        }
    }

    fn step(&mut self, line: &Rc<Line>) {
        let text = line.text().trim();
        match line.kind {
            Kind::Blank | Kind::Comment => {
                self.last.iter_mut().for_each(|last| last.before_blank = true);
                self.cursor.advance(1);
            }
            Kind::Refused | Kind::Arrow => {
                self.cursor.advance(1);
                let cause = if line.kind == Kind::Arrow {
                    "no board comes before this arrow"
                } else {
                    &line.whole
                };
                self.refuse(line.number, cause.to_owned());
            }
            _ if is_json(text) => self.json(line),
            _ if self.settings.dialect == Some(Dialect::Lines) => self.whole_line(line),
            _ if self.size_or_tray(line) => {}
            Kind::Numbers(_)
                if self.settings.dialect == Some(Dialect::Blocks) && self.label_rows(line) => {}
            Kind::Numbers(_) if text.starts_with('|') && self.label_rows_if_sound(line) => {}
            Kind::Numbers(_) => self.number_rows(line),
            Kind::Other if rectangles::property(line).is_some() => self.properties(),
            Kind::Other => match Table::with_header(line) {
                Some(table) => {
                    self.heading = None;
                    self.csv(table);
                }
                None if self.label_rows(line) => {}
                None => self.board_or_title(line),
            },
        }
    }

    fn size_or_tray(&mut self, line: &Rc<Line>) -> bool {
        let Some(size) = self.size_line(line) else { return false };
        if !self.tray(line, size) {
            self.cursor.advance(1);
            self.heading = Some(Rc::clone(line));
            if !self.has_given_size {
                self.settings.size = Some(size);
            }
        }
        true
    }

    pub fn line_reading(&self, line: &Line) -> (Option<String>, Reading) {
        one_line::identified(
            line.text(),
            line.number,
            &self.settings,
            self.last.is_some_and(|last| last.had_id),
        )
    }

    /// Reads `line` as a whole board.
    pub fn whole_line(&mut self, line: &Line) {
        let (id, reading) = self.line_reading(line);
        self.emit_line(line, id, reading);
    }

    fn emit_line(&mut self, line: &Line, id: Option<String>, reading: Reading) {
        self.cursor.advance(1);
        self.emit(line.number, id, Layout::Line, reading);
        let cells = line.numbers().map_or_else(|| line.text().trim().chars().count(), <[u32]>::len);
        self.last.iter_mut().for_each(|last| last.cells = cells);
    }

    fn board_or_title(&mut self, line: &Rc<Line>) {
        let text = line.text().trim();
        let (id, reading) = self.line_reading(line);
        // `1024` is a count, though its digits are tiles; `#1` is a comment.
        let is_count = || {
            text.len() < 5
                && text.parse::<u16>().is_ok()
                && self.last.is_none()
                && self.settings.size.is_none()
        };
        let is_comment = text.starts_with('#') && split_arrow(text).is_none();
        let is_next_alike = |reader: &mut Self| {
            reader
                .cursor
                .content(1, Wait::Briefly)
                .is_none_or(|next| next.line.text().trim().len() == text.len())
        };
        if reading.is_ok() && (!is_count() || is_next_alike(self))
            || !is_comment && one_line::is_damaged_board(text)
        {
            return self.emit_line(line, id, reading);
        }
        self.cursor.advance(1);
        if is_comment || self.heading.is_some() {
            return;
        }
        // Between boards, text is a lost board unless this input gives its boards titles.
        let word = text.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let is_apart = |last: Last| last.layout == Layout::Grid || last.before_blank;
        let is_title = match (self.last, &self.last_title) {
            (None, _) => true,
            (Some(last), None) => is_apart(last) && text.parse::<u32>().is_ok(),
            (Some(last), Some(title)) => is_apart(last) || !word.is_empty() && word == title,
        };
        if is_title {
            (self.heading, self.last_title) = (Some(Rc::clone(line)), Some(word.to_owned()));
        } else {
            self.refuse_text(line);
        }
    }

    fn refuse_text(&mut self, line: &Line) {
        let fault = self.line_reading(line).1.err().filter(|fault| {
            line.label_count().is_some()
                && fault.cause().contains("--size")
                && line.text().contains(['0', '.'])
        });
        let cause = fault.map_or_else(
            || format!("{} is not a board", excerpt(line.text().trim())),
            |fault| fault.cause().to_owned(),
        );
        self.refuse(line.number, cause);
    }

    pub fn refuse(&mut self, line: usize, cause: String) {
        self.emit(line, None, Layout::Line, Err(PuzzleError::at(line, cause)));
    }

    pub fn emit(&mut self, line: usize, id: Option<String>, layout: Layout, board: Reading) {
        self.heading = None;
        self.last = Some(Last { layout, cells: 0, had_id: id.is_some(), before_blank: false });
        self.cursor.emit(Entry {
            line,
            bytes: 0,
            id,
            layout,
            board: board.map_err(|fault| fault.or_at(line)),
        });
    }
}
