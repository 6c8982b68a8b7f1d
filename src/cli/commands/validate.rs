//! `slidesolve validate`.

use std::io::{self, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::cli::args::{Reading, choice, expand_wildcards};
use crate::cli::batch::{Plan, Selection, Source};
use crate::cli::messages::{SOME_FAILED, USAGE_OR_IO, located, say};
use crate::cli::usage::Usage;
use crate::input::{self, Entry, Feed, Settings, Sink};
use crate::puzzle::{Board, NamedGoal, Notation, Puzzle, PuzzleError, Size};

const EXAMPLES: &str = "\
Examples:
  slidesolve validate levels.csv                    each board as it is read, on one line
  slidesolve validate data --glob '*.in' --contest
  slidesolve validate --judge kattis --contest < case.in          exits 42 or 43";

#[derive(Clone, Copy, ValueEnum)]
enum System {
    Kattis,
}

/// Read boards as solve does and print each on one line, without searching
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Validate {
    /// Files and directories; none, or -, for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A board, in any form that a file may have; may be repeated
    #[arg(long = "puzzle", value_name = "TEXT", allow_hyphen_values = true)]
    puzzles: Vec<String>,
    /// Require the contest's exact form, and a 4x4 that is solvable and not solved
    #[arg(long)]
    contest: bool,
    /// Act as the input validator of a judging system
    #[arg(long)]
    judge: Option<System>,
    /// Read only the files of a directory that match; may be repeated
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
    /// Whose way the letters of a scramble name [default: tile]
    #[arg(long, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    /// Print only what is wrong
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
}

struct Printer<'a> {
    settings: &'a Settings,
    out: Box<dyn Write>,
    written: io::Result<()>,
    source: String,
    boards: usize,
    has_invalid: bool,
    usage: Usage,
}

impl Printer<'_> {
    fn flow(&self) -> ControlFlow<()> {
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn read(&mut self, source: &Source, is_contest: bool) -> Result<()> {
        self.boards = 0;
        let settings = self.settings;
        if is_contest {
            let bytes = start_of(source).with_context(|| format!("cannot read {}", source.name))?;
            let mut entry = input::entries_of(&bytes, settings)
                .into_iter()
                .next()
                .unwrap_or_else(Entry::for_empty_file);
            if let Some(Err(fault)) = entry.puzzle().map(|puzzle| check_contest(puzzle, &bytes)) {
                entry.board = Err(fault.or_at(entry.line));
            }
            _ = self.entry(entry);
            return Ok(());
        }
        let feed = source.open().and_then(|bytes| {
            if source.is_stream() { Feed::live(bytes) } else { Ok(Feed::ready(bytes)) }
        });
        _ = feed
            .and_then(|feed| input::read(feed, settings, self))
            .with_context(|| format!("cannot read {}", source.name))?;
        Ok(())
    }
}

impl Sink for Printer<'_> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        self.boards += 1;
        self.usage.add(&entry, self.settings);
        self.written = match &entry.board {
            Ok(parsed) => writeln!(self.out, "{}", parsed.puzzle),
            Err(fault) => {
                self.has_invalid = true;
                say(&located(&self.source, fault));
                if crate::cli::messages::shares_terminal() {
                    Ok(())
                } else {
                    writeln!(self.out, "invalid: {}", fault.with_advice())
                }
            }
        };
        self.flow()
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.written = self.out.flush();
        self.flow()
    }
}

/// Far more of a file than a board in the contest's form takes.
fn start_of(source: &Source) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.open()?.take(1 << 20).read_to_end(&mut bytes).map(|_| bytes)
}

/// The contest's form is four ended lines of four numbers, with single spaces and `*` for the blank.
fn check_contest(puzzle: &Puzzle, bytes: &[u8]) -> Result<(), PuzzleError> {
    let size = Size::new(4, 4);
    let board = match &puzzle.board {
        Board::Tiles(board) if board.size == size && board.goal == NamedGoal::Last.tiles(size) => {
            board
        }
        _ => return Err("the contest's board is 4x4 tiles, with the usual goal".into()),
    };
    let exact: String = board.grid_rows(&board.start, false).map(|row| row + "\n").collect();
    if exact.as_bytes() != bytes {
        let same = exact.bytes().zip(bytes).take_while(|(one, other)| one == *other);
        let line = 1 + same.filter(|(byte, _)| *byte == b'\n').count();
        let form = "four lines of four tiles, single spaces, `*` for the blank, a newline after each line, and nothing else";
        if bytes.contains(&b'\r') {
            let cause =
                "this breaks the contest's form: its lines end with CRLF or CR, not with LF alone";
            return Err(PuzzleError::at(line, cause));
        }
        return Err(PuzzleError::at(line, format!("this breaks the contest's form: {form}")));
    }
    if !board.is_solvable() {
        return Err("the board is unsolvable".into());
    }
    if board.start == board.goal {
        return Err("the board is solved already".into());
    }
    Ok(())
}

impl Validate {
    pub fn run(self) -> Result<u8> {
        let settings = self.reading.settings(self.notation)?;
        let plan = Plan::new(&Selection {
            paths: &expand_wildcards(&self.paths),
            puzzles: &self.puzzles,
            output: Some(Path::new("-")),
            extension: "out",
            globs: &self.glob,
            shard: None,
            goal_file: self.reading.goal_file(),
            report: None,
        })?;
        let is_silent = self.quiet || self.judge.is_some();
        let out: Box<dyn Write> = if is_silent {
            Box::new(io::sink())
        } else {
            Box::new(BufWriter::new(io::stdout().lock()))
        };
        let mut printer = Printer {
            settings: &settings,
            out,
            written: Ok(()),
            source: String::new(),
            boards: 0,
            has_invalid: false,
            usage: Usage::default(),
        };
        let mut has_unreadable = false;
        for source in plan.sources() {
            printer.source = source.name.to_string();
            if let Err(error) = printer.read(&source, self.contest) {
                say(&format!("error: {error:#}"));
                has_unreadable = true;
            } else if printer.boards == 0 && (!source.is_stdin() || self.judge.is_some()) {
                _ = printer.entry(Entry::for_empty_file());
            }
            std::mem::replace(&mut printer.written, Ok(()))?;
        }
        printer.out.flush()?;
        for warning in printer.usage.warnings(&settings) {
            say(&warning);
        }
        Ok(match (self.judge, printer.has_invalid) {
            _ if has_unreadable => USAGE_OR_IO,
            (Some(System::Kattis), false) => 42,
            (Some(System::Kattis), true) => 43,
            (None, false) => 0,
            (None, true) => SOME_FAILED,
        })
    }
}
