//! All that is known of one board, and its JSON form.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::input::Entry;
use crate::puzzle::{Notation, Puzzle};
use crate::runtime::schedule::{Turn, Weight};
use crate::solver::{Attempt, GiveUp, Outcome, Solution, Solver};

/// Later releases may add fields to this version, and change none.
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Invalid,
    Timeout,
    OutOfMemory,
    Failed,
}

impl Status {
    pub fn of(reason: &GiveUp) -> Self {
        match reason {
            GiveUp::Timeout | GiveUp::NodeLimit => Self::Timeout,
            GiveUp::OutOfMemory | GiveUp::SpaceTooLarge => Self::OutOfMemory,
            GiveUp::MetricUnsuited => Self::Invalid,
            _ => Self::Failed,
        }
    }
}

/// All that is known of one board: what the command writes with `--format jsonl`.
///
/// ```
/// use slidesolve::{Puzzle, Solver};
///
/// let record = Solver::default().record("1 2/0 3".parse::<Puzzle>()?);
/// assert!(record.outcome().unwrap().solution().is_some() && record.nodes() < 100);
/// assert!(record.to_json().contains(r#""status":"solved","length":1,"optimal":true"#));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) entry: Entry,
    /// The input's name, which only the command knows.
    pub(crate) source: Option<Arc<str>>,
    /// `None` if the board is invalid.
    pub(crate) attempt: Option<Attempt>,
}

impl Solver {
    /// Solves a [`Puzzle`] or an [`Entry`], and keeps all that is known of it.
    pub fn record(&self, board: impl Into<Entry>) -> Record {
        self.with_turn_in_time(|turn| self.record_in_turn(board.into(), turn))
    }

    /// Like [`Solver::solve_each`], with a record for each entry. Invalid boards get theirs too.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidesolve::{Reader, Solver};
    ///
    /// let entries = Reader::new().read("1 2/0 3\n1 1/0 3\n".as_bytes());
    /// let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
    /// let mut lines = Vec::new();
    /// Solver::default().record_each(entries, |record| {
    ///     lines.push(record.to_json());
    ///     ControlFlow::Continue(())
    /// });
    /// assert!(lines[1].contains(r#""index":2,"source":null,"status":"invalid""#));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn record_each(
        &self,
        entries: impl IntoIterator<Item = Entry, IntoIter: Send>,
        mut take: impl FnMut(Record) -> ControlFlow<()>,
    ) {
        let entries = entries.into_iter();
        let expected = entries.size_hint().0 as u64;
        let weigh = |entry: &Entry| entry.puzzle().map_or(Weight::SLIGHT, Weight::of);
        let work = |entry, turn: &Turn| self.record_in_turn(entry, turn);
        let give = |record| take(record).continue_value().ok_or(());
        _ = self.map(entries, expected, weigh, work, give);
    }

    pub(crate) fn record_in_turn(&self, entry: Entry, turn: &Turn) -> Record {
        let attempt = entry.puzzle().map(|puzzle| self.attempt(puzzle, turn));
        Record { entry, source: None, attempt }
    }
}

/// The fields before the moves.
#[derive(Serialize)]
pub(crate) struct Head<'a> {
    id: Option<Cow<'a, str>>,
    index: usize,
    source: Option<Cow<'a, str>>,
    status: Status,
    length: Option<usize>,
    optimal: Option<bool>,
    lower_bound: Option<usize>,
    metric: Option<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct Tail<'a> {
    error: Option<Cow<'a, str>>,
    algorithm: Option<&'static str>,
    generated: u64,
    seconds: f64,
    version: u32,
    board: Option<Cow<'a, str>>,
    title: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    head: Head<'a>,
    moves: Option<MoveList<'a>>,
    #[serde(flatten)]
    tail: Tail<'a>,
    extra: Option<Extra<'a>>,
}

/// An answer's moves as a JSON array, written without collecting them.
struct MoveList<'a>(&'a Puzzle, &'a Solution, Notation);

impl Serialize for MoveList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1.len()))?;
        self.2.each_move(self.0, &self.1.moves, |text| list.serialize_element(text))?;
        list.end()
    }
}

/// The input's other keys or columns, with their values as they were written.
pub(crate) struct Extra<'a>(&'a [(String, String)]);

impl<'a> Extra<'a> {
    pub fn of(entry: &'a Entry) -> Option<Self> {
        (!entry.extra.is_empty()).then_some(Self(&entry.extra))
    }
}

impl Serialize for Extra<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let raw =
            self.0.iter().map(|(name, json)| Ok((name, serde_json::from_str::<&RawValue>(json)?)));
        serializer
            .collect_map(raw.collect::<serde_json::Result<Vec<_>>>().map_err(S::Error::custom)?)
    }
}

impl Record {
    /// The board, as it was read.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// `None` if the board is invalid.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.attempt.as_ref().map(|attempt| &attempt.outcome)
    }

    /// The nodes that its search generated. That can vary with the threads, the tables and the batch.
    pub fn nodes(&self) -> u64 {
        self.attempt.as_ref().map_or(0, |attempt| attempt.generated)
    }

    /// One line of JSON, without its end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.json(Notation::Number)).expect("every field has a JSON form")
    }

    pub(crate) fn solved(&self) -> Option<(&Puzzle, &Solution)> {
        Some((self.entry.puzzle()?, self.outcome()?.solution()?))
    }

    pub(crate) fn status(&self) -> Status {
        match self.outcome() {
            None => Status::Invalid,
            Some(Outcome::Solved(_)) => Status::Solved,
            Some(Outcome::Unsolvable) => Status::Unsolvable,
            Some(Outcome::GaveUp { reason, .. }) => Status::of(reason),
        }
    }

    fn error(&self) -> Option<String> {
        match (&self.entry.board, self.outcome()) {
            (Err(fault), _) => Some(fault.with_advice()),
            (_, Some(Outcome::GaveUp { reason, lower_bound })) => Some(
                format!("{reason}; an answer needs at least {lower_bound} moves")
                    .replace('\n', " "),
            ),
            _ => None,
        }
    }

    /// The line that stands for a board with no answer.
    #[cfg(feature = "cli")]
    pub(crate) fn verdict(&self) -> String {
        let kind = if self.entry.board.is_err() { "invalid" } else { "gave up" };
        self.error().map_or_else(|| "unsolvable".to_owned(), |cause| format!("{kind}: {cause}"))
    }

    pub(crate) fn fields<'a>(&'a self, escape: fn(Cow<str>) -> Cow<str>) -> (Head<'a>, Tail<'a>) {
        let attempt = self.attempt.as_ref();
        let solution = self.outcome().and_then(Outcome::solution);
        let text = |text: &'a Option<String>| text.as_deref().map(Cow::from).map(escape);
        let head = Head {
            id: text(&self.entry.id),
            index: self.entry.index,
            source: self.source.as_deref().map(Cow::from).map(escape),
            status: self.status(),
            length: solution.map(Solution::len),
            optimal: solution.map(Solution::is_optimal),
            lower_bound: match self.outcome() {
                Some(Outcome::GaveUp { lower_bound, .. }) => Some(*lower_bound),
                _ => solution.map(Solution::lower_bound),
            },
            metric: attempt.map(|attempt| attempt.metric.into()),
        };
        let tail = Tail {
            error: self.error().map(Cow::from).map(escape),
            algorithm: attempt.and_then(|attempt| attempt.method).map(Into::into),
            generated: self.nodes(),
            seconds: attempt.map_or(0.0, |attempt| attempt.elapsed.as_micros() as f64 / 1e6),
            version: VERSION,
            board: self.entry.puzzle().map(|puzzle| escape(puzzle.to_string().into())),
            title: text(&self.entry.title),
        };
        (head, tail)
    }

    pub(crate) fn json(&self, notation: Notation) -> impl Serialize {
        let moves = self.solved().map(|(puzzle, solution)| MoveList(puzzle, solution, notation));
        let (head, tail) = self.fields(|text| text);
        Json { head, moves, tail, extra: Extra::of(&self.entry) }
    }
}
