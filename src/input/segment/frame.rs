//! A frame is the lines of a start or a goal. A board is a frame, and any goal and rules after it.

use super::Segmenter;
use super::damage::Rows;
use super::likeness::fits_beside;
use super::weigh::Role;
use crate::input::cells::{CLOSERS, OPENERS, split_arrow, unpadded};
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Ahead, Wait};
use crate::input::names::{self, Part};
use crate::input::parse::brackets::{declared_size, is_bracketed};
use crate::input::parse::{Passage, Statement};
use crate::puzzle::{MAX_SIDE, NamedGoal, PuzzleError, Rule, after_with};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One line, or code that runs over several.
    Text,
    /// A line above other rows, which any goal below belongs to.
    Heading,
    Rows,
    /// A cell on each line.
    Column,
}

/// There is at least one line.
#[derive(Clone)]
pub(super) struct Frame {
    pub form: Form,
    pub lines: Vec<Ahead>,
    /// Its rows make no whole board.
    pub is_damaged: bool,
}

impl Frame {
    pub fn new(form: Form, lines: Vec<Ahead>) -> Self {
        Self { form, lines, is_damaged: false }
    }

    pub fn through(&self) -> usize {
        self.lines[self.lines.len() - 1].through
    }

    pub fn rows(&self) -> Vec<(usize, &str)> {
        self.lines.iter().map(|row| (row.line.number, row.line.text())).collect()
    }

    pub fn is_line(&self) -> bool {
        matches!(self.form, Form::Text | Form::Heading) && self.lines.len() == 1
    }

    fn passage(&self) -> Passage<'_> {
        let first = &self.lines[0].line;
        match self.form {
            Form::Rows => Passage::Rows(self.rows()),
            Form::Column => Passage::Column(self.rows()),
            _ if self.is_line() => Passage::text(first.number, first.text()),
            Form::Text | Form::Heading => {
                let texts: Vec<_> = self.lines.iter().map(|row| row.line.text()).collect();
                Passage::Text(first.number, texts.join("\n").into())
            }
        }
    }
}

/// A board, or the reason that its lines are none.
pub(super) struct Found {
    pub entry: Entry,
    /// How many lines it takes.
    pub through: usize,
    /// A goal or rules followed the start.
    pub has_trailer: bool,
    /// It may be only a part of a damaged grid.
    pub is_fragment: bool,
}

impl Found {
    pub fn new(entry: Entry, through: usize) -> Self {
        Self { entry, through, has_trailer: false, is_fragment: false }
    }

    pub fn is_sound(&self) -> bool {
        self.entry.board.is_ok()
    }
}

impl Segmenter<'_, '_> {
    /// A line, with the lines after it that close its brackets.
    pub(super) fn text_frame(&mut self, first: &Ahead) -> Frame {
        let opened = |line: &Line| {
            line.text().matches(OPENERS).count() as isize
                - line.text().matches(CLOSERS).count() as isize
        };
        let mut frame = Frame::new(Form::Text, vec![first.clone()]);
        let mut depth = if is_bracketed(first.line.text()) { opened(&first.line) } else { 0 };
        let is_open = first.line.text().trim_end().ends_with([',', '[', '{', '(']);
        // In a stream of lines, one that lacks a bracket is more likely damaged than unfinished.
        let mut wait =
            if is_open || !self.context.follows_line() { Wait::Forever } else { Wait::Briefly };
        while depth > 0
            && frame.lines.len() <= 2 * MAX_SIDE * MAX_SIDE
            && let Some(next) = self
                .ahead
                .find(frame.through(), wait, |line| line.text().trim_start().starts_with('#'))
        {
            // An unclosed bracket must not swallow the next board.
            let row = next.line.text().trim_end();
            let is_indented = row.starts_with([' ', '\t']);
            let goes_on = row.ends_with(',');
            let is_row =
                is_indented && goes_on || next.line.numbers().is_some() && (is_indented || goes_on);
            let is_apart = next.line.part.is_some()
                || next.line.fault().is_some()
                || next.after_blank && !row.contains(CLOSERS);
            if is_apart
                || !is_row && opened(&next.line) == 0 && self.context.is_board_alone(&next.line)
            {
                break;
            }
            depth += opened(&next.line);
            frame.lines.push(next);
            wait = Wait::Forever;
        }
        frame
    }

    /// Whether `heading` brings in a goal, for the start whose first line is `start`.
    pub(super) fn begins_goal(&mut self, heading: &Ahead, start: Option<&Line>) -> bool {
        let line = &heading.line;
        if line.part != Some(Part::Goal) {
            return false;
        }
        if line.is_doubtful {
            // A goal that is commented out too is none. Rows of walls are one word, as wide as the start's.
            let is_row = |next: &Line| {
                let is_walled =
                    next.is_word() && start.is_some_and(|start| fits_beside(next, start));
                let is_drawn = matches!(next.kind, Kind::Numbers(_) | Kind::Other | Kind::Ruled);
                next.part.is_none()
                    && is_drawn
                    && (!next.is_doubtful || next.kind == Kind::Ruled || is_walled)
            };
            let mut below =
                (heading.through..).map_while(|index| self.ahead.peek(index, Wait::Forever));
            return below
                .find(|next| {
                    next.kind != Kind::Blank
                        && (next.kind != Kind::Comment || next.is_commented_row())
                })
                .is_some_and(|next| is_row(&next));
        }
        // `End` and `Final` alone may be titles or closing words.
        let is_vague = line.kind == Kind::Heading
            && !line.prefix().contains([':', '='])
            && ["end", "final"].contains(&names::plain(line.prefix()).as_str());
        self.state.is_headed || !is_vague
    }

    /// The heading of the goal that follows the line `through`, if one does.
    pub(super) fn goal_heading(&mut self, through: usize, start: Option<&Line>) -> Option<Ahead> {
        let next = self.ahead.content(through).filter(|_| self.state.leading_goal.is_none())?;
        self.begins_goal(&next, start).then_some(next)
    }

    /// The first line of the goal that `heading` brings in, which may be the heading's own.
    pub(super) fn top_of_goal(&mut self, heading: &Ahead, start: &[Ahead]) -> Ahead {
        if heading.line.kind != Kind::Heading {
            return heading.clone();
        }
        // A goal has walls only if its start does.
        let has_walls = start.is_empty() || start.iter().any(|row| row.line.text().contains('#'));
        let is_comment = |line: &Line| {
            let fits = start.iter().any(|row| fits_beside(line, &row.line));
            let is_walled = line.has_slash_in_first_word()
                || start.len() < 2 && line.is_word() && line.is_labels();
            line.says_nothing()
                && !(has_walls && (fits || is_walled) || fits && line.kind == Kind::Ruled)
        };
        let below = self.ahead.find(heading.through, Wait::Forever, is_comment);
        below.filter(|next| next.line.part.is_none()).unwrap_or_else(|| heading.clone())
    }

    /// The goal under `heading`. It has as many cells as its `start`, if that is known.
    pub(super) fn goal_frame(&mut self, heading: &Ahead, start: Option<&Frame>) -> Frame {
        let first = self.top_of_goal(heading, start.map_or(&[], |start| &start.lines));
        if !first.line.is_row() || NamedGoal::named(first.line.text()).is_some() {
            return self.text_frame(&first);
        }
        if start.is_none_or(|start| start.form != Form::Rows)
            && let Some(column) = self.column(&first)
        {
            return column;
        }
        let Some(start) = start else {
            self.await_grid(&first);
            return self.frame(&first, Role::Start);
        };
        let width = first.line.cell_count().max(1);
        let size = Rows::of(&start.lines).size;
        let height = match start.form {
            Form::Rows if width < size.cells() => size.rows,
            Form::Rows => 1,
            _ => (start.passage().cell_count() + width / 2) / width,
        };
        let height = height.clamp(1, MAX_SIDE);
        self.ahead.await_rows(&first, height - 1);
        self.frame(&first, Role::Goal { start, height })
    }

    /// Adds the rules on the lines after `through`, which is moved past them.
    pub(super) fn add_rules(
        &mut self,
        rules: &mut Result<Vec<Rule>, PuzzleError>,
        through: &mut usize,
    ) {
        // Any `with` directly under a board is a rule, so that a misspelt one is refused.
        let is_rules = |next: &Ahead| {
            next.line.kind == Kind::Rules
                || next.line.kind == Kind::Other
                    && !next.after_blank
                    && after_with(next.line.text()).is_some()
        };
        while let Some(next) = self.ahead.content(*through).filter(is_rules) {
            *through = next.through;
            match (&mut *rules, Rule::list(unpadded(next.line.text()))) {
                (Ok(rules), Ok(more)) => rules.extend(more),
                (Ok(_), Err(fault)) => *rules = Err(fault.or_at(next.line.number)),
                (Err(_), _) => {}
            }
        }
    }

    /// Parses the board that begins with `start`.
    pub(super) fn board(&mut self, start: &Frame) -> Found {
        let first = &start.lines[0].line;
        let mut through = start.through();
        let mut rules = Ok(Vec::new());
        self.add_rules(&mut rules, &mut through);
        let heading =
            self.goal_heading(through, Some(first)).filter(|_| start.form != Form::Heading);
        let goal = heading.map(|heading| self.goal_frame(&heading, Some(start)));
        if let Some(goal) = &goal {
            through = goal.through();
            self.add_rules(&mut rules, &mut through);
        }

        if start.form == Form::Rows && start.lines.len() > MAX_SIDE {
            let cause = format!("a board of more than {MAX_SIDE} rows is outside the limit");
            rules = Err(cause.into());
        }
        let has_inline_goal = start.is_line() && split_arrow(first.text()).is_some();
        let leading_goal = self.state.leading_goal.as_ref().filter(|_| !has_inline_goal);
        let goal = goal.as_ref().or(leading_goal).map(Frame::passage);
        let size = declared_size(first.prefix());
        let layout = if start.is_line() { Layout::Line } else { Layout::Grid };
        let entry = match rules.map(|rules| Statement { goal, rules, size }) {
            Err(fault) => Entry::new(first.number, layout, Err(fault)),
            Ok(statement) if start.is_line() => self.context.line_entry(first, &statement),
            Ok(statement) => {
                let board = statement.read(start.passage(), &self.context.settings);
                Entry::new(first.number, layout, board)
            }
        };
        let is_fragment = start.is_damaged && !(start.is_line() && self.context.may_be_line(first));
        Found { entry, through, has_trailer: through > start.through(), is_fragment }
    }
}
