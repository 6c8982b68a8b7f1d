//! Rows of a grid of blocks that look like something else by themselves: `___` like a ruled line,
//! `000` like a number, and `a_b` like a title. The words that touch them tell which they are.

use super::line::{Kind, Line};
use crate::puzzle::MAX_SIDE;

/// The marks for an empty cell. Where there is a dot, the others are labels.
pub(super) const EMPTIES: [char; 5] = ['.', '_', '@', '0', '-'];
/// A word this long may be a whole board of tiles, which should not wait for the next line.
const SHORTEST_BOARD: usize = 9;

/// Whether `line` might be such a row.
pub(super) fn is_doubtful(line: &Line) -> bool {
    let text = line.text().trim();
    let is_short = text.len() < SHORTEST_BOARD;
    let is_like_other = match line.kind {
        Kind::Ruled => text.contains(EMPTIES),
        Kind::Row => !line.tiles.is_empty() && (is_short || text.starts_with("00")),
        Kind::Other => {
            let is_mixed_case =
                || text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
            // A long word with one empty cell may be a board of tiles.
            let least_empties = if is_short { 1 } else { 2 };
            is_one_label(text) || text.matches(EMPTIES).count() >= least_empties && !is_mixed_case()
        }
        _ => false,
    };
    let is_cell =
        |cell: char| cell.is_alphanumeric() || EMPTIES.contains(&cell) || "#?".contains(cell);
    is_like_other
        && (2..=MAX_SIDE).contains(&text.len())
        && text.chars().all(is_cell)
        && could_be_in_grid(line, text.chars().count())
}

pub(super) fn could_be_in_grid(line: &Line, width: usize) -> bool {
    line.name.is_none() && line.prefix().is_empty() && line.length() == width && line.is_word()
}

/// Whether it has no piece and no wall.
pub(super) fn is_all_empty(line: &Line) -> bool {
    line.text().trim().chars().all(|cell| EMPTIES.contains(&cell))
}

/// What some touching words of one length say of each other.
pub(super) struct Words {
    /// Their marks for an empty cell. A ruled line has no say in this.
    empties: Vec<char>,
    /// No boards of tiles have so many empty cells together.
    are_blocks: bool,
    /// How many of them have a digit other than 0.
    numbered: usize,
}

impl Words {
    pub fn new(lines: &[&Line]) -> Self {
        let is_used = |mark: &char| {
            lines.iter().any(|line| line.kind != Kind::Ruled && line.text().contains(*mark))
        };
        let empties =
            if is_used(&'.') { vec!['.'] } else { EMPTIES.into_iter().filter(is_used).collect() };
        let shows_blocks = |line: &&Line| {
            let count = line.text().matches(&empties[..]).count();
            count > 1 && line.lone_number().is_none()
                || line.kind != Kind::Ruled && is_one_label(line.text().trim())
        };
        Self {
            are_blocks: !empties.is_empty()
                && !lines.iter().all(|line| is_all_empty(line))
                && lines.iter().any(shows_blocks),
            numbered: lines.iter().filter(|line| line.text().contains(is_label_digit)).count(),
            empties,
        }
    }

    /// Whether a doubtful `line` among them is a row.
    pub fn has_row(&self, line: &Line) -> bool {
        let text = line.text().trim();
        self.are_blocks
            && match line.kind {
                Kind::Ruled => text.chars().all(|cell| self.empties.contains(&cell)),
                _ if is_one_label(text) => true,
                // A number above a grid of letters may be the count of the boards.
                Kind::Row => {
                    let may_count = line.lone_number().is_some() && !text.starts_with('0');
                    self.empties.contains(&'0') && (!may_count || self.numbered > 1)
                }
                _ => text.contains(&self.empties[..]),
            }
    }
}

fn is_one_label(text: &str) -> bool {
    text.chars().all(|cell| text.starts_with(cell))
}

fn is_label_digit(cell: char) -> bool {
    matches!(cell, '1'..='9')
}
