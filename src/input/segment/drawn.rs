//! Whether a line starts a board, a damaged board, or is a heading: a title, a count or a size.

use std::rc::Rc;

use super::board::{Context, Found};
use super::forms::board_at;
use super::headings::Headings;
use super::line::{Kind, Line, could_be_board};
use super::lists;
use super::lookahead::{Ahead, Lookahead, Wait};
use crate::input::cells::unpadded;
use crate::input::entry::Entry;
use crate::input::names::Part;
use crate::input::parse::Statement;
use crate::puzzle::{Size, excerpt};

/// What the next line begins.
#[expect(clippy::large_enum_variant, reason = "one lives at a time")]
pub(super) enum Segment {
    Board(Found),
    Title,
    Count(usize),
    Size(Size),
    /// Lines that say nothing: frames, comments or a closing `0 0`.
    Nothing(usize),
}

pub(super) struct Drawn<'s, 'a> {
    pub ahead: &'s mut Lookahead<'a>,
    pub context: &'s mut Context,
    pub headings: &'s mut Headings,
}

impl Drawn<'_, '_> {
    pub fn segment(&mut self, first: &Ahead) -> Segment {
        let line = &first.line;
        if self.context.begins_goal(line) || line.kind == Kind::Rules {
            return self.without_start(first);
        }
        self.context.is_headed |= line.part.is_some();
        if line.kind == Kind::Heading {
            let is_closing = line.part != Some(Part::Start);
            self.context.is_headed = !is_closing;
            self.headings.unanswered.get_or_insert_with(|| Rc::clone(line));
            return if is_closing { self.title_or_fault(line) } else { Segment::Nothing(1) };
        }
        let found = board_at(self.ahead, first, self.context);
        if let Some(size) = self.size_of_two_columns(line, &found) {
            return Segment::Size(size);
        }
        if found.is_sound() && !self.is_count_of_digits(first, &found) {
            return Segment::Board(found);
        }
        if self.is_frame(line, &found) || line.numbers() == Some(&[0, 0]) && !found.has_trailer {
            return Segment::Nothing(1);
        }
        if line.may_be_comment() {
            return self.comment_or(found);
        }
        if let Some(size) = self.size_line(first, &found) {
            return lists::tray(self.ahead, first, size, self.context)
                .map_or(Segment::Size(size), Segment::Board);
        }
        if let Some(count) = line.lone_number().filter(|_| self.is_count(first, &found)) {
            return Segment::Count(count);
        }
        if self.names_columns(line) || self.is_title(line, &found) {
            self.title_or_fault(line)
        } else {
            Segment::Board(found)
        }
    }

    /// The board that would start at `next` if the lines before it were headings.
    fn board_below(&mut self, next: &Ahead) -> Found {
        self.ahead.without_long_waits(|ahead| board_at(ahead, next, self.context))
    }

    /// Whether the lines after the next, up to `through`, begin a sound board without it.
    fn heads_board(&mut self, through: usize) -> bool {
        let next =
            self.ahead.find(1, Wait::Briefly, |_| false).filter(|next| next.through <= through);
        next.is_some_and(|next| self.board_below(&next).is_sound())
    }

    /// A ruled line, unless it is a row of dashes in a damaged board.
    fn is_frame(&mut self, line: &Line, found: &Found) -> bool {
        line.kind == Kind::Frame
            && (found.through == 1 || {
                let next = self
                    .ahead
                    .content(1, Wait::Briefly)
                    .filter(|next| next.through <= found.through);
                next.is_some_and(|next| self.board_below(&next).is_sound())
            })
    }

    /// A first line such as `a,b,c` above rows of numbers.
    fn names_columns(&mut self, line: &Line) -> bool {
        let text = unpadded(line.text());
        let is_caption = line.numbers().is_none()
            && text.contains([',', ';', '\t'])
            && !text.contains(|letter: char| letter.is_ascii_digit() || letter == '.');
        is_caption
            && self.context.previous.is_none()
            && self
                .ahead
                .content(1, Wait::Briefly)
                .is_some_and(|next| next.line.numbers().is_some())
    }

    fn is_title(&mut self, line: &Line, found: &Found) -> bool {
        let text = unpadded(line.text());
        let is_wordy = text.chars().filter(|letter| letter.is_alphabetic()).count() > 2
            || text.matches('-').count() == 2;
        let stands_alone = found.through == 1
            && (line.numbers().is_none() || is_wordy)
            && line.lone_number().is_none()
            && !found.has_trailer;
        // A word as long as the rows below it was taken for their first.
        let is_word = is_wordy && text.contains(|letter: char| !letter.is_uppercase());
        stands_alone && !could_be_board(line.wording())
            || is_word && !could_be_board(text) && self.heads_board(found.through)
    }

    /// A goal or rules that no board comes before.
    fn without_start(&mut self, first: &Ahead) -> Segment {
        let line = &first.line;
        if line.kind == Kind::Rules {
            let fault = "no board comes before these rules, or they came after it was answered";
            return Segment::Board(Found::new(Entry::refusal(line.number, fault), 1));
        }
        let goal = self.context.goal_from(self.ahead, first.clone(), usize::MAX, 1);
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
        let is_banner =
            !found.has_trailer && (lines[0].width() == 1 || lines.iter().all(is_remark));
        if is_banner || is_worded || found.through == 1 || self.heads_board(found.through) {
            self.context.is_after_blank = true;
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
        let fits = |found: Found| {
            found.entry.puzzle().is_some_and(|puzzle| puzzle.size().cells() == size.cells())
        };
        let is_size = !is_narrow
            || has_again
            || self
                .ahead
                .content(1, Wait::Briefly)
                .is_some_and(|next| fits(self.board_below(&next)));
        is_size.then_some(size)
    }

    /// `3 2` looks like a row of the board below it, and may make a smaller one with its first rows.
    fn size_of_two_columns(&mut self, line: &Line, found: &Found) -> Option<Size> {
        let Some(&[rows @ 3..=256, 2]) = line.numbers().filter(|_| found.is_sound()) else {
            return None;
        };
        let next =
            self.ahead.content(1, Wait::Briefly).filter(|_| found.through < rows as usize)?;
        let below = self.board_below(&next);
        let size = below.entry.puzzle()?.size();
        (size == Size::new(rows as usize, 2) && below.through == size.rows + 1).then_some(size)
    }

    /// `1024` above boards of another form is their count, though its digits are tiles.
    fn is_count_of_digits(&mut self, first: &Ahead, found: &Found) -> bool {
        let is_first = self.context.previous.is_none() && self.context.settings.size.is_none();
        let is_short = first.line.width() < 5 && first.line.lone_number().is_some();
        let is_other_form = |next: Ahead| {
            next.line.lone_number().is_none() && next.line.width() != first.line.width()
                || next.line.width() > 5
        };
        is_first
            && is_short
            && found.through == 1
            && self.ahead.content(1, Wait::Briefly).is_some_and(is_other_form)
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
        let is_apart = self.is_apart() || self.headings.unanswered.is_some();
        let is_count = is_apart
            && !is_like_board
            && !self.ahead.content(1, Wait::Briefly).is_some_and(is_like_digits);
        is_count && (found.through == 1 || found.is_sound() || self.heads_board(found.through))
    }

    /// Whether the next line stands outside a run of one-line boards.
    fn is_apart(&self) -> bool {
        self.context.is_after_blank || !self.context.follows_line()
    }

    fn title_or_fault(&self, line: &Line) -> Segment {
        if self.context.previous.is_none() || self.headings.expects_title(line, self.is_apart()) {
            return Segment::Title;
        }
        Segment::Board(Found::new(not_a_board(line, self.context), 1))
    }
}

pub(super) fn not_a_board(line: &Line, context: &Context) -> Entry {
    let text = unpadded(line.wording());
    let entry = context.line_entry(line, &Statement::default());
    if entry.board.is_err() && could_be_board(text)
        || line.lone_number().is_some() && text.len() > 4
    {
        return entry;
    }
    Entry::refusal(line.number, format!("{} is not a board", excerpt(text)))
}
