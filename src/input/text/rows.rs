//! Reads bare cells: a board on one line, a grid, or rows that make none.

use super::boards::Boards;
use super::cut::height_of_tiles;
use super::frame::Frame;
use super::grids::Cut;
use super::run::is_like_board;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::parse::Stated;
use crate::input::parse::one_line::{self, Ids};
use crate::input::settings::Dialect;
use crate::input::stream::Wait;
use crate::puzzle::{MAX_SIDE, PuzzleError, PuzzleErrorKind};
use std::sync::Arc;

pub(super) fn read_rows(boards: &mut Boards, first: &Arc<Line>) {
    if is_side_by_side(first) && height_of_tiles(boards.grids(first).measure(first)).is_none() {
        boards.stream.skip_while(|line| line.paragraph == first.paragraph && line.name.is_none());
        let cause = "grids stand side by side here: put a goal below its start, after `->`";
        return boards.emit(first, Entry::refusal(first.number, cause));
    }
    let is_after_line = boards.state.last.is_some_and(|last| last.layout == Layout::Line);
    if !boards.state.settings.is(Dialect::Grid)
        && (first.cells() > 4
            || first.is_word()
            || is_after_line
            || first.kind != Kind::Row
            || first.tiles.iter().all(|&tile| tile > 99)
            || boards.state.settings.size.is_some())
    {
        let frame = Frame::of_line(first);
        let is_in_grid = boards.state.last.is_some_and(|last| {
            last.height > Some(1) && last.paragraph == first.paragraph && last.width == first.width
        });
        let alone = (!is_in_grid).then(|| parse_line(boards, &frame));
        if let Some(alone) =
            alone.filter(|alone| boards.grids(first).is_line(first, alone.board.is_ok()))
        {
            return boards.board(&frame, Some(alone));
        }
    }
    match boards.grids(first).start(first) {
        Cut::Board(frame) if boards.state.settings.is(Dialect::Grid) && frame.lines.len() == 1 => {
            boards.board(&Frame::of_text(first, first, format!("{}/", first.text())), None);
        }
        Cut::Board(frame) => boards.board(&frame, None),
        Cut::Lost(frame) => {
            let mut entry = boards.parse(&frame, None, Stated::default());
            let is_one_board =
                frame.lines.len() < 2 * first.cells().max(3) - 1 || first.cells() > MAX_SIDE;
            let follows_grid = boards
                .state
                .last
                .is_some_and(|last| last.height > Some(1) && last.paragraph == first.paragraph);
            if entry.board.is_ok() && follows_grid || entry.board.is_err() && !is_one_board {
                let (top, bottom) = (first.number, frame.last().number);
                let cause = format!(
                    "lines {top} to {bottom} do not divide into boards of one height: a row may be missing or doubled; an empty line between boards shows where each ends"
                );
                entry.board = Err(PuzzleError::at(top, cause));
            }
            boards.board(&frame, Some(entry));
        }
    }
}

/// A first number that could be a tile too is an id if the next line has one.
fn parse_line(boards: &mut Boards, frame: &Frame) -> Entry {
    let entry = boards.parse(frame, None, Stated::default());
    if entry.error().is_some_and(|fault| fault.kind() == PuzzleErrorKind::Ambiguous)
        && boards.state.ids == Ids::Possible
        && let Some(next) = boards.stream.after(frame.first(), Wait::Briefly)
        && next.width == frame.first().width
        && one_line::entry(next.text(), 0, &Vec::new(), &boards.state.settings).id.is_some()
    {
        boards.state.ids = Ids::Expected;
        return boards.parse(frame, None, Stated::default());
    }
    entry
}

/// Whether a wide gap parts the line into two rows, which are no boards.
fn is_side_by_side(line: &Line) -> bool {
    let Some((left, right)) = line.text().trim().split_once("    ") else { return false };
    let cells = left.split_whitespace().count();
    (2..9).contains(&cells)
        && !right.trim().contains("    ")
        && right.split_whitespace().count() == cells
}

/// Whether a line that is no row by itself is the top row of the grid under it.
pub(super) fn is_top_row(boards: &mut Boards, line: &Line) -> bool {
    let could_be_row = match line.kind {
        Kind::Empty => line.whole.len() > 3,
        Kind::Comment => line.whole.trim_start().starts_with('#'),
        _ => true,
    };
    // Walls may stand between it and the first row that has pieces.
    let is_text = |next: &Line| match next.kind {
        Kind::Comment | Kind::Ruled => {
            next.length() == line.length() && next.text() != line.text() && next.is_word()
        }
        _ => true,
    };
    let mut below = (line.index + 1..line.index + 16)
        .map_while(|index| boards.stream.line(index, Wait::Briefly));
    could_be_row
        && below.find(|next| is_text(next)).is_some_and(|next| {
            let is_row = next.kind == Kind::Row
                || next.kind == Kind::Other && next.is_word() && next.fits_beside(line, 0);
            let are_boards = line.kind == Kind::Other && line.length() > 7 && is_like_board(&next);
            is_row && !are_boards && next.prefix().is_empty() && line.fits_beside(&next, 0)
        })
}
