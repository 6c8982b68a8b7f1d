//! All that is known of one board, and its JSON and CSV forms.

use std::borrow::Cow;

use serde::Serialize;

use crate::input::Layout;
use crate::puzzle::{Notation, Puzzle, PuzzleError};
use crate::solver::{Attempt, GiveUp, Outcome, Solution};

/// Later versions of the record may add fields, and change none.
const VERSION: u32 = 1;
pub(crate) const CSV_HEADER: &str = "id,index,source,status,length,optimal,lower_bound,metric,moves,error,algorithm,generated,seconds,version\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Invalid,
    Timeout,
    OutOfMemory,
    Failed,
}

pub(crate) struct Record<'a> {
    pub id: Option<&'a str>,
    pub index: usize,
    pub source: &'a str,
    pub layout: Layout,
    pub result: Result<(&'a Puzzle, &'a Attempt), &'a PuzzleError>,
}

#[derive(Serialize)]
struct Fields<'a, M> {
    id: Option<Cow<'a, str>>,
    index: usize,
    source: Cow<'a, str>,
    status: Status,
    length: Option<usize>,
    optimal: Option<bool>,
    lower_bound: Option<usize>,
    metric: Option<&'static str>,
    moves: Option<M>,
    error: Option<Cow<'a, str>>,
    algorithm: Option<&'static str>,
    generated: u64,
    seconds: f64,
    version: u32,
}

/// An answer's moves as a JSON array, written without collecting them.
struct MoveList<'a>(&'a Puzzle, &'a Solution, Notation);

impl Serialize for MoveList<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;
        let (mut list, mut written) = (serializer.serialize_seq(Some(self.1.len()))?, Ok(()));
        self.2.each_move(self.0, &self.1.moves, |text| {
            if written.is_ok() {
                written = list.serialize_element(text);
            }
        });
        written.and_then(|()| list.end())
    }
}

/// Keeps a spreadsheet from running the text as a formula.
fn defused(text: Cow<str>) -> Cow<str> {
    if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

impl<'a> Record<'a> {
    pub fn solved(&self) -> Option<(&'a Puzzle, &'a Solution)> {
        let (puzzle, attempt) = self.result.ok()?;
        Some((puzzle, attempt.outcome.solution()?))
    }

    pub fn status(&self) -> Status {
        match self.result.map(|(_, attempt)| &attempt.outcome) {
            Err(_) => Status::Invalid,
            Ok(Outcome::Solved(_)) => Status::Solved,
            Ok(Outcome::Unsolvable) => Status::Unsolvable,
            Ok(Outcome::GaveUp { reason: GiveUp::Timeout, .. }) => Status::Timeout,
            Ok(Outcome::GaveUp { reason: GiveUp::OutOfMemory, .. }) => Status::OutOfMemory,
            Ok(Outcome::GaveUp { .. }) => Status::Failed,
        }
    }

    fn error(&self) -> Option<String> {
        match self.result.map(|(_, attempt)| &attempt.outcome) {
            Err(fault) => Some(fault.with_advice()),
            Ok(Outcome::GaveUp { reason, lower_bound }) => Some(
                format!("{reason}; an answer needs at least {lower_bound} moves")
                    .replace('\n', " "),
            ),
            Ok(_) => None,
        }
    }

    /// The line that stands for a board with no answer.
    pub fn verdict(&self) -> String {
        let kind = if self.result.is_err() { "invalid" } else { "gave up" };
        self.error().map_or_else(|| "unsolvable".to_owned(), |cause| format!("{kind}: {cause}"))
    }

    fn fields<M>(&self, moves: Option<M>, escape: fn(Cow<str>) -> Cow<str>) -> Fields<'a, M> {
        let (attempt, solution) =
            (self.result.ok().map(|result| result.1), self.solved().map(|solved| solved.1));
        Fields {
            id: self.id.map(Cow::from).map(escape),
            index: self.index,
            source: escape(self.source.into()),
            status: self.status(),
            length: solution.map(Solution::len),
            optimal: solution.map(Solution::is_optimal),
            lower_bound: match attempt.map(|attempt| &attempt.outcome) {
                Some(Outcome::GaveUp { lower_bound, .. }) => Some(*lower_bound),
                _ => solution.map(Solution::lower_bound),
            },
            metric: attempt.map(|attempt| attempt.metric.into()),
            moves,
            error: self.error().map(Cow::from).map(escape),
            algorithm: attempt.and_then(|attempt| attempt.method),
            generated: attempt.map_or(0, |attempt| attempt.generated),
            seconds: attempt.map_or(0.0, |attempt| attempt.elapsed.as_micros() as f64 / 1e6),
            version: VERSION,
        }
    }

    pub(super) fn write_json(&self, notation: Notation, out: &mut Vec<u8>) {
        let moves = self.solved().map(|(puzzle, solution)| MoveList(puzzle, solution, notation));
        serde_json::to_writer(&mut *out, &self.fields(moves, |text| text))
            .expect("memory takes any record");
        out.push(b'\n');
    }

    pub(super) fn write_csv(&self, notation: Notation, out: &mut Vec<u8>) {
        let moves = self.solved().map(|(puzzle, solution)| {
            let mut moves = String::new();
            notation.each_move(puzzle, &solution.moves, |text| moves.extend([text, " "]));
            moves.pop();
            defused(moves.into())
        });
        let mut writer =
            csv::WriterBuilder::new().has_headers(false).buffer_capacity(512).from_writer(out);
        writer.serialize(self.fields(moves, defused)).expect("memory takes any record");
    }
}
