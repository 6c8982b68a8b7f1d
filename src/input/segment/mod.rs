//! The segmenter: it finds the lines of each board, and hands them to a parser. Every line that
//! is not blank or a comment ends up in a board, in an error, or as a heading.

mod board;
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
use headings::Headings;
use json::Json;
use line::{Kind, Line, could_be_board};
use lookahead::{Ahead, Lookahead, Wait};

use super::cells::unpadded;
use super::entry::{Entry, Layout, Sink};
use super::parse::{Statement, scramble};
use super::settings::{Dialect, Settings};
use super::source::Feed;
use crate::puzzle::{PuzzleError, Size, excerpt};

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
        is_after_blank: false,
    };
    segmenter.run();
    segmenter.headings.finish(&mut segmenter.ahead);
    segmenter.ahead.finish()
}

struct Segmenter<'a> {
    ahead: Lookahead<'a>,
    context: Context,
    headings: Headings,
    /// A blank line or a comment has come since the last board.
    is_after_blank: bool,
}

/// What the next line begins.
enum Segment {
    Board(Found),
    Title,
    Count(usize),
    Size(Size),
    /// Lines that say nothing: frames, comments or a closing `0 0`.
    Nothing(usize),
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
                    self.accept(&heading, Found::new(self.not_a_board(&heading), 0))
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
        let (layout, had_id) = (entry.layout, entry.id.is_some());
        self.context.previous =
            Some(Previous { layout, width: first.width(), had_id, had_trailer: has_trailer });
        self.context.is_after_pause = self.ahead.is_paused
            && entry.board.is_ok()
            && (layout == Layout::Grid || first.width() == 4);
        (self.context.is_headed, self.is_after_blank) = (false, false);
        self.ahead.advance(through);
        self.headings.emit(&mut self.ahead, entry);
    }

    /// `None` if the lines have been dealt with already.
    fn segment(&mut self, first: &Ahead) -> Option<Segment> {
        let Self { ahead, context, headings, .. } = self;
        let line = &first.line;
        if matches!(line.kind, Kind::Blank | Kind::Comment) {
            (self.is_after_blank, context.is_after_pause) = (true, false);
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
                return found.map(Segment::Board);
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
        Some(if is_line_each { self.whole_line(line) } else { self.drawn(first) })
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

    /// The next line as the start of a drawn or listed board, or as a heading.
    fn drawn(&mut self, first: &Ahead) -> Segment {
        let line = &first.line;
        if self.context.begins_goal(line) || line.kind == Kind::Rules {
            return self.without_start(first);
        }
        self.context.is_headed |= line.part.is_some();
        if line.kind == Kind::Heading {
            let is_closing = line.part != Some(super::names::Part::Start);
            self.context.is_headed = !is_closing;
            self.headings.unanswered.get_or_insert_with(|| Rc::clone(line));
            return if is_closing { self.title_or_fault(line) } else { Segment::Nothing(1) };
        }
        let found = self.board_at(first);
        if found.is_sound() && !self.is_count_of_digits(first, &found) {
            return Segment::Board(found);
        }
        let text = unpadded(line.text());
        let mut heads_board = || {
            self.ahead
                .content(1, Wait::Briefly)
                .filter(|next| next.through <= found.through)
                .is_some_and(|next| self.board_at(&next).is_sound())
        };
        if line.kind == Kind::Frame && (found.through == 1 || heads_board())
            || line.numbers() == Some(&[0, 0]) && !found.has_trailer
        {
            return Segment::Nothing(1);
        }
        if line.may_be_comment() {
            return self.comment_or(found);
        }
        if let Some(size) = self.size_line(first, &found) {
            return lists::tray(&mut self.ahead, first, size, &self.context)
                .map_or(Segment::Size(size), Segment::Board);
        }
        if let Some(count) = line.lone_number().filter(|_| self.is_count(first, &found)) {
            return Segment::Count(count);
        }
        let is_wordy = text.chars().filter(|letter| letter.is_alphabetic()).count() > 2
            || text.matches('-').count() == 2;
        let may_be_title =
            !could_be_board(line.wording()) && line.lone_number().is_none() && !found.has_trailer;
        let is_caption = |next: Ahead| {
            next.line.numbers().is_some()
                && line.numbers().is_none()
                && !text.contains(|letter: char| letter.is_ascii_digit() || letter == '.')
        };
        let names_columns = text.contains([',', ';', '\t'])
            && self.context.previous.is_none()
            && self.ahead.content(1, Wait::Briefly).is_some_and(is_caption);
        let stands_alone = found.through == 1 && (line.numbers().is_none() || is_wordy);
        if names_columns
            || may_be_title && stands_alone
            || !could_be_board(text)
                && is_wordy
                && text.contains(|letter: char| !letter.is_uppercase())
                && self.heads_board(found.through)
        {
            return self.title_or_fault(line);
        }
        Segment::Board(found)
    }

    /// Whether the lines after the next, up to `through`, begin a sound board without it.
    fn heads_board(&mut self, through: usize) -> bool {
        let next =
            self.ahead.find(1, Wait::Briefly, |_| false).filter(|next| next.through <= through);
        next.is_some_and(|next| self.board_at(&next).is_sound())
    }

    /// The board that starts at `first`, by the first form that gives a sound one.
    fn board_at(&mut self, first: &Ahead) -> Found {
        let (ahead, context, line) = (&mut self.ahead, &self.context, &first.line);
        let is_short = line.width() <= 4 || line.numbers().is_none();
        if is_short && let Some(found) = lists::cars(ahead, first, context) {
            return found;
        }
        let Some(row) = line.numbers().filter(|row| row.len() > 1) else {
            if first.through == 1
                && let Some(found) = lists::properties(ahead, line, context)
            {
                return found;
            }
            let column =
                numbers::column(ahead, first, context).map(|lines| context.read(ahead, &lines));
            if column.as_ref().is_some_and(Found::is_sound) {
                return column.expect("it was just found sound");
            }
            let grid = labels::grid(ahead, first, context);
            let is_word = line.text().trim().len() > 2;
            let found = if is_word || grid.as_ref().is_some_and(Found::is_sound) {
                grid
            } else {
                column.or(grid)
            };
            return found.unwrap_or_else(|| {
                let lines = if line.numbers().is_some() {
                    numbers::rows(ahead, first, context)
                } else {
                    context.text_from(ahead, first.clone())
                };
                context.read(ahead, &lines)
            });
        };
        let frame =
            numbers::data_frame(ahead, first, context).map(|lines| context.read(ahead, &lines));
        if let Some(found) = frame.filter(Found::is_sound) {
            return found;
        }
        let is_for_blocks = context.settings.is(Dialect::Blocks)
            || context.settings.is(Dialect::RushHour)
            || line.text().trim_start().starts_with('|');
        if is_for_blocks
            && let Some(found) = labels::grid(ahead, first, context).filter(Found::is_sound)
        {
            return found;
        }
        let lines = numbers::rows(ahead, first, context);
        let tiles = context.read(ahead, &lines);
        if tiles.is_sound() {
            return tiles;
        }
        // Blocks with numbers for labels repeat them, so their rows must be found another way.
        let repeats = row.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let is_blocks = |found: &Found| {
            found.is_sound()
                || found.has_trailer && !tiles.has_trailer
                || repeats > 1 && found.through > tiles.through
        };
        labels::grid(ahead, first, context).filter(is_blocks).unwrap_or(tiles)
    }

    /// A goal or rules that no board comes before.
    fn without_start(&mut self, first: &Ahead) -> Segment {
        let line = &first.line;
        if line.kind == Kind::Rules {
            let fault = "no board comes before these rules, or they came after it was answered";
            return Segment::Board(Found::new(Entry::refusal(line.number, fault), 1));
        }
        let goal = self.context.goal_from(&mut self.ahead, first.clone(), usize::MAX, 1);
        let (through, is_worded) = (goal.through(), line.prefix().contains(char::is_alphabetic));
        if is_worded && (self.context.previous.is_none() || self.context.leading_goal.is_some()) {
            self.headings.unanswered.get_or_insert_with(|| Rc::clone(line));
            self.context.leading_goal = Some(goal);
            return Segment::Nothing(through);
        }
        let fault = "no board comes before this goal, or it came after the board was answered";
        Segment::Board(Found::new(Entry::refusal(line.number, fault), through))
    }

    /// Lines that start with `#` are comments, unless they were meant as a board with walls.
    fn comment_or(&mut self, found: Found) -> Segment {
        let lines: Vec<_> =
            (0..found.through).filter_map(|index| self.ahead.peek(index, Wait::Never)).collect();
        let is_remark = |line: &Rc<Line>| {
            let text = line.text().trim();
            line.kind == Kind::Comment
                || text.starts_with('#')
                    && (!text.ends_with('#') || text.bytes().all(|byte| byte == b'#'))
        };
        let is_worded = lines[0].text().contains(char::is_lowercase) && is_remark(&lines[0]);
        if !found.has_trailer && lines.iter().all(is_remark)
            || found.through == 1
            || is_worded
            || self.heads_board(found.through)
        {
            self.is_after_blank = true;
            return Segment::Nothing(1);
        }
        Segment::Board(found)
    }

    /// The size that `first` gives, unless its two numbers are the short first row of a board.
    fn size_line(&mut self, first: &Ahead, found: &Found) -> Option<Size> {
        let Some(&[rows, columns]) = first.line.numbers() else {
            return unpadded(first.line.text()).parse().ok();
        };
        let size = Size::checked(rows as usize, columns as usize).ok()?;
        let below: Vec<_> =
            (1..found.through).filter_map(|index| self.ahead.peek(index, Wait::Never)).collect();
        let below: Vec<_> = below.iter().filter_map(|line| line.numbers()).collect();
        // A board of that size would hold both numbers again.
        let is_narrow = below.first().is_some_and(|row| row.len() <= 3);
        let has_again = below.iter().any(|row| row.contains(&rows) || row.contains(&columns));
        let heads_board = || self.ahead.content(1, Wait::Briefly).map(|next| self.board_at(&next));
        let fits = |found: Found| {
            found.entry.puzzle().is_some_and(|puzzle| puzzle.size().cells() == size.cells())
        };
        (!is_narrow || has_again || { heads_board }().is_some_and(fits)).then_some(size)
    }

    /// `1024` above boards of another form is their count, though its digits are tiles.
    fn is_count_of_digits(&mut self, first: &Ahead, found: &Found) -> bool {
        let is_first = self.context.previous.is_none() && self.context.settings.size.is_none();
        let is_short = is_first && first.line.width() < 5 && first.line.lone_number().is_some();
        is_short
            && found.through == 1
            && self.ahead.content(1, Wait::Briefly).is_some_and(|next| {
                next.line.lone_number().is_none() && next.line.width() != first.line.width()
                    || next.line.width() > 5
            })
    }

    /// Whether a lone number is a count, and not a damaged board of digits or the first of its cells.
    fn is_count(&mut self, first: &Ahead, found: &Found) -> bool {
        let digits = unpadded(first.line.text());
        let distinct = (b'0'..=b'9').filter(|digit| digits.as_bytes().contains(digit)).count();
        let is_like_board = digits.len() > 7 || digits.len() > 5 && distinct + 1 >= digits.len();
        let is_like_digits = |next: Ahead| {
            next.line.lone_number().is_some()
                && next.line.width() > 3
                && next.line.width().abs_diff(digits.len()) <= 1
        };
        let is_apart = self.is_after_blank
            || self.headings.unanswered.is_some()
            || !self.context.follows_line();
        let is_count = is_apart
            && !is_like_board
            && !self.ahead.content(1, Wait::Briefly).is_some_and(is_like_digits);
        is_count && (found.through == 1 || found.is_sound() || self.heads_board(found.through))
    }

    fn title_or_fault(&self, line: &Line) -> Segment {
        let is_apart = self.is_after_blank || !self.context.follows_line();
        if self.context.previous.is_none() || self.headings.expects_title(line, is_apart) {
            return Segment::Title;
        }
        Segment::Board(Found::new(self.not_a_board(line), 1))
    }

    fn not_a_board(&self, line: &Line) -> Entry {
        let text = unpadded(line.wording());
        let entry = self.context.line_entry(line, &Statement::default());
        if entry.board.is_err() && could_be_board(text)
            || line.lone_number().is_some() && text.len() > 4
        {
            return entry;
        }
        Entry::refusal(line.number, format!("{} is not a board", excerpt(text)))
    }
}

pub(crate) fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    _ = read(Feed::ready(bytes), settings, &mut entries).expect("memory can always be read");
    entries
}
