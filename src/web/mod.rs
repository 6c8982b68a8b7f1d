//! What the page with the solver asks of the library: JSON in, JSON out. Every rule stays on this side.

mod exports;
mod play;

use std::collections::VecDeque;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::generate::{Pack, Theme};
use crate::input::{self, Entry, Settings};
use crate::output::picture::View;
use crate::puzzle::{Board, Metric, Puzzle, Size};
use crate::solver::{Options, Solver};

/// Phones allow a page little more.
const MEMORY: u64 = 400 << 20;

type Reply = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The first board of a text, and how many it has.
    Read {
        text: String,
    },
    /// The text of a link that has no version, with the meaning that it was made with.
    Migrate {
        text: String,
    },
    Solve {
        text: String,
        metric: String,
        seconds: f64,
    },
    /// The position after someone's moves, and where they can go from there.
    Play {
        text: String,
        metric: String,
        moves: Vec<String>,
    },
    /// Takes the boards of a file, for `Next` to solve one at a time.
    Open {
        bytes: Vec<u8>,
    },
    Next {
        metric: String,
        seconds: f64,
    },
    /// Another board like this one.
    Random {
        text: String,
        seed: u64,
    },
}

pub(crate) struct Service {
    solver: Solver,
    batch: VecDeque<Entry>,
}

/// A metric that does not suit the board, or none, leaves it its usual one.
fn metric_for(puzzle: &Puzzle, name: &str) -> Metric {
    let is_suited =
        |metric: &Metric| *metric != Metric::Multi || matches!(puzzle.board, Board::Tiles(_));
    puzzle.metric(name.parse().ok().filter(is_suited))
}

impl Service {
    pub fn new() -> Self {
        Self {
            solver: Solver::new(Options::new().jobs(1).memory(MEMORY).cache(None)),
            batch: VecDeque::new(),
        }
    }

    pub fn answer(&mut self, request: &[u8]) -> String {
        let reply = serde_json::from_slice(request)
            .map_err(Into::into)
            .and_then(|request| self.reply(request));
        reply.unwrap_or_else(|error| json!({"error": error.to_string()})).to_string()
    }

    fn reply(&mut self, request: Request) -> Reply {
        let entries = |bytes: &[u8]| input::entries_of(bytes, &Settings::default());
        let first = |text: &str| {
            entries(text.as_bytes()).into_iter().next().unwrap_or_else(Entry::for_empty_file)
        };
        match request {
            Request::Read { text } => {
                let mut all = entries(text.as_bytes());
                let count = all.len();
                all.push(Entry::for_empty_file());
                Ok(json!({"view": View::new(&all[0], None), "count": count}))
            }
            Request::Migrate { text } => Ok(json!({"text": input::migrated(&text)})),
            Request::Solve { text, metric, seconds } => self.solve(first(&text), &metric, seconds),
            Request::Play { text, metric, moves } => {
                let puzzle: Puzzle = text.parse()?;
                play::position(&puzzle, metric_for(&puzzle, &metric), &moves)
            }
            Request::Open { bytes } => {
                self.batch = entries(&bytes).into();
                if self.batch.is_empty() {
                    self.batch.push_back(Entry::for_empty_file());
                }
                Ok(json!({"count": self.batch.len()}))
            }
            Request::Next { metric, seconds } => {
                let entry = self.batch.pop_front().ok_or("no board is left")?;
                self.solve(entry, &metric, seconds)
            }
            Request::Random { text, seed } => self.random(text.parse()?, seed),
        }
    }

    fn solve(&self, entry: Entry, metric: &str, seconds: f64) -> Reply {
        let metric = entry.puzzle().map(|puzzle| metric_for(puzzle, metric));
        let deadline = Some(Duration::try_from_secs_f64(seconds)?);
        let record =
            self.solver.with(|options| Options { metric, deadline, ..options }).record(entry);
        Ok(json!({"view": View::of(&record), "record": record.to_json()}))
    }

    fn random(&self, like: Puzzle, seed: u64) -> Reply {
        let (theme, lengths) = match &like.board {
            Board::Blocks(board) if board.has_cars && board.size == Size::new(6, 6) => {
                (Theme::RushHour { side: 6, walls: 0 }, Some((8..=20).into()))
            }
            _ => (Theme::Like(like), None),
        };
        let is_minimal = lengths.is_some();
        let pack = Pack { is_minimal, ..Pack::of_one(lengths) };
        let mut text = String::new();
        pack.make(&theme, Some(seed), &self.solver, &mut |puzzle, _| {
            text = puzzle.to_string();
            Ok::<_, crate::GenerateError>(())
        })?;
        Ok(json!({"text": text}))
    }
}
