//! The options that several commands share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use crate::cli::formats::Format;
use crate::input::{Dialect, Goal, Settings, text_of};
use crate::puzzle::{Matching, Metric, Notation, Rule, Size};
use crate::runtime::{default_jobs, default_memory};
use crate::solver::{Effort, Options};

/// A parser for an enum's variants, by their names.
pub(super) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + Send + Sync,
{
    let variants = || T::VARIANTS.iter().copied();
    PossibleValuesParser::new(variants().map(Into::<&str>::into)).map(move |given| {
        variants().find(|&one| one.into() == given).expect("clap lets only these through")
    })
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "a time is like 500ms, 30s or 2h".to_owned())
}

pub(crate) fn bytes(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(bytes),
        _ => Err("an amount of memory is at least 1M, like 512M or 4G".to_owned()),
    }
}

pub(crate) fn count(text: &str) -> Result<u64, String> {
    let count = parse_size::parse_size(text).ok().filter(|&count| count > 0);
    count.ok_or_else(|| "a count is like 5000, 200k or 50M".to_owned())
}

pub(super) fn extension(text: &str) -> Result<String, String> {
    let extension = text.trim_start_matches('.');
    let is_plain = !extension.is_empty() && !extension.contains(['/', '\\']);
    if is_plain {
        Ok(extension.to_owned())
    } else {
        Err("an extension is a word such as `ans`".to_owned())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading boards")]
pub(super) struct Reading {
    /// The goal: last, first or spiral (where the blank ends), a board, a file that holds one, or Rush Hour's red car [default: last]
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Rules for every block board, such as 'cars' or 'alike A B, horizontal C'
    #[arg(long)]
    rules: Vec<String>,
    /// The shape of boards that do not show it [default: square; 5x4 for 20 labels]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// How blocks are matched to a drawn goal [default: as the goal says; needed if it draws every piece and two have one shape]
    #[arg(long = "match", value_name = "BY", value_parser = choice::<Matching>())]
    matching: Option<Matching>,
    /// How to read a file that could be read two ways [default: detected]
    #[arg(long, value_name = "FORM", value_parser = choice::<Dialect>())]
    input_format: Option<Dialect>,
}

fn goal(text: &str) -> Result<Goal> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    if Path::new(text).exists() && !Path::new(text).is_dir() {
        let bytes = fs::read(text).with_context(|| format!("cannot read the goal in {text}"))?;
        return Goal::written(&std::io::read_to_string(text_of(&bytes[..]))?)
            .with_context(|| format!("the goal in {text} is not a board"));
    }
    Goal::of(text).with_context(|| format!("--goal {text} is not a board or a file"))
}

impl Reading {
    pub fn settings(&self, notation: Option<Notation>) -> Result<Settings> {
        let is_scramble = self.input_format == Some(Dialect::Scramble);
        ensure!(!is_scramble || self.size.is_some(), "--input-format scramble needs --size");
        Ok(Settings {
            goal: self.goal.as_deref().map(goal).transpose()?,
            size: self.size,

            matching: self.matching,
            dialect: self.input_format,
            rules: Rule::list(&self.rules.join(",")).context("--rules")?,
            notation,
            ..Settings::default()
        })
    }

    /// For a command that has `--memory`.
    pub fn settings_within(
        &self,
        notation: Option<Notation>,
        machine: &Machine,
    ) -> Result<Settings> {
        Ok(Settings { memory: machine.memory, ..self.settings(notation)? })
    }

    pub fn given_flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        let flags = [
            ("--goal", self.goal.is_some()),
            ("--rules", !self.rules.is_empty()),
            ("--size", self.size.is_some()),
            ("--match", self.matching.is_some()),
            ("--input-format", self.input_format.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn goal_file(&self) -> Option<&Path> {
        self.goal.as_ref().map(Path::new).filter(|path| path.is_file())
    }
}

/// Windows's shells leave `*` and `?` to the program. No file there has them in its name.
#[cfg(windows)]
pub(super) fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let expand = |path: &PathBuf| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']));
        // Brackets are ordinary characters in a name.
        let found =
            pattern.and_then(|text| glob::glob_with(&text.replace('[', "[[]"), options).ok());
        let found: Vec<_> = found.into_iter().flatten().flatten().collect();
        // A pattern that matches nothing is reported as a file that cannot be read.
        if found.is_empty() { vec![path.clone()] } else { found }
    };
    paths.iter().flat_map(expand).collect()
}

#[cfg(not(windows))]
pub(super) fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.to_vec()
}

#[derive(Args)]
#[command(next_help_heading = "Searching")]
pub(super) struct Counting {
    /// What counts as a move: one cell, any distance in a line, any route of one piece, or for tiles any push along a line [default: step; line for Rush Hour]
    #[arg(long, value_parser = choice::<Metric>())]
    metric: Option<Metric>,
    /// Give up on a board after this search time, such as 500ms or 30s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub machine: Machine,
}

impl Counting {
    pub fn options(&self) -> Options {
        Options { metric: self.metric, timeout: self.timeout, ..self.machine.options() }
    }
}

#[derive(Args)]
pub(super) struct ShortWork {
    /// The work that a short answer may take, such as 200k or 50M; more gives a shorter one
    #[arg(long, value_name = "N", value_parser = count)]
    nodes: Option<u64>,
    /// Give each board the best answer found in this time, such as 100ms or 2s
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "nodes")]
    deadline: Option<Duration>,
}

impl ShortWork {
    pub fn added_to(&self, options: Options) -> Result<Options> {
        ensure!(
            self.deadline.is_none() || options.effort != Effort::Shortest,
            "--deadline settles for an answer without a proof, which --effort shortest forbids; --timeout ends a proof"
        );
        Ok(Options { nodes: self.nodes, deadline: self.deadline, ..options })
    }
}

#[derive(Args)]
pub(super) struct Machine {
    /// The most threads that compute at once [default: the cores available]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// The memory for the whole process, such as 512M or 4G [default: 3/4 of what is free, or of the container's limit]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    memory: Option<u64>,
}

impl Machine {
    /// The solver gets the memory that the program itself and `taken` bytes leave.
    pub fn memory_besides(&self, taken: u64) -> u64 {
        const PROGRAM: u64 = 8 << 20;
        let memory = self.memory.unwrap_or_else(default_memory);
        memory.saturating_sub(PROGRAM + taken).max(memory / 4)
    }

    pub fn options(&self) -> Options {
        Options::new()
            .jobs(self.jobs.map_or_else(default_jobs, usize::from))
            .memory(self.memory_besides(0))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum RecordFormat {
    Jsonl,
    Csv,
}

impl From<RecordFormat> for Format {
    fn from(format: RecordFormat) -> Self {
        if format == RecordFormat::Csv { Self::Csv } else { Self::Jsonl }
    }
}
