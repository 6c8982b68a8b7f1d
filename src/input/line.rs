//! What one line is, without regard to its neighbours.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::calls::without_calls;
use super::cells::{
    BARS, CLOSERS, MOST_CELLS, OPENERS, fields, label_count, numbers, split_arrow, tile, unpadded,
};
use super::names::Part;
use super::parse::Passage;
use super::parse::brackets::is_bracketed;
use super::rough;
use super::source::MAX_LINE_BYTES;
use super::wording::{self, could_be_board};
use crate::puzzle::{Rule, Size, after_with};

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// A ruled line, the edge of a box, or closing brackets.
    Ruled,
    /// `Start:`, `Goal:` or an arrow, with nothing after it.
    Heading,
    /// `with cars`.
    Rules,
    Numbers(Vec<u32>),
    /// A row of labels, a whole board, or text.
    Other,
    TooLong,
    NotText,
}

pub(super) struct Line {
    pub number: usize,
    pub whole: String,
    /// The next `Line` goes on with this one, which was too long to hold at once.
    pub is_cut: bool,
    /// What its heading or prefix calls it.
    pub part: Option<Part>,
    pub kind: Kind,
    /// It holds only numbers and spaces.
    pub is_plain: bool,
    /// It says nothing, unless it fits as a row of the grid beside it: a ruled line, one that starts
    /// with `#`, or the `0 0` that ends a contest's input.
    pub is_doubtful: bool,
    /// Without the prefix, and without a comment at the end.
    text: Range<usize>,
    labels: OnceLock<Option<usize>>,
    cells: OnceLock<Vec<u32>>,
}

impl Line {
    pub fn new(number: usize, mut whole: String) -> Self {
        let plain = plain_numbers(&whole);
        let is_plain = plain.is_some();
        if let Some(numbers) = plain.or_else(|| has_error_cell(&whole).then(|| numbers(&whole))?) {
            let is_doubtful = numbers == [0, 0];
            let text = 0..whole.len();
            let line = Self::of_kind(number, whole, Kind::Numbers(numbers));
            return Self { text, is_plain, is_doubtful, ..line };
        }
        // Joined files leave byte-order marks inside, and old ones end with Ctrl-Z.
        if !whole.is_ascii() || whole.ends_with('\x1a') {
            whole.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a'));
        }
        // A record's other values stay as they were written.
        if !whole.contains(['"', '\t'])
            && let Cow::Owned(plain) = without_calls(&whole)
        {
            whole = plain;
        }
        if whole.contains('\0') {
            return Self::of_kind(number, whole, Kind::NotText);
        }
        let is_comment = wording::is_comment(whole.trim());
        let has_hash = whole.trim_start().starts_with('#');
        // `#GOAL#` is a row between walls.
        let may_head = is_comment || has_hash && !whole.trim_end().ends_with('#');
        match may_head.then(|| wording::commented_heading(&whole)).flatten() {
            Some(Part::Goal) => return Self::heading(number, whole, Part::Goal, true),
            part if is_comment => {
                return Self { part, ..Self::of_kind(number, whole, Kind::Comment) };
            }
            _ => {}
        }
        let end = wording::without_comment(&whole).len();
        if let Some(part) = wording::heading(&whole[..end]).filter(|_| !has_hash) {
            return Self::heading(number, whole, part, false);
        }
        let prefix = wording::prefix(&whole[..end]);
        let part = prefix.map(|(part, _)| part);
        let text = prefix.map_or(0, |(_, start)| start)..end;
        let kind = match kind_of(&whole[text.clone()]) {
            Kind::Blank if part.is_some() => Kind::Heading,
            kind => kind,
        };
        let is_doubtful = has_hash || kind == Kind::Ruled || kind == Kind::Numbers(vec![0, 0]);
        Self { part, is_doubtful, text, ..Self::of_kind(number, whole, kind) }
    }

    /// One in a comment is doubtful, since the goal under it may be commented out too.
    fn heading(number: usize, whole: String, part: Part, is_doubtful: bool) -> Self {
        let text = whole.len()..whole.len();
        Self { part: Some(part), is_doubtful, text, ..Self::of_kind(number, whole, Kind::Heading) }
    }

    fn of_kind(number: usize, whole: String, kind: Kind) -> Self {
        Self {
            number,
            whole,
            is_cut: false,
            part: None,
            kind,
            is_plain: false,
            is_doubtful: false,
            text: 0..0,
            labels: OnceLock::new(),
            cells: OnceLock::new(),
        }
    }

    /// A part of a line that is too long for anything but JSON.
    pub fn of_part(number: usize, text: String, is_cut: bool) -> Self {
        Self { is_cut, ..Self::of_kind(number, text, Kind::TooLong) }
    }

    /// Why the line cannot be read at all.
    pub fn fault(&self) -> Option<String> {
        match self.kind {
            Kind::NotText => {
                Some("this is not text in UTF-8, or in UTF-16 with a byte-order mark".into())
            }
            Kind::TooLong => Some(format!(
                "the line is longer than the limit of {} MiB, or than any board",
                MAX_LINE_BYTES >> 20
            )),
            _ => None,
        }
    }

    pub fn text(&self) -> &str {
        &self.whole[self.text.clone()]
    }

    /// What stands before the text: `goal:`, or `int board[3][3] =`.
    pub fn prefix(&self) -> &str {
        &self.whole[..self.text.start]
    }

    /// The text and its prefix, as a title or an id would have them.
    pub fn wording(&self) -> &str {
        &self.whole[..self.text.end]
    }

    pub fn numbers(&self) -> Option<&[u32]> {
        if let Kind::Numbers(numbers) = &self.kind { Some(numbers) } else { None }
    }

    /// The number that it holds, if it holds nothing else.
    pub fn lone_number(&self) -> Option<usize> {
        unpadded(self.text()).parse().ok()
    }

    /// Its cells, if it could be a row of blocks.
    pub fn label_count(&self) -> Option<usize> {
        let may_be_row = matches!(self.kind, Kind::Numbers(_) | Kind::Other | Kind::Ruled);
        *self.labels.get_or_init(|| may_be_row.then(|| label_count(self.text()))?)
    }

    /// Whether it is a row of labels, not of numbers or digits.
    pub fn is_labels(&self) -> bool {
        self.numbers().is_none() && self.lone_number().is_none() && self.label_count().is_some()
    }

    pub fn is_word(&self) -> bool {
        !self.text().trim().contains(char::is_whitespace)
    }

    /// Whether it is nothing but the digits or the labels of a whole board.
    pub fn is_board_word(&self) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'.';
        match self.whole.len() {
            9 => self.whole.bytes().all(|byte| byte.is_ascii_digit()),
            16.. => self.whole.bytes().all(is_cell) && self.kind != Kind::TooLong,
            _ => false,
        }
    }

    /// Whether it could be a row of a grid, sound or mistyped. Code and whole boards cannot.
    pub fn is_row(&self) -> bool {
        let text = self.text();
        match self.kind {
            Kind::Numbers(_) | Kind::Ruled => true,
            Kind::Other => {
                // Klotski may be drawn with `<`, `>` and `-`.
                let is_short_row = self.label_count().is_some_and(|labels| labels < 6);
                let has_goal = split_arrow(text).is_some() && !is_short_row;
                text.matches('/').count() < 2 && !has_goal && !is_bracketed(text)
            }
            _ => false,
        }
    }

    /// Its cells as numbers, as well as can be told without a parser.
    pub fn cells(&self) -> &[u32] {
        match self.numbers() {
            Some(tiles) if self.is_plain && (tiles.len() > 2 || self.whole.len() < 9) => tiles,
            _ => self.cells.get_or_init(|| rough::cells(self.text())),
        }
    }

    /// The cells of the board or the row that it is, in any form.
    pub fn cell_count(&self) -> usize {
        Passage::text(0, self.text()).cell_count()
    }

    /// The size that it could state: `3 4` or `3x4`.
    pub fn size(&self) -> Option<Size> {
        match self.numbers() {
            Some(&[rows, columns]) => Size::checked(rows as usize, columns as usize).ok(),
            Some(_) => None,
            None => unpadded(self.text()).parse().ok(),
        }
    }

    /// Whether it is passed over, unless it fits as a row.
    pub fn says_nothing(&self) -> bool {
        self.is_doubtful && self.kind != Kind::Heading
    }

    pub fn has_slash_in_first_word(&self) -> bool {
        self.text().split_whitespace().next().is_some_and(|word| word.contains('/'))
    }

    /// Whether it is a comment that holds numbers or spaced labels, rather than words.
    pub fn is_commented_row(&self) -> bool {
        let inside = self.whole.trim().trim_start_matches(['#', '!', '/']);
        (self.is_doubtful || self.kind == Kind::Comment)
            && inside.contains(' ')
            && (numbers(inside).is_some()
                || label_count(inside).is_some() && !wording::is_prose(inside))
    }

    /// Its characters, without padding.
    pub fn length(&self) -> usize {
        unpadded(self.text()).chars().count()
    }

    /// Its cells, or else its characters: alike lines of a stream have the same.
    pub fn width(&self) -> usize {
        self.numbers().map_or_else(|| self.text().trim().chars().count(), <[u32]>::len)
    }
}

/// The usual line, read in one pass: small numbers with spaces between them.
fn plain_numbers(row: &str) -> Option<Vec<u32>> {
    let mut numbers = Vec::with_capacity(row.len().min(MOST_CELLS) / 2 + 1);
    let mut number = None;
    for byte in row.bytes().chain([b' ']) {
        match (byte, number) {
            (b' ', _) if numbers.len() < MOST_CELLS => numbers.extend(number.take()),
            (b'0'..=b'9', None | Some(..10_000)) => {
                number = Some(10 * number.unwrap_or(0) + u32::from(byte - b'0'))
            }
            _ => return None,
        }
    }
    (numbers.len() > 1).then_some(numbers)
}

/// Whether a row of numbers holds a spreadsheet's `#REF!` or `N/A`, which is no comment and no end of a row.
fn has_error_cell(row: &str) -> bool {
    let is_error = |cell: &&str| {
        cell.eq_ignore_ascii_case("n/a")
            || *cell == "#N/A"
            || cell.starts_with('#') && cell.ends_with(['!', '?'])
    };
    let may_have =
        row.len() < 2000 && (row.contains(['!', '?']) || row.contains("/A") || row.contains("/a"));
    may_have && {
        let (errors, others): (Vec<_>, Vec<_>) =
            fields(row, MOST_CELLS).into_iter().partition(is_error);
        !errors.is_empty() && others.iter().all(|cell| tile(cell).is_some())
    }
}

fn kind_of(text: &str) -> Kind {
    let bare = unpadded(text);
    let is_drawn_line =
        |letter: char| matches!(letter, '\u{2500}'..='\u{257f}') || "-=+|:_ ".contains(letter);
    let is_long = bare.contains("--")
        || bare.contains("==")
        || bare.contains(['─', '═', '━'])
        || bare.contains("+-+");
    if bare.is_empty() {
        Kind::Blank
    } else if bare.starts_with("```")
        || is_long && bare.chars().all(is_drawn_line)
        || bare
            .chars()
            .all(|letter| CLOSERS.contains(&letter) || BARS.contains(&letter) || letter == ' ')
    {
        Kind::Ruled
    } else if after_with(bare).is_some_and(Rule::begins) {
        Kind::Rules
    } else if bare.contains(['/', ':', '=']) || split_arrow(bare).is_some() || is_nested(bare) {
        Kind::Other
    } else {
        numbers(text).filter(|_| !is_caption(bare)).map_or(Kind::Other, Kind::Numbers)
    }
}

/// Whether a few numbers are part of a title or a date: `Set 3 4`, `2024-01-02`.
fn is_caption(text: &str) -> bool {
    let has_word = text.chars().take_while(|letter| letter.is_alphabetic()).count() > 2
        && tile(fields(text, 1)[0]).is_none();
    let is_date = text.len() == 10 && text.matches('-').count() == 2 && !text.contains(' ');
    (has_word || is_date) && !could_be_board(text)
}

/// Whether it has brackets other than one pair round a row.
fn is_nested(text: &str) -> bool {
    let is_row =
        text.starts_with(OPENERS) && text.ends_with(CLOSERS) && text.matches(OPENERS).count() == 1;
    !is_row && is_bracketed(text)
}
