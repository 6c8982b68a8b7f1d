//! The small words of the text formats: fields, numbers, labels, arrows and comments.

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
pub(super) const ARROWS: [&str; 3] = ["->", "=>", "→"];

/// Stands for a field that should be a number and is not.
pub(super) const NOT_A_NUMBER: u32 = u32::MAX;

/// The row without the brackets that a program would print round it.
pub(super) fn unbracketed(row: &str) -> Option<&str> {
    let inside = row
        .trim_start()
        .strip_prefix(['[', '('])?
        .trim_end()
        .trim_end_matches([',', ';'])
        .strip_suffix([']', ')'])?;
    (inside.contains([',', ' ']) && !inside.contains(['[', '('])).then_some(inside)
}

/// A row's fields. Two separators with nothing between them give an empty one.
pub(super) fn fields(row: &str) -> Vec<&str> {
    let row = unbracketed(row).unwrap_or(row);
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'');
    let mut fields = Vec::with_capacity(row.len().min(64) / 2 + 1);
    let (mut start, mut since_separator) = (0, 0);
    for (at, letter) in row.char_indices().chain([(row.len(), ',')]) {
        let is_separator = SEPARATORS.contains(&letter);
        if letter.is_ascii_alphanumeric() || !is_separator && !is_gap(letter) {
            continue;
        }
        if at > start || is_separator && fields.len() == since_separator {
            fields.push(&row[start..at]);
        }
        start = at + letter.len_utf8();
        since_separator = if is_separator { fields.len() } else { since_separator };
    }
    fields
}

/// A tile's number, 0 for any spelling of the blank.
pub(super) fn tile(field: &str) -> Option<u32> {
    if matches!(
        field,
        "" | "*" | "_" | "__" | "x" | "X" | "." | "-" | "-1" | "NaN" | "None" | "null"
    ) {
        return Some(0);
    }
    // Spreadsheets write 7 as 7.0 in a column that has an empty cell, and NumPy as 7.0e+00.
    let as_real = || {
        let real: f64 = field
            .parse()
            .ok()
            .filter(|_| field.contains('+') || field.contains('.') && field.ends_with('0'))?;
        (real >= 0.0 && real.fract() == 0.0).then_some(real as u32)
    };
    field.parse().ok().or_else(as_real).filter(|&number| number != NOT_A_NUMBER)
}

/// The tiles of a row that is mostly numbers, leaving out empty fields.
pub(super) fn numbers(row: &str) -> Option<Vec<u32>> {
    let fields = fields(row);
    let numbers: Vec<_> = fields
        .iter()
        .filter(|field| !field.is_empty())
        .map(|field| tile(field).unwrap_or(NOT_A_NUMBER))
        .collect();
    let sound = numbers.iter().filter(|&&number| number != NOT_A_NUMBER).count();
    let is_row =
        if numbers.len() == 1 { sound == 1 && fields.len() > 1 } else { 2 * sound > numbers.len() };
    (is_row && row.contains(|letter: char| letter.is_ascii_digit())).then_some(numbers)
}

pub(super) fn is_label(field: &str) -> bool {
    let is_allowed = |letter: char| match letter {
        '\u{fffd}' | '\u{feff}' | '→' => false,
        '!'..='~' => letter.is_ascii_alphanumeric() || "._@#*+$%&~^?[\\]`".contains(letter),
        _ => !letter.is_control() && !letter.is_whitespace(),
    };
    !field.is_empty() && field.chars().all(is_allowed)
}

/// The cells in a row of labels: one word, single letters apart, or any labels between bars.
pub(super) fn label_count(row: &str) -> Option<usize> {
    let mut labels = fields(row);
    labels.retain(|field| !field.is_empty());
    let is_short = |label: &&str| label.chars().count() == 1 || tile(label).is_some();
    match labels[..] {
        _ if labels.is_empty() || !labels.iter().all(|label| is_label(label)) => None,
        [word] if !row.contains('|') => Some(word.chars().count()),
        _ => (row.contains('|') || labels.iter().all(is_short)).then_some(labels.len()),
    }
}

/// Whether a line is surely a comment or a ruled line. Others that start with `#` may be walls.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_rule = line.contains("--") || line.contains("==");
    if line.starts_with('#') {
        let start = split_arrow(line).map_or(line, |sides| sides.0);
        return start.split_terminator('/').any(|row| label_count(row).is_none());
    }
    ["!", "//", "```"].iter().any(|start| line.starts_with(start))
        || is_rule && line.chars().all(|letter| "-=+|: ".contains(letter))
}

/// The line without a comment at its end.
pub(super) fn without_comment(line: &str) -> &str {
    let Some(first) = line.find('#') else { return line };
    let is_row_of_labels = || {
        line.split(['/', '>']).all(|row| label_count(row.trim_end_matches(['-', '='])).is_some())
    };
    let spaced = line.find(" # ").or_else(|| line.find("\t#")).filter(|_| !is_row_of_labels());
    let after_numbers = || {
        Some(first).filter(|&at| {
            numbers(&line[..at]).is_some() && !is_row_of_labels() && !line.contains('|')
        })
    };
    spaced.or_else(after_numbers).map_or(line, |at| &line[..at])
}

pub(super) fn split_arrow(text: &str) -> Option<(&str, &str)> {
    text.contains(['>', '→']).then(|| ARROWS.iter().find_map(|arrow| text.split_once(arrow)))?
}
