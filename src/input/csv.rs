//! CSV with a header that names a column of boards, and perhaps columns of ids and goals.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord, Trim};

use super::Layout;
use super::cursor::{Kind, Line, Wait};
use super::json::{BOARD_NAMES, board_of_texts};
use super::reader::Reader;
use crate::puzzle::MAX_SIDE;

pub(super) struct Table {
    /// Making a parser costs more than a record, so one is given each record in turn.
    parser: csv::Reader<Cursor<Vec<u8>>>,
    header: StringRecord,
    board: usize,
    id: Option<usize>,
    goal: Option<usize>,
}

fn record(parser: &mut csv::Reader<Cursor<Vec<u8>>>, text: String) -> csv::Result<StringRecord> {
    let mut record = StringRecord::new();
    *parser.get_mut() = Cursor::new(text.into_bytes());
    parser.seek_raw(SeekFrom::Start(0), Position::new())?;
    parser.read_record(&mut record).map(|_| record)
}

impl Table {
    pub fn with_header(line: &Line) -> Option<Self> {
        let text = line.text().to_ascii_lowercase();
        BOARD_NAMES.iter().find(|name| text.contains(*name))?;
        b",;\t|".iter().filter(|delimiter| text.as_bytes().contains(delimiter)).find_map(
            |&delimiter| {
                let mut builder = ReaderBuilder::new();
                builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
                let mut parser = builder.from_reader(Cursor::new(Vec::new()));
                // The parser keeps its first record as a header, even when told that there is none.
                parser.set_headers(StringRecord::new());
                let header = std::iter::repeat_with(|| record(&mut parser, text.clone()))
                    .take(2)
                    .last()?
                    .ok()?;
                let column = |names: &[&str]| {
                    names.iter().find_map(|name| header.iter().position(|title| title == *name))
                };
                let (board, id, goal) =
                    (column(&BOARD_NAMES)?, column(&["id", "name"]), column(&["goal"]));
                Some(Self { parser, header, board, id, goal })
            },
        )
    }
}

impl Reader<'_> {
    /// Reads the rest of the input as the records under a header, which is the next line.
    pub(super) fn csv(&mut self, mut table: Table) {
        self.cursor.advance(1);
        while let Some(first) = self.cursor.peek(0, Wait::Forever) {
            let text = self.record_text(&first);
            let record = match record(&mut table.parser, text) {
                _ if first.kind == Kind::Refused => Err(first.whole.clone()),
                record => record.map_err(|fault| fault.to_string()),
            };
            let record = match record {
                Ok(record) => record,
                Err(cause) => {
                    self.refuse(first.number, cause);
                    continue;
                }
            };
            let is_header = record
                .iter()
                .map(str::to_ascii_lowercase)
                .eq(table.header.iter().map(str::to_owned));
            let is_comment = (first.kind == Kind::Comment || first.whole.starts_with('#'))
                && record.len() < table.header.len();
            if is_header || is_comment || first.kind == Kind::Blank {
                continue;
            }
            // A board with commas and no quotes spills into the fields after it.
            let spilled = record.len().saturating_sub(table.header.len());
            let start: Vec<_> = record.iter().skip(table.board).take(1 + spilled).collect();
            let field = |column: Option<usize>| {
                record
                    .get(column.map(|column| {
                        if column > table.board { column + spilled } else { column }
                    })?)
                    .filter(|field| !field.is_empty())
            };
            let reading =
                board_of_texts(&start.join(","), field(table.goal), first.number, &self.settings);
            self.emit(first.number, field(table.id).map(str::to_owned), Layout::Line, reading);
        }
    }

    /// Takes the lines of a record. A quoted field may span lines; a stray quote spans none.
    fn record_text(&mut self, first: &Line) -> String {
        let is_open = |text: &str| text.matches('"').count() % 2 == 1;
        let (mut text, mut lines, mut still_open) = (first.whole.clone(), 1, is_open(&first.whole));
        while still_open
            && lines <= 2 * MAX_SIDE + 1
            && let Some(next) = self.cursor.peek(lines, Wait::Briefly)
        {
            text.extend(["\n", &next.whole]);
            (lines, still_open) = (lines + 1, !is_open(&next.whole));
        }
        self.cursor.advance(if still_open { 1 } else { lines });
        if still_open { first.whole.clone() } else { text }
    }
}
