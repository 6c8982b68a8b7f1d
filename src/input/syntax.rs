//! The syntax of one line: comments, the name before a board, ruled lines and rows of cells.

use super::cells::{
    ARROWS, BARS, CLOSERS, MOST_CELLS, NOT_A_NUMBER, OPENERS, fields, is_bracketed, is_separator,
    label_count, numbers, split_arrow, tile, unpadded,
};
use super::names::{self, Name};
use super::prose::{could_be_board, is_row_word};
use crate::puzzle::{MAX_SIDE, NamedGoal, Rule, after_with};

/// Small boards come by the million, so their numbers need no allocation.
pub(super) type Tiles = smallvec::SmallVec<[u32; 16]>;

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

/// The usual line, read in one pass: small numbers with spaces between them.
pub(super) fn plain_numbers(row: &str) -> Option<Tiles> {
    let mut numbers = Tiles::new();
    let mut number = None;
    for byte in row.bytes().chain([b' ']) {
        match (byte, number) {
            (b' ', _) if numbers.len() < MOST_CELLS => {
                if let Some(number) = number.take() {
                    numbers.push(number);
                }
            }
            (b'0'..=b'9', None | Some(..10_000)) => {
                number = Some(10 * number.unwrap_or(0) + u32::from(byte - b'0'))
            }
            _ => return None,
        }
    }
    (numbers.len() > 1).then_some(numbers)
}

/// Whether it sets a list of rectangles, whose keys hold the words `start` and `end`.
pub(super) fn is_property(text: &str) -> bool {
    text.split_once('.').is_some_and(|(_, rest)| {
        rest.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("tiles."))
    })
}

/// After `#` with no space, cells are a row or a board; and so they are between two `#`.
pub(super) fn is_comment(line: &str) -> bool {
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
pub(super) fn prefix(line: &str) -> Option<(Option<Name>, usize)> {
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

pub(super) fn kind_of(text: &str) -> Kind {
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
pub(super) fn row_cells(text: &str) -> Option<(Vec<u32>, usize)> {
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
        let is_among_empties = width == 1 && text.matches(is_separator).count() > 2;
        return (is_among_empties || is_row_word(word) || bare.starts_with(BARS))
            .then_some((Vec::new(), width));
    }
    if let Some(tiles) = numbers(text) {
        // A few numbers may be part of a title or a date: `Set 3 4`, `2024-01-02`.
        let has_word = bare.chars().take_while(|letter| letter.is_alphabetic()).count() > 2
            && tile(cells[0]).is_none();
        let is_date = bare.len() == 10 && bare.matches('-').count() == 2 && !bare.contains(' ');
        let is_caption = (has_word && bare.contains(' ') || is_date) && !could_be_board(bare);
        return (!is_caption).then_some((tiles, cells.len()));
    }
    let is_short = |cell: &&str| cell.chars().count() == 1;
    let is_labels = bare.starts_with(BARS) || cells.iter().all(is_short);
    label_count(text).filter(|_| is_labels).map(|width| (Vec::new(), width))
}

/// The numbers of a line that would be a row of them but for one stray mark.
pub(super) fn mistyped_tiles(text: &str) -> Vec<u32> {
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
pub(super) fn is_walled(text: &str) -> bool {
    text.len() > 2
        && text.starts_with('#')
        && text.ends_with('#')
        && !text.contains(char::is_whitespace)
        && text.matches('/').count() < 2
        && 3 * text.matches(is_separator).count() < text.len()
}
