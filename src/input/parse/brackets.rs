//! Rows nested in brackets, as JSON or as code in any language writes them.

use std::fmt::Write;

use serde_json::Value;

use crate::input::cells::{CLOSERS, OPENERS, is_number};
use crate::puzzle::{PuzzleError, Size, excerpt};

/// The same board with `/` between its rows, or flat if it has only one.
pub(super) fn unnested(text: &str) -> Result<String, PuzzleError> {
    if let Ok(value) = serde_json::from_str(text) {
        return text_of(&value);
    }
    let mut rows = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    let mut is_innermost = false;
    let brackets = text.match_indices(|mark| OPENERS.contains(&mark) || CLOSERS.contains(&mark));
    for (at, mark) in brackets.chain([(text.len(), "")]) {
        let between = &text[start..at];
        let opens = mark.starts_with(OPENERS);
        let closes = mark.starts_with(CLOSERS);
        if closes && is_innermost && !between.trim().is_empty() {
            rows.push(between.trim().trim_end_matches(',').replace('\n', " "));
        } else if let Some(number) = between.split([',', ' ', '\n']).find(|word| is_number(word)) {
            return Err(format!("{} stands outside the brackets of a row", excerpt(number)).into());
        } else if depth == 0 && !rows.is_empty() && between.contains(char::is_alphanumeric) {
            let extra = excerpt(between.trim_matches([' ', ',', ';']));
            return Err(format!("{extra} follows the board: give each board a line").into());
        }
        depth = (depth + usize::from(opens)).checked_sub(closes.into()).ok_or(UNBALANCED)?;
        start = at + mark.len();
        is_innermost = opens;
    }
    if depth > 0 { Err(UNBALANCED.into()) } else { Ok(rows.join("/")) }
}

const UNBALANCED: &str = "the brackets do not match";

fn add_cell(row: &mut String, value: &Value) -> Result<(), PuzzleError> {
    match value {
        Value::Number(number) => _ = write!(row, "{number}"),
        Value::String(text) if !text.trim().is_empty() => row.push_str(text),
        Value::String(_) | Value::Null => row.push('_'),
        _ => return Err("a cell must be a number, a string or null".into()),
    }
    Ok(())
}

/// A board's value as the text that means the same.
pub(super) fn text_of(value: &Value) -> Result<String, PuzzleError> {
    let joined = |cells: &[Value]| {
        let mut row = String::new();
        for (place, value) in cells.iter().enumerate() {
            if place > 0 {
                row.push(' ');
            }
            add_cell(&mut row, value)?;
        }
        Ok(row)
    };
    let cell = |value: &Value| joined(std::slice::from_ref(value));
    let is_word = |item: &Value| item.as_str().is_some_and(|text| text.contains([' ', ',', '|']));
    let row = |item: &Value| item.as_array().map_or_else(|| cell(item), |cells| joined(cells));
    match value {
        Value::Array(rows) if rows.iter().any(Value::is_array) || rows.iter().all(is_word) => {
            rows.iter().map(|item| row(item).map(|row| row + "/")).collect()
        }
        Value::Array(cells) => joined(cells),
        Value::Object(_) => Err("a board must be an array or a string".into()),
        _ => cell(value),
    }
}

/// The shape in a declaration such as `int board[2][8]`.
pub(in crate::input) fn declared_size(declaration: &str) -> Option<Size> {
    let mut sides = declaration.split('[').skip(1).map(|rest| rest.split(']').next()?.parse().ok());
    Size::checked(sides.next()??, sides.next()??).ok()
}
