//! Lines that are rows only by their place: walls, unusual labels, and rows that are mistyped.

use crate::input::cells::{MOST_CELLS, fields, is_bracketed, split_arrow};
use crate::input::line::{Kind, Line};
use crate::input::prose::is_small_letter;

impl Line {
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
                is_as_long && !row.is_word() && self.cells() == row.cells()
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
            || text.starts_with(char::is_alphabetic) && text.contains(" = ")
            || self.name.is_some_and(|name| name.is_exact);
        let is_board =
            is_bracketed(text) || text.matches('/').count() > 1 || split_arrow(text).is_some();
        is_as_wide && text.chars().filter(is_foreign).count() <= 1 && !is_title && !is_board
    }
}
