//! JSON and JSON Lines: a board as an array or a string, an object that holds one, or a list of those.

use serde_json::{Map, Value};

use super::cursor::{Kind, Line, Wait};
use super::fields::{numbers, unbracketed};
use super::lines::MAX_LINE_BYTES;
use super::reader::Reader;
use super::{Goal, Layout, Reading, Settings, one_line};
use crate::puzzle::PuzzleError;

const MAX_DEPTH: usize = 32;
/// The names under which an object or a CSV header may give the board.
pub(super) const BOARD_NAMES: [&str; 6] = ["board", "puzzle", "tiles", "start", "state", "grid"];

/// Whether a line begins a JSON value. A flat array of numbers does not: it may be one row of a grid.
pub(super) fn is_json(line: &str) -> bool {
    let line = line.trim_start();
    // After Z, some Klotski collections label a block `[`.
    let is_array = |rest: &str| {
        !rest.starts_with(|next: char| next.is_ascii_uppercase() || "./\\".contains(next))
    };
    let is_row = || {
        unbracketed(line).and_then(numbers).is_some()
            && !line.contains(['/', '{'])
            && !line.contains("null")
    };
    line.starts_with('{')
        || line.starts_with("((")
        || line.strip_prefix('[').is_some_and(is_array) && !is_row()
}

/// Follows brackets through text, outside strings.
#[derive(Default)]
struct Nesting {
    depth: usize,
    deepest: usize,
}

impl Nesting {
    fn scan(&mut self, line: &str) {
        let (mut in_string, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => self.depth += 1,
                b']' | b'}' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.deepest = self.deepest.max(self.depth);
        }
    }
}

fn parse(text: &str, line: usize) -> Result<Value, PuzzleError> {
    let mut nesting = Nesting::default();
    text.lines().for_each(|line| nesting.scan(line));
    if nesting.deepest > MAX_DEPTH {
        return Err(PuzzleError::at(
            line,
            format!("the JSON is nested deeper than the limit of {MAX_DEPTH}"),
        ));
    }
    serde_json::from_str(text.trim_end().trim_end_matches([',', ';'])).or_else(|fault| {
        // Arrays as NumPy and Python print them: no commas, or a bare `*`.
        if nesting.depth == 0 && nesting.deepest <= 2 && !text.contains(['{', '"']) {
            let rows = text.split([']', ')']).map(|row| {
                row.trim_start_matches(|letter: char| {
                    letter.is_whitespace() || ",[(".contains(letter)
                })
            });
            let rows: Vec<_> =
                rows.filter(|row| !row.is_empty()).map(|row| row.replace('\n', " ")).collect();
            return Ok(Value::String(rows.join("/")));
        }
        let cause = fault.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        Err(PuzzleError::at(
            line + fault.line().clamp(1, text.lines().count().max(1)) - 1,
            format!("the JSON is broken: {cause}"),
        ))
    })
}

/// A board's value as the text that means the same.
fn text_of(value: &Value) -> Result<String, PuzzleError> {
    let cell = |value: &Value| match value {
        Value::Null => Ok("*".to_owned()),
        Value::Number(number) => Ok(number.to_string()),
        Value::String(text) => Ok(if text.trim().is_empty() { "*" } else { text }.to_owned()),
        _ => Err(PuzzleError::from("a cell must be a number, a string or null")),
    };
    let joined = |cells: &[Value]| {
        cells.iter().map(cell).collect::<Result<Vec<_>, _>>().map(|cells| cells.join(" "))
    };
    let is_row = |item: &Value| {
        item.as_str().map_or(item.is_array(), |text| text.len() > 1 && text.parse::<u8>().is_err())
    };
    match value {
        Value::Array(items) if items.iter().any(is_row) => {
            let row = |item: &Value| {
                item.as_array()
                    .map_or_else(|| cell(item), |cells| joined(cells))
                    .map(|row| row + "/")
            };
            items.iter().map(row).collect()
        }
        Value::Array(cells) => joined(cells),
        Value::Object(_) => Err("a board must be an array or a string".into()),
        _ => cell(value),
    }
}

/// A board and its goal, each of which may be JSON or plain text.
pub(super) fn board_of_texts(
    start: &str,
    goal: Option<&str>,
    line: usize,
    settings: &Settings,
) -> Reading {
    let plain = |text: &str| {
        if is_json(text) { text_of(&parse(text, line)?) } else { Ok(text.to_owned()) }
    };
    match goal.map(|goal| Goal::named(goal.trim()).ok_or(goal)) {
        Some(Ok(goal)) => {
            one_line::board(&plain(start)?, None, line, &Settings { goal, ..settings.clone() })
        }
        Some(Err(goal)) => one_line::board(&plain(start)?, Some(&plain(goal)?), line, settings),
        None => one_line::board(&plain(start)?, None, line, settings),
    }
}

fn member<'a>(object: &'a Map<String, Value>, names: &[&str]) -> Option<&'a Value> {
    let find = |name: &&str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    names.iter().filter_map(find).map(|(_, value)| value).find(|value| !value.is_null())
}

fn board(value: &Value, line: usize, settings: &Settings) -> Reading {
    let Value::Object(object) = value else {
        return board_of_texts(&text_of(value)?, None, line, settings);
    };
    let start = text_of(member(object, &BOARD_NAMES).ok_or("the object has no `board`")?)?;
    let goal = member(object, &["goal"]).map(text_of).transpose()?;
    board_of_texts(&start, goal.as_deref(), line, settings)
}

/// The boards of a value that is a list of them.
fn listed<'a>(value: &'a Value, settings: &Settings) -> Option<&'a [Value]> {
    match value {
        Value::Object(object) => Some(member(object, &["boards", "puzzles"])?.as_array()?),
        Value::Array(items) => {
            let is_board = |item: &Value| match item {
                Value::Object(_) => true,
                Value::Array(cells) if cells.iter().any(Value::is_array) => true,
                _ => board(item, 0, settings).is_ok_and(|parsed| parsed.puzzle.size().cells() > 4),
            };
            let has_rows = items.len() > 1 && board(value, 0, settings).is_ok();
            (!has_rows && items.iter().any(is_board)).then_some(items)
        }
        _ => None,
    }
}

impl Reader<'_> {
    /// Reads the JSON value that starts on `first`.
    pub(super) fn json(&mut self, first: &Line) {
        let (mut text, mut nesting) = (first.whole.clone(), Nesting::default());
        nesting.scan(&text);
        self.cursor.advance(1);
        // In JSON Lines, a broken line must not swallow the next.
        let opening = first.whole.trim();
        let is_record = opening.len() > 2
            && !(opening.starts_with("[[") || opening.starts_with("[{"))
            || !opening.ends_with([',', '[', '{', ']']);
        while nesting.depth > 0 && nesting.deepest <= MAX_DEPTH && text.len() <= MAX_LINE_BYTES {
            let wait = if text.trim_end().ends_with([',', '[', '{', ':']) {
                Wait::Forever
            } else {
                Wait::Briefly
            };
            let starts_anew = |next: &Line| {
                is_record && next.whole.starts_with(&opening[..1]) || next.kind == Kind::Refused
            };
            let Some(next) = self
                .cursor
                .peek(0, if is_record { wait } else { Wait::Forever })
                .filter(|next| !starts_anew(next))
            else {
                break;
            };
            self.cursor.advance(1);
            nesting.scan(&next.whole);
            text.extend(["\n", &next.whole]);
        }
        if text.len() > MAX_LINE_BYTES {
            self.refuse(
                first.number,
                format!(
                    "the JSON value is longer than the limit of {} MiB: use JSON Lines",
                    MAX_LINE_BYTES >> 20
                ),
            );
            return self.cursor.stop();
        }
        let value = match parse(&text, first.number) {
            Ok(value) => value,
            Err(fault) => return self.emit(first.number, None, Layout::Line, Err(fault)),
        };
        let items = listed(&value, &self.settings);
        let layout =
            if items.is_none() && text.contains('\n') { Layout::Grid } else { Layout::Line };
        for (number, item) in (1..).zip(items.unwrap_or(std::slice::from_ref(&value))) {
            let id = item.as_object().and_then(|object| member(object, &["id", "name"]));
            let id = id.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
            let reading = board(item, first.number, &self.settings);
            let reading = reading.map_err(|fault| {
                if items.is_some() { fault.within(&format!("in item {number}")) } else { fault }
            });
            self.emit(first.number, id, layout, reading);
        }
    }
}
