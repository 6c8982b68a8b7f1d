//! Answers as the rows of a CSV file with a header.

use std::io::{self, Read};

use csv::{ReaderBuilder, StringRecord, Trim};

use super::copier::Copier;
use super::record;

fn builder(start: &str) -> ReaderBuilder {
    let header = start.trim_start().lines().next().unwrap_or_default();
    let delimiter = header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).flexible(true).trim(Trim::All);
    builder
}

/// Whether the first line is a header with a column of moves.
pub(super) fn begins(start: &str, is_prose: bool) -> bool {
    let is_moves =
        |name: &str| record::names(is_prose).any(|known| name.eq_ignore_ascii_case(known));
    let mut reader = builder(start).from_reader(start.as_bytes());
    reader.headers().is_ok_and(|names| names.iter().any(is_moves))
}

/// `start` is how `source` begins.
pub(super) fn split(start: &str, source: impl Read, copier: &mut Copier) -> io::Result<()> {
    // A row's buffer doubles as it grows, and trimming copies it.
    let longest = copier.longest as u64 / 4;
    let mut reader = builder(start).from_reader(source.take(longest));
    let names: Vec<_> = reader.headers()?.iter().map(str::to_lowercase).collect();
    let mut row = StringRecord::new();
    while reader.read_record(&mut row)? {
        if reader.get_ref().limit() == 0 {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        reader.get_mut().set_limit(longest);
        let cell = |name: &str| {
            let text = row.get(names.iter().position(|known| known == name)?)?;
            // Our own CSV keeps a spreadsheet from running such text.
            let defused =
                text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
            Some(defused.unwrap_or(text).into())
        };
        if row.iter().any(|cell| !cell.is_empty()) {
            let line = row.position().map_or(1, |position| position.line() as usize);
            record::add(line, cell, copier)?;
        }
    }
    Ok(())
}
