//! Records from the report of a run that kept no journal of its boards: version 1.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use foldhash::HashMap;
use serde::Deserialize;

use crate::output::Format;
use crate::puzzle::{Metric, Notation, Puzzle};
use crate::solver::{Attempt, Outcome, Solution};
use crate::verify::read_moves;

#[derive(Deserialize)]
struct OldRecord<M> {
    source: String,
    index: usize,
    lower_bound: Option<usize>,
    metric: Option<String>,
    moves: Option<M>,
    algorithm: Option<String>,
    generated: u64,
    seconds: f64,
}

/// By the input's file name, since its path may be spelled another way now, and the board's index.
#[derive(Default)]
pub(in crate::batch) struct OldReport(HashMap<(OsString, usize), OldRecord<String>>);

fn place(source: &str, index: usize) -> (OsString, usize) {
    (Path::new(source).file_name().unwrap_or_default().to_owned(), index)
}

impl OldReport {
    pub fn read(path: &Path) -> Option<Self> {
        let file = BufReader::new(path.is_file().then(|| File::open(path).ok())??);
        let keyed = |record: OldRecord<String>| (place(&record.source, record.index), record);
        if Format::of_report(path) == Format::Csv {
            return Some(Self(
                csv::Reader::from_reader(file).deserialize().flatten().map(keyed).collect(),
            ));
        }
        let joined = |OldRecord {
                          source,
                          index,
                          lower_bound,
                          metric,
                          moves,
                          algorithm,
                          generated,
                          seconds,
                      }| {
            let moves = Option::map(moves, |moves: Vec<String>| moves.join(" "));
            OldRecord { source, index, lower_bound, metric, moves, algorithm, generated, seconds }
        };
        let records = serde_json::Deserializer::from_reader(file).into_iter().map_while(Result::ok);
        Some(Self(records.map(joined).map(keyed).collect()))
    }

    /// A record does not hold its board, so only moves that solve this one are believed.
    pub fn attempt(
        &self,
        source: &str,
        index: usize,
        puzzle: &Puzzle,
        metric: Metric,
        notation: Notation,
    ) -> Option<Attempt> {
        let record = self
            .0
            .get(&place(source, index))
            .filter(|record| record.metric.as_deref() == Some(metric.into()))?;
        let moves = read_moves(record.moves.as_ref()?, puzzle, notation, metric).ok()?;
        Some(Attempt {
            outcome: Outcome::Solved(Solution { moves, metric, lower_bound: record.lower_bound? }),
            metric,
            method: Some(record.algorithm.as_ref()?.parse().ok()?),
            generated: record.generated,
            elapsed: Duration::from_micros((record.seconds * 1e6).round() as u64),
        })
    }
}
