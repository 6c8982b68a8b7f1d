//! A line that holds a board and perhaps more: an id, a second board, or a database's columns.

use super::drawing::Drawing;
use super::record::{self, Shared};
use super::statement::{Passage, Statement};
use super::tiles::tiles_of;
use crate::input::cells::{
    CLOSERS, MOST_CELLS, fields, is_bracketed, is_gap, is_separator, numbers,
};
use crate::input::entry::{Entry, Layout, Parsed, Reading};
use crate::input::settings::Settings;
use crate::puzzle::{PuzzleError, Size};

/// Whether a line's first cell is an id, as far as a header or the line before tells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::input) enum Ids {
    #[default]
    Possible,
    Expected,
    Absent,
}

/// The entry of a line that stands by itself, under the values that all boards share.
pub(in crate::input) fn entry(
    text: &str,
    line: usize,
    shared: &Shared,
    settings: &Settings,
) -> Entry {
    match record::statement(shared, &Passage::text(line, text), false, line) {
        Ok(statement) => read(text, line, &statement, Ids::Possible, settings),
        Err(fault) => Entry::refusal(line, fault),
    }
}

pub(in crate::input) fn read(
    text: &str,
    line: usize,
    statement: &Statement,
    ids: Ids,
    settings: &Settings,
) -> Entry {
    let (id, board) = id_and_board(text, line, statement, ids, settings);
    Entry { id, ..Entry::new(line, Layout::Line, board) }
}

fn id_and_board(
    text: &str,
    line: usize,
    statement: &Statement,
    ids: Ids,
    settings: &Settings,
) -> (Option<String>, Reading) {
    let board = |text: &str, statement: &Statement| {
        let whole = statement.read(Passage::text(line, text), settings);
        whole.or_else(|fault| pair(text, line, statement, settings).ok_or(fault))
    };
    let whole = board(text, statement);
    if whole.is_ok() || ids == Ids::Absent {
        return (None, whole);
    }
    if let Some(cars) = database_record(text) {
        return (None, board(cars, statement));
    }
    if let Some((before, rest)) = text.split_once(':')
        && before.contains('/')
        && board(rest, statement).is_ok()
    {
        let cause = "what stands before `:` has a `/`, so it could be an id or a board's rows";
        let advice = "put `->` before a goal, or give the id in CSV or JSON";
        return (None, Err(PuzzleError::ambiguous(cause).advising(advice)));
    }
    let Some((id, mark, rest)) = split_id(text) else { return (None, whole) };
    if mark != ':' && id.len() >= 9 && tiles_of(&Drawing::of_text(id, line), None).is_ok() {
        return (None, whole);
    }
    let after_id = match id.parse().ok().filter(|_| mark == ':') {
        Some(size) => shape_before(size, rest).and_then(|size| {
            let mut sized = statement.clone();
            sized.stated.size = Some(size);
            board(rest, &sized)
        }),
        None => board(rest, statement),
    };
    // A slip could cut a tiny board off the end of a large one.
    let is_named = id.contains(char::is_alphabetic) || ids == Ids::Expected || id.len() < 4;
    let fewest = if is_named { 4 } else { 6 };
    if after_id.as_ref().is_ok_and(|parsed| parsed.puzzle.size().cells() < fewest) {
        return (None, whole);
    }
    let cells = numbers(text).unwrap_or_default();
    let count = cells.len();
    if after_id.is_ok() && ids == Ids::Possible && count > 1 && !text.contains(['/', ':']) {
        let square = Size::square_of(count - 1).map_or(String::new(), |size| format!(" {size}"));

        // `9 1 2 3 4 5 6 7 8 0` could be ten tiles as well.
        let has_shape =
            settings.size.is_none() && (2..count).any(|side| count.is_multiple_of(side));
        if has_shape && tiles_of(&Drawing::of_text(text, line), None).is_ok() {
            let cause = format!("this is either {count} tiles, or an id and a{square} board");
            return (None, Err(PuzzleError::ambiguous(cause).advising("say which with --size")));
        }
        if cells[0] == cells[count - 1] && id.parse::<u32>().is_ok() {
            let cause = format!(
                "either the first or the last number is no tile of this{square} board: put `:` after an id"
            );
            return (None, Err(PuzzleError::ambiguous(cause)));
        }
    }
    // After a word that is no cell, the rest names the fault better than the whole does.
    let is_word = id.len() > 1 && id.starts_with(char::is_alphabetic) && !text.contains('/');
    if after_id.is_ok() || mark == ':' || (ids == Ids::Expected || is_word) && count > 9 {
        (Some(id.to_owned()), after_id)
    } else {
        (None, whole)
    }
}

/// The shape that `4x3:` gives. Directly before a list with commas it is a game id of Simon
/// Tatham's, which has the width first.
fn shape_before(size: Size, rest: &str) -> Result<Size, PuzzleError> {
    match (rest.contains(',') && !is_bracketed(rest), rest.starts_with(char::is_whitespace)) {
        (true, false) => Ok(size.transposed()),
        (true, true) if size != size.transposed() => Err(format!(
            "{size} could be rows by columns, or a game id's width by height: put `/` between the rows"
        )
        .into()),
        _ => Ok(size),
    }
}

/// Two whole boards of one size are a start and its goal.
fn pair(text: &str, line: usize, statement: &Statement, settings: &Settings) -> Option<Parsed> {
    let words = text.split(|letter| is_gap(letter) || is_separator(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MOST_CELLS).collect();
    if statement.goal.is_some() || words.is_empty() || words.len() % 2 == 1 {
        return None;
    }
    let middle = words[words.len() / 2].as_ptr().addr() - text.as_ptr().addr();
    let trimmed = |half| str::trim_matches(half, |letter| is_gap(letter) || is_separator(letter));
    let [start, goal] =
        [&text[..middle], &text[middle..]].map(|half| Passage::text(line, trimmed(half)));
    let alone = Settings { goal: None, ..settings.clone() };
    let size = |half: &Passage| Some(statement.read(half.clone(), &alone).ok()?.puzzle.size());
    if size(&start)? != size(&goal)? {
        return None;
    }
    Statement { goal: Some(goal), ..statement.clone() }.read(start, settings).ok()
}

fn split_id(text: &str) -> Option<(&str, char, &str)> {
    let text = text.trim_start();
    let at = text.find(':').or_else(|| text.find([' ', '\t', ',', ';', '=']))?;
    let id = text[..at].trim().trim_matches('"').trim_end_matches(['.', ')']);
    let is_code = id.starts_with('{') || is_bracketed(id) && !id.contains(CLOSERS);
    let is_id = !id.is_empty() && !id.contains('/') && !is_code;
    is_id.then(|| (id, char::from(text.as_bytes()[at]), &text[at + 1..]))
}

/// The board of a line `moves board count`, as in Michael Fogleman's Rush Hour database.
fn database_record(text: &str) -> Option<&str> {
    let is_number = |field: &str| field.parse::<u64>().is_ok();
    match fields(text, 4)[..] {
        [moves, cars, count] if is_number(moves) && is_number(count) && cars.len() >= 16 => {
            Some(cars)
        }
        _ => None,
    }
}
