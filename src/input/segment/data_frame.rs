//! The lines that a data frame adds to its numbers: a header `0,1,2`, and an index before each row.

use super::Segmenter;
use super::frame::{Found, Frame};
use super::numbers::Run;
use crate::input::line::Line;
use crate::input::lookahead::Ahead;
use crate::puzzle::MAX_SIDE;

pub(super) enum Header {
    /// The rows under it are one board.
    Above(Box<Found>),
    /// Each row under it is a board, after its index.
    AboveBoards,
    /// It stands above one grid, whose rows have no index.
    Bare,
    /// It is a board as well.
    Perhaps,
}

fn without_index(row: &Ahead) -> Ahead {
    let text = row.line.text().trim_start();
    let rest = text.trim_start_matches(|letter: char| letter == '"' || letter.is_ascii_digit());
    Ahead { line: Line::new(row.line.number, rest.to_owned()).into(), ..row.clone() }
}

fn begins_empty(line: &Line) -> bool {
    line.text().trim_start_matches('"').starts_with([',', ';', '\t'])
}

impl Segmenter<'_, '_> {
    /// What `header` is, if it numbers columns from 0 or 1.
    pub(super) fn numbered_columns(&mut self, header: &Ahead) -> Option<Header> {
        let columns =
            header.line.numbers().filter(|columns| columns.len() > 1 && columns[0] <= 1)?;
        let first = columns[0];
        if !columns.iter().copied().eq(first..first + columns.len() as u32) {
            return None;
        }
        let next = self.ahead.content(header.through)?;
        let below = next.line.numbers()?;
        let has_corner = begins_empty(&header.line) && !begins_empty(&next.line);
        if next.after_blank && !has_corner {
            return None;
        }
        let has_index = below.len() == columns.len() + 1;

        let mut rows = Vec::new();
        let mut through = header.through;
        while rows.len() <= MAX_SIDE
            && let Some(next) =
                self.ahead.content(through).filter(|next| !next.after_blank || has_corner)
            && let Some([index, row @ ..]) = next.line.numbers()
            && *index == first + rows.len() as u32
            && (columns.len() - 1..=columns.len()).contains(&row.len())
        {
            through = next.through;
            rows.push(without_index(&next));
        }
        if rows.len() > 1 && rows.iter().any(|row| row.line.width() == columns.len()) {
            let found = self.board(&Frame::of_rows(&rows));
            if found.is_sound() {
                return Some(Header::Above(found.into()));
            }
        }
        if first > 0 || self.context.previous.is_some() {
            return None;
        }
        if has_index || has_corner && columns.len() > 3 && below.first() == Some(&0) {
            return (!header.line.text().starts_with('0')).then_some(Header::AboveBoards);
        }
        if !header.line.text().contains([',', ';', '\t']) {
            return None;
        }
        match Run::new(self, &next).closed_height(0) {
            _ if below.len() != columns.len() => None,
            Some(2..) => Some(Header::Bare),
            _ => self.context.is_board_alone(&header.line).then_some(Header::Perhaps),
        }
    }
}
