//! CSV with a header: a record for each board, or a record for each car of one.

use std::sync::Arc;

use csv::StringRecord;

use super::rows::{DELIMITERS, Rows, record_of};
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Content, Kind, Line};
use crate::input::names::{self, Name};
use crate::input::parse::numbered::{FEWEST_COLUMNS, stem};
use crate::input::parse::one_line;
use crate::input::parse::record::{Datum, Shared, of_fields};
use crate::input::parse::rush_hour::{Car, of_cars};
use crate::input::settings::Settings;
use crate::input::stream::{Stream, Wait};
use crate::puzzle::{MAX_PIECES, MAX_SIDE, PuzzleError};

const CAR_COLUMNS: [&[&str]; 4] =
    [&["col", "column", "x"], &["row", "y"], &["orientation", "direction"], &["length", "len"]];

/// Where a table has its boards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// In this column.
    Board(usize),
    /// A cell in each of a run of numbered columns.
    Cells,
    /// In the columns of [`CAR_COLUMNS`].
    Cars([usize; 4]),
}

struct Header {
    delimiter: u8,
    names: Vec<String>,
    form: Form,
}

fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| names::plain(name) == *wanted))
}

fn is_board(text: &str, settings: &Settings) -> bool {
    text.len() > 7 && one_line::entry(text, 0, &Shared::new(), settings).board.is_ok()
}

impl Form {
    fn of(names: &[String]) -> Option<Self> {
        let rank = |name: &String| names::rank_as_start(&names::plain(name), Name::of(name));
        let mut runs =
            names.chunk_by(|one, other| stem(one).is_some_and(|own| Some(own) == stem(other)));
        if let Some(run) = runs.find(|run| run.len() >= FEWEST_COLUMNS) {
            // Bare numbers could be a board, unless an index column stands before them.
            let is_named = run[0].contains(char::is_alphabetic) && run[0] != run[1];
            let is_counted = run.iter().zip(0..).all(|(name, number)| name.parse() == Ok(number));
            let has_index = ["id", "index", "unnamed0"].contains(&names::plain(&names[0]).as_str());
            return (is_named || is_counted && has_index).then_some(Self::Cells);
        }
        if let Some((_, board)) =
            names.iter().zip(0..).filter_map(|(name, at)| Some((rank(name)?, at))).min()
        {
            return Some(Self::Board(board));
        }
        let [x, y, way, length] = CAR_COLUMNS.map(|wanted| column(names, wanted));
        Some(Self::Cars([x?, y?, way?, length?]))
    }
}

impl Header {
    fn of(line: &Line) -> Option<Self> {
        let mut delimiters = DELIMITERS.iter().filter(|mark| line.whole.as_bytes().contains(mark));
        delimiters.find_map(|&delimiter| {
            let mut names: Vec<_> = record_of(line, delimiter)?.iter().map(str::to_owned).collect();
            while names.pop_if(|name| name.is_empty()).is_some() {}
            // A data frame's index has no name.
            if names.len() > 1
                && names[0].is_empty()
                && !names[1].is_empty()
                && delimiter != b'|'
                && column(&names, names::ID).is_none()
            {
                names[0] = "id".to_owned();
            }
            let form = Form::of(&names)
                .filter(|_| names.iter().filter(|name| !name.is_empty()).count() > 1)?;
            // Between bars, numbered names are the labels of blocks.
            (form != Form::Cells || delimiter != b'|').then_some(Self { delimiter, names, form })
        })
    }

    /// Whether it is a header rather than a title with a comma in it, judging by the line below.
    fn heads(&self, line: &Line, below: &Line, settings: &Settings) -> bool {
        let Some(record) = record_of(below, self.delimiter) else { return false };
        let is_padded = line.whole.starts_with(self.delimiter as char) && record.get(0) == Some("");
        let is_known = |name: &&String| {
            let plain = names::plain(name);
            names::rank_as_board(&plain).is_some()
                || names::ID.contains(&plain.as_str())
                || names::is_setting(&plain)
                || Name::of(name).is_some()
        };
        let is_sound = || self.entry(&record, 0, &Shared::new(), settings).board.is_ok();
        let is_filled = record.len() >= self.names.len() || below.whole.contains('"');
        match self.form {
            Form::Cars(_) => true,
            // Over a grid that a data frame wrote, the first row has large numbers.
            Form::Cells if line.whole.contains(char::is_alphabetic) => true,
            Form::Cells => {
                !is_padded
                    && below
                        .tiles
                        .iter()
                        .skip(1)
                        .filter(|&&tile| tile as usize > below.width)
                        .count()
                        < 2
            }
            Form::Board(_) if self.names.iter().filter(is_known).count() > 1 => {
                is_filled || !is_board(&below.whole, settings)
            }
            Form::Board(_) => {
                is_filled
                    && (is_sound() || below.kind != Kind::Row && !is_board(&below.whole, settings))
            }
        }
    }

    fn entry(
        &self,
        record: &StringRecord,
        line: usize,
        shared: &Shared,
        settings: &Settings,
    ) -> Entry {
        let mut values: Vec<_> = record.iter().collect();
        let count = self.names.len();
        let spill;
        match self.form {
            // A board with commas and no quotes spills into the fields after it.
            Form::Board(board) if values.len() > count => {
                let end = board + values.len() - count;
                let is_padding = values[count..].iter().all(|value| value.is_empty());
                spill = values[board..=end].join(",");
                if !is_padding {
                    values.splice(board..=end, [spill.as_str()]);
                }
            }
            Form::Cells
                if values.len() < count
                    || values[count..].iter().any(|value| !value.is_empty()) =>
            {
                return Entry::refusal(
                    line,
                    format!("there are {} fields, but the header has {count}", values.len()),
                );
            }
            _ => {}
        }
        let fields = self.names.iter().zip(values).filter(|(name, _)| !name.is_empty());
        of_fields(
            fields.map(|(name, value)| (name.as_str(), Datum::Text(value.into()))),
            shared,
            line,
            settings,
        )
    }

    /// Whether a record of several lines is one, rather than boards that a stray quote has joined.
    fn may_span_lines(&self, record: &StringRecord, settings: &Settings) -> bool {
        let has_board = |text: &str| {
            text.split(char::from(self.delimiter))
                .chain(text.split('"'))
                .any(|part| is_board(part, settings))
        };
        let hides_board = |field: &str| field.lines().skip(1).any(has_board);
        record.len() == self.names.len() && !record.iter().any(hides_board)
    }
}

/// The records under a header, which go on to the end of the input.
pub(in crate::input) struct Table {
    header: Header,
    rows: Rows,
    /// The cars under the last header, each with its line.
    cars: Vec<(usize, Option<Car>)>,
}

impl Table {
    /// Passes `line`, which is next, if it is a header.
    pub fn begin(stream: &mut Stream, line: &Line, settings: &Settings) -> Option<Self> {
        let header = Header::of(line)?;
        let is_bare = !line.whole.contains(char::is_alphabetic);
        if !is_bare && header.form != Form::Cells && is_board(&line.whole, settings) {
            return None;
        }
        let below = stream.after(line, if is_bare { Wait::Briefly } else { Wait::Forever });
        if !below.map_or(!is_bare, |below| header.heads(line, &below, settings)) {
            return None;
        }
        stream.pass(line);
        stream.queues.content = Content::Records;
        Some(Self { rows: Rows::new(header.delimiter), header, cars: Vec::new() })
    }

    /// Reads the record that `first` begins. Not every record ends a board.
    pub fn read(
        &mut self,
        first: &Arc<Line>,
        stream: &mut Stream,
        shared: &Shared,
        settings: &Settings,
    ) -> Option<Entry> {
        let is_comment = first.has_comment_mark()
            || first.kind == Kind::Comment
                && !first.whole.contains(char::from(self.header.delimiter));
        if is_comment || matches!(first.kind, Kind::Empty | Kind::Ruled) || first.fault().is_some()
        {
            stream.skip_while(|part| {
                part.index == first.index || first.is_cut && part.number == first.number
            });
            return first.fault().map(|cause| Entry::refusal(first.number, cause));
        }
        let last = self.read_record(first, stream, settings);
        stream.pass(last.as_ref().unwrap_or(first));
        if last.is_none() {
            return Some(Entry::refusal(
                first.number,
                "a quote opens a field and does not close it",
            ));
        }
        let Self { header, rows: Rows { record, .. }, .. } = self;
        if record.iter().zip(&header.names).all(|(field, name)| field.eq_ignore_ascii_case(name)) {
            return self.finish(settings);
        }
        let Form::Cars(columns) = header.form else {
            return Some(header.entry(record, first.number, shared, settings));
        };
        let label = column(&header.names, &["car", "label", "id", "name", "vehicle"]);
        let words = columns.map(|column| record.get(column).unwrap_or_default());
        if self.cars.len() <= MAX_PIECES {
            let car = Car::new(label.and_then(|column| record.get(column)), words, 1, first.number);
            self.cars.push((first.number, car));
        }
        None
    }

    /// Parses the next record, and gives its last line. `None` if a stray quote spoils it.
    fn read_record(
        &mut self,
        first: &Arc<Line>,
        stream: &mut Stream,
        settings: &Settings,
    ) -> Option<Arc<Line>> {
        let last = self.rows.read(first, stream, [2 * MAX_SIDE + 2, usize::MAX])?;
        let is_one =
            last.index == first.index || self.header.may_span_lines(&self.rows.record, settings);
        is_one.then_some(last)
    }

    /// The board of the cars so far, if there are any.
    pub fn finish(&mut self, settings: &Settings) -> Option<Entry> {
        let first = self.cars.first()?.0;
        let cause =
            "this is not a car: H or V, a column and a row from 1, and a length of 2 or more";
        let cars = self.cars.drain(..).map(|(line, car)| car.ok_or(PuzzleError::at(line, cause)));
        let cars: Result<Vec<_>, _> = cars.collect();
        let board = cars.and_then(|cars| of_cars(&cars, None, Vec::new(), settings));
        Some(Entry::new(first, Layout::Grid, board))
    }

    pub fn lists_cars(&self) -> bool {
        matches!(self.header.form, Form::Cars(_))
    }
}
