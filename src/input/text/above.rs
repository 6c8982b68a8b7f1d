//! Reads the lines that stand above boards: titles, settings, numbers, headers and a shared goal.

use super::boards::{Boards, State};
use super::cut::height_of_tiles;
use super::frame::Frame;
use super::lists;
use super::run::is_like_board;
use crate::input::cells::{MOST_CELLS, fields, is_bracketed, is_separator};
use crate::input::doubtful::EMPTIES;
use crate::input::entry::Entry;
use crate::input::line::{Kind, Line};
use crate::input::names;
use crate::input::parse::Stated;
use crate::input::parse::one_line::Ids;
use crate::input::stream::Wait;
use crate::puzzle::{PuzzleError, excerpt};
use std::sync::Arc;

pub(super) fn read_title(boards: &mut Boards, line: &Arc<Line>) {
    let state = &mut *boards.state;
    state.headings.add_title(line);
    let mut words = line.wording().split(|letter: char| !letter.is_alphanumeric());
    state.settings.title_size =
        words.find_map(|word| word.parse().ok()).or(state.settings.title_size);
    // The names of columns say whether the first is an id.
    let is_numbered = line
        .wording()
        .split(' ')
        .filter(|word| word.ends_with(|last: char| last.is_ascii_digit()))
        .count()
        > 5;
    let names: Vec<_> = line
        .wording()
        .split(|letter| is_separator(letter) || is_numbered && letter == ' ')
        .map(names::plain)
        .collect();
    if names.len() > 4 {
        let has_id = names::ID.contains(&names[0].as_str()) || line.whole.starts_with(is_separator);
        state.ids = if has_id { Ids::Expected } else { Ids::Absent };
    }
    if let Some(last) = &mut state.last {
        last.height = None;
    }
    boards.stream.pass(line);
}

/// A line such as `exit: left` holds for the boards below it. Directly under one, it is in doubt.
pub(super) fn read_setting(boards: &mut Boards, line: &Arc<Line>, name: &str, value: &str) {
    let State { headings, last, .. } = &mut *boards.state;
    let is_under_board =
        headings.unanswered.is_none() && last.is_some_and(|last| last.paragraph == line.paragraph);
    if is_under_board && headings.shared.iter().all(|(known, _)| known != name) {
        let fault = PuzzleError::ambiguous(format!(
            "`{name}` on line {} may be for the board above it or for those below: put it above its board, after an empty line",
            line.number
        ));
        if !boards.stream.refuse_last(1, &fault) {
            boards.emit(line, Entry::refusal(line.number, fault));
        }
    } else {
        headings.share(name, value);
        headings.add(line);
    }
    boards.stream.pass(line);
}

/// Whether a lone number counts the boards below it or gives their size, and is no board's digits.
pub(super) fn is_number_heading(boards: &mut Boards, line: &Arc<Line>, number: usize) -> bool {
    let is_digits = |next: &Line| {
        next.is_word() && !next.tiles.is_empty() && next.cells().abs_diff(line.width) <= 1
    };
    let is_among_digits = boards.state.last.is_some_and(|last| {
        last.paragraph == line.paragraph && last.width.abs_diff(line.width) <= 1 && line.width > 2
    });
    let is_among_pairs = boards
        .state
        .last
        .is_some_and(|last| last.paragraph == line.paragraph && last.width == 2 && line.width > 1);
    if is_like_board(line) || is_among_digits || is_among_pairs {
        return false;
    }
    let wait = if line.width < 3 { Wait::Forever } else { Wait::Briefly };
    let next = boards.stream.after(line, wait);
    if line.width > 1 && next.as_deref().is_some_and(|next| is_digits(next) && next.cells() > 1) {
        return false;
    }
    // `1023` is a 2x2 board, unless it comes first and that many lines follow.
    let is_board = line.width > 3
        && boards.parse(&Frame::of_line(line), None, Stated::default()).board.is_ok();
    !is_board
        || boards.stream.entries() == 0
            && boards.stream.line(line.index + number, Wait::Never).is_some()
}

/// Reads a row that names or numbers the columns of the rows below it, if it does.
pub(super) fn read_header(boards: &mut Boards, line: &Arc<Line>) -> bool {
    if let Some(frame) = lists::indexed_rows(&mut boards.stream, line) {
        let entry = boards.parse(&frame, None, Stated::default());
        if entry.board.is_ok() {
            boards.board(&frame, Some(entry));
            return true;
        }
    }
    let is_first = boards.stream.entries() == 0
        && line.text().contains([',', ';', '\t'])
        && !is_bracketed(line.text());
    let is_numbered = lists::first_column(line).is_some();
    let is_named = line.tiles.is_empty() && !line.text().contains(['.', '#']);
    let is_below = |next: &Arc<Line>| {
        !next.tiles.is_empty() && next.width.abs_diff(line.width) <= 1 && next.prefix().is_empty()
    };
    if !(is_first && (is_numbered || is_named)) {
        return false;
    }
    let Some(below) = boards.stream.after(line, Wait::Briefly).filter(is_below) else {
        return false;
    };
    if is_named {
        let is_header = !are_blocks(line, &below);
        if is_header {
            read_title(boards, line);
        }
        return is_header;
    }
    let mut grids = boards.grids(line);
    let rows = grids.measure(line);
    match (height_of_tiles(rows), height_of_tiles(&rows[1..])) {
        (None | Some(1), Some(2..)) => boards.stream.pass(line),
        (None | Some(1), Some(1)) if line.width > 3 => {
            let cause = "this row may be a header that numbers the columns, or a board: remove it, or put a header such as `t0,t1,t2...` above it";
            boards.emit(line, Entry::refusal(line.number, PuzzleError::ambiguous(cause)));
        }
        _ => return false,
    }
    true
}

/// Whether a row of letters and the row below it show a large piece or an empty cell, as no header does.
fn are_blocks(top: &Line, below: &Line) -> bool {
    let [names, cells] = [top, below].map(|line| fields(line.text(), MOST_CELLS));
    let is_cell = |(column, name): (usize, &&str)| {
        let is_repeated = [names.get(column + 1), cells.get(column)].contains(&Some(name));
        !name.is_empty() && is_repeated || name.chars().count() == 1 && name.contains(EMPTIES)
    };
    names.iter().enumerate().any(is_cell)
}

/// A goal that no start comes directly before. Above the boards, it serves them all.
pub(super) fn read_lone_goal(boards: &mut Boards, heading: &Arc<Line>) {
    let name = heading.name.expect("a goal's heading has a name");
    let Some(top) = boards.top_of_goal(heading, None) else {
        // `End` may close a file.
        if heading.kind != Kind::Comment && !(name.is_everyday_word && heading.prefix().is_empty())
        {
            boards.state.headings.add_title(heading);
        }
        return boards.stream.pass(heading);
    };
    let goal = boards.goal_frame(&top, None);
    let is_above = boards.stream.entries() == 0 || boards.state.has_leading_goal;
    let is_worded = heading.prefix().is_empty() || heading.prefix().contains(char::is_alphabetic);
    let is_sure = name.is_exact && !(name.is_everyday_word && heading.prefix().is_empty());
    let has_start =
        || boards.stream.after(goal.last(), Wait::Forever).is_some_and(|next| next.is_start());
    if is_above && is_worded && (is_sure || { has_start }()) {
        boards.state.has_leading_goal = true;
        boards.state.headings.share("goal", &goal.text());
        boards.state.headings.add(heading);
        return boards.stream.pass(goal.last());
    }
    let words = excerpt(heading.naming());
    let line = heading.number;
    let fault = if is_sure {
        let fault = PuzzleError::ambiguous(format!(
            "the goal on line {line} is not directly under one board, or came after it was answered"
        ));
        boards.stream.refuse_last(boards.stream.entries() - boards.state.before_goal, &fault);
        fault
    } else {
        PuzzleError::ambiguous(format!(
            "{words} may name a goal, but no start comes before it: write `Goal:` for a goal, or leave out that word"
        ))
    };
    boards.emit(goal.last(), Entry::new(line, goal.layout(), Err(fault)));
    boards.state.before_goal = boards.stream.entries();
}
