//! What a line of plain text begins: a board, a damaged board, a heading, or nothing.

use std::sync::Arc;

use super::Segmenter;
use super::data_frame::Header;
use super::frame::{Found, Frame};
use super::numbers::Run;
use crate::input::cells::{split_arrow, unpadded};
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Ahead, Wait};
use crate::input::names::Part;
use crate::input::parse::brackets::is_bracketed;
use crate::input::parse::{Statement, scramble};
use crate::input::settings::Dialect;
use crate::input::wording::{could_be_board, is_prose};
use crate::puzzle::{Size, excerpt};

impl Segmenter<'_, '_> {
    pub(super) fn plain_text(&mut self, first: &Ahead) {
        let line = &first.line;
        // In a stream of lines, each is answered without a wait for what might follow it.
        let is_routine = line.part.is_none()
            && self.context.follows_line()
            && self.context.previous.is_some_and(|last| !last.had_trailer);
        if is_routine
            && (self.context.follows_like_line(line)
                || line.kind == Kind::Other && line.label_count().is_none())
        {
            self.ahead.patience = Wait::Never;
        }
        if line.kind == Kind::Rules || self.begins_goal(first, None) {
            return self.without_start(first);
        }
        self.state.is_headed |= line.part == Some(Part::Start);
        match line.kind {
            Kind::Heading if line.is_doubtful => self.ahead.advance(1),
            Kind::Heading if line.part == Some(Part::Goal) => self.title_or_fault(line),
            Kind::Heading => {
                self.state.headings.unanswered.get_or_insert_with(|| Arc::clone(line));
                self.ahead.advance(1);
            }
            _ if line.is_doubtful => self.doubtful(first),
            Kind::Numbers(_) => self.numbers(first),
            _ => self.other(first),
        }
    }

    fn numbers(&mut self, first: &Ahead) {
        let line = &first.line;
        if line.lone_number().is_some() {
            return self.other(first);
        }
        match self.numbered_columns(first) {
            Some(Header::Above(found)) => return self.accept(line, *found),
            Some(header @ (Header::AboveBoards | Header::Bare)) => {
                self.context.expects_id = matches!(header, Header::AboveBoards);
                return self.ahead.advance(1);
            }
            Some(Header::Perhaps) => {
                let note = "note: this row is read as a board; if it is a header, remove it";
                self.ahead.note(line.number, note.to_owned());
            }
            None => {}
        }
        if line.width() <= 4
            && let Some(found) = self.cars(first)
        {
            return self.accept(line, found);
        }
        if let Some(size) = Run::new(self, first).size_line() {
            return self.size_line(first, size);
        }
        let found = self.number_grid(first);
        self.accept(line, found);
    }

    /// The board whose first row is numbers, or was meant to be.
    fn number_grid(&mut self, first: &Ahead) -> Found {
        let settings = &self.context.settings;
        let is_grid = settings.is(Dialect::Grid);
        let is_for_blocks = settings.is(Dialect::Blocks) || settings.is(Dialect::RushHour);
        let mut run = Run::new(self, first);
        if !is_grid && run.begins_with_line() {
            return self.board(&Frame::of_line(first));
        }
        run.await_grid();
        let is_whole = run.closed_height(0).is_some_and(|height| height > 1);
        let is_blocks = !is_whole && run.is_blocks();
        let tiles = run.frame();
        if (is_for_blocks || is_blocks || is_grid || self.has_walled_rows(&tiles))
            && let Some(found) = self.label_grid(first)
        {
            return found;
        }
        self.board(&if is_grid { Frame::of_rows(&tiles.lines) } else { tiles })
    }

    /// Whether a grid of numbers has rows that start with a wall, and a goal that lets it have them.
    fn has_walled_rows(&mut self, tiles: &Frame) -> bool {
        let first = &tiles.lines[0].line;
        let next = self.ahead.content(tiles.through()).map_or(usize::MAX, |next| next.through);
        let lines = (0..next).map_while(|index| self.ahead.peek(index, Wait::Never));
        let walled: Vec<_> = lines
            .filter(|line| line.is_doubtful && line.kind != Kind::Ruled && line.fits(first.width()))
            .collect();
        !walled.is_empty()
            && (self.context.settings.block_goal().is_some()
                || self.goal_heading(tiles.through(), Some(first)).is_some())
    }

    /// Labels, a board on one line or in code, a number, or text.
    fn other(&mut self, first: &Ahead) {
        let line = &first.line;
        if let Some(found) = self.cars(first) {
            return self.accept(line, found);
        }
        if let Ok(size) = unpadded(line.text()).parse() {
            return self.size_line(first, size);
        }
        let column = self.column(first).map(|frame| self.board(&frame));
        let grid =
            if column.as_ref().is_some_and(Found::is_sound) { None } else { self.grid(first) };
        let is_word = line.text().trim().len() > 2;
        let found = if is_word || grid.as_ref().is_some_and(Found::is_sound) {
            grid.or(column.filter(Found::is_sound))
        } else {
            column.or(grid)
        };
        let found = found.unwrap_or_else(|| {
            let frame = self.text_frame(first);
            self.board(&frame)
        });
        if self.is_slip_above_digits(first, &found) {
            let cause = format!("{} is not a row of digits", excerpt(line.text().trim()));
            let refusal = Entry::new(line.number, Layout::Grid, Err(cause.into()));
            return self.accept(line, Found::new(refusal, 1));
        }
        if let Some(count) = self.count(first, &found) {
            self.state.headings.add_count(&mut self.ahead, line, count);
            return self.ahead.advance(1);
        }
        let is_text = found.through == 1
            && !found.is_sound()
            && line.lone_number().is_none()
            && (!could_be_board(line.wording()) || self.names_columns(first));
        if is_text { self.title_or_fault(line) } else { self.accept(line, found) }
    }

    /// `1/0` above `873` is a mistyped row, not a board of two cells.
    fn is_slip_above_digits(&mut self, first: &Ahead, found: &Found) -> bool {
        let is_like_row = |next: Ahead| {
            !next.after_blank && next.line.lone_number().is_some() && next.line.width() == 3
        };
        found.through == 1
            && first.line.width() == 3
            && first.line.text().contains('/')
            && self.ahead.content(first.through).is_some_and(is_like_row)
    }

    /// Rows of labels, or of numbers whose first is garbled.
    fn grid(&mut self, first: &Ahead) -> Option<Found> {
        let text = first.line.text();
        if first.line.kind == Kind::Other && is_bracketed(text) {
            return None;
        }
        let runs =
            text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
        let is_garbled =
            runs.count() > 1 && !is_prose(text) && could_be_board(text) | (text.len() < 10);
        let is_above_rows = |next: &Ahead| {
            !next.after_blank
                && next.line.numbers().is_some()
                && text.len() <= next.line.text().len() * 3 / 2 + 2
        };
        if is_garbled
            && let Some(next) = self.ahead.content(first.through).filter(is_above_rows)
            && !self.context.is_board_beside(&first.line, next.line.width().min(6))
            && !self.has_label_rows(first)
        {
            let frame = Run::new(self, first).frame();
            return (frame.lines.len() > 1).then(|| self.board(&frame));
        }
        self.label_grid(first).filter(|grid| grid.is_sound() || !self.names_columns(first))
    }

    /// Whether a row of labels is as wide as the row of numbers under it.
    fn has_label_rows(&mut self, first: &Ahead) -> bool {
        let width = first.line.label_count();
        width.is_some()
            && self
                .ahead
                .content(first.through)
                .is_some_and(|next| next.line.label_count() == width)
    }

    /// A line that says nothing, unless it is a board with a wall in its corner, or the top of one.
    fn doubtful(&mut self, first: &Ahead) {
        let line = &first.line;
        let text = line.text().trim();
        let has_rows = text.split_whitespace().next().is_some_and(|word| word.contains('/'));
        let has_arrow = split_arrow(text)
            .is_some_and(|(start, _)| has_rows || !start.contains(char::is_lowercase));
        let is_commented_out = || {
            let hashes = text.len() - text.trim_start_matches('#').len();
            let uncommented = |marks: usize| Line::new(line.number, text[marks..].to_owned());
            (1..=hashes.min(3)).any(|marks| self.context.is_board_alone(&uncommented(marks)))
        };
        let found = if has_arrow || text.contains('/') {
            let is_board = !is_commented_out();
            Some(self.board(&Frame::of_line(first)))
                .filter(|found| is_board && (found.is_sound() || has_arrow))
        } else {
            self.label_grid(first)
        };
        match found {
            Some(found) => self.accept(line, found),
            None => self.ahead.advance(1),
        }
    }

    fn size_line(&mut self, first: &Ahead, size: Size) {
        if let Some(tray) = self.tray(first, size) {
            return self.accept(&first.line, tray);
        }
        self.state.headings.add_size(&mut self.ahead, &first.line, size);
        self.context.settings.size_line = Some(size);
        self.ahead.advance(1);
    }

    /// The number on `first`, if it counts the boards below it, and is not digits or a cell of one.
    fn count(&mut self, first: &Ahead, found: &Found) -> Option<usize> {
        let count = first.line.lone_number()?;
        let digits = unpadded(first.line.text());
        let distinct = (b'0'..=b'9').filter(|digit| digits.as_bytes().contains(digit)).count();
        let is_like_board = digits.len() > 7 || digits.len() > 5 && distinct + 1 >= digits.len();
        let is_apart = self.is_apart() || self.state.headings.unanswered.is_some();
        if is_like_board || !is_apart || found.through > 1 && found.is_sound() {
            return None;
        }
        let next = self.ahead.content(first.through);
        let next_digits = next
            .as_ref()
            .filter(|next| next.line.lone_number().is_some())
            .map(|next| next.line.width());
        if next_digits.is_some_and(|width| width > 3 && width.abs_diff(digits.len()) <= 1) {
            return None;
        }
        let is_count = match next {
            // `1024` above boards of another form is their count, though its digits are tiles.
            Some(_) if found.is_sound() => {
                self.context.previous.is_none() && self.context.settings.size.is_none()
            }
            _ if found.through == 1 => !found.is_sound(),
            Some(next) => self.column(&next).is_some_and(|below| self.board(&below).is_sound()),
            None => false,
        };
        is_count.then_some(count)
    }

    /// A first line such as `a,b,c` above rows of numbers.
    fn names_columns(&mut self, first: &Ahead) -> bool {
        let text = unpadded(first.line.text());
        text.contains([',', ';', '\t'])
            && !text.contains(|letter: char| letter.is_ascii_digit() || letter == '.')
            && self.context.previous.is_none()
            && self.ahead.content(first.through).is_some_and(|next| next.line.numbers().is_some())
    }

    /// A goal or rules that no board comes before.
    fn without_start(&mut self, first: &Ahead) {
        let line = &first.line;
        if line.kind == Kind::Rules {
            let fault = "no board comes before these rules, or they came after it was answered";
            return self.accept(line, Found::new(Entry::refusal(line.number, fault), 1));
        }
        let goal = self.goal_frame(first, None);
        let through = goal.through();
        let is_worded = line.prefix().contains(char::is_alphabetic);
        if is_worded && (self.context.previous.is_none() || self.state.leading_goal.is_some()) {
            self.state.headings.unanswered.get_or_insert_with(|| Arc::clone(line));
            self.state.leading_goal = Some(goal);
            return self.ahead.advance(through);
        }
        let fault = "no board comes before this goal, or it came after the board was answered";
        self.accept(line, Found::new(Entry::refusal(line.number, fault), through));
    }

    /// Whether the next line stands outside a run of one-line boards.
    fn is_apart(&self) -> bool {
        self.context.is_after_blank || !self.context.follows_line()
    }

    fn title_or_fault(&mut self, line: &Arc<Line>) {
        if self.context.previous.is_some()
            && !self.state.headings.expects_title(line, self.is_apart())
        {
            return self.accept(line, Found::new(self.not_a_board(line), 1));
        }
        self.state.headings.add_title(line);
        let mut words = line.wording().split(|letter: char| !letter.is_alphanumeric());
        if let Some(size) = words.find_map(|word| word.parse().ok()) {
            self.context.settings.title_size = Some(size);
        }
        self.ahead.advance(1);
    }

    pub(super) fn not_a_board(&self, line: &Line) -> Entry {
        let text = unpadded(line.wording());
        let entry = self.context.line_entry(line, &Statement::default());
        if entry.board.is_err() && could_be_board(text)
            || line.lone_number().is_some() && text.len() > 4
        {
            return entry;
        }
        Entry::refusal(line.number, format!("{} is not a board", excerpt(text)))
    }

    /// Where each line is a board.
    pub(super) fn whole_line(&mut self, line: &Line) {
        let entry = if self.context.settings.is(Dialect::Scramble) {
            let (id, moves) = match line.wording().split_once(':') {
                Some((id, moves)) => (Some(id.trim().to_owned()), moves),
                None => (None, line.wording()),
            };
            let board = scramble::read(moves, line.number, &self.context.settings);
            Entry { id, ..Entry::new(line.number, Layout::Line, board) }
        } else if line.part == Some(Part::Goal) {
            let fault =
                "a goal on a line of its own is not a board: put it after `->` on its board's line";
            Entry::refusal(line.number, fault)
        } else {
            self.context.line_entry(line, &Statement::default())
        };
        let has_hash = line.is_doubtful && line.whole.trim_start().starts_with(['#', '!', '/']);
        let is_board = entry.board.is_ok() && entry.id().is_none_or(|id| !id.starts_with('#'))
            || line
                .text()
                .split_once('>')
                .is_some_and(|(start, _)| start.contains('/') && !start.starts_with("# "));
        if has_hash && (!is_board || line.kind == Kind::Heading) {
            return self.ahead.advance(1);
        }
        self.accept(line, Found::new(entry, 1));
    }
}
