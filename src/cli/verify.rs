//! `slidesolve verify`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use super::args::{Counting, Reading, boards, choice, extension, read};
use super::{SOME_FAILED, USAGE_OR_IO, counted, fail, say};
use crate::batch::{Destination, Plan, Selection};
use crate::input::Settings;
use crate::puzzle::Notation;
use crate::solver::{Effort, Solver};
use crate::verify::{Fault, Finding, Rules};

const EXAMPLES: &str = "\
Examples:
  slidesolve verify inputs outputs
  slidesolve verify board.txt answer.txt --shortest
  slidesolve verify --judge kattis INPUT JUDGE_ANSWER FEEDBACK_DIR < ANSWER     exits 42 or 43
  slidesolve verify --judge testlib INPUT ANSWER JUDGE_ANSWER                   exits 0 to 3";

#[derive(Clone, Copy, ValueEnum)]
enum Judge {
    Kattis,
    Testlib,
}

/// Replay answers, and name the first bad move of each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    /// INPUT and ANSWER, as files or directories; or the paths that --judge passes
    #[arg(value_name = "PATH", required = true, num_args = 2..)]
    paths: Vec<PathBuf>,
    /// Also require that no answer is shorter
    #[arg(long)]
    shortest: bool,
    /// Also require the contest's form, a number a line, and at most 1,000,000 moves
    #[arg(long)]
    contest: bool,
    /// Act as the checker of a judging system
    #[arg(long)]
    judge: Option<Judge>,
    /// Whose way U, D, L and R name; numbers are always understood
    #[arg(long, default_value = "blank", value_parser = choice::<Notation>())]
    notation: Notation,
    /// The extension of the answers in a directory [default: out, or ans where there is no out]
    #[arg(long, value_parser = extension)]
    ext: Option<String>,
    /// Check only the inputs of a directory that match; may be repeated
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
    /// No summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    counting: Counting,
}

fn describe(input: &Path, finding: &Finding) -> String {
    format!(
        "{}{}: {}",
        input.display(),
        finding.line.map_or(String::new(), |line| format!(":{line}")),
        finding.cause
    )
}

/// An answer that is not there is the answer's fault, not the checker's.
fn read_answer(path: &Path) -> Result<Option<Vec<u8>>> {
    match read(path) {
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::NotFound) =>
        {
            Ok(None)
        }
        bytes => bytes.map(Some),
    }
}

impl Verify {
    pub fn run(self) -> Result<u8> {
        let solver =
            Solver::new(self.counting.options().effort(Effort::Shortest).any_shortest(true));
        let rules = Rules {
            solver: &solver,
            notation: self.notation,
            shortest: self.shortest,
            contest: self.contest,
        };
        match (self.judge, &self.paths[..]) {
            (None, [input, answer]) => self.check_all(&rules, input, answer),
            (None, _) => bail!("verify takes INPUT and ANSWER"),
            (Some(Judge::Kattis), [input, reference, feedback, ..]) => {
                let (fault, message) = self.judge_one(&rules, input, Path::new("-"), reference)?;
                let name = if fault == Some(Fault::Undecided) {
                    "judgeerror.txt"
                } else {
                    "judgemessage.txt"
                };
                fs::write(feedback.join(name), message + "\n")
                    .with_context(|| format!("cannot write to {}", feedback.display()))?;
                Ok(fault
                    .map_or(42, |fault| if fault == Fault::Undecided { USAGE_OR_IO } else { 43 }))
            }
            (Some(Judge::Kattis), _) => {
                bail!("--judge kattis takes INPUT JUDGE_ANSWER FEEDBACK_DIR")
            }
            (Some(Judge::Testlib), _) => {
                Ok(self.testlib(&rules).unwrap_or_else(|error| fail(&error, 3)))
            }
        }
    }

    fn testlib(&self, rules: &Rules) -> Result<u8> {
        let [input, answer, reference, rest @ ..] = &self.paths[..] else {
            bail!("--judge testlib takes INPUT ANSWER JUDGE_ANSWER")
        };
        let (fault, message) = self.judge_one(rules, input, answer, reference)?;
        let (status, verdict) = match fault {
            None => (0, "ok"),
            Some(Fault::Wrong) => (1, "wrong answer"),
            Some(Fault::Form) => (2, "wrong output format"),
            Some(Fault::Undecided) => (3, "FAIL"),
        };
        say(&format!("{verdict} {message}"));
        rest.iter().take(1).try_for_each(|result_file| fs::write(result_file, &message))?;
        Ok(status)
    }

    /// The gravest fault of one answer, and the words for it.
    fn judge_one(
        &self,
        rules: &Rules,
        input: &Path,
        answer: &Path,
        reference: &Path,
    ) -> Result<(Option<Fault>, String)> {
        let (entries, reference) =
            (boards(input, &self.reading.settings(None)?)?, read(reference)?);
        let Some(answer) = read_answer(answer)? else {
            return Ok((Some(Fault::Form), "there is no answer file".to_owned()));
        };
        let findings = rules.check(&entries, &answer, Some(&reference));
        let gravest = findings.iter().rev().max_by_key(|finding| finding.fault);
        Ok(gravest.map_or((None, "the answer is valid".to_owned()), |finding| {
            (Some(finding.fault), describe(input, finding))
        }))
    }

    /// Each input file with its answer file.
    fn pairs(&self, input: &PathBuf, answer: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
        if !input.is_dir() && !answer.is_dir() {
            return Ok(vec![(input.clone(), answer.to_owned())]);
        }
        let plan = Plan::new(&Selection {
            paths: std::slice::from_ref(input),
            output: Some(answer),
            extension: self.ext.as_deref().unwrap_or("out"),
            globs: &self.glob,
            shard: None,
            goal_file: self.reading.goal_file(),
            report: None,
        })?;
        let pair = |source: &crate::batch::Source| {
            let Destination::File(relative) = &source.destination else { return None };
            let usual = plan.in_folder(relative);
            let other = Some(usual.with_extension("ans"))
                .filter(|other| self.ext.is_none() && !usual.exists() && other.exists());
            Some((source.path.clone()?, other.unwrap_or(usual)))
        };
        let pairs: Option<Vec<_>> = plan.sources.iter().map(pair).collect();
        pairs.filter(|pairs| !pairs.is_empty()).with_context(|| {
            format!("{} holds no input to check against {}", input.display(), answer.display())
        })
    }

    fn check_all(&self, rules: &Rules, input: &PathBuf, answer: &Path) -> Result<u8> {
        let settings: Settings = self.reading.settings(None)?;
        let (mut total, mut failed) = (0, 0);
        for (input, answer) in self.pairs(input, answer)? {
            let entries = boards(&input, &settings)?;
            let findings = match read_answer(&answer)? {
                Some(bytes) => rules.check(&entries, &bytes, None),
                None => vec![Finding {
                    line: None,
                    fault: Fault::Wrong,
                    cause: format!("the answer {} is missing", answer.display()),
                }],
            };
            findings.iter().for_each(|finding| say(&describe(&input, finding)));
            total += entries.len();
            failed += findings
                .iter()
                .map(|finding| if finding.line.is_some() { 1 } else { entries.len() })
                .sum::<usize>();
        }
        if !self.quiet {
            say(&format!(
                "{}: {} valid, {failed} wrong or missing",
                counted(total as u64, "answer"),
                total - failed
            ));
        }
        Ok(if failed > 0 { SOME_FAILED } else { 0 })
    }
}
