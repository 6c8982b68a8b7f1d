//! A frame is the lines of a start or a goal. A board is a frame, and any goal and rules after it.

use crate::input::cells::{CLOSERS, OPENERS, split_arrow, unpadded};
use crate::input::context::Context;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Ahead, Wait};
use crate::input::names::{self, Part};
use crate::input::parse::brackets::{declared_size, is_bracketed};
use crate::input::parse::{Passage, Statement};
use crate::input::wording::is_prose;
use crate::puzzle::{MAX_SIDE, NamedGoal, PuzzleError, Rule, after_with};

use super::Segmenter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One line, or code that runs over several.
    Text,
    Rows,
    /// A cell on each line.
    Column,
}

/// There is at least one line.
#[derive(Clone)]
pub(super) struct Frame {
    pub form: Form,
    pub lines: Vec<Ahead>,
}

impl Frame {
    pub fn of_line(line: &Ahead) -> Self {
        Self { form: Form::Text, lines: vec![line.clone()] }
    }

    pub fn of_rows(rows: &[Ahead]) -> Self {
        Self { form: Form::Rows, lines: rows.to_vec() }
    }

    pub fn through(&self) -> usize {
        self.lines[self.lines.len() - 1].through
    }

    pub fn rows(&self) -> Vec<(usize, &str)> {
        self.lines.iter().map(|row| (row.line.number, row.line.text())).collect()
    }

    fn is_line(&self) -> bool {
        self.form == Form::Text && self.lines.len() == 1
    }

    fn passage(&self) -> Passage<'_> {
        let first = &self.lines[0].line;
        match self.form {
            Form::Rows => Passage::Rows(self.rows()),
            Form::Column => Passage::Column(self.rows()),
            Form::Text if self.is_line() => Passage::text(first.number, first.text()),
            Form::Text => {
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
    /// It is only the first rows of a grid that is beyond the limit.
    pub is_cut: bool,
}

impl Found {
    pub fn new(entry: Entry, through: usize) -> Self {
        Self { entry, through, has_trailer: false, is_cut: false }
    }

    pub fn is_sound(&self) -> bool {
        self.entry.board.is_ok()
    }
}

fn cells_in(line: &Line) -> usize {
    Passage::text(0, line.text()).cell_count()
}

impl Segmenter<'_, '_> {
    /// A line, with the lines after it that close its brackets.
    pub(super) fn text_frame(&mut self, first: &Ahead) -> Frame {
        let opened = |line: &Line| {
            line.text().matches(OPENERS).count() as isize
                - line.text().matches(CLOSERS).count() as isize
        };
        let mut frame = Frame::of_line(first);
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
                let is_walled = !next.text().trim().contains(' ')
                    && start.and_then(Line::label_count).is_some_and(|width| next.fits(width));
                next.may_be_row() && (!next.is_doubtful || next.kind == Kind::Ruled || is_walled)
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

    /// The goal under `heading`. It has as many rows as its `start`, if that is known.
    pub(super) fn goal_frame(&mut self, heading: &Ahead, start: Option<&Frame>) -> Frame {
        let cells = start.map_or(usize::MAX, |start| start.passage().cell_count());
        let height =
            start.filter(|start| start.form != Form::Text).map_or(1, |start| start.lines.len());
        // A damaged start has no sure number of cells.
        let top_width = start.and_then(|start| start.lines[0].line.label_count());
        let has_wall = |row: &Ahead| row.line.text().contains('#');
        let has_walls = start.is_none_or(|start| start.lines.iter().any(has_wall));
        let is_comment = |line: &Line| {
            let may_fit = if height > 1 {
                line.fits(cells / height) || top_width.is_some_and(|width| line.fits(width))
            } else {
                line.label_count().is_some_and(|width| cells.is_multiple_of(width))
                    || line.text().contains('/')
            };
            line.is_doubtful
                && line.kind != Kind::Heading
                && !(may_fit && (has_walls || !line.text().contains('#')))
        };
        let below = (heading.line.kind == Kind::Heading)
            .then(|| self.ahead.find(heading.through, Wait::Forever, is_comment))
            .flatten();
        let first =
            below.filter(|next| next.line.part.is_none()).unwrap_or_else(|| heading.clone());
        let text = first.line.text();
        let width = cells_in(&first.line);
        let is_row = height > 1
            && (first.line.fits(cells / height) || width < cells && !text.contains('/'))
            || !text.contains('/') && 2 * width <= cells.saturating_add(1);
        let is_code = first.line.kind == Kind::Other && is_bracketed(text);
        if !is_row || is_code || width == 0 || NamedGoal::named(text).is_some() {
            return self.text_frame(&first);
        }

        let height = if height > 1 { height } else { (cells / width).min(MAX_SIDE) };
        let is_column = height == cells && height > 3 && first.line.lone_number().is_some();
        let mut goal =
            Frame { form: if is_column { Form::Column } else { Form::Rows }, lines: vec![first] };
        let mut is_spaced = false;
        while goal.lines.len() < height
            && let Some(next) = self.ahead.find(goal.through(), Wait::Forever, is_comment)
            && next.line.may_be_row()
            && (!next.after_blank
                || is_spaced
                || goal.lines.len() == 1 && cells_in(&next.line) == width)
            && (start.is_some() || !self.has_commented_start(goal.through(), &next))
        {
            is_spaced |= next.after_blank;
            goal.lines.push(next);
        }
        // A row that is left over at the end of a paragraph is one too many, and no board.
        if let Some(extra) = self.ahead.content(goal.through())
            && !extra.after_blank
            && extra.line.may_be_row()
            && (cells_in(&extra.line) == width
                || height > 1 && extra.line.width() == goal.lines[0].line.width())
            && !is_prose(extra.line.text())
            && (extra.line.numbers().is_some() || !self.context.is_board_alone(&extra.line))
            && self.ahead.content(extra.through).is_none_or(|next| next.after_blank)
        {
            goal.lines.push(extra);
        }
        if goal.lines.len() == 1 { Frame { form: Form::Text, ..goal } } else { goal }
    }

    /// Whether a comment such as `# Start` stands between the line `through` and `next`.
    fn has_commented_start(&mut self, through: usize, next: &Ahead) -> bool {
        (through..next.through - 1)
            .filter_map(|index| self.ahead.peek(index, Wait::Never))
            .any(|line| line.part == Some(Part::Start))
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
        let heading = self.goal_heading(through, Some(first));
        let goal = heading.map(|heading| self.goal_frame(&heading, Some(start)));
        if let Some(goal) = &goal {
            through = goal.through();
            self.add_rules(&mut rules, &mut through);
        }

        let has_inline_goal = || start.is_line() && split_arrow(first.text()).is_some();
        let goal =
            goal.as_ref().or(self.state.leading_goal.as_ref().filter(|_| !has_inline_goal()));
        let is_cut = start.form == Form::Rows && start.lines.len() > MAX_SIDE;
        if is_cut {
            rules =
                Err(format!("a board of more than {MAX_SIDE} rows is outside the limit").into());
        }
        let entry = match rules {
            Ok(rules) => {
                let size = declared_size(first.prefix());
                parse(
                    start,
                    &Statement { goal: goal.map(Frame::passage), rules, size },
                    self.context,
                )
            }
            Err(fault) => {
                let layout = if start.is_line() { Layout::Line } else { Layout::Grid };
                Entry::new(first.number, layout, Err(fault))
            }
        };
        if start.form == Form::Rows
            && through > start.through()
            && (entry.board.is_err() || self.is_doubled(through))
        {
            through = self.end_of_damaged_goal(start).unwrap_or(through);
        }
        Found { entry, through, has_trailer: through > start.through(), is_cut }
    }

    /// Whether the line after the line `through` is the same again.
    fn is_doubled(&mut self, through: usize) -> bool {
        let [last, next] = [through - 1, through].map(|index| self.ahead.peek(index, Wait::Never));
        last.zip(next).is_some_and(|(last, next)| last.whole == next.whole)
    }

    /// Where boards with goals touch, the rows between two goal headings are a goal and a start.
    /// If the board above is damaged, that start is sound.
    fn end_of_damaged_goal(&mut self, start: &Frame) -> Option<usize> {
        let height = start.lines.len();
        let heading = self.goal_heading(start.through(), Some(&start.lines[0].line))?;
        let is_comment = |line: &Line| line.is_commented_row() && !start.lines[0].line.is_doubtful;
        let mut ends = vec![heading.through];
        loop {
            let next = self.ahead.find(ends[ends.len() - 1], self.ahead.patience, is_comment)?;
            if next.line.part == Some(Part::Goal) {
                break;
            }
            if next.after_blank || !next.line.may_be_row() || ends.len() > 2 * height + 2 {
                return None;
            }
            ends.push(next.through);
        }
        let rows = ends.len() - 1;
        let own = if rows % 2 == 0 { rows / 2 } else { rows.checked_sub(height)? };
        (height > 1 && rows.abs_diff(2 * height) <= 2).then(|| ends[own])
    }
}

fn parse(start: &Frame, statement: &Statement, context: &Context) -> Entry {
    let first = &start.lines[0].line;
    if !start.is_line() {
        let board = statement.read(start.passage(), &context.settings);
        return Entry::new(first.number, Layout::Grid, board);
    }
    context.line_entry(first, statement)
}
