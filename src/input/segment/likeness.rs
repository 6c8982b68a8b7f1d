//! Whether a line that need not be a row is like the rows beside it.

use crate::input::line::{Kind, Line};
use crate::input::wording::{could_be_board, is_prose};

/// Whether it could be a title or a count.
pub(super) fn may_be_heading(line: &Line) -> bool {
    match line.lone_number() {
        Some(_) => line.numbers().is_none() && line.length() < 3,
        None => line.kind == Kind::Other && !could_be_board(line.text()),
    }
}

/// Whether it is several words, which no slip makes of a row.
pub(super) fn is_sentence(line: &Line) -> bool {
    line.kind == Kind::Other
        && line.text().split_whitespace().nth(2).is_some()
        && line.label_count().is_none()
        && is_prose(line.text())
}

/// Whether a `heading` could also be a mistyped row beside `row`.
pub(super) fn resembles(heading: &Line, row: &Line) -> bool {
    let text = heading.text().trim();
    let is_label = |letter: char| letter.is_uppercase() || letter == '.' && heading.is_word();
    let is_spelt = text.contains(char::is_lowercase)
        && !text.chars().skip(1).any(is_label)
        && (text.starts_with(char::is_uppercase) || row.text().contains(char::is_uppercase));
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    let is_unspaced = heading.is_word() && (!has_digit || heading.lone_number().is_some());
    let is_other_form =
        heading.size().is_some() || text.ends_with(')') || is_unspaced && !row.is_word();
    let is_as_long = row.length() > 2
        && (row.size().is_none() || !row.is_word())
        && heading.length().abs_diff(row.length()) <= 1;
    is_as_long && !is_spelt && !is_other_form
}

/// Whether a doubtful line has the form and the width of `row`, or ends with a wall as `row` does.
pub(super) fn fits_beside(line: &Line, row: &Line) -> bool {
    let width = row.cells().len();
    let is_joined =
        line.is_word() && line.is_labels() && line.cells().len() == 2 * width && width > 3;
    let is_as_wide = line.cells().len() == width || is_joined;
    let is_drawn = line.is_word() || line.label_count().is_some();
    is_as_wide && is_drawn && line.is_word() == row.is_word()
        || ends_with_wall(line) && ends_with_wall(row)
}

/// Whether a doubtful line is more than a banner, and fits above a row that is no comment.
pub(super) fn is_walled_row(line: &Line, below: &Line) -> bool {
    let is_above_comment = below.is_doubtful && !ends_with_wall(below);
    line.is_word() && !is_banner(line) && !is_above_comment && fits_beside(line, below)
}

pub(super) fn is_banner(line: &Line) -> bool {
    line.text().trim().chars().all(|mark| "#-".contains(mark))
}

pub(super) fn ends_with_wall(line: &Line) -> bool {
    line.is_word() && line.text().trim().ends_with('#')
}
