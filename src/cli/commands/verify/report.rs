//! What `verify` prints: messages, records, a summary or a ranking.

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::marking::{Mark, Marked};
use crate::cli::formats::{Format, csv_row, defused};
use crate::cli::messages::{SOME_FAILED, counted, printable, say};
use crate::cli::progress::{Progress, Stdout};
use crate::verify::{Blame, Fault, ScoreFields};

const CSV_HEADER: &str = "id,index,source,answers,valid,length,shortest,excess,first_bad_move,error,version,fault,distance_left,first_detour,extracted\n";

const RANKING_COLUMNS: &str = "rank, entrant, boards answered, mean length; then answers that are shortest, valid, wrong, unreadable";

/// Which answer a record is about.
#[derive(Serialize)]
struct Subject<'a> {
    id: Option<Cow<'a, str>>,
    index: Option<usize>,
    source: Cow<'a, str>,
    answers: Cow<'a, str>,
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(flatten)]
    score: ScoreFields<'a>,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: Option<usize>) {
        if let Some(value) = value {
            self.sum += value as u64;
            self.count += 1;
        }
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

/// One contestant's totals.
#[derive(Clone, Default)]
struct Totals {
    answers: u64,
    valid: u64,
    shortest: u64,
    wrong: u64,
    unreadable: u64,
    length: Mean,
    excess: Mean,
    /// A ranking counts each board once, by its best answer, so that repeating one gains nothing.
    boards_answered: u64,
    best_length: Mean,
}

pub(super) struct Report<'a> {
    paths: &'a [PathBuf],
    format: Option<Format>,
    progress: &'a Progress,
    out: BufWriter<Stdout<'a>>,
    totals: Vec<Totals>,
    boards: u64,
    last_fault: String,
}

impl<'a> Report<'a> {
    pub fn new(
        paths: &'a [PathBuf],
        format: Option<Format>,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut out = BufWriter::with_capacity(1 << 16, Stdout::new(progress));
        let totals = vec![Totals::default(); paths.len()];
        if format == Some(Format::Csv) {
            out.write_all(CSV_HEADER.as_bytes())?;
        }
        Ok(Self { paths, format, progress, out, totals, boards: 0, last_fault: String::new() })
    }

    pub fn add(&mut self, marked: Marked) -> Result<()> {
        self.boards += u64::from(marked.board.is_some());
        for marks in marked.marks.chunk_by(|one, other| one.contestant == other.contestant) {
            let own = &mut self.totals[marks[0].contestant];
            let valid = || marks.iter().map(|mark| &mark.score).filter(|score| score.is_valid());
            own.answers += marks.len() as u64;
            own.valid += valid().count() as u64;
            for fault in marks.iter().filter_map(|mark| mark.score.fault()) {
                own.unreadable += u64::from(fault == Fault::Unreadable);
                own.wrong += u64::from(!matches!(fault, Fault::Unreadable | Fault::Missing));
            }
            for score in valid() {
                own.shortest += u64::from(score.is_best);
                own.length.add(score.length());
                own.excess.add(score.excess());
            }
            own.boards_answered += u64::from(valid().next().is_some());
            own.best_length.add(valid().filter_map(|score| score.length()).min());
        }
        for mark in &marked.marks {
            if !self.is_said_already(&marked, mark)
                && let Some(message) = marked.message(mark)
            {
                self.progress.say(&message);
            }
            if let Some(format) = self.format {
                self.write_record(format, &marked, mark)?;
            }
        }
        Ok(())
    }

    /// A fault of a whole file fails every board, and is said once.
    fn is_said_already(&mut self, marked: &Marked, mark: &Mark) -> bool {
        let Some(cause) = mark.score.error() else { return false };
        let fault = format!("{:?}:{:?}: {cause}", marked.files.answers[mark.contestant], mark.line);
        let is_repeat = fault == self.last_fault;
        self.last_fault = fault;
        is_repeat && mark.score.blame == Some(Blame::Form)
    }

    fn write_record(
        &mut self,
        format: Format,
        marked: &Marked,
        Mark { contestant, id, score, .. }: &Mark,
    ) -> Result<()> {
        let escape: fn(Cow<str>) -> Cow<str> =
            if format == Format::Csv { defused } else { |text| text };
        let subject = Subject {
            id: id.as_deref().map(Cow::from).map(escape),
            index: marked.board.map(|board| board.0),
            source: escape(marked.files.input.to_string_lossy()),
            answers: escape(self.paths[*contestant].to_string_lossy()),
        };
        let score = score.fields(escape);
        let line = if format == Format::Csv {
            csv_row((subject, score))?
        } else {
            (serde_json::to_string(&Fields { subject, score })? + "\n").into_bytes()
        };
        Ok(self.out.write_all(&line)?)
    }

    pub fn finish(mut self, is_quiet: bool) -> Result<u8> {
        match (&self.totals[..], self.format) {
            ([_, _, ..], None) => {
                if !is_quiet {
                    say(RANKING_COLUMNS);
                }
                for line in self.ranking() {
                    writeln!(self.out, "{line}")?;
                }
            }
            _ if is_quiet => {}
            ([own], _) => say(&summary(own)),
            _ => {
                say(RANKING_COLUMNS);
                for line in self.ranking() {
                    say(&line.replace('\t', "  "));
                }
            }
        }
        self.out.flush()?;
        let is_any_wrong = self.totals.iter().any(|own| own.valid < own.answers);
        Ok(if is_any_wrong { SOME_FAILED } else { 0 })
    }

    /// The most boards answered, then the least mean length. Equals share a rank.
    fn ranking(&self) -> Vec<String> {
        let key = |own: &Totals| {
            (u64::MAX - own.boards_answered, own.best_length.value().map(f64::to_bits))
        };
        let mut order: Vec<_> = self.totals.iter().zip(self.paths).collect();
        order.sort_by_key(|(own, _)| key(own));
        let line = |&(own, path): &(&Totals, &PathBuf)| {
            let Totals { shortest, valid, wrong, unreadable, .. } = own;
            let rank = 1 + order.partition_point(|(other, _)| key(other) < key(own));
            let mean = own.best_length.value().map_or("-".to_owned(), |mean| format!("{mean:.2}"));
            format!(
                "{rank}\t{}\t{}/{}\t{mean}\t{shortest}\t{valid}\t{wrong}\t{unreadable}",
                printable(&path.to_string_lossy()),
                own.boards_answered,
                self.boards
            )
        };
        order.iter().map(line).collect()
    }
}

fn summary(Totals { answers, valid, length, excess, .. }: &Totals) -> String {
    let mut text = format!(
        "{}: {valid} valid, {} wrong or missing",
        counted(*answers, "answer"),
        answers - valid
    );
    text.extend(length.value().map(|mean| format!("; mean length {mean:.2}")));
    text.extend(excess.value().map(|mean| format!("; mean excess {mean:.2}")));
    text
}
