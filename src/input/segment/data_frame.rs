//! The lines that a spreadsheet or a data frame adds to its numbers: a header, and an index.

use super::Segmenter;
use super::frame::{Form, Found, Frame};
use super::weigh::Role;
use crate::input::cells::unpadded;
use crate::input::line::Line;
use crate::input::lookahead::Ahead;
use crate::puzzle::MAX_SIDE;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The number of the first column, if the line numbers columns from 0 or 1.
fn first_column(line: &Line) -> Option<u32> {
    let columns = line.numbers().filter(|columns| columns.len() > 1 && columns[0] <= 1)?;
    columns.windows(2).all(|pair| pair[1] == pair[0] + 1).then_some(columns[0])
}

fn has_empty_corner(header: &Line, below: &Line) -> bool {
    let begins_empty = |line: &Line| line.text().trim_start_matches('"').starts_with(DELIMITERS);
    begins_empty(header) && !begins_empty(below)
}

fn without_index(row: &Ahead) -> Ahead {
    let text = row.line.text().trim_start();
    let rest = text.trim_start_matches(|letter: char| letter == '"' || letter.is_ascii_digit());
    Ahead { line: Line::new(row.line.number, rest.to_owned()).into(), ..row.clone() }
}

impl Segmenter<'_, '_> {
    /// The one board that is under numbered columns, with an index before each of its rows.
    pub(super) fn indexed_grid(&mut self, header: &Ahead) -> Option<Found> {
        let first = first_column(&header.line)?;
        let width = header.line.width();
        let mut rows: Vec<Ahead> = Vec::new();
        while rows.len() <= MAX_SIDE
            && let Some(next) = self.ahead.content(rows.last().unwrap_or(header).through)
            && (!next.after_blank || has_empty_corner(&header.line, &next.line))
            && let Some([index, row @ ..]) = next.line.numbers()
            && *index == first + rows.len() as u32
            && (width - 1..=width).contains(&row.len())
        {
            rows.push(without_index(&next));
        }
        let is_grid = rows.len() > 1 && rows.iter().any(|row| row.line.width() == width);
        is_grid.then(|| self.board(&Frame::new(Form::Rows, rows))).filter(Found::is_sound)
    }

    /// Passes the first line of an input, if it names or numbers the columns of the rows below.
    pub(super) fn passes_header(&mut self, header: &Ahead) -> bool {
        let line = &header.line;
        let text = unpadded(line.text());
        let is_named = text.contains(DELIMITERS)
            && !text.contains(|letter: char| letter.is_ascii_digit() || letter == '.');
        if self.context.previous.is_some() || !is_named && first_column(line) != Some(0) {
            return false;
        }
        let Some(next) = self.ahead.content(header.through) else { return false };
        let Some(below) = next.line.numbers() else { return false };
        if is_named {
            let is_title = !self.context.is_board_alone(line);
            if is_title {
                self.title_or_fault(line);
            }
            return is_title;
        }
        let has_corner = has_empty_corner(line, &next.line);
        if next.after_blank && !has_corner || self.indexed_grid(header).is_some() {
            return false;
        }
        let has_index =
            below.len() == line.width() + 1 || has_corner && line.width() > 3 && below[0] == 0;
        let is_header = if has_index {
            !line.text().starts_with('0')
        } else if below.len() == line.width() && line.text().contains(DELIMITERS) {
            let grid = self.frame(&next, Role::Start);
            let is_above_grid = grid.lines.len() > 1 && !grid.is_damaged;
            if !is_above_grid && self.context.is_board_alone(line) {
                let note = "note: this row is read as a board; if it is a header, remove it";
                self.ahead.note(line.number, note.to_owned());
            }
            is_above_grid
        } else {
            false
        };
        if is_header {
            self.context.expects_id = has_index;
            self.ahead.advance(1);
        }
        is_header
    }
}
