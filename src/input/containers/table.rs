//! CSV with a header: a record for each board, or a record for each car of one.

use std::collections::VecDeque;

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::input::context::Context;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Lookahead, Wait};
use crate::input::names;
use crate::input::parse::record::{Datum, of_fields};
use crate::input::parse::rush_hour::{Car, of_cars};
use crate::puzzle::{MAX_PIECES, MAX_SIDE, PuzzleError};

const CAR_COLUMNS: [&[&str]; 4] =
    [&["col", "column", "x"], &["row", "y"], &["orientation", "direction"], &["length", "len"]];

struct Header {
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
    fn of(line: &Line, context: &Context) -> Option<Self> {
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

    /// Whether `line` is a title or a comment with a comma in it, judging by the line below.
    fn is_text(&self, line: &Line, below: Option<&Line>, context: &Context) -> bool {
        let lists = [names::BOARD, names::GOAL, names::ID, names::ROWS, names::COLUMNS];
        let is_known = |name: &&String| lists.iter().any(|list| list.contains(&name.as_str()));
        let is_sure =
            self.plain.iter().filter(is_known).count() > 1 || self.car_columns().is_some();
        let is_comment = line.is_doubtful;
        let Some(below) = below.filter(|_| !is_sure || is_comment) else { return is_comment };
        let mut records =
            builder(self.delimiter).from_reader(below.whole.as_bytes()).into_records();
        let Some(Ok(record)) = records.next() else { return is_comment };
        let is_sound = self.entry(&record, 0, context).board.is_ok();
        let is_drawn = below.numbers().is_some() || below.label_count().is_some();
        let is_short = record.len() < self.names.len() && !below.whole.contains('"');
        is_short
            || !is_sound
                && (is_comment
                    || is_drawn && record.len() != self.names.len()
                    || context.is_board_alone(below))
            || !is_sound && below.numbers().is_some() && record.iter().all(|field| field.len() < 4)
    }

    /// Whether a quoted field is still open at the end of `line`.
    fn ends_in_quotes(&self, line: &str, mut is_quoted: bool) -> bool {
        // A quote opens a field only at its start, or again right after it has closed.
        let mut may_open = !is_quoted;
        for byte in line.bytes() {
            let has_closed = is_quoted && byte == b'"';
            is_quoted = if byte == b'"' { !is_quoted && may_open } else { is_quoted };
            may_open = has_closed || !is_quoted && byte == self.delimiter;
        }
        is_quoted
    }

    fn car_columns(&self) -> Option<[usize; 4]> {
        let [column, row, way, length] = CAR_COLUMNS.map(|names| self.column(names));
        self.column(names::BOARD).is_none().then_some([column?, row?, way?, length?])
    }

    fn entry(&self, record: &StringRecord, line: usize, context: &Context) -> Entry {
        // A board with commas and no quotes spills into the fields after it.
        let board = self.column(names::BOARD).unwrap_or(0);
        let spilled = record.len().saturating_sub(self.names.len());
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

/// The records under a header, which go on to the end of the input.
pub(in crate::input) struct Table {
    header: Header,
    /// It is given one whole record at a time.
    parser: Reader<VecDeque<u8>>,
    record: StringRecord,
    cars: Cars,
}

impl Table {
    /// Passes `line`, which is next, if it is a header.
    pub fn begin(ahead: &mut Lookahead, line: &Line, context: &Context) -> Option<Self> {
        let header = Header::of(line, context)?;
        let below = ahead.find(1, Wait::Forever, |line| line.is_doubtful);
        if header.is_text(line, below.as_ref().map(|below| &*below.line), context) {
            return None;
        }
        ahead.advance(1);
        let parser = builder(header.delimiter).from_reader(VecDeque::new());
        Some(Self { header, parser, record: StringRecord::new(), cars: Cars::default() })
    }

    /// Reads a record, and says whether there was one.
    pub fn step(
        &mut self,
        ahead: &mut Lookahead,
        context: &Context,
        emit: &mut dyn FnMut(&mut Lookahead, Entry),
    ) -> bool {
        let first = ahead.peek(0, Wait::Forever);
        let entry = match &first {
            Some(first) => self.entry_at(first, ahead, context),
            None => self.cars.finish(context),
        };
        if let Some(entry) = entry {
            emit(ahead, entry);
        }
        first.is_some()
    }

    fn entry_at(
        &mut self,
        first: &Line,
        ahead: &mut Lookahead,
        context: &Context,
    ) -> Option<Entry> {
        if matches!(first.kind, Kind::Blank | Kind::Ruled) || first.fault().is_some() {
            ahead.advance(1);
            if first.is_cut {
                ahead.skip_while(|line| line.number == first.number);
            }
            return first.fault().map(|cause| Entry::refusal(first.number, cause));
        }
        let lines = self.read_record(ahead, context);
        ahead.advance(lines.unwrap_or(1));
        let Self { header, record, cars, .. } = self;
        let is_comment = first.whole.starts_with(['#', '!']) || first.whole.starts_with("//");
        if lines.is_none() {
            let cause = "a quote opens a field and does not close it";
            return (!is_comment).then(|| Entry::refusal(first.number, cause));
        }
        if record.iter().map(names::plain).eq(header.plain.iter().map(String::as_str)) {
            return cars.finish(context);
        }
        // An id may start with `#`, and a board with a wall; but neither with a space after it.
        let is_one_field = record.iter().filter(|field| !field.is_empty()).count() < 2;
        if is_comment
            && (is_one_field && !context.is_board_alone(first)
                || first.whole[1..].starts_with([' ', '/']))
        {
            return None;
        }
        if let Some(columns) = header.car_columns() {
            cars.add(header, columns, record, first.number);
            return None;
        }
        let entry = header.entry(record, first.number, context);
        (entry.board.is_ok() || !is_comment || record.len() == header.names.len()).then_some(entry)
    }

    /// Parses the next record, and counts its lines. `None` if a stray quote spoils it.
    fn read_record(&mut self, ahead: &mut Lookahead, context: &Context) -> Option<usize> {
        let mut lines = Vec::new();
        let mut is_quoted = false;
        while lines.is_empty() || is_quoted {
            let line = ahead.peek(lines.len(), Wait::Briefly);
            let line =
                line.filter(|line| line.fault().is_none() && lines.len() <= 2 * MAX_SIDE + 1)?;
            is_quoted = self.header.ends_in_quotes(&line.whole, is_quoted);
            lines.push(line);
        }
        for line in &lines {
            self.parser.get_mut().extend(line.whole.as_bytes().iter().chain(b"\n"));
        }
        self.parser.read_record(&mut self.record).ok()?;
        (lines.len() == 1 || self.header.may_span_lines(&self.record, context))
            .then_some(lines.len())
    }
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
            .and_then(|cars| of_cars(&cars, None, Vec::new(), &context.settings));
        Some(Entry::new(first, Layout::Grid, board))
    }
}
