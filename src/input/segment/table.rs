//! CSV with a header: a record for each board, or a record for each car of one.

use std::cell::{Cell, RefCell};

use csv::{ReaderBuilder, StringRecord, Trim};

use super::board::Context;
use super::line::{Kind, Line};
use super::lookahead::{Bytes, Lookahead, Wait};
use crate::input::entry::{Entry, Layout};
use crate::input::names;
use crate::input::parse::record::{Datum, of_fields};
use crate::input::parse::rush_hour::{Car, of_cars};
use crate::puzzle::{MAX_PIECES, MAX_SIDE, PuzzleError};

const CAR_COLUMNS: [&[&str]; 4] =
    [&["col", "column", "x"], &["row", "y"], &["orientation", "direction"], &["length", "len"]];

pub(super) struct Header {
    delimiter: u8,
    names: StringRecord,
    plain: Vec<String>,
}

fn builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    builder
}

impl Header {
    pub fn of(line: &Line, context: &Context) -> Option<Self> {
        let text = line.whole.as_bytes();
        let has_word = text.len() < 1 << 16
            && text.windows(4).any(|run| run.iter().all(u8::is_ascii_alphabetic));
        let delimiters = b",;\t|".iter().filter(|delimiter| has_word && text.contains(delimiter));
        let header = delimiters.filter_map(|&delimiter| {
            let names = builder(delimiter).from_reader(text).records().next()?.ok()?;
            Some(Self { delimiter, plain: names.iter().map(names::plain).collect(), names })
        });
        let is_table =
            |header: &Self| header.plain.iter().filter(|name| !name.is_empty()).count() > 1;
        let mut tables = header.filter(is_table);
        let header = tables.find(|header| {
            header.column(names::BOARD).is_some() || header.car_columns().is_some()
        })?;
        (!context.is_board_alone(line)).then_some(header)
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.plain.iter().position(|title| title == name))
    }

    fn car_columns(&self) -> Option<[usize; 4]> {
        let [column, row, way, length] = CAR_COLUMNS.map(|names| self.column(names));
        self.column(names::BOARD).is_none().then_some([column?, row?, way?, length?])
    }

    fn entry(&self, record: &StringRecord, line: usize, context: &Context) -> Entry {
        // A board with commas and no quotes spills into the fields after it.
        let (board, spilled) =
            (self.column(names::BOARD).unwrap_or(0), record.len().saturating_sub(self.names.len()));
        let start = record.iter().skip(board).take(1 + spilled).collect::<Vec<_>>().join(",");
        let field = |column: usize| match column.cmp(&board) {
            std::cmp::Ordering::Less => record.get(column),
            std::cmp::Ordering::Equal => Some(start.as_str()),
            std::cmp::Ordering::Greater => record.get(column + spilled),
        };
        let fields = self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let fields =
            fields.map(|(column, name)| (name, Datum::Text(field(column).unwrap_or_default())));
        of_fields(fields, line, &context.settings)
    }

    /// Whether a record of several lines is one, rather than boards that a stray quote has joined.
    fn may_span_lines(&self, record: &StringRecord, context: &Context) -> bool {
        let is_board =
            |text: &str| text.len() > 7 && context.is_board_alone(&Line::new(0, text.to_owned()));
        let has_board = |text: &str| {
            text.split(char::from(self.delimiter)).chain(text.split('"')).any(is_board)
        };
        let is_drawn = |column| {
            [names::BOARD, names::GOAL].iter().any(|names| self.column(names) == Some(column))
        };
        let hides_board = |(column, field): (usize, &str)| {
            field.contains('\n') && field.lines().skip(is_drawn(column).into()).any(has_board)
        };
        record.len() == self.names.len() && !record.iter().enumerate().any(hides_board)
    }
}

/// Reads the rest of the input as the records under `header`, which is the next line.
pub(super) fn read(
    ahead: &mut Lookahead,
    header: &Header,
    context: &Context,
    emit: &mut dyn FnMut(&mut Lookahead, Entry),
) {
    ahead.advance(1);
    let (ahead, fed, is_cut_off) = (RefCell::new(ahead), Cell::new(0), Cell::new(false));
    let new_parser = || {
        builder(header.delimiter).from_reader(Bytes::new(|| {
            let line = ahead.borrow_mut().peek(fed.get(), Wait::Briefly);
            let line = line.filter(|line| line.fault().is_none() && fed.get() <= 2 * MAX_SIDE + 1);
            fed.set(fed.get() + usize::from(line.is_some()));
            is_cut_off.set(line.is_none());
            line
        }))
    };
    let (mut parser, mut record, mut cars) = (new_parser(), StringRecord::new(), Cars::default());
    loop {
        let Some(first) = ahead.borrow_mut().peek(0, Wait::Forever) else { break };
        if matches!(first.kind, Kind::Blank | Kind::Frame) || first.fault().is_some() {
            let mut ahead = ahead.borrow_mut();
            ahead.advance(1);
            if let Some(cause) = first.fault() {
                ahead.skip_while(|line| line.number == first.number);
                emit(&mut ahead, Entry::refusal(first.number, cause));
            }
            continue;
        }
        fed.set(0);
        let is_read = parser.read_record(&mut record).is_ok() && !is_cut_off.get();
        let is_sound = is_read && (fed.get() == 1 || header.may_span_lines(&record, context));
        let mut ahead = ahead.borrow_mut();
        ahead.advance(if is_sound { fed.get() } else { 1 });
        let is_comment = first.whole.starts_with(['#', '!']) || first.whole.starts_with("//");
        let is_one_field = record.iter().filter(|field| !field.is_empty()).count() < 2;
        if !is_sound {
            parser = new_parser();
            if !is_comment {
                emit(
                    &mut ahead,
                    Entry::refusal(first.number, "a quote opens a field and does not close it"),
                );
            }
        } else if record.iter().map(names::plain).eq(header.plain.iter().map(String::as_str)) {
            cars.finish(context).into_iter().for_each(|entry| emit(&mut ahead, entry));
        } else if is_comment && is_one_field && !context.is_board_alone(&first) {
            continue;
        } else if let Some(columns) = header.car_columns() {
            cars.add(header, columns, &record, first.number);
        } else {
            let entry = header.entry(&record, first.number, context);
            if entry.board.is_ok() || !is_comment || record.len() == header.names.len() {
                emit(&mut ahead, entry);
            }
        }
    }
    cars.finish(context).into_iter().for_each(|entry| emit(&mut ahead.borrow_mut(), entry));
}

/// The cars under one header, each with its line.
#[derive(Default)]
struct Cars(Vec<(usize, Option<Car>)>);

impl Cars {
    fn add(&mut self, header: &Header, columns: [usize; 4], record: &StringRecord, line: usize) {
        let label = header
            .column(&["car", "label", "id", "name", "vehicle"])
            .and_then(|column| record.get(column));
        let words = columns.map(|column| record.get(column).unwrap_or_default());
        if self.0.len() <= MAX_PIECES {
            self.0.push((line, Car::new(label, words, 1, line)));
        }
    }

    fn finish(&mut self, context: &Context) -> Option<Entry> {
        let first = self.0.first()?.0;
        let cause =
            "this is not a car: H or V, a column and a row from 1, and a length of 2 or more";
        let cars = self.0.drain(..).map(|(line, car)| car.ok_or(PuzzleError::at(line, cause)));
        let board = cars
            .collect::<Result<Vec<_>, _>>()
            .and_then(|cars| of_cars(&cars, None, &context.settings));
        Some(Entry::new(first, Layout::Grid, board))
    }
}
