//! The lines of a journal. Version 1 has only the first kind.
//!
//! ```text
//! {"version":2,"output":"a.out","task":HASH,"written":HASH,"invalid":0}       a finished file
//! 2 KEY METHOD LOWER_BOUND NODES MICROSECONDS solved|unsolvable MOVE...       a finished board
//! ```

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::puzzle::{Metric, Notation, Puzzle};
use crate::search::Method;
use crate::solver::{Attempt, Outcome, Solution};

pub(super) const VERSION: u32 = 2;
pub(super) const BOARD_MARK: &str = "2 ";

#[derive(Serialize, Deserialize)]
pub(super) struct FinishedFile {
    pub version: u32,
    /// The solution file, under the output folder.
    output: String,
    /// The hash of the options and the input together.
    task: String,
    /// The hash of the solution file.
    written: String,
    pub invalid: u64,
}

impl FinishedFile {
    pub fn new(relative: &Path, task: &str, written: String, invalid: u64) -> Self {
        let output =
            relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        Self { version: VERSION, output, task: task.to_owned(), written, invalid }
    }

    pub fn key(&self) -> u64 {
        xxh3_64([&*self.output, &self.task, &self.written].join("\0").as_bytes())
    }
}

pub(in crate::batch) fn hex(hasher: &Xxh3) -> String {
    format!("{:032x}", hasher.digest128())
}

/// The hash of `prefix` and all of `source`.
pub(in crate::batch) fn hash(prefix: &str, mut source: impl Read) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    hasher.update(prefix.as_bytes());
    io::copy(&mut source, &mut hasher).map(|_| hex(&hasher))
}

/// Writes nothing for a board that was given up on, which deserves another try.
pub(in crate::batch) fn write_board(
    key: u128,
    puzzle: &Puzzle,
    attempt: &Attempt,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(method) = attempt.method else { return Ok(()) };
    let solution = attempt.outcome.solution();
    write!(out, "{BOARD_MARK}{key:032x} {}", <&str>::from(method))?;
    let mut word = |word: &str| out.write_all(b" ").and_then(|()| out.write_all(word.as_bytes()));
    let figures = [
        solution.map_or(0, Solution::lower_bound) as u64,
        attempt.generated,
        attempt.elapsed.as_micros() as u64,
    ];
    figures.into_iter().try_for_each(|figure| word(itoa::Buffer::new().format(figure)))?;
    word(if solution.is_some() { "solved" } else { "unsolvable" })?;
    solution
        .map_or(Ok(()), |solution| Notation::Number.each_move(puzzle, &solution.moves, word))?;
    out.write_all(b"\n")
}

pub(super) fn board_key(line: &[u8]) -> Option<u128> {
    let digits = line.strip_prefix(BOARD_MARK.as_bytes())?.get(..32)?;
    u128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The attempt on a board's line, if its moves solve `puzzle`.
pub(super) fn read_board(line: &str, puzzle: &Puzzle, metric: Metric) -> Option<Attempt> {
    let mut words = line.split_ascii_whitespace().skip(2);
    let method: Method = words.next()?.parse().ok()?;
    let mut figure = || words.next()?.parse::<u64>().ok();
    let (lower_bound, generated, elapsed) =
        (figure()? as usize, figure()?, Duration::from_micros(figure()?));
    let outcome = match words.next()? {
        "unsolvable" => Outcome::Unsolvable,
        "solved" => {
            let moves = words.map(|word| word.parse().map_err(|_| String::new()));
            Outcome::Solved(Solution {
                moves: puzzle.replay_given(moves, metric).ok()?,
                metric,
                lower_bound,
            })
        }
        _ => return None,
    };
    Some(Attempt { outcome, metric, method: Some(method), generated, elapsed })
}
