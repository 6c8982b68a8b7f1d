//! What one line looks like, without regard to its neighbours.

use std::cell::OnceCell;
use std::ops::Range;

use crate::input::cells::{
    ARROWS, BARS, CLOSERS, MOST_CELLS, OPENERS, fields, label_count, numbers, split_arrow, tile,
    unpadded,
};
use crate::input::names::{self, Part};
use crate::input::parse::brackets::is_bracketed;
use crate::input::source::MAX_LINE_BYTES;
use crate::puzzle::{NamedGoal, Rule, after_with};

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// A ruled line, the edge of a box, or closing brackets.
    Frame,
    /// `Start:`, `Goal:` or an arrow, with nothing after it.
    Heading,
    /// `with cars`.
    Rules,
    Numbers(Vec<u32>),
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
    /// Without the prefix, and without a comment at the end.
    text: Range<usize>,
    labels: OnceCell<Option<usize>>,
}

impl Line {
    pub fn new(number: usize, mut whole: String) -> Self {
        let plain = plain_numbers(&whole);
        let (is_plain, text) = (plain.is_some(), 0..whole.len());
        if let Some(numbers) = plain.or_else(|| has_error_cell(&whole).then(|| numbers(&whole))?) {
            return Self { text, is_plain, ..Self::of_kind(number, whole, Kind::Numbers(numbers)) };
        }
        // Joined files leave byte-order marks inside, and old ones end with Ctrl-Z.
        if !whole.is_ascii() || whole.ends_with('\x1a') {
            whole.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a'));
        }
        if whole.contains('\0') {
            return Self::of_kind(number, whole, Kind::NotText);
        }
        if is_comment(whole.trim()) {
            return Self::of_kind(number, whole, Kind::Comment);
        }
        let end = without_comment(&whole).len();
        let (part, start) = prefix(&whole[..end]).map_or((None, 0), |(part, at)| (Some(part), at));
        let kind = match kind_of(&whole[start..end]) {
            Kind::Blank if part.is_some() => Kind::Heading,
            kind => kind,
        };
        Self { part, text: start..end, ..Self::of_kind(number, whole, kind) }
    }

    pub fn of_kind(number: usize, whole: String, kind: Kind) -> Self {
        Self {
            number,
            whole,
            is_cut: false,
            part: None,
            kind,
            is_plain: false,
            text: 0..0,
            labels: OnceCell::new(),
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
        let may_be_row = matches!(self.kind, Kind::Numbers(_) | Kind::Other | Kind::Frame);
        *self.labels.get_or_init(|| may_be_row.then(|| label_count(self.text()))?)
    }

    /// Whether it could be a row of `width` labels, counting any punctuation as labels.
    pub fn fits(&self, width: usize) -> bool {
        let word = self.text().trim();
        self.label_count() == Some(width)
            || word.chars().count() == width && !word.contains(char::is_whitespace)
    }

    /// Whether it is a comment, unless it turns out to be a row with a wall on its left.
    pub fn may_be_comment(&self) -> bool {
        let text = self.text().trim();
        let is_board = |word: &str| word.contains('/') && !word.contains(char::is_lowercase);
        text.starts_with('#')
            && !has_error_cell(text)
            && !split_arrow(text).is_some_and(|(start, _)| {
                start.contains('/') || !start.contains(char::is_lowercase)
            })
            && text.split_whitespace().filter(|word| is_board(word) && word.contains('.')).count()
                < 2
    }

    /// Its cells, or else its characters: alike lines of a stream have the same.
    pub fn width(&self) -> usize {
        self.numbers().map_or_else(|| self.text().trim().chars().count(), <[u32]>::len)
    }
}

/// The usual line, read in one pass: small numbers with spaces between them.
fn plain_numbers(row: &str) -> Option<Vec<u32>> {
    let (mut numbers, mut number) = (Vec::with_capacity(row.len().min(MOST_CELLS) / 2 + 1), None);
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
    let is_frame =
        |letter: char| matches!(letter, '\u{2500}'..='\u{257f}') || "-=+|:_ ".contains(letter);
    let is_rule = bare.contains("--")
        || bare.contains("==")
        || bare.contains(['─', '═', '━'])
        || bare.contains("+-+");
    if bare.is_empty() {
        Kind::Blank
    } else if bare.starts_with("```")
        || is_rule && bare.chars().all(is_frame)
        || bare
            .chars()
            .all(|letter| CLOSERS.contains(&letter) || BARS.contains(&letter) || letter == ' ')
    {
        Kind::Frame
    } else if after_with(bare).is_some_and(Rule::begins) {
        Kind::Rules
    } else if bare.contains(['/', ':', '=']) || split_arrow(bare).is_some() || is_nested(bare) {
        Kind::Other
    } else {
        numbers(text).map_or(Kind::Other, Kind::Numbers)
    }
}

/// Whether it has brackets other than one pair round a row.
fn is_nested(text: &str) -> bool {
    let is_row =
        text.starts_with(OPENERS) && text.ends_with(CLOSERS) && text.matches(OPENERS).count() == 1;
    !is_row && is_bracketed(text)
}

/// The part that a line's first words name, and where its text starts after them.
fn prefix(line: &str) -> Option<(Part, usize)> {
    let start = line.trim_start_matches([' ', '\t', ',', ';', '"']);
    let before = |rest: &str| line.len() - rest.len();
    if let Some(rest) = ARROWS.iter().find_map(|arrow| start.strip_prefix(arrow)) {
        let is_row = rest.starts_with(['-', '<', '>', '^'])
            || rest.starts_with(char::is_alphanumeric) && !rest.contains(['/', ' ']);
        return (!is_row).then(|| (Part::Goal, before(rest)));
    }
    start.starts_with(char::is_alphabetic).then_some(())?;
    if let Some((declared, code)) =
        start.split_once('=').filter(|(_, code)| is_bracketed(code) && !code.starts_with('>'))
    {
        let words = declared.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_goal = |word: &str| word != "final" && names::part_named(word) == Some(Part::Goal);
        let is_goal = words.into_iter().any(is_goal) || declared.trim() == "final";
        let is_declaration = !declared.contains(['(', '{']) && !declared.contains("[[");
        if is_declaration {
            return Some((if is_goal { Part::Goal } else { Part::Start }, before(code)));
        }
    }
    let is_name = |letter: char| letter.is_alphabetic() || "_- ".contains(letter);
    let marked = start.split_once([':', '=']).filter(|(name, _)| name.len() < 40);
    let (name, rest) = marked.unwrap_or_else(|| {
        start.split_at(start.find(|letter| !is_name(letter)).unwrap_or(start.len()))
    });
    let part = names::part_named(name)?;
    let (bare, lower) = (unpadded(rest), |word: &str| word.to_lowercase());
    let is_word = |word: &&str| {
        word.len() > 3
            && word.chars().all(char::is_lowercase)
            && word.contains(['a', 'e', 'i', 'u'])
    };
    let words = || bare.split_whitespace();
    let names_goal = words().any(|word| NamedGoal::named(word).is_some() || lower(word) == "blank");
    let is_suffixed = bare.contains(" by ") || bare.contains(" with ") && bare.contains('/');
    let is_prose = words().any(|word| is_word(&word)) && !names_goal && !is_suffixed;
    let is_board = marked.is_some() && !is_prose || part == Part::Goal && numbers(bare).is_some();
    (bare.is_empty() || is_board).then(|| {
        (
            part,
            before(
                rest.strip_prefix([',', ';', '\t']).filter(|_| marked.is_none()).unwrap_or(rest),
            ),
        )
    })
}

/// Whether a line is surely a comment. Others that start with `#` may be walls.
fn is_comment(line: &str) -> bool {
    if !line.starts_with('#') {
        return line.starts_with('!') || line.starts_with("//");
    }
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let start = split_arrow(line).map_or(line, |sides| sides.0);
    first_word != line
        && !first_word.contains('/')
        && start.split_terminator('/').any(|row| label_count(row).is_none())
}

/// The line without a comment at its end.
fn without_comment(line: &str) -> &str {
    let line = line.find(" //").filter(|_| !line.contains('"')).map_or(line, |at| &line[..at]);
    let Some(first) = line.find('#').filter(|_| !line.trim_start().starts_with("{\"")) else {
        return line;
    };
    let is_row_of_labels = || {
        line.split(['/', '>']).all(|row| label_count(row.trim_end_matches(['-', '='])).is_some())
    };
    let spaced = line.find(" # ").or_else(|| line.find("\t#")).filter(|_| !is_row_of_labels());
    let follows_numbers =
        || numbers(&line[..first]).is_some() && !is_row_of_labels() && !line.contains('|');
    spaced.or_else(|| follows_numbers().then_some(first)).map_or(line, |at| &line[..at])
}

/// Whether text that is no board could be a damaged one. Such a line is never a title.
pub(super) fn could_be_board(text: &str) -> bool {
    const GAPS: [char; 5] = [' ', '\t', ',', ';', ':'];
    let text = unpadded(&text[..text.floor_char_boundary(4096)]);
    let runs = text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    let is_dated = runs.clone().any(|run| run.len() == 4 && ["19", "20"].contains(&&run[..2]));
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    let has_numbers = runs.clone().count() > 2 + words.count() && !is_dated;
    let is_drawn = |word: &str| {
        let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
        let marks = count(|letter| !letter.is_lowercase() || "ox".contains(*letter));
        let (length, digits) = (count(|_| true), count(char::is_ascii_digit));
        let doubled = word.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
        let is_date = is_dated && word.contains(['-', '/', '.', '_']);
        !is_date
            && (length >= 16
                && 2 * marks > length
                && (doubled + usize::from(word.contains('.')) > 1 || digits > 7)
                || length >= 16 && 5 * doubled >= length
                || length >= 6 && digits + 2 >= length
                || length >= 14 && digits >= 8
                || word.contains('/') && length > 4 && marks == length
                || word == text && length > 2 && marks == length && 4 * doubled >= length
                || word == text
                    && marks == length
                    && word.trim_end_matches('.').contains('.')
                    && digits == 0)
    };
    has_numbers
        || text.contains("\":")
        || split_arrow(text).is_some_and(|sides| !sides.0.contains(char::is_lowercase))
        || text.split(GAPS).any(is_drawn)
        || text.matches(GAPS).count() == 1 && text.len() >= 8 && is_drawn(&text.replace(GAPS, ""))
        || label_count(text).is_some_and(|count| count > 3 && text.contains([' ', ',', '|']))
}
