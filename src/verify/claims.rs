//! Splits an answer file into what it claims for each board, and reads the moves.

use serde::Deserialize;

use crate::input::Layout;
use crate::output::{CSV_HEADER, Format, separator};
use crate::puzzle::Notation;
use crate::puzzle::{Board, Direction, Metric, Move, Puzzle, excerpt};

/// One board's answer as text: moves, or a verdict such as `unsolvable`.
pub(super) struct Claim {
    pub text: String,
    pub metric: Option<Metric>,
}

#[derive(Deserialize)]
struct Record<M> {
    index: Option<usize>,
    status: Option<String>,
    metric: Option<String>,
    moves: Option<M>,
}

/// Puts records at their indexes, since they may have been written out of order.
fn by_index(
    records: impl Iterator<Item = Result<Record<String>, String>>,
    boards: usize,
) -> Result<Vec<Option<Claim>>, String> {
    let mut claims: Vec<_> = std::iter::repeat_with(|| None).take(boards).collect();
    for (position, record) in (1..).zip(records) {
        let Record { index, status, metric, moves } = record?;
        let text = match status.as_deref() {
            None | Some("solved") => moves.unwrap_or_default(),
            Some("unsolvable") => "unsolvable".to_owned(),
            Some(other) => format!("gave up: {other}"),
        };
        let claim = Claim {
            text,
            metric: <Metric as strum::VariantArray>::VARIANTS
                .iter()
                .copied()
                .find(|known| Some(known.into()) == metric.as_deref()),
        };
        let index = index.unwrap_or(position);
        match claims.get_mut(index.wrapping_sub(1)) {
            Some(slot @ None) => *slot = Some(claim),
            _ => return Err(format!("there is one record too many, for board {index}")),
        }
    }
    Ok(claims)
}

/// A claim for each board, or `None` where the file has none.
pub(super) fn claims(text: &str, layouts: &[Layout]) -> Result<Vec<Option<Claim>>, String> {
    if text.trim_start().starts_with('{') {
        let records = serde_json::Deserializer::from_str(text).into_iter().map(|record| {
            let Record::<Vec<serde_json::Value>> { index, status, metric, moves } =
                record.map_err(|fault| format!("the JSON is broken: {fault}"))?;
            let word = |value: &serde_json::Value| {
                value.as_str().map_or_else(|| value.to_string(), str::to_owned) + " "
            };
            Ok(Record {
                index,
                status,
                metric,
                moves: moves.map(|moves| moves.iter().map(word).collect()),
            })
        });
        return by_index(records, layouts.len());
    }
    if text.starts_with(&CSV_HEADER[..CSV_HEADER.find("status").unwrap_or(0)]) {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        return by_index(
            reader.deserialize().map(|record| record.map_err(|fault| fault.to_string())),
            layouts.len(),
        );
    }

    let claim = |text: &str| Some(Claim { text: text.to_owned(), metric: None });
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if layouts.len() == 1 {
        return Ok(vec![claim(&text)]);
    }
    let is_line_each =
        text.lines().count() == layouts.len() && !text.lines().any(|line| line.trim().is_empty());
    let (mut lines, mut before) = (text.lines().peekable(), None);
    let mut next = |&layout: &Layout| {
        let is_paragraph = Format::Moves.is_paragraph(layout) && !is_line_each;
        if !separator(before.replace(is_paragraph), is_paragraph).is_empty() && !is_line_each {
            lines.peek()?;
            lines.next_if(|line| line.trim().is_empty());
        }
        if !is_paragraph {
            return claim(lines.next()?);
        }
        claim(
            &std::iter::from_fn(|| lines.next_if(|line| !line.trim().is_empty()))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    let claims = layouts.iter().map(&mut next).collect();
    if lines.any(|line| !line.trim().is_empty()) {
        Err("there are more answers than boards".to_owned())
    } else {
        Ok(claims)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // Brackets round a list are passed over, but a block may be labelled with one.
    let list = text.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    list.unwrap_or(text)
        .split(|letter: char| letter.is_whitespace() || ",;\"'".contains(letter))
        .filter(|word| !word.is_empty())
}

fn route(letters: &str) -> Option<Vec<Direction>> {
    letters.chars().map(Direction::from_letter).collect()
}

/// Whether a tile answer is written in directions.
pub(super) fn has_letters(text: &str) -> bool {
    words(text).next().is_some_and(|word| route(word).is_some())
}

/// Whether every word is a move in some notation, legal or not.
pub(super) fn is_readable(text: &str) -> bool {
    words(text).all(|word| {
        word.parse::<u32>().is_ok() || route(word.rsplit(':').next().unwrap_or(word)).is_some()
    })
}

/// The moves, or why each cannot be read. Letters are the blank's unless `notation` says otherwise.
pub(super) fn moves<'a>(
    text: &'a str,
    puzzle: &'a Puzzle,
    notation: Notation,
) -> Box<dyn Iterator<Item = Result<Move, String>> + 'a> {
    let unreadable = |word: &str| format!("{} is not a move", excerpt(word));
    let Board::Tiles(board) = &puzzle.0 else {
        let block = |word: &str| {
            word.rsplit_once(':').and_then(|(label, letters)| {
                Some(Move::Block { label: label.to_owned(), route: route(letters)? })
            })
        };
        return Box::new(words(text).map(move |word| block(word).ok_or_else(|| unreadable(word))));
    };
    if !has_letters(text) {
        return Box::new(
            words(text).map(move |word| word.parse().map(Move::Tile).map_err(|_| unreadable(word))),
        );
    }
    let (mut tiles, mut blank) = (board.start.clone(), board.start_blank());
    let slide = move |letter: char| {
        let way = Direction::from_letter(letter).ok_or_else(|| unreadable(&letter.to_string()))?;
        let (mover, way) = if notation == Notation::Tile {
            ("no tile can", way.opposite())
        } else {
            ("the blank cannot", way)
        };
        let cell = board.size.step(blank, way).ok_or_else(|| format!("{mover} go {letter}"))?;
        let tile = tiles[cell];
        tiles.swap(cell, std::mem::replace(&mut blank, cell));
        Ok(Move::Tile(tile))
    };
    Box::new(words(text).flat_map(str::chars).map(slide))
}
