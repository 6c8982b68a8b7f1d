//! What one line is, without regard to its neighbours.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{
    ARROWS, BARS, CLOSERS, MOST_CELLS, NOT_A_NUMBER, OPENERS, fields, is_bracketed, is_separator,
    label_count, numbers, split_arrow, tile, unpadded, without_calls,
};
use super::names::{self, Name, Part};
use super::prose::{could_be_board, is_row_word, is_small_letter, without_comment};
use super::source::MAX_LINE_BYTES;
use crate::puzzle::{MAX_SIDE, NamedGoal, Rule, Size, after_with};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Empty,
    Comment,
    /// A ruled line, the edge of a box, or closing brackets.
    Ruled,
    /// `Goal:`, `board =` or an arrow, with nothing after it.
    Heading,
    /// `with cars`.
    Rules,
    /// Bare cells: a row, or a board that does not show its shape.
    Row,
    /// A board with slashes, brackets or a goal; or text.
    Other,
    TooLong,
    NotText,
}

#[derive(Default)]
pub(super) struct Line {
    pub number: usize,
    /// Its place in the stream, where each part of a long line counts.
    pub index: usize,
    /// Lines with no empty line between them have the same.
    pub paragraph: usize,
    pub whole: String,
    /// The next `Line` goes on with this one, which was too long to hold at once.
    pub is_cut: bool,
    pub kind: Kind,
    /// What its heading, its prefix or its words call a board.
    pub name: Option<Name>,
    /// It holds only numbers and spaces.
    pub is_plain: bool,
    /// The cells of a row of numbers or of digits. A blank may be missing.
    pub tiles: Vec<u32>,
    /// The cells of a row.
    pub width: usize,
    /// Without the prefix, and without a comment at the end.
    text: Range<usize>,
}

impl Line {
    pub fn new(mut whole: String) -> Self {
        if let Some(tiles) = plain_numbers(&whole) {
            let line = Self { text: 0..whole.len(), width: tiles.len(), whole, ..Self::default() };
            return Self { kind: Kind::Row, is_plain: true, tiles, ..line };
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
        let mut line = Self { whole, ..Self::default() };
        line.classify();
        line
    }

    /// A part of a line that is too long for anything but a list.
    pub fn of_part(whole: String, is_cut: bool) -> Self {
        Self { text: 0..whole.len(), whole, is_cut, kind: Kind::TooLong, ..Self::default() }
    }

    fn classify(&mut self) {
        let whole = &self.whole;
        if whole.contains('\0') {
            self.kind = Kind::NotText;
            return;
        }
        if is_comment(whole.trim_start_matches([' ', '\t', '"']).trim_end()) {
            self.kind = Kind::Comment;
            self.text = 0..whole.len();
            self.name = Name::of(whole).filter(|name| name.is_exact && whole.len() < 40);
            return;
        }
        let end = without_comment(whole).len();
        let (name, start) = prefix(&whole[..end]).unwrap_or((None, 0));
        let text = &whole[start..end];
        self.name = name;
        self.text = start..end;
        self.kind = kind_of(text);
        if self.kind == Kind::Empty && start > 0 {
            self.kind = Kind::Heading;
        } else if self.kind == Kind::Other
            && let Some((tiles, width)) = row_cells(text)
        {
            self.kind = Kind::Row;
            self.tiles = tiles;
            self.width = width;
        } else if self.kind == Kind::Other && start == 0 {
            self.tiles = mistyped_tiles(text);
            if !text.starts_with('{') && !is_property(text) {
                self.name = Name::of(text).filter(|_| !could_be_board(text));
            }
        }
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

    /// The text and its prefix, as a title or a message shows them.
    pub fn wording(&self) -> &str {
        unpadded(&self.whole[..self.text.end])
    }

    pub fn is_goal(&self) -> bool {
        self.name.is_some_and(Name::is_goal)
    }

    pub fn is_start(&self) -> bool {
        self.name.is_some_and(|name| name.part == Part::Start)
    }

    /// The number that it holds, if it holds nothing else.
    pub fn lone_number(&self) -> Option<usize> {
        unpadded(self.text()).parse().ok()
    }

    /// The size that it could state: `3 4` or `3x4`.
    pub fn size(&self) -> Option<Size> {
        match self.tiles[..] {
            [rows, columns] if self.kind == Kind::Row && !self.is_word() => {
                Size::checked(rows as usize, columns as usize).ok()
            }
            _ => unpadded(self.text()).parse().ok(),
        }
    }

    /// Whether its cells stand side by side, with nothing between them.
    pub fn is_word(&self) -> bool {
        let text = unpadded(self.text());
        is_walled(text)
            || !text.contains(|letter: char| letter.is_whitespace() || is_separator(letter))
    }

    /// Its characters, without padding.
    pub fn length(&self) -> usize {
        unpadded(self.text()).chars().count()
    }

    /// Its cells, also if it is a row only by its place.
    pub fn cells(&self) -> usize {
        let cells = match self.kind {
            Kind::Row => self.width,
            Kind::Empty => fields(self.text(), MOST_CELLS).len(),
            _ if self.is_word() => self.length(),
            _ if !self.tiles.is_empty() => self.tiles.len(),
            _ => label_count(self.text()).unwrap_or(self.length()),
        };
        cells.max(1)
    }

    /// Whether it is a comment that holds cells, such as a row that is commented out.
    pub fn is_commented_row(&self) -> bool {
        let inside = self.whole.trim_start_matches(['#', '!', '/', ' ']);
        self.kind == Kind::Comment && (row_cells(inside).is_some() || could_be_board(inside))
    }

    /// Whether a line that is no row by itself is one of the grid that holds `row`, be it a row of
    /// walls, of unusual labels or mistyped. Its length may differ by `slack`.
    pub fn fits_beside(&self, row: &Self, slack: usize) -> bool {
        let text = self.text().trim();
        let other = row.text().trim();
        let is_as_long = text.chars().count() == other.chars().count();
        match self.kind {
            // A spreadsheet saves a row of empty cells as separators.
            Kind::Empty => {
                let has_empty_cells = row.kind == Kind::Empty || row.width < self.cells();
                let is_as_wide =
                    self.cells() > 4 && self.cells() == fields(row.text(), MOST_CELLS).len();
                is_as_wide && has_empty_cells && row.tiles.is_empty() && !self.text().contains(' ')
            }
            Kind::Ruled => {
                let is_used =
                    text.chars().next().is_some_and(|mark| mark == '#' || other.contains(mark));
                is_as_long && is_used && row.is_word()
            }
            Kind::Comment if text.starts_with("# ") => {
                is_as_long && row.tiles.is_empty() && !row.is_word() && self.cells() == row.cells()
            }
            Kind::Comment => {
                is_as_long
                    && text.starts_with('#')
                    && text.len() > 1
                    && self.is_word()
                    && row.is_word()
            }
            Kind::Other => self.prefix().is_empty() && self.is_mistyped(row, slack),
            _ => false,
        }
    }

    /// Whether it is written as `row` is, but for a slip.
    fn is_mistyped(&self, row: &Self, slack: usize) -> bool {
        let text = self.text().trim();
        let other = row.text().trim();
        let is_numbered = !row.tiles.is_empty();
        let length = text.chars().count();
        let is_as_wide = match self.tiles.len() {
            // A blank that is no number is not among them.
            count @ 1.. if is_numbered && !row.is_word() => count.abs_diff(row.width) <= 2,
            1.. if is_numbered && length.abs_diff(row.width) <= 1 => true,
            _ if slack > 0
                && row.is_word()
                && [2 * length, length.div_ceil(2)].contains(&row.length()) =>
            {
                true
            }
            _ if is_numbered && !row.is_word() => length.abs_diff(other.len()) <= 2 * slack,
            _ => length.abs_diff(other.chars().count()) <= slack,
        };
        let is_foreign = |letter: &char| {
            letter.is_alphabetic() && is_numbered
                || is_small_letter(*letter) && !other.contains(is_small_letter)
        };
        let first_word = text.split(' ').next().unwrap_or_default();
        let is_capitalised = first_word.len() > 2
            && first_word.starts_with(char::is_uppercase)
            && first_word.chars().skip(1).all(char::is_lowercase);
        let is_title = is_capitalised && (first_word != text || row.kind != Kind::Row)
            || self.name.is_some_and(|name| name.is_exact);
        let is_board =
            is_bracketed(text) || text.matches('/').count() > 1 || split_arrow(text).is_some();
        is_as_wide && text.chars().filter(is_foreign).count() <= 1 && !is_title && !is_board
    }
}

/// The numbers of a line that would be a row of them but for one stray mark.
fn mistyped_tiles(text: &str) -> Vec<u32> {
    let is_stray = |letter: &char| !letter.is_ascii_digit() && !" \t,;|*_.".contains(*letter);
    if text.len() > 8 * MAX_SIDE
        || text.chars().filter(is_stray).count() > 1
        || is_numbering(text.trim())
    {
        return Vec::new();
    }
    if text.trim().contains([' ', '\t', ',', ';', '|']) {
        return text
            .split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|run| run.parse().ok())
            .collect();
    }
    text.chars().filter_map(|letter| letter.to_digit(10)).collect()
}

/// Whether it numbers a board, as `2.`, `(2)` and `#2` do.
fn is_numbering(word: &str) -> bool {
    let number =
        word.strip_prefix('#').or(word.trim_start_matches('(').strip_suffix(['.', ')', ':']));
    // `78.` is a row of digits that ends with the blank.
    let most_digits = if word.ends_with('.') { 1 } else { 3 };
    number.is_some_and(|number| number.len() <= most_digits && number.parse::<u16>().is_ok())
}

/// Whether it is a row between two walls. Its labels may be any marks, separators too.
fn is_walled(text: &str) -> bool {
    text.len() > 2
        && text.starts_with('#')
        && text.ends_with('#')
        && !text.contains(char::is_whitespace)
        && text.matches('/').count() < 2
        && 3 * text.matches(is_separator).count() < text.len()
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

/// Whether it sets a list of rectangles, whose keys hold the words `start` and `end`.
fn is_property(text: &str) -> bool {
    text.split_once('.').is_some_and(|(_, rest)| {
        rest.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("tiles."))
    })
}

/// After `#` with no space, cells are a row or a board; and so they are between two `#`.
fn is_comment(line: &str) -> bool {
    let inside = line.trim_start_matches('#');
    if inside.len() == line.len() {
        return line.starts_with('!') || line.starts_with("//");
    }
    let line = unpadded(line);
    if unpadded(inside).is_empty() {
        return line.len() == 1;
    }
    let is_spaced = inside.starts_with(char::is_whitespace);
    let is_drawn = || match line.split_once('/') {
        _ if row_cells(line).is_some() => true,
        Some((row, _)) if label_count(row).is_some() && split_arrow(line).is_some() => true,
        _ => could_be_board(line),
    };
    is_property(inside) || is_spaced && !line.ends_with('#') || !is_drawn()
}

/// The name before a board, and where the board starts: `-> `, `goal: `, `int start[3][3] = `.
fn prefix(line: &str) -> Option<(Option<Name>, usize)> {
    let start = line.trim_start_matches([' ', '\t', ',', ';', '"']);
    let before = |rest: &str| line.len() - rest.len();
    if let Some(rest) = ARROWS.iter().find_map(|arrow| start.strip_prefix(arrow)) {
        let is_row = rest.starts_with(['-', '<', '>', '^'])
            || rest.starts_with(char::is_alphanumeric) && !rest.contains(['/', ' ']);
        return (!is_row).then(|| (Name::of("goal"), before(rest)));
    }
    if !start.starts_with(char::is_alphabetic) || is_property(start) {
        return None;
    }
    if let Some((declared, code)) = start.split_once('=')
        && (is_bracketed(code) || code.trim().is_empty())
        && !code.starts_with('>')
        && !declared.contains(['(', '{'])
    {
        // The variable is the last word that is no part of a type or of a size.
        let typed = declared.split(':').next().unwrap_or_default();
        let words = typed.split_whitespace().filter_map(|word| word.split('[').next());
        return Some((words.rev().find(|word| !word.is_empty()).and_then(Name::of), before(code)));
    }
    let is_in_name = |letter: char| letter.is_alphabetic() || "_- ".contains(letter);
    let marked = start.split_once([':', '=']).filter(|(label, _)| label.len() < 80);
    let (label, rest) = marked.or_else(|| {
        let (label, rest) = start.split_at(start.find(|letter| !is_in_name(letter))?);
        let rest = rest.strip_prefix([',', ';', '\t']).unwrap_or(rest);
        numbers(rest)
            .is_some_and(|row| row.len() > 2 && !row.contains(&NOT_A_NUMBER))
            .then_some((label, rest))
    })?;
    let name = Name::of(label);
    let bare = unpadded(rest);
    let is_board = || row_cells(bare).is_some() || could_be_board(bare);
    let is_named_goal = || name.is_some_and(Name::is_goal) && NamedGoal::named(bare).is_some();
    let is_known = name.is_some() || names::rank_as_board(&names::plain(label)).is_some();
    (is_known && (bare.is_empty() || is_board() || is_named_goal())).then(|| (name, before(rest)))
}

fn kind_of(text: &str) -> Kind {
    let bare = unpadded(text);
    let is_stroke =
        |letter: char| matches!(letter, '\u{2500}'..='\u{257f}') || "-=+|:_ ".contains(letter);
    let is_long = ["--", "==", "___", "+-+", "─", "═", "━"].iter().any(|part| bare.contains(part));
    let is_closer =
        |letter: char| CLOSERS.contains(&letter) || BARS.contains(&letter) || letter == ' ';
    if bare.is_empty() {
        Kind::Empty
    } else if bare.starts_with("```")
        || is_long && bare.chars().all(is_stroke)
        || bare.chars().all(is_closer)
        || bare.len() > 1 && bare.chars().all(|letter| letter == '#')
    {
        Kind::Ruled
    } else if after_with(bare).is_some_and(Rule::begins) {
        Kind::Rules
    } else {
        Kind::Other
    }
}

/// The tiles, if it has numbers, and the width of a text that is surely bare cells.
fn row_cells(text: &str) -> Option<(Vec<u32>, usize)> {
    let bare = unpadded(text);
    if is_walled(bare) {
        return Some((Vec::new(), bare.chars().count()));
    }
    let is_one_row =
        bare.starts_with(OPENERS) && bare.ends_with(CLOSERS) && bare.matches(OPENERS).count() == 1;
    let has_rows = bare.replace("N/A", "").contains(['/', ':', '=']);
    // Klotski may be drawn with `<`, `>` and `-`.
    let has_goal = split_arrow(bare).is_some() && bare.len() > 5;
    if has_rows || has_goal || !is_one_row && is_bracketed(bare) {
        return None;
    }
    let mut cells = fields(text, MOST_CELLS);
    cells.retain(|cell| !cell.is_empty());
    if is_one_row && cells.iter().any(|cell| cell.len() > 7 && !cell.contains('.')) {
        return None;
    }
    if let [word] = cells[..] {
        let digit = |letter: char| letter.to_digit(10).or(tile(letter.encode_utf8(&mut [0; 4])));
        let digits: Vec<_> =
            word.chars().map(|letter| digit(letter).unwrap_or(NOT_A_NUMBER)).collect();
        let others = word.matches(|letter: char| !letter.is_ascii_digit()).count();
        if others == 0 && text.contains([',', ';', '\t']) && text.trim() != bare && word.len() < 3 {
            return Some((vec![word.parse().ok()?], 1));
        }
        if (others == 0 || others == 1 && word.len() > 2 && word.len() < 14) && !is_numbering(word)
        {
            return Some((digits, word.chars().count()));
        }
        let width = label_count(text)?;
        return (is_row_word(word) || bare.starts_with(BARS)).then_some((Vec::new(), width));
    }
    if let Some(tiles) = numbers(text) {
        // A few numbers may be part of a title or a date: `Set 3 4`, `2024-01-02`.
        let has_word = bare.chars().take_while(|letter| letter.is_alphabetic()).count() > 2
            && tile(cells[0]).is_none();
        let is_date = bare.len() == 10 && bare.matches('-').count() == 2 && !bare.contains(' ');
        let is_caption = (has_word || is_date) && !could_be_board(bare);
        return (!is_caption).then_some((tiles, cells.len()));
    }
    let is_short = |cell: &&str| cell.chars().count() == 1;
    let is_labels = bare.starts_with(BARS) || cells.iter().all(is_short);
    label_count(text).filter(|_| is_labels).map(|width| (Vec::new(), width))
}
