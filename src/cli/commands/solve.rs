//! `slidesolve solve` and `slidesolve analyze`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;

use crate::cli::args::{
    Counting, Reading, RecordFormat, ShortWork, choice, expand_wildcards, extension,
};
use crate::cli::batch::{Batch, Counts, Plan, Selection, Shard, Tally, Work};
use crate::cli::formats::{Format, Style};
use crate::cli::messages::{SOME_FAILED, USAGE_OR_IO, counted, say};
use crate::cli::progress::{Progress, Stdout};
use crate::cli::signals::Signals;
use crate::puzzle::Notation;
use crate::solver::{Algorithm, Effort, Options, Solver};

const SOLVE_EXAMPLES: &str = "\
Examples:
  slidesolve solve inputs                          a solution file an input, under outputs/
  slidesolve solve < board.txt                     one board in, its moves out
  slidesolve solve levels.txt --metric piece --format length
  slidesolve solve data --glob '*.in' -o data --ext ans --tidy
  slidesolve solve boards --resume --timeout 30s --report report.csv";

const ANALYZE_EXAMPLES: &str = "\
Examples:
  slidesolve analyze levels.txt --format csv       best first moves, and how many shortest answers
  slidesolve analyze level.txt --space             also every position, and the hardest";

/// Solve the boards in files, directories or standard input
#[derive(Args)]
#[command(after_help = SOLVE_EXAMPLES)]
pub(crate) struct Solve {
    /// What to write for each board
    #[arg(long, default_value = "moves", value_parser = choice::<Format>())]
    format: Format,
    #[command(flatten)]
    run: Run,
    /// auto tries for a proof within a bound, then settles for a short answer; shortest proves it or gives up; short settles soon; quick does so for tiles only
    #[arg(long, default_value = "auto", value_parser = choice::<Effort>())]
    effort: Effort,
    #[command(flatten)]
    work: ShortWork,
    /// Any shortest answer, not the first in move order; faster
    #[arg(long)]
    any: bool,
    /// The search that proves an answer; bfs is bidirectional, and so is astar on tiles
    #[arg(long, default_value = "auto", value_parser = choice::<Algorithm>())]
    algorithm: Algorithm,
}

/// Find each board's best first moves and count its shortest answers
#[derive(Args)]
#[command(after_help = ANALYZE_EXAMPLES)]
pub(crate) struct Analyze {
    /// The form of the records
    #[arg(long, default_value = "jsonl")]
    format: RecordFormat,
    /// Also count the reachable positions, and find one farthest from the goal
    #[arg(long)]
    space: bool,
    /// Also list the first N shortest answers
    #[arg(long, value_name = "N")]
    list: Option<usize>,
    #[command(flatten)]
    run: Run,
}

#[derive(Args)]
struct Run {
    /// Files and directories; none, or -, for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A board, in any form that a file may have; may be repeated
    #[arg(long = "puzzle", value_name = "TEXT", allow_hyphen_values = true)]
    puzzles: Vec<String>,
    /// The folder for a file for each input, or - for standard output [default: outputs where solve reads a directory, else standard output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// A tile's move: its number, or U, D, L, R for the way that the blank or the tile goes; signs writes a block's as B+1 or B-2
    #[arg(long, default_value = "number", value_parser = choice::<Notation>())]
    notation: Notation,
    /// The extension of the files written
    #[arg(long, default_value = "out", value_parser = extension)]
    ext: String,
    /// Read only the files of a directory that match; may be repeated
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
    /// Also write a record for each board: CSV if FILE ends in .csv, else JSON Lines
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Go on from what earlier runs finished in the same folder
    #[arg(long)]
    resume: bool,
    /// Remove the journal that --resume reads, once nothing is left to do
    #[arg(long)]
    tidy: bool,
    /// Take only the K-th of N parts, counting from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write answers as they are found, not in input order
    #[arg(long)]
    unordered: bool,
    /// No progress bar or summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    counting: Counting,
}

impl Solve {
    pub fn run(self, signals: &Signals) -> Result<u8> {
        // Where no move is shown, any shortest answer gives the same bytes.
        let any = self.any || self.format == Format::Length && self.run.report.is_none();
        let options = self
            .run
            .counting
            .options()
            .effort(self.effort)
            .algorithm(self.algorithm)
            .any_shortest(any);
        let options = self.work.added_to(options)?;
        self.run.run(Work::Solve, self.format, options, signals)
    }
}

impl Analyze {
    pub fn run(mut self, signals: &Signals) -> Result<u8> {
        self.run.output.get_or_insert("-".into());
        let options = self.run.counting.options();
        self.run.run(
            Work::Analyze { with_space: self.space, list: self.list },
            self.format.into(),
            options,
            signals,
        )
    }
}

impl Run {
    fn run(&self, work: Work, format: Format, options: Options, signals: &Signals) -> Result<u8> {
        let started = Instant::now();
        let batch = self.batch(work, format, &options)?;
        let cancel = signals.catch()?;
        let solver =
            Solver::new(options.memory(self.counting.machine.memory_besides(batch.plan.bytes())));
        let is_typed = batch.plan.reads_stdin() && io::stdin().is_terminal();
        if is_typed && !self.quiet {
            say("Type or paste boards; Ctrl-D ends.");
        }
        let progress =
            Progress::new(!self.quiet && !is_typed).with_advice(matches!(work, Work::Solve));
        let tally = Tally::default();
        progress.watch(&solver, &tally, || {
            batch.run(&solver, &cancel, &tally, &mut Stdout::new(&progress), &|line| {
                progress.say(line)
            })
        })?;
        // The system frees the tables faster than their destructors do.
        std::mem::forget((solver, batch));

        let counts = tally.counts();
        if !self.quiet {
            let stopped = if signals.has_come() { "Stopped. " } else { "" };
            say(&format!("{stopped}{}", summary(&counts, started.elapsed())));
        }
        if counts.io_errors > 0 {
            return Ok(USAGE_OR_IO);
        }
        let failures = counts.invalid + counts.given_up;
        Ok(if failures > 0 { SOME_FAILED } else { 0 })
    }

    fn batch(&self, work: Work, format: Format, options: &Options) -> Result<Batch> {
        let settings = self.reading.settings_within(Some(self.notation), &self.counting.machine)?;
        let plan = Plan::new(&Selection {
            paths: &expand_wildcards(&self.paths),
            puzzles: &self.puzzles,
            output: self.output.as_deref(),
            extension: &self.ext,
            globs: &self.glob,
            shard: self.shard,
            goal_file: self.reading.goal_file(),
            report: self.report.as_deref(),
        })?;
        ensure!(
            !(self.resume && plan.writes_stdout()),
            "--resume needs solution files: give -o DIR"
        );
        if let Some(folder) = plan.folder().filter(|folder| is_like_file(folder)) {
            say(&format!(
                "note: -o names a folder, so {0} will be one; for a single file, use `-o - > {0}`",
                folder.display()
            ));
        }
        let style =
            Style { format, notation: self.notation, expects_unproven: options.settle_for_less() };
        let report = self.report.clone();
        Ok(Batch {
            work,
            plan,
            settings,
            style,
            report,
            goal_file: self.reading.goal_file().map(Path::to_owned),
            resume: self.resume,
            unordered: self.unordered,
            tidy: self.tidy,
            shares_terminal: crate::cli::messages::shares_terminal(),
        })
    }
}

fn is_like_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    extension.starts_with(char::is_alphabetic) && extension.len() <= 5 && !path.exists()
}

fn summary(counts: &Counts, elapsed: Duration) -> String {
    let [solved, unsolvable, invalid, given_up] =
        [counts.solved, counts.unsolvable, counts.invalid, counts.given_up].map(HumanCount);
    let seconds = elapsed.as_secs_f64();
    let mut parts = vec![format!(
        "{} in {seconds:.2} s: {solved} solved, {unsolvable} unsolvable, {invalid} invalid, {given_up} given up",
        counted(counts.boards(), "board"),
    )];
    if counts.unproven > 0 {
        parts.push(format!("{} not proven shortest", HumanCount(counts.unproven)));
    }
    if !counts.goals.is_empty() {
        let goals = Vec::from_iter(counts.goals.iter().map(|goal| goal.words()));
        let metrics = Vec::from_iter(counts.metrics.iter().map(<&str>::from));
        parts.push(format!("goal: {}; metric: {}", goals.join(", "), metrics.join(", ")));
    }
    if counts.solved > 0 {
        parts.push(format!("mean length {:.1}", counts.moves as f64 / counts.solved as f64));
    }
    let rate = counts.boards() as f64 / seconds;
    let rate = if rate < 10.0 { format!("{rate:.2}") } else { HumanCount(rate as u64).to_string() };
    parts.push(format!("{rate} boards a second"));
    if counts.recalled > 0 {
        parts.push(format!("{} taken from the journal", counted(counts.recalled, "board")));
    }
    parts.join("; ")
}
