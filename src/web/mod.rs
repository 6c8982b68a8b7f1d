//! What the page with the solver asks of the library. Every rule of a puzzle stays on this side.
//!
//! A request is a line of JSON, and then the bytes of any text or file. A reply is JSON.
//! `app/requests.ts` describes the same fields.

mod board;
mod draft;
mod exports;
mod play;

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::generate::Generator;
use crate::input::{self, Entry, Goal, Settings};
use crate::output::picture::View;
use crate::puzzle::{Board, Metric, Puzzle, rush_hour::RUSH_HOUR};
use crate::runtime::schedule::Turn;
use crate::solver::{ALWAYS_PROVEN_CELLS, Effort, Options, Solver};

/// Phones allow a page little more.
const MEMORY: u64 = 400 << 20;
/// Pushes are hard without tables, so a proof plans as for a batch this long, and builds them at once.
const PUSHES_BATCH: u64 = 1000;

type Reply = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The first board of the bytes, and how many they hold.
    Read {
        metric: Option<String>,
    },
    /// The same for a board that is being entered.
    Check {
        draft: draft::Draft,
        metric: Option<String>,
    },
    /// The bytes are from a link that has no version. Gives a text with the meaning that they had.
    Migrate,
    /// The position after someone's moves.
    Play {
        text: String,
        metric: String,
        gestures: Vec<play::Gesture>,
    },
    Solve {
        text: String,
        search: Search,
    },
    /// Adds the boards of a file to the batch.
    Add {
        name: String,
        goal: Option<String>,
    },
    /// Solves a board of the batch, counting from 0.
    Entry {
        number: usize,
        search: Search,
    },
    /// Another board like this one.
    Random {
        text: String,
        seed: u64,
    },
}

#[derive(Deserialize)]
struct Search {
    metric: Option<String>,
    /// The deadline. A proof on tables has none, since it always ends soon after they are built.
    seconds: f64,
    /// Spends no time on a proof.
    #[serde(default)]
    short: bool,
}

pub(crate) struct Service {
    solver: Solver,
    /// Each board with the name of its file.
    batch: Vec<(Entry, Arc<str>)>,
}

/// Whether it is proven on tables, which are worth keeping between boards.
fn has_tables(puzzle: &Puzzle) -> bool {
    matches!(puzzle.board, Board::Tiles(_)) && puzzle.size().cells() <= ALWAYS_PROVEN_CELLS
}

/// Those that give different counts on this board.
fn metrics_of(puzzle: &Puzzle) -> &'static [Metric] {
    match &puzzle.board {
        Board::Tiles(_) => &[Metric::Step, Metric::Multi],
        Board::Blocks(board) if board.pieces.iter().all(|piece| piece.mobility.axis.is_some()) => {
            &[Metric::Line, Metric::Step]
        }
        Board::Blocks(_) => &[Metric::Step, Metric::Line, Metric::Piece],
    }
}

/// A metric that does not suit the board, or none, leaves it its usual one.
fn metric_for(puzzle: &Puzzle, name: Option<&str>) -> Metric {
    let suits = |metric: &Metric| puzzle.can_count_in(*metric);
    puzzle.metric(name.and_then(|name| name.parse().ok()).filter(suits))
}

/// There is at least one, so that a text without boards has something to say so.
fn entries_of(bytes: &[u8], settings: &Settings) -> Vec<Entry> {
    let entries = input::entries_of(bytes, settings);
    if entries.is_empty() { vec![Entry::for_empty_file()] } else { entries }
}

impl Service {
    pub fn new() -> Self {
        Self {
            solver: Solver::new(Options::new().jobs(1).memory(MEMORY).cache(None)),
            batch: Vec::new(),
        }
    }

    pub fn answer(&mut self, request: &[u8]) -> String {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let reply = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(Into::into)
            .and_then(|request| self.reply(request, parts.next().unwrap_or_default()));
        reply.unwrap_or_else(|error| json!({"error": error.to_string()})).to_string()
    }

    fn reply(&mut self, request: Request, bytes: &[u8]) -> Reply {
        match request {
            Request::Read { metric } => board::of_text(str::from_utf8(bytes)?, metric.as_deref()),
            Request::Check { draft, metric } => board::of_draft(draft, metric.as_deref()),
            Request::Migrate => Ok(input::migrated(str::from_utf8(bytes)?).into()),
            Request::Play { text, metric, gestures } => {
                play::position(&text.parse()?, metric.parse()?, &gestures)
            }
            Request::Solve { text, search } => {
                self.solve(text.parse::<Puzzle>()?.into(), None, &search)
            }
            Request::Add { name, goal } => {
                let goal = goal.as_deref().map(Goal::of).transpose()?;
                let name: Arc<str> = name.into();
                for entry in entries_of(bytes, &Settings { goal, ..Settings::default() }) {
                    self.batch.push((entry, Arc::clone(&name)));
                }
                Ok(self.batch.len().into())
            }
            Request::Entry { number, search } => {
                let (entry, name) = self.batch.get(number).ok_or("there is no such board")?.clone();
                self.solve(entry, Some(name), &search)
            }
            Request::Random { text, seed } => self.random(&text.parse()?, seed),
        }
    }

    fn solve(&self, entry: Entry, source: Option<Arc<str>>, search: &Search) -> Reply {
        let metric = entry.puzzle().map(|puzzle| metric_for(puzzle, search.metric.as_deref()));
        let deadline = Duration::try_from_secs_f64(search.seconds)?;
        let deadline =
            (search.short || !entry.puzzle().is_some_and(has_tables)).then_some(deadline);
        let effort = if search.short { Effort::Short } else { Effort::Auto };
        let solver = self.solver.with(|options| Options { metric, deadline, effort, ..options });
        let waiting = if metric == Some(Metric::Multi) { PUSHES_BATCH } else { 0 };
        let mut record =
            solver.with_turn(|turn| solver.record_in_turn(entry, &Turn { waiting, ..*turn }));
        record.source = source;
        Ok(json!({"view": View::of(&record, metric), "record": record.to_json()}))
    }

    fn random(&self, like: &Puzzle, seed: u64) -> Reply {
        let generator = match &like.board {
            Board::Blocks(board) if board.has_cars && board.size == RUSH_HOUR => {
                Generator::rush_hour().lengths(8..=20)
            }
            _ => Generator::like(like),
        };
        let (puzzle, _) = generator.seed(seed).draw(&self.solver)?;
        Ok(board::typed(&puzzle).into())
    }
}
