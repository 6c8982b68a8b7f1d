//! Splits an answer file into its answers: lines, paragraphs, JSON records or CSV rows.

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::input::{Entry, Layout};
use crate::puzzle::{Metric, excerpt};

/// What the moves may be called, as a key or a column.
const MOVES: [&str; 4] = ["moves", "solution", "answer", "actions"];

/// What a file says of one board.
#[derive(Clone)]
pub(crate) struct Claim {
    /// Where it starts in its file.
    pub line: usize,
    pub id: Option<String>,
    /// Its board's number, from 1, if it says.
    pub index: Option<usize>,
    pub metric: Option<Metric>,
    /// Moves, or a verdict such as `unsolvable`; or why the record cannot be read.
    pub text: Result<String, String>,
}

impl Claim {
    pub fn new(line: usize, text: Result<String, String>) -> Self {
        Self { line, id: None, index: None, metric: None, text }
    }

    /// `field` gives the text under a name in any letter case, unless it is null.
    fn of_record(line: usize, field: impl Fn(&str) -> Option<String>) -> Self {
        let filled = |name| field(name).filter(|text| !text.is_empty());
        let text = match (filled("status").as_deref(), MOVES.into_iter().find_map(&field)) {
            (Some("unsolvable"), _) => Ok("unsolvable".to_owned()),
            (Some(status @ ("invalid" | "timeout" | "out_of_memory" | "failed")), _) => {
                Ok(format!("gave up: {status}"))
            }
            (_, moves) => moves.ok_or_else(|| "the record has no moves".to_owned()),
        };
        let (index, metric) = (
            filled("index").and_then(|index| index.parse().ok()),
            filled("metric").and_then(|metric| metric.parse().ok()),
        );
        Self { line, id: filled("id").or_else(|| filled("name")), index, metric, text }
    }
}

/// The answers in `text`. Plain ones are laid out as `solve` writes those to `boards`.
pub(crate) fn claims_of(text: &str, boards: &[Entry]) -> Vec<Claim> {
    records_of(text).unwrap_or_else(|| lines_of(text, boards))
}

/// `None` unless `text` is JSON or CSV, which can be read without knowing the boards.
pub(crate) fn records_of(text: &str) -> Option<Vec<Claim>> {
    let after_bracket = text.trim_start().strip_prefix('[').unwrap_or(text);
    if after_bracket.trim_start().starts_with('{') {
        Some(json_claims(text))
    } else {
        csv_claims(text)
    }
}

pub(crate) fn lines_of(text: &str, boards: &[Entry]) -> Vec<Claim> {
    labelled_lines(text, boards).unwrap_or_else(|| plain_claims(text, boards))
}

/// An object's keys and values as they are written, which takes far less time than a map.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::with_capacity(20)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a record")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn json_text(value: &RawValue) -> Option<String> {
    let raw = value.get();
    // A list of plain words reads as it is written, which is far quicker.
    if !raw.starts_with(['"', '[']) || raw.starts_with('[') && !raw.contains('\\') {
        return (raw != "null").then(|| raw.to_owned());
    }
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Some(match serde_json::from_str(raw).ok()? {
        Value::Array(moves) => moves.iter().map(word).collect::<Vec<_>>().join(" "),
        other => word(&other),
    })
}

/// Records one after another, or in a list. After a broken one, reading goes on at the next line.
fn json_claims(text: &str) -> Vec<Claim> {
    let (mut claims, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        let record = rest
            .trim_start_matches(|letter: char| letter.is_whitespace() || "[],".contains(letter));
        line += rest[..rest.len() - record.len()].matches('\n').count();
        let mut stream = serde_json::Deserializer::from_str(record).into_iter::<Members>();
        let taken = match stream.next() {
            None => return claims,
            Some(Ok(Members(members))) => {
                let is_named = |key: &str, name: &str| {
                    key.len() == name.len() + 2 && key.trim_matches('"').eq_ignore_ascii_case(name)
                };
                let field = |name: &str| {
                    json_text(members.iter().find(|member| is_named(member.0.get(), name))?.1)
                };
                claims.push(Claim::of_record(line, field));
                stream.byte_offset()
            }
            Some(Err(_)) => {
                let taken = record.find('\n').unwrap_or(record.len());
                claims.push(Claim::new(
                    line,
                    Err(format!("the JSON is broken: {}", excerpt(&record[..taken]))),
                ));
                taken
            }
        };
        line += record[..taken].bytes().filter(|&byte| byte == b'\n').count();
        rest = &record[taken..];
    }
}

/// `None` unless the first line is a header with a column of moves.
fn csv_claims(text: &str) -> Option<Vec<Claim>> {
    let header = text.trim_start().lines().next()?;
    let delimiter = header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let names: Vec<_> = reader.headers().ok()?.iter().map(str::to_lowercase).collect();
    names.iter().find(|name| MOVES.contains(&name.as_str()))?;
    let claim = |row: csv::StringRecord| {
        let cell = |name: &str| {
            let text = row.get(names.iter().position(|known| known == name)?)?;
            // Our own CSV keeps a spreadsheet from running such text.
            Some(
                text.strip_prefix('\'')
                    .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
                    .unwrap_or(text)
                    .to_owned(),
            )
        };
        Claim::of_record(row.position().map_or(1, |position| position.line() as usize), cell)
    };
    Some(
        reader
            .into_records()
            .flatten()
            .filter(|row| row.iter().any(|cell| !cell.is_empty()))
            .map(claim)
            .collect(),
    )
}

/// Lines of `ID: MOVES`, if the first names a board so.
fn labelled_lines(text: &str, boards: &[Entry]) -> Option<Vec<Claim>> {
    let parts = |line: &str| {
        let (id, moves) =
            line.split_once(": ").or_else(|| Some((line.trim_end().strip_suffix(':')?, "")))?;
        Some((id.trim().to_owned(), moves.to_owned()))
    };
    let (first, _) = parts(text.trim_start().lines().next()?)?;
    boards.iter().find(|board| board.id.as_ref() == Some(&first))?;
    let claim = |(number, line): (usize, &str)| match parts(line) {
        Some((id, moves)) => Claim { id: Some(id), ..Claim::new(number, Ok(moves)) },
        None => Claim::new(number, Ok(line.to_owned())),
    };
    Some((1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(claim).collect())
}

fn plain_claims(text: &str, boards: &[Entry]) -> Vec<Claim> {
    if boards.len() == 1 {
        return vec![Claim::new(1, Ok(text.to_owned()))];
    }
    let is_blank = |line: &(usize, &str)| line.1.trim().is_empty();
    let is_line_each = text.trim_end().lines().count() == boards.len()
        && !text.trim_end().lines().any(|line| line.trim().is_empty());
    let (mut lines, mut claims, mut was_paragraph) =
        ((1..).zip(text.lines()).peekable(), Vec::new(), None);
    for board in boards {
        let is_paragraph = board.layout == Layout::Grid && !is_line_each;
        let Some(&(mut number, _)) = lines.peek() else { break };
        if was_paragraph.replace(is_paragraph).is_some_and(|was| was || is_paragraph)
            && lines.next_if(is_blank).is_some()
        {
            number += 1;
        }
        let own: Vec<_> = match is_paragraph {
            true => std::iter::from_fn(|| lines.next_if(|line| !is_blank(line)))
                .map(|line| line.1)
                .collect(),
            false => lines.next().map(|line| line.1).into_iter().collect(),
        };
        claims.push(Claim::new(number, Ok(own.join("\n"))));
    }
    claims.extend(
        lines
            .find(|line| !is_blank(line))
            .map(|(number, line)| Claim::new(number, Ok(line.to_owned()))),
    );
    claims
}
