//! The segmenter: it finds the frame of each board, and hands it to a parser. Every line that is
//! not blank or a comment ends up in a board, in an error, or as a heading.

mod cut;
mod damage;
mod data_frame;
mod frame;
mod headings;
mod likeness;
mod lists;
mod plain;
mod run;
mod weigh;

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use frame::{Found, Frame};
use headings::Headings;

use super::containers::json::{self, Json};
use super::containers::properties;
use super::containers::table::Table;
use super::context::{Context, Previous};
use super::entry::{Entry, Layout, Sink};
use super::line::{Kind, Line};
use super::lookahead::{Ahead, Lookahead, Queue, Wait};
use super::parse::{Statement, tiles};
use super::settings::{Dialect, Settings};
use super::source::{Feed, LineReader, LineSource};
use crate::puzzle::Puzzle;

/// An input that is being read.
pub(super) struct Reading<S> {
    source: S,
    queue: Queue,
    context: Context,
    state: State,
}

#[derive(Default)]
struct State {
    headings: Headings,
    /// A goal that stood before any board. It serves those that have none of their own.
    leading_goal: Option<Frame>,
    /// The heading `Start` is just above.
    is_headed: bool,
    /// The last entry was refused, and may be only the top of a damaged grid.
    fragment: Option<Layout>,
    /// The rest of the input is the records under a header.
    table: Option<Table>,
}

impl<S: LineSource> Reading<S> {
    pub fn new(source: S, settings: &Settings) -> Self {
        let context = Context::new(settings);
        Self { source, queue: Queue::default(), context, state: State::default() }
    }

    /// Reads a board or a heading, or the whole of a JSON list. Says whether more may follow.
    pub fn step(&mut self, sink: &mut dyn Sink) -> io::Result<bool> {
        let Self { source, queue, context, state } = self;
        let ahead = Lookahead { source, queue, sink, patience: Wait::Briefly };
        let has_more = Segmenter { ahead, context, state }.step();
        self.queue.error.take().map_or(Ok(has_more), Err)
    }

    pub fn read_all(mut self, sink: &mut dyn Sink) -> io::Result<ControlFlow<()>> {
        while self.step(sink)? {}
        Ok(if self.queue.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

/// Reads every board of an input, unless the sink breaks off.
pub(crate) fn read(
    feed: Feed,
    settings: &Settings,
    sink: &mut dyn Sink,
) -> io::Result<ControlFlow<()>> {
    Reading::new(LineReader::new(feed), settings).read_all(sink)
}

pub(crate) fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    _ = read(Feed::ready(bytes), settings, &mut entries).expect("memory can always be read");
    entries
}

struct Segmenter<'s, 'a> {
    ahead: Lookahead<'a>,
    context: &'s mut Context,
    state: &'s mut State,
}

impl Segmenter<'_, '_> {
    fn step(&mut self) -> bool {
        let headings = &mut self.state.headings;
        if let Some(table) = &mut self.state.table {
            if table.step(&mut self.ahead, self.context, &mut |ahead, entry| {
                headings.emit(ahead, entry)
            }) {
                return true;
            }
            self.state.table = None;
            return true;
        }
        // A count or a size may be typed long before its board; other text gets its answer.
        let wait = if headings.may_be_lost_board() { Wait::Briefly } else { Wait::Forever };
        let unanswered = headings.unanswered.clone();
        match (self.ahead.peek(0, wait), unanswered) {
            (Some(line), None) if let Some(entry) = self.line_among_its_like(&line) => {
                self.accept(&line, Found::new(entry, 1))
            }
            (Some(line), _) => self.segment(&Ahead { line, through: 1, after_blank: false }),
            (None, Some(heading)) => {
                self.accept(&heading, Found::new(self.not_a_board(&heading), 0))
            }
            (None, None) => {
                self.state.headings.finish(&mut self.ahead);
                return false;
            }
        }
        true
    }

    /// A fast path for most of a long stream: a sound board on one line, between two like it.
    fn line_among_its_like(&mut self, line: &Line) -> Option<Entry> {
        let is_tiles = line.is_plain && line.width() >= 9;
        let is_word = line.is_board_word() && self.context.settings.dialect.is_none();
        let may_be_among =
            self.context.follows_like_line(line) && self.state.leading_goal.is_none();
        if !(is_tiles || is_word) || !may_be_among {
            return None;
        }
        let next = self.ahead.find(1, Wait::Never, |_| false)?.line;
        if is_word {
            if !next.is_board_word() || next.whole.len() != line.whole.len() {
                return None;
            }
            let entry = self.context.line_entry(line, &Statement::default());
            return entry.board.is_ok().then_some(entry);
        }
        let tiles = line.numbers()?;
        let is_like = |others: &[u32]| {
            others.len() == tiles.len() && others.iter().all(|&tile| (tile as usize) < tiles.len())
        };
        if !next.is_plain || !next.numbers().is_some_and(is_like) {
            return None;
        }
        let parsed = tiles::whole_board(tiles, &self.context.settings)?;
        Some(Entry::new(line.number, Layout::Line, Ok(parsed)))
    }

    fn segment(&mut self, first: &Ahead) {
        let line = &first.line;
        if matches!(line.kind, Kind::Blank | Kind::Comment) {
            self.context.is_after_blank |= line.kind == Kind::Blank;
            return self.ahead.advance(1);
        }
        let settings = &self.context.settings;
        let is_line_each = settings.is(Dialect::Lines) || settings.is(Dialect::Scramble);
        if !is_line_each && line.numbers().is_none() && self.container(line) {
            return;
        }
        if let Some(cause) = line.fault() {
            // One error serves for all the parts of a long line, or a run of binary noise.
            let is_noise =
                |next: &Line| next.kind == Kind::NotText || next.whole.contains('\u{fffd}');
            let is_noisy = !is_line_each && line.kind == Kind::NotText;
            self.ahead.skip_while(|next| next.number == line.number || is_noisy && is_noise(next));
            return self.accept(line, Found::new(Entry::refusal(line.number, cause), 0));
        }
        if is_line_each { self.whole_line(line) } else { self.plain_text(first) }
    }

    /// Reads JSON, properties or the header of a table, if `line` begins one.
    fn container(&mut self, line: &Arc<Line>) -> bool {
        let headings = &mut self.state.headings;
        let mut emit = |ahead: &mut Lookahead, entry| headings.emit(ahead, entry);
        let last = match json::read(&mut self.ahead, line, self.context, &mut emit) {
            Json::Done(last) => last.map(|last| *last),
            Json::Other => match properties::read(&mut self.ahead, line, self.context) {
                Some(board) => Some(board),
                None => {
                    self.state.table = Table::begin(&mut self.ahead, line, self.context);
                    return self.state.table.is_some();
                }
            },
        };
        match last {
            Some((entry, through)) => self.accept(line, Found::new(entry, through)),
            None => {
                self.context.previous =
                    Some(Previous { layout: Layout::Grid, width: 0, had_trailer: false })
            }
        }
        true
    }

    /// Gives out a board whose first line is `first`. Damaged rows that touch are one error.
    fn accept(&mut self, first: &Line, found: Found) {
        let Found { entry, through, has_trailer, is_fragment } = found;
        let is_fragment = is_fragment && entry.board.is_err();
        let touches = !self.context.is_after_blank && !self.state.is_headed;
        let above = self.state.fragment.filter(|_| is_fragment && touches);
        let is_rest = above.is_some_and(|above| [above, entry.layout].contains(&Layout::Grid));
        let layout = if is_rest { Layout::Grid } else { entry.layout };
        self.state.fragment = (is_fragment && !has_trailer).then_some(layout);
        self.state.is_headed = false;
        let context = &mut self.context;
        context.last_size = entry.puzzle().map(Puzzle::size).or(context.last_size);
        context.previous =
            Some(Previous { layout: entry.layout, width: first.width(), had_trailer: has_trailer });
        context.expects_id = entry.id.is_some();
        context.is_after_blank = false;
        self.ahead.advance(through);
        if !is_rest {
            self.state.headings.emit(&mut self.ahead, entry);
        }
    }
}
