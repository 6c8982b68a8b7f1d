//! Joins a start to the goal and the rules under it, and gives out the board.

use std::sync::Arc;

use super::cut::width_of;
use super::frame::Frame;
use super::grids::{Cut, Grids, Last};
use super::headings::Headings;
use super::lists;
use super::run::Run;
use crate::input::cells::{is_bracketed, unpadded};
use crate::input::containers::list::{Brackets, Value};
use crate::input::containers::table::Table;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::parse::brackets::declared_size;
use crate::input::parse::one_line::{self, Ids};
use crate::input::parse::{Passage, Stated, record, without_suffixes};
use crate::input::prose::could_be_board;
use crate::input::settings::Settings;
use crate::input::stream::{Stream, Wait};
use crate::puzzle::{NamedGoal, PuzzleError, Size, after_with, excerpt};

/// What the lines so far say about the next board.
#[derive(Default)]
pub(super) struct State {
    pub settings: Settings,
    pub headings: Headings,
    pub run: Run,
    /// The rest of the input is the records under a header.
    pub table: Option<Table>,
    pub last: Option<Last>,
    pub ids: Ids,
    /// A goal stands above the boards.
    pub has_leading_goal: bool,
    /// A board has had a goal on lines of its own.
    has_had_goal: bool,
    /// The entries up to the last that had a goal of its own.
    pub before_goal: usize,
    /// The last board was named as a start, and had no goal.
    lacks_goal: bool,
}

impl State {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..Self::default() }
    }
}

pub(super) struct Boards<'r, 's> {
    pub stream: Stream<'s>,
    pub state: &'r mut State,
}

/// Whether it is text that no one would have meant as a board.
pub(super) fn is_prose(line: &Line) -> bool {
    line.kind == Kind::Other
        && !could_be_board(line.wording())
        && (line.prefix().is_empty() || !is_bracketed(line.text()))
}

/// Any `with` directly under a board is a rule, so that a misspelt one is refused.
fn is_rules(line: &Line, above: &Line) -> bool {
    let text = unpadded(line.text());
    let is_matching =
        |words: &str| ["by label", "by shape"].iter().any(|own| own.eq_ignore_ascii_case(words));
    line.kind == Kind::Rules
        || text.get(..8).is_some_and(is_matching)
        || line.paragraph == above.paragraph && after_with(text).is_some()
}

impl<'s> Boards<'_, 's> {
    pub fn grids<'r>(&'r mut self, first: &Line) -> Grids<'r, 's> {
        let awaits_goal = self.awaits_goal(first);
        let State { run, settings, last, .. } = &mut *self.state;
        Grids { stream: &mut self.stream, run, settings, last: *last, awaits_goal }
    }

    fn awaits_goal(&self, first: &Line) -> bool {
        let is_start = |line: &Line| {
            line.is_start()
                && line.name.is_some_and(|name| name.is_exact || line.kind != Kind::Other)
        };
        let is_named =
            is_start(first) || self.state.headings.start.as_deref().is_some_and(is_start);
        !self.state.has_leading_goal && (is_named || self.state.has_had_goal)
    }

    /// Passes the lines through `last`, and gives out `entry`.
    #[inline]
    pub fn emit(&mut self, last: &Line, entry: Entry) {
        self.stream.pass(last);
        let size = entry.puzzle().map(|puzzle| puzzle.size());
        self.note_last(entry.layout, last.paragraph, last.cells(), size);
        self.state.headings.emit(&mut self.stream, entry);
    }

    /// Notes that the entries of a list or a record, which began on `first`, have been given out.
    pub fn note_entries(&mut self, first: &Line) {
        self.note_last(Layout::Line, first.paragraph, 0, None);
    }

    fn note_last(&mut self, layout: Layout, paragraph: usize, width: usize, size: Option<Size>) {
        let size = size.or(self.state.last.and_then(|last| last.size));
        self.state.last =
            Some(Last { layout, paragraph, width, height: None, size, is_numbered: false });
        self.state.lacks_goal = false;
    }

    /// Reads the value in brackets that `first` begins, if it begins one.
    pub fn brackets(&mut self, first: &Arc<Line>, refusal: Option<&PuzzleError>) -> Option<Value> {
        let State { settings, headings, .. } = &mut *self.state;
        let shared = headings.shared.clone();
        let mut emit = |stream: &mut Stream, entry: Entry| match refusal {
            Some(fault) => headings.emit(stream, Entry::refusal(entry.line, fault.clone())),
            None => headings.emit(stream, entry),
        };
        Brackets { stream: &mut self.stream, settings, shared, emit: &mut emit }.read(first)
    }

    /// Adds the rules on the lines after `last`, which is moved past them.
    pub fn read_rules(
        &mut self,
        last: &mut Arc<Line>,
        wait: Wait,
        stated: &mut Stated,
    ) -> Result<(), PuzzleError> {
        let mut result = Ok(());
        while let Some(next) = self.stream.after(last, wait).filter(|next| is_rules(next, last)) {
            let text = unpadded(next.text());
            result = result.and(
                without_suffixes(text, stated).map(drop).map_err(|fault| fault.or_at(next.number)),
            );
            *last = next;
        }
        result
    }

    /// The first line of the board under a goal's `heading`, which may be the heading's own.
    pub fn top_of_goal(&mut self, heading: &Arc<Line>, start: Option<&Frame>) -> Option<Arc<Line>> {
        if heading.kind != Kind::Heading && !heading.prefix().is_empty() {
            return Some(Arc::clone(heading));
        }
        let is_row = |line: &Line| {
            start.is_some_and(|start| start.lines.len() > 1 && line.fits_beside(start.first(), 0))
        };
        let side = start.map(|start| start.lines.len());
        let is_skipped = |line: &Line| match line.kind {
            _ if line.is_goal() || line.is_start() => false,
            _ if is_row(line) => line.kind == Kind::Empty,
            Kind::Empty | Kind::Comment | Kind::Ruled => true,
            Kind::Other => {
                is_prose(line)
                    && line.length() > 1
                    && NamedGoal::named(line.text()).is_none()
                    && !line.is_word()
                    && !is_bracketed(line.text())
            }
            _ if side <= Some(2) => false,
            _ => {
                line.width == 1 && line.lone_number() == side
                    || line.size().is_some_and(|size| size.columns > 2 && Some(size.rows) == side)
            }
        };
        let top = self.stream.find(heading.index + 1, Wait::Forever, |line| !is_skipped(line))?;
        top.name.is_none().then_some(top)
    }

    /// The goal whose first line is `top`.
    pub fn goal_frame(&mut self, top: &Arc<Line>, start: Option<&Frame>) -> Frame {
        let is_row = top.kind == Kind::Row
            || start
                .is_some_and(|start| start.lines.len() > 1 && top.fits_beside(start.first(), 1));
        if !is_row && is_bracketed(top.text()) {
            let refusal = PuzzleError::from("a goal must be one board, not a list");
            return match self.brackets(top, Some(&refusal)) {
                Some(Value::Board(text, last)) => Frame::of_text(top, &last, text),
                _ => Frame::of_line(top),
            };
        }
        if !is_row && !top.is_word() || NamedGoal::named(top.text()).is_some() {
            return Frame::of_line(top);
        }
        let is_grid = start.is_some_and(|start| start.joined.is_none() && start.lines.len() > 1);
        if !is_grid && let Some(column) = lists::column(&mut self.stream, top, None, false) {
            return column;
        }
        match start {
            Some(start) => {
                let rows = is_grid.then_some(start.lines.len());
                self.grids(top).goal(top, start.passage().cell_count(), rows)
            }
            None if self.grids(top).is_line(top, false) => Frame::of_line(top),
            None => {
                let (Cut::Board(frame) | Cut::Lost(frame)) = self.grids(top).start(top);
                frame
            }
        }
    }

    /// Whether the board under `heading` is the goal of `start`, and if it might not be, why.
    fn check_pair(&self, start: &Frame, heading: &Line) -> Result<(), PuzzleError> {
        let is_arrow =
            !heading.prefix().is_empty() && !heading.prefix().contains(char::is_alphabetic);
        if is_arrow || start.first().is_start() || self.state.headings.start.is_some() {
            return Ok(());
        }
        let name = heading.name.expect("a goal's heading has a name");
        let is_among_names = self.state.ids == Ids::Expected
            || self.state.headings.title.is_some()
            || start.first().text().contains(':');
        let is_title = name.is_everyday_word && (is_among_names || heading.prefix().is_empty());
        let words = excerpt(heading.naming());
        let line = heading.number;
        if self.stream.entries() > self.state.before_goal {
            Err(PuzzleError::ambiguous(format!(
                "{words} on line {line} may be the goal of one board or of all above it: put it above them, or after `->`"
            )))
        } else if !name.is_exact || is_title {
            Err(PuzzleError::ambiguous(format!(
                "{words} on line {line} may name a goal or another board: write `Goal:` for a goal, or leave out that word"
            )))
        } else {
            Ok(())
        }
    }

    /// A start whose goal has a name that we do not know must not be solved toward the usual one.
    fn check_unknown_goal(&mut self, start: &Frame, entry: &Entry) -> Result<(), PuzzleError> {
        let headings = &self.state.headings;
        let is_named = headings.unanswered.is_some()
            || entry.id.is_some()
            || !start.first().prefix().is_empty();
        let is_start = headings.start.is_some() || start.first().is_start();
        let size = entry.puzzle().map(|puzzle| puzzle.size());
        if !self.state.lacks_goal
            || !is_named
            || is_start
            || size != self.state.last.and_then(|last| last.size)
        {
            return Ok(());
        }
        let line = start.first().number;
        let fault = PuzzleError::ambiguous(format!(
            "the board on line {line} may be the goal of the start above it: write `Goal:` if it is, or `Start:` if not"
        ));
        self.stream.refuse_last(1, &fault);
        Err(fault)
    }

    /// Reads the board that begins with `start`. `alone` is its entry if nothing more belongs to it.
    pub fn board(&mut self, start: &Frame, alone: Option<Entry>) {
        let first = start.first();
        let passage = start.passage();
        let has_inline_goal = passage.has_goal();
        let is_line = start.layout() == Layout::Line;
        let is_routine = is_line && self.state.last.is_some_and(|last| last.layout == Layout::Line);
        let usual_wait = if is_routine { Wait::Never } else { Wait::Briefly };
        let is_blocks = !is_line && first.tiles.is_empty();
        let mut stated = Stated::default();
        let mut last = Arc::clone(start.last());
        let wait =
            if self.awaits_goal(first) && !has_inline_goal { Wait::Forever } else { usual_wait };
        let mut result = self.read_rules(&mut last, wait, &mut stated);
        let mut entry = alone.filter(|_| last.index == start.last().index);
        if is_blocks && self.stream.after(&last, wait).is_none() && !self.stream.has_ended() {
            // Blocks that need a goal are not whole without it, however long it takes.
            if entry.get_or_insert_with(|| self.parse(start, None, stated.clone())).board.is_err() {
                self.stream.after(&last, Wait::Forever);
            }
        }
        let is_own = |next: &Arc<Line>| {
            next.is_goal()
                && !(self.state.has_leading_goal && next.whole.contains(char::is_alphabetic))
        };
        let heading = self.stream.after(&last, wait).filter(is_own);
        let top = heading.as_ref().and_then(|heading| self.top_of_goal(heading, Some(start)));
        let mut goal = None;
        if let Some((heading, top)) = heading.as_ref().zip(top) {
            let pair = self.check_pair(start, heading);
            if let Err(fault) = &pair
                && heading.name.is_some_and(|name| name.is_exact)
            {
                self.stream.refuse_last(self.stream.entries() - self.state.before_goal, fault);
            }
            let frame = goal.insert(self.goal_frame(&top, Some(start)));
            last = Arc::clone(frame.last());
            self.state.has_had_goal = true;
            result = result.and(pair).and(self.read_rules(&mut last, Wait::Briefly, &mut stated));
        } else if let Some(heading) = heading.filter(|heading| heading.kind == Kind::Heading) {
            result = result.and(Err(PuzzleError::at(
                heading.number,
                "no goal follows the arrow or the heading",
            )));
            last = heading;
        }

        let mut entry = entry
            .filter(|_| goal.is_none())
            .unwrap_or_else(|| self.parse(start, goal.as_ref(), stated));
        let has_goal = goal.is_some() || has_inline_goal;
        if !has_goal {
            result = result.and_then(|()| self.check_unknown_goal(start, &entry));
        }
        if let Err(fault) = result {
            entry.board = Err(fault.or_at(first.number));
        }
        let lacks_goal = !has_goal
            && self.state.settings.goal.is_none()
            && !self.state.has_had_goal
            && self.state.headings.start.as_ref().is_none_or(|line| line.kind != Kind::Comment)
            && self.awaits_goal(first);
        if self.state.ids != Ids::Absent {
            self.state.ids = if entry.id.is_some() { Ids::Expected } else { Ids::Possible };
        }
        self.emit(&last, entry);
        self.state.lacks_goal = lacks_goal;
        if has_goal {
            self.state.before_goal = self.stream.entries();
        } else if let Some(previous) = &mut self.state.last {
            previous.height = start.joined.is_none().then_some(start.lines.len());
            previous.width = width_of(&start.lines);
            previous.is_numbered = start.lines.iter().any(|line| !line.tiles.is_empty());
        }
    }

    pub fn parse(&self, start: &Frame, goal: Option<&Frame>, stated: Stated) -> Entry {
        let State { headings, settings, ids, .. } = &*self.state;
        let first = start.first();
        let passage = start.passage();
        let mut statement =
            match record::statement(&headings.shared, &passage, goal.is_some(), first.number) {
                Ok(statement) => statement,
                Err(fault) => return Entry::new(first.number, start.layout(), Err(fault)),
            };
        statement.goal = goal.map(Frame::passage).or(statement.goal);
        statement.stated.rules.extend(stated.rules);
        statement.stated.matching = stated.matching.or(statement.stated.matching);
        let declaration =
            headings.unanswered.iter().filter(|line| line.kind == Kind::Heading).chain([first]);
        statement.stated.size = declaration
            .filter_map(|line| declared_size(line.prefix()))
            .next_back()
            .or(statement.stated.size);
        match &passage {
            Passage::Text(line, text) if start.joined.is_none() => {
                one_line::read(text, *line, &statement, *ids, settings)
            }
            _ => Entry::new(first.number, start.layout(), statement.read(passage, settings)),
        }
    }
}
