//! `slidesolve verify`.

mod checker;
mod feeder;
mod marking;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use checker::System;
use feeder::TestFiles;
use marking::Marking;
use report::Report;

use crate::cli::answers::Form;
use crate::cli::args::{Counting, Reading, RecordFormat, choice, expand_wildcards, extension};
use crate::cli::batch::{Destination, Plan, Selection, Source, Tally};
use crate::cli::progress::Progress;
use crate::puzzle::Notation;
use crate::solver::Solver;
use crate::verify::{Demand, Judge};

const EXAMPLES: &str = "\
Examples:
  slidesolve verify inputs outputs
  slidesolve verify boards.jsonl model.jsonl --score --format csv               a record an answer
  slidesolve verify inputs team-a team-b team-c                                 a ranking
  slidesolve verify --judge kattis INPUT JUDGE_ANSWER FEEDBACK_DIR < ANSWER     exits 42 or 43
  slidesolve verify --judge testlib INPUT ANSWER JUDGE_ANSWER [REPORT [-appes]] exits 0 to 3";

/// Replay answers and name the first bad move of each; score them, or rank several
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    /// INPUT and one ANSWER or more, as files or directories; or the paths that --judge passes
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also require that no answer is shorter
    #[arg(long)]
    shortest: bool,
    /// Also measure how much longer than the shortest each answer is, and how near a wrong one came
    #[arg(long)]
    score: bool,
    /// Take each answer as free text, with its moves in <answer> tags, \boxed{}, a fenced block, after a label such as Answer:, or at its end
    #[arg(long, conflicts_with = "contest")]
    #[allow(rustdoc::invalid_html_tags)]
    extract: bool,
    /// Print a record for each answer
    #[arg(long, conflicts_with = "judge")]
    format: Option<RecordFormat>,
    /// Also require the contest's form, a number a line, and at most 1,000,000 moves
    #[arg(long)]
    contest: bool,
    /// Act as the checker of a judging system
    #[arg(long)]
    judge: Option<System>,
    /// Whose way U, D, L and R name; numbers are always understood
    #[arg(long, default_value = "blank", value_parser = choice::<Notation>())]
    notation: Notation,
    /// The extension of the answers in a directory [default: out, or ans where there is no out]
    #[arg(long, value_parser = extension)]
    ext: Option<String>,
    /// Check only the inputs of a directory that match; may be repeated
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
    /// No progress bar or summary
    #[arg(short, long)]
    quiet: bool,
    /// testlib's own: the report is XML.
    #[arg(long, hide = true, requires = "judge")]
    appes: bool,
    /// testlib's own, which say nothing that matters here.
    #[arg(long, hide = true, alias = "group", requires = "judge", allow_hyphen_values = true)]
    testset: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    counting: Counting,
}

/// The status for a usage error, if the arguments ask for testlib's ways. Its `-appes` is
/// respelled, since clap would take that for five flags.
pub(crate) fn adapt_to_testlib(arguments: &mut [OsString]) -> Option<u8> {
    let is_testlib = arguments
        .windows(2)
        .any(|pair| pair[0] == "--judge" && pair[1] == "testlib" || pair[1] == "--judge=testlib");
    if !is_testlib {
        return None;
    }
    for word in arguments.iter_mut().filter(|word| word.eq_ignore_ascii_case("-appes")) {
        *word = "--appes".into();
    }
    Some(checker::TESTLIB_FAILURE)
}

impl Verify {
    pub fn run(mut self) -> Result<u8> {
        self.paths = expand_wildcards(&self.paths);
        let solver = Solver::new(self.counting.options());
        let demand = Demand {
            is_measured: self.score && self.judge.is_none(),
            must_be_shortest: self.shortest,
            is_ranked: self.paths.len() > 2 && self.judge.is_none(),
        };
        let judge = Judge {
            solver: &solver,
            notation: self.notation,
            demand,
            extracts: self.extract,
            is_contested: self.paths.len() > 2,
        };
        let form = match (self.contest, self.extract) {
            (true, _) => Form::Contest { allows_crlf: matches!(self.judge, Some(System::Testlib)) },
            (_, true) => Form::Prose,
            _ => Form::Moves,
        };
        let marking = self
            .reading
            .settings_within(None, &self.counting.machine)
            .map(|settings| Marking { judge, settings, form });
        if let Some(system) = self.judge {
            return system.check(marking, &self.paths, self.appes);
        }
        let marking = marking?;
        let (input, answers) = self.paths.split_first().context("verify takes INPUT")?;
        ensure!(!answers.is_empty(), "verify takes INPUT and ANSWER");
        ensure!(
            self.paths.iter().filter(|path| path.as_os_str() == "-").count() < 2,
            "standard input can be read only once"
        );

        let progress = Progress::new(!self.quiet);
        let tally = Tally::default();
        let mut report = Report::new(answers, self.format.map(Into::into), &progress)?;
        let plan = self.plan(input, answers)?;
        let _listing = solver.memory().reserve(plan.as_ref().map_or(0, Plan::bytes) as usize);
        let add = |marked| report.add(marked);
        progress.watch(&solver, &tally, || match &plan {
            Some(plan) => {
                let tests =
                    plan.sources().filter_map(|source| self.test_files(source, input, answers));
                marking.mark(tests, plan.sources().count(), &tally, add)
            }
            None => {
                let files =
                    TestFiles { input: input.clone(), answers: answers.to_vec(), reference: None };
                marking.mark([files].into_iter(), 1, &tally, add)
            }
        })?;
        report.finish(self.quiet)
    }

    /// The input files, unless the paths name just one, and a file of answers for each contestant.
    fn plan(&self, input: &PathBuf, answers: &[PathBuf]) -> Result<Option<Plan>> {
        let Some(folder) =
            answers.iter().find(|answer| answer.is_dir()).or(input.is_dir().then_some(&answers[0]))
        else {
            return Ok(None);
        };
        let plan = Plan::new(&Selection {
            paths: std::slice::from_ref(input),
            puzzles: &[],
            output: Some(folder),
            extension: self.ext.as_deref().unwrap_or("out"),
            globs: &self.glob,
            shard: None,
            goal_file: self.reading.goal_file(),
            report: None,
        })?;
        ensure!(
            plan.sources().any(|source| matches!(source.destination, Destination::File(_))),
            "{} holds no input to check against {}",
            input.display(),
            folder.display()
        );
        Ok(Some(plan))
    }

    /// One of the files of `input`, with its answer files.
    fn test_files(&self, source: Source, input: &Path, answers: &[PathBuf]) -> Option<TestFiles> {
        let Destination::File(relative) = &source.destination else { return None };
        let answer_in = |answer: &PathBuf| {
            let is_folder = input.is_dir() || answer.is_dir();
            let usual = if is_folder { answer.join(relative) } else { answer.clone() };
            let other = usual.with_extension("ans");
            if self.ext.is_none() && !usual.exists() && other.exists() { other } else { usual }
        };
        let answers = answers.iter().map(answer_in).collect();
        Some(TestFiles { input: source.path().map(Path::to_owned)?, answers, reference: None })
    }
}
