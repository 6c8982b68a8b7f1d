//! A drawn board's lines: its start, then any goal and rules that follow it.

use std::rc::Rc;

use super::line::{Kind, Line};
use super::lookahead::{Ahead, Lookahead, Wait};
use crate::input::cells::{CLOSERS, OPENERS, unpadded};
use crate::input::entry::{Entry, Layout};
use crate::input::names::{self, Part};
use crate::input::parse::brackets::{declared_size, is_bracketed};
use crate::input::parse::{Passage, Statement, one_line, record};
use crate::input::settings::Settings;
use crate::puzzle::{MAX_SIDE, NamedGoal, PuzzleError, Rule, Size};

/// What the lines before say about the next board.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub settings: Settings,
    pub previous: Option<Previous>,
    /// That of the last sound board.
    pub last_size: Option<Size>,
    /// A goal that stood before any board. It serves those that have none of their own.
    pub leading_goal: Option<Lines>,
    /// The heading `Start` is just above.
    pub is_headed: bool,
    /// A blank line or a comment has come since the last board.
    pub is_after_blank: bool,
    /// The board before was answered because the pipe fell quiet, and no blank line has come since.
    pub is_after_pause: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub layout: Layout,
    /// That of its first line.
    pub width: usize,
    pub had_id: bool,
    pub had_trailer: bool,
}

/// A board, or the reason that its lines are none.
pub(super) struct Found {
    pub entry: Entry,
    /// How many lines it takes.
    pub through: usize,
    /// A goal or rules followed the start.
    pub has_trailer: bool,
}

impl Found {
    pub fn new(entry: Entry, through: usize) -> Self {
        Self { entry, through, has_trailer: false }
    }

    pub fn is_sound(&self) -> bool {
        self.entry.board.is_ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One line, or code that runs over several.
    Text,
    Rows,
    Column,
}

/// The lines of a start or a goal. There is at least one.
#[derive(Clone)]
pub(super) struct Lines {
    pub form: Form,
    pub lines: Vec<Ahead>,
}

impl Lines {
    pub fn through(&self) -> usize {
        self.lines[self.lines.len() - 1].through
    }

    pub fn rows(&self) -> Vec<(usize, &str)> {
        self.lines.iter().map(|row| (row.line.number, row.line.text())).collect()
    }

    fn passage(&self) -> Passage<'_> {
        let first = &self.lines[0].line;
        match self.form {
            Form::Rows => Passage::Rows(self.rows()),
            Form::Column => Passage::Column(self.rows()),
            Form::Text if self.lines.len() == 1 => Passage::text(first.number, first.text()),
            Form::Text => {
                let texts: Vec<_> = self.lines.iter().map(|row| row.line.text()).collect();
                Passage::Text(first.number, texts.join("\n").into())
            }
        }
    }
}

impl Context {
    /// Whether the board before was one line of about this width.
    pub fn follows_like_line(&self, line: &Line) -> bool {
        self.previous.is_some_and(|last| {
            last.layout == Layout::Line && last.width.abs_diff(line.width()) <= 1
        })
    }

    pub fn follows_line(&self) -> bool {
        self.previous.is_some_and(|last| last.layout == Layout::Line)
    }

    pub fn line_entry(&self, line: &Line, statement: &Statement) -> Entry {
        let text = line.text();
        if unpadded(text).strip_prefix('{').is_some_and(|inside| inside.contains(':')) {
            return record::of_json(
                text.trim().trim_end_matches([',', ';']),
                &[],
                line.number,
                &self.settings,
            );
        }
        let expects_id = self.previous.is_some_and(|last| last.had_id);
        let (id, board) = one_line::read(text, line.number, statement, expects_id, &self.settings);
        Entry { id, ..Entry::new(line.number, Layout::Line, board) }
    }

    pub fn is_board_alone(&self, line: &Line) -> bool {
        self.line_entry(line, &Statement::default()).board.is_ok()
    }

    /// A line, with the lines after it that close its brackets.
    pub fn text_from(&self, ahead: &mut Lookahead, first: Ahead) -> Lines {
        let opened = |line: &Line| {
            line.text().matches(OPENERS).count() as isize
                - line.text().matches(CLOSERS).count() as isize
        };
        let mut depth = if is_bracketed(first.line.text()) { opened(&first.line) } else { 0 };
        let mut text = Lines { form: Form::Text, lines: vec![first] };
        while depth > 0 && text.lines.len() <= 2 * MAX_SIDE * MAX_SIDE {
            let last = text.lines[text.lines.len() - 1].line.text().trim_end();
            let is_open = last.ends_with([',', '[', '{', '('])
                || text.lines.len() > 1
                || !self.follows_line();
            let wait = if is_open { Wait::Forever } else { Wait::Briefly };
            let Some(next) = ahead.find(text.through(), wait, |_| false) else { break };
            // An unclosed bracket must not swallow the next board.
            let row = next.line.text().trim_end();
            let is_row = next.line.numbers().is_some()
                && (row.starts_with([' ', '\t']) || row.ends_with(','))
                || row.starts_with([' ', '\t']) && row.ends_with(',');
            let is_apart = next.line.part.is_some()
                || next.line.fault().is_some()
                || next.after_blank && !row.contains(CLOSERS);
            if is_apart || !is_row && opened(&next.line) == 0 && self.is_board_alone(&next.line) {
                break;
            }
            depth += opened(&next.line);
            text.lines.push(next);
        }
        text
    }

    /// The goal that `heading` begins, for a start of `cells` cells on `height` rows.
    pub fn goal_from(
        &self,
        ahead: &mut Lookahead,
        heading: Ahead,
        cells: usize,
        height: usize,
    ) -> Lines {
        let is_ruled = |line: &Line| {
            line.kind == Kind::Frame
                && line.label_count().is_none_or(|width| width * height != cells)
        };
        let is_comment = |line: &Line| {
            line.may_be_comment()
                && line.text().contains(char::is_lowercase)
                && !line.fits(cells / height)
        };
        let skips = |line: &Line| is_ruled(line) || is_comment(line);
        let first = match heading.line.kind {
            Kind::Heading => ahead
                .find(heading.through, Wait::Forever, skips)
                .filter(|next| next.line.part.is_none()),
            _ => None,
        };
        let first = first.unwrap_or(heading);
        let count = |row: &Ahead| Passage::text(0, row.line.text()).cell_count();
        let (text, width) = (first.line.text(), count(&first));
        let is_row = height > 1 && first.line.fits(cells / height)
            || !text.contains('/') && 2 * width <= cells.saturating_add(1);
        let is_code = first.line.kind == Kind::Other && is_bracketed(text);
        if !is_row || is_code || width == 0 || NamedGoal::named(text).is_some() {
            return self.text_from(ahead, first);
        }
        let height = if height > 1 { height } else { (cells / width).min(MAX_SIDE) };
        let form = if height == cells && height > 3 && first.line.lone_number().is_some() {
            Form::Column
        } else {
            Form::Rows
        };
        let (mut goal, mut is_spaced) = (Lines { form, lines: vec![first] }, false);
        while goal.lines.len() < height
            && let Some(next) = ahead.find(goal.through(), Wait::Forever, skips)
            && (!next.after_blank || is_spaced || goal.lines.len() == 1 && count(&next) == width)
            && next.line.part.is_none()
            && (next.line.label_count().is_some()
                || next.line.numbers().is_some()
                || next.line.fits(width))
        {
            is_spaced |= next.after_blank;
            goal.lines.push(next);
        }
        if goal.lines.len() == 1 { Lines { form: Form::Text, ..goal } } else { goal }
    }

    /// Whether `line` brings in a goal. `End` and `Final` alone may be titles or closing words.
    pub fn begins_goal(&self, line: &Line) -> bool {
        let is_vague = line.kind == Kind::Heading
            && !line.prefix().contains([':', '='])
            && ["end", "final"].contains(&names::plain(line.prefix()).as_str());
        line.part == Some(Part::Goal) && (self.is_headed || !is_vague)
    }

    /// The rules on the lines after `through`, which is moved past them.
    pub fn rules_after(
        &self,
        ahead: &mut Lookahead,
        through: &mut usize,
        wait: Wait,
    ) -> Result<Vec<Rule>, PuzzleError> {
        let mut rules = Ok(Vec::new());
        // Any `with` directly under a board is a rule, so that a misspelt one is refused.
        let is_rules = |next: &Ahead| {
            next.line.kind == Kind::Rules
                || !next.after_blank && crate::puzzle::after_with(next.line.text()).is_some()
        };
        while let Some(next) = ahead.content(*through, wait).filter(is_rules) {
            *through = next.through;
            let more = Rule::list(unpadded(next.line.text()))
                .map_err(|fault| fault.or_at(next.line.number));
            rules = rules.and_then(|rules| Ok([rules, more?].concat()));
        }
        rules
    }

    /// Reads the board that begins with `start`.
    pub fn read(&self, ahead: &mut Lookahead, start: &Lines) -> Found {
        let first: &Rc<Line> = &start.lines[0].line;
        let is_line = start.form == Form::Text && start.lines.len() == 1;
        // In a stream of like lines, each is answered without a wait for the next.
        let is_routine = is_line
            && first.part.is_none()
            && self.previous.is_some_and(|last| last.layout == Layout::Line && !last.had_trailer);
        let wait = if is_routine { Wait::Never } else { Wait::Briefly };
        let mut through = start.through();
        let rules = self.rules_after(ahead, &mut through, wait);
        let heading = ahead.content(through, wait).filter(|next| self.begins_goal(&next.line));
        let goal = heading.filter(|_| self.leading_goal.is_none()).map(|heading| {
            let height = if start.form == Form::Text { 1 } else { start.lines.len() };
            self.goal_from(ahead, heading, start.passage().cell_count(), height)
        });
        let mut later_rules = Ok(Vec::new());
        if let Some(goal) = &goal {
            through = goal.through();
            later_rules = self.rules_after(ahead, &mut through, wait);
        }

        let layout = if is_line { Layout::Line } else { Layout::Grid };
        let has_inline_goal =
            || is_line && crate::input::cells::split_arrow(first.text()).is_some();
        let goal = goal.as_ref().or(self.leading_goal.as_ref().filter(|_| !has_inline_goal()));
        let entry = match rules.and_then(|rules| Ok([rules, later_rules?].concat())) {
            Err(fault) => Entry::new(first.number, layout, Err(fault)),
            Ok(rules) => {
                let statement = Statement {
                    goal: goal.map(Lines::passage),
                    rules,
                    size: declared_size(first.prefix()),
                };
                match is_line {
                    true => self.line_entry(first, &statement),
                    false => Entry::new(
                        first.number,
                        layout,
                        statement.read(start.passage(), &self.settings),
                    ),
                }
            }
        };
        Found { entry, through, has_trailer: through > start.through() }
    }
}
