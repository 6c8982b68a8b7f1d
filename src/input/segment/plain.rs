//! What a line of plain text begins: a board, a damaged board, a heading, or nothing.

use std::sync::Arc;

use super::Segmenter;
use super::frame::{Form, Found, Frame};
use super::likeness::ends_with_wall;
use super::weigh::Role;
use crate::input::cells::unpadded;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Ahead, Wait};
use crate::input::names::Part;
use crate::input::parse::{Statement, scramble};
use crate::input::settings::Dialect;
use crate::input::wording::{could_be_board, is_prose};
use crate::puzzle::{MAX_SIDE, excerpt};

impl Segmenter<'_, '_> {
    pub(super) fn plain_text(&mut self, first: &Ahead) {
        let line = &first.line;
        // In a stream of lines, each is answered without a wait for what might follow it.
        let is_routine = line.part.is_none()
            && self.context.follows_line()
            && self.context.previous.is_some_and(|last| !last.had_trailer);
        if is_routine && (self.context.follows_like_line(line) || !line.is_row()) {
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
            _ if self.passes_header(first) => {}
            _ => match self.listed_board(first) {
                Some(found) => self.accept(line, found),
                None => self.drawn(first),
            },
        }
    }

    /// A grid, code, or a line that stands by itself.
    fn drawn(&mut self, first: &Ahead) {
        let line = &first.line;
        let frame = if line.is_row() {
            self.await_grid(first);
            self.frame(first, Role::Start)
        } else {
            self.text_frame(first)
        };
        if let Some(size) = line.size().filter(|_| frame.lines.len() == 1) {
            self.state.headings.add_size(&mut self.ahead, line, size);
            self.context.settings.size_line = Some(size);
            return self.ahead.advance(1);
        }
        let found = self.board(&frame);
        let is_alone = found.through == 1;
        let is_text = line.numbers().is_none() && line.lone_number().is_none();
        if is_alone && let Some(count) = self.count(first, &found) {
            self.state.headings.add_count(&mut self.ahead, line, count);
            self.ahead.advance(1);
        } else if is_alone && is_text && !found.is_sound() && !could_be_board(line.wording()) {
            self.title_or_fault(line);
        } else {
            self.accept(line, found);
        }
    }

    /// Waits for as many rows as the grid that `first` may begin is likely to have.
    pub(super) fn await_grid(&mut self, first: &Ahead) {
        let line = &first.line;
        // After boards on one line, a lone row is more likely a stray than the top of a grid.
        let is_stray = self.context.follows_line() && self.ahead.content(first.through).is_none();
        let is_no_grid = is_stray
            || self.context.may_be_line(line)
            || is_prose(line.text())
            || line.numbers().is_none() && self.context.is_board_alone(line);
        let width = line.cells().len();
        let height = match self.context.sizes(width).next() {
            Some(size) if line.is_labels() => size.rows,
            _ => self.context.height_of_tiles(width),
        };
        if !is_no_grid {
            self.ahead.await_rows(first, height.clamp(1, MAX_SIDE) - 1);
        }
    }

    /// A line that says nothing, unless it is a board with a wall in its corner, or the top of one.
    fn doubtful(&mut self, first: &Ahead) {
        let line = &first.line;
        if self.context.is_walled_line(line) {
            let found = self.board(&Frame::new(Form::Text, vec![first.clone()]));
            return self.accept(line, found);
        }
        let frame = self.frame(first, Role::Start);
        let is_grid = frame.lines.len() > 1;
        let may_be_board = is_grid || line.label_count().is_some();
        // Rows that are commented out may make Rush Hour with a wall down one side.
        let is_drawn =
            frame.lines.iter().any(|row| !row.line.is_doubtful || ends_with_wall(&row.line));
        let is_board = |found: &Found| {
            if found.has_trailer {
                is_grid || found.is_sound()
            } else {
                is_grid && is_drawn && found.is_sound()
            }
        };
        match may_be_board.then(|| self.board(&frame)).filter(is_board) {
            Some(found) => self.accept(line, found),
            None => self.ahead.advance(1),
        }
    }

    /// The number on `first`, if it counts the boards below it, and is not the digits of one.
    fn count(&mut self, first: &Ahead, found: &Found) -> Option<usize> {
        let line = &first.line;
        let is_apart = self.is_apart() || self.state.headings.unanswered.is_some();
        let count = line.lone_number().filter(|_| is_apart && !self.context.may_be_line(line))?;
        let next = self.ahead.content(first.through).map(|next| next.line);
        let next = next.as_deref();
        let is_digits = |next: &Line| next.lone_number().is_some();
        let is_like = |next: &Line| next.width() > 3 && next.width().abs_diff(line.width()) <= 1;
        if !found.is_sound() {
            return (!next.is_some_and(|next| is_digits(next) && is_like(next))).then_some(count);
        }
        // `1024` above boards of another form is their count, though its digits are tiles.
        let has_odd_blank = line.cells().iter().any(|&digit| digit > 3);
        let is_other_form = |next: &Line| {
            next.width() > 5 || !is_digits(next) && (next.width() != 4 || has_odd_blank)
        };
        let is_first = self.context.previous.is_none() && self.context.settings.size.is_none();
        (is_first && next.is_some_and(is_other_form)).then_some(count)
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

    pub(super) fn title_or_fault(&mut self, line: &Arc<Line>) {
        if self.context.previous.is_some()
            && !self.state.headings.expects_title(line, self.is_apart())
        {
            let found =
                Found { is_fragment: line.is_row(), ..Found::new(self.not_a_board(line), 1) };
            return self.accept(line, found);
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
