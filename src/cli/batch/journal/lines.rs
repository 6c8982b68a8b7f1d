//! The lines of a journal.
//!
//! ```text
//! 3 KEY METHOD LOWER_BOUND NODES MICROSECONDS solved|unsolvable MOVE... CRC     a solved board
//! 3 KEY {"length":2,"best_moves":["5"],"answers":"1",...} CRC                   an analyzed board
//! ```
//!
//! `CRC` is the CRC-32 of the line up to the space before it. Version 2 has no checksums and no
//! analyses. Any other line is passed over.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::search::Method;
use crate::input::stored_puzzle;
use crate::puzzle::{Metric, Move, Notation, Puzzle};
use crate::solver::{Analysis, Attempt, Outcome, Solution};

const VERSION: u32 = 3;

/// Writes a line, which may be very long, and ends it with its checksum.
fn write_line<W: Write>(
    out: W,
    write: impl FnOnce(&mut Summed<W>) -> io::Result<()>,
) -> io::Result<()> {
    let mut line = Summed { out, hasher: crc32fast::Hasher::new() };
    write(&mut line)?;
    writeln!(line.out, " {:08x}", line.hasher.finalize())
}

struct Summed<W> {
    out: W,
    hasher: crc32fast::Hasher,
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A line of version 3 without its checksum, unless it is damaged.
pub(super) fn checked(line: &str) -> Option<&str> {
    let (text, checksum) = line.rsplit_once(' ')?;
    (u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(text.as_bytes()))).then_some(text)
}

/// Writes nothing for a board that was given up on, which deserves another try.
pub(in crate::cli::batch) fn write_board(
    key: u128,
    puzzle: &Puzzle,
    attempt: &Attempt,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(method) = attempt.method else { return Ok(()) };
    let solution = attempt.outcome.solution();
    let figures = [
        solution.map_or(0, Solution::lower_bound) as u64,
        attempt.generated,
        attempt.elapsed.as_micros() as u64,
    ];
    write_line(out, |line| {
        // The checksum is far quicker on whole lines than on words.
        let mut line = io::BufWriter::with_capacity(512, line);
        write!(line, "{VERSION} {key:032x} {}", <&str>::from(method))?;
        let mut word =
            |word: &str| line.write_all(b" ").and_then(|()| line.write_all(word.as_bytes()));
        for figure in figures {
            word(itoa::Buffer::new().format(figure))?;
        }
        word(if solution.is_some() { "solved" } else { "unsolvable" })?;
        if let Some(solution) = solution {
            Notation::Number.each_move(puzzle, &solution.moves, word)?;
        }
        line.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    })
}

/// A board's key, and what its line says after that.
pub(super) fn split_board(line: &str) -> Option<(u128, &str)> {
    let (key, rest) = line.strip_prefix(['2', '3'])?.strip_prefix(' ')?.split_once(' ')?;
    Some((u128::from_str_radix(key, 16).ok()?, rest))
}

/// The attempt that follows a board's key, if its moves solve `puzzle`.
pub(super) fn read_attempt(text: &str, puzzle: &Puzzle, metric: Metric) -> Option<Attempt> {
    let mut words = text.split_ascii_whitespace();
    let method: Method = words.next()?.parse().ok()?;
    let mut figure = || words.next()?.parse::<u64>().ok();
    let lower_bound = figure()? as usize;
    let generated = figure()?;
    let elapsed = Duration::from_micros(figure()?);
    let outcome = match words.next()? {
        "unsolvable" => Outcome::Unsolvable,
        "solved" => {
            let moves = puzzle.known_moves(words.map_while(|word| word.parse().ok()));
            puzzle.replay_moves(&moves, metric).ok()?;
            Outcome::Solved(Solution { moves, metric, lower_bound })
        }
        _ => return None,
    };
    Some(Attempt { outcome, metric, method: Some(method), generated, elapsed })
}

#[derive(Serialize, Deserialize)]
struct StoredAnalysis {
    length: Option<usize>,
    best_moves: Vec<String>,
    answers: String,
    positions: Option<u64>,
    hardest: Option<(String, usize)>,
}

pub(in crate::cli::batch) fn write_analysis(
    key: u128,
    analysis: &Analysis,
    out: impl Write,
) -> io::Result<()> {
    let stored = StoredAnalysis {
        length: analysis.length,
        best_moves: analysis.best_moves.iter().map(Move::to_string).collect(),
        answers: analysis.answers.clone(),
        positions: analysis.positions,
        hardest: analysis.hardest().map(|(puzzle, length)| (puzzle.to_string(), length)),
    };
    let json = serde_json::to_string(&stored)?;
    write_line(out, |line| write!(line, "{VERSION} {key:032x} {json}"))
}

pub(super) fn read_analysis(text: &str) -> Option<Analysis> {
    let StoredAnalysis { length, best_moves, answers, positions, hardest } =
        serde_json::from_str(text).ok()?;
    let best_moves = best_moves.iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
    let hardest = match hardest {
        Some((puzzle, length)) => Some((stored_puzzle(&puzzle).ok()?, length)),
        None => None,
    };
    Some(Analysis { length, best_moves, answers, positions, hardest })
}
