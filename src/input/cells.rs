//! The smallest words of the text forms: fields, numbers, labels, arrows and brackets.

use std::borrow::Cow;

use crate::puzzle::{MAX_SIDE, is_label_character};

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const ARROWS: [&str; 3] = ["->", "=>", "→"];
/// More than a start, a goal and an id. Stopping there keeps a long bad line cheap.
pub(super) const MOST_CELLS: usize = 2 * MAX_SIDE * MAX_SIDE + 8;
/// Stands for a field that should be a number and is not.
pub(super) const NOT_A_NUMBER: u32 = u32::MAX;

pub(super) fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';' | '\t') || BARS.contains(&letter)
}

pub(super) fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\'')
}

/// A text without the empty cells and quotes that a spreadsheet puts round it.
pub(super) fn unpadded(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '"'))
}

/// The row without the one pair of brackets that a program would print round it.
pub(super) fn unbracketed(row: &str) -> Option<&str> {
    let inside = row.trim_start().strip_prefix(OPENERS)?;
    let inside = inside.trim_end().trim_end_matches([',', ';']).strip_suffix(CLOSERS)?;
    (inside.contains([',', ' ']) && !inside.contains(OPENERS)).then_some(inside)
}

/// A row's first `most` fields. Two separators with nothing between them give an empty one.
pub(super) fn fields(row: &str, most: usize) -> Vec<&str> {
    let row = unbracketed(row).unwrap_or(row);
    let mut fields = Vec::with_capacity(row.len().min(64) / 2 + 1);
    let mut start = 0;
    let mut since_separator = 0;
    for (at, letter) in row.char_indices().chain([(row.len(), ',')]) {
        if letter.is_ascii_alphanumeric() {
            continue;
        }
        let separates = is_separator(letter);
        if !separates && !is_gap(letter) {
            continue;
        }
        if at > start || separates && fields.len() == since_separator {
            fields.push(&row[start..at]);
        }
        if fields.len() == most {
            break;
        }
        start = at + letter.len_utf8();
        since_separator = if separates { fields.len() } else { since_separator };
    }
    match fields[..] {
        [word] if word.contains('-') => dashed(word, most).unwrap_or(fields),
        _ => fields,
    }
}

/// The tiles of a word such as `5-3-_`.
fn dashed(word: &str, most: usize) -> Option<Vec<&str>> {
    let parts: Vec<_> = word.split('-').take(most).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u16>().is_ok()).count();
    (!parts.contains(&"") && numbers > 0 && numbers + 1 >= parts.len()).then_some(parts)
}

/// A tile's number, or 0 for a usual spelling of the blank.
pub(super) fn tile(field: &str) -> Option<u32> {
    if let [digit @ b'0'..=b'9'] = field.as_bytes() {
        return Some(u32::from(digit - b'0'));
    }
    if let Ok(number) = field.parse() {
        return Some(number).filter(|&number| number != NOT_A_NUMBER);
    }
    if ["", "*", "_", "__", "x", ".", "-", "-1", "NaN", "None", "null"]
        .iter()
        .any(|blank| blank.eq_ignore_ascii_case(field))
    {
        return Some(0);
    }
    // Spreadsheets write 7 as 7.0 in a column that has an empty cell, and NumPy as 7. or 7.0e+00.
    let is_real = field.contains('+') || field.contains('.') && field.ends_with(['0', '.']);
    let real: f64 = field.parse().ok().filter(|_| is_real)?;
    ((0.0..1e9).contains(&real) && real.fract() == 0.0).then_some(real as u32)
}

/// The tiles of a row that is mostly numbers, leaving out empty fields.
pub(super) fn numbers(row: &str) -> Option<Vec<u32>> {
    let fields = fields(row, MOST_CELLS);
    let mut numbers = Vec::with_capacity(fields.len());
    let mut words = 0;
    let mut longest_word = 0;
    for field in fields.iter().filter(|field| !field.is_empty()) {
        numbers.push(tile(field).unwrap_or_else(|| {
            words += 1;
            longest_word = longest_word.max(field.chars().count());
            NOT_A_NUMBER
        }));
    }
    let is_row = match numbers.len() {
        1 => words == 0 && fields.len() > 1,
        2 => longest_word <= 1 && words < 2,
        3 => longest_word < 16 && words < 2,
        count => 2 * words < count,
    };
    (is_row && row.contains(|letter: char| letter.is_ascii_digit())).then_some(numbers)
}

/// The cells in a row of labels: one word, single letters apart, or any labels between bars.
pub(super) fn label_count(row: &str) -> Option<usize> {
    let mut labels = fields(row, MOST_CELLS);
    labels.retain(|field| !field.is_empty());
    let is_drawn = |letter: char| is_label_character(letter) || "-<>".contains(letter);
    let is_short = |label: &&str| label.chars().count() == 1 || tile(label).is_some();
    let is_framed = row.trim().starts_with(BARS) && row.trim().ends_with(BARS);
    match labels[..] {
        _ if labels.is_empty() || !labels.iter().all(|label| label.chars().all(is_drawn)) => None,
        [word] if is_framed || !row.contains(BARS) => Some(word.chars().count()),
        _ => (row.contains(BARS) || labels.iter().all(is_short)).then_some(labels.len()),
    }
}

pub(super) fn split_arrow(text: &str) -> Option<(&str, &str)> {
    text.contains(['>', '→']).then(|| ARROWS.iter().find_map(|arrow| text.split_once(arrow)))?
}

/// Whether the text nests cells in brackets, rather than using a bracket as a label.
pub(super) fn is_bracketed(text: &str) -> bool {
    let opened =
        text.split_once(OPENERS).filter(|(before, _)| !before.trim_start().starts_with('|'));
    let Some((before, inside)) = opened else { return false };
    let is_call = |word: &str| word.starts_with(char::is_lowercase) && word.contains(OPENERS);
    let inside = inside.trim_start();
    let word_before = before.rsplit([' ', '=', ':']).next().unwrap_or_default();
    inside.is_empty() && !word_before.contains(char::is_uppercase)
        || inside.starts_with(OPENERS)
        || inside.starts_with(CLOSERS)
        || inside.starts_with(['"', '\''])
        || inside.split([' ', ',']).next().is_some_and(is_call)
        || inside.contains([',', ' ']) && inside.split([',', ' ']).take(4).any(is_number)
}

pub(super) fn is_number(word: &str) -> bool {
    word.trim().trim_end_matches(CLOSERS).parse::<f64>().is_ok()
}

/// The number in `3)` or `3, device='cpu')`, and the text after the call.
fn argument(inside: &str) -> Option<(&str, &str)> {
    let (arguments, after) = inside.split_once(')')?;
    let mut arguments = arguments.split(',');
    let number = arguments.next().filter(|number| number.parse::<f64>().is_ok())?;
    arguments.all(|other| other.contains('=')).then_some((number, after))
}

/// The text with each of Python's `np.int64(3)` as `3`. One call alone is no board's.
pub(super) fn without_calls(text: &str) -> Cow<'_, str> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
    let mut plain = String::new();
    let mut calls = 0;
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once('(') {
        let kept = before.trim_end_matches(is_in_name);
        let is_call = before[kept.len()..].starts_with(char::is_alphabetic);
        let near = &inside[..inside.floor_char_boundary(80)];
        if let Some((number, after)) = argument(near).filter(|_| is_call) {
            plain.extend([kept, number]);
            calls += 1;
            rest = &inside[near.len() - after.len()..];
        } else {
            plain.extend([before, "("]);
            rest = inside;
        }
    }
    if calls > 1 { (plain + rest).into() } else { text.into() }
}
