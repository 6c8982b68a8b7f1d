//! `verify` as the checker of a judging system, with that system's arguments and exit statuses.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::feeder::TestFiles;
use super::marking::Marking;
use crate::cli::batch::Tally;
use crate::cli::messages::{USAGE_OR_IO, say};
use crate::output::xml_text;
use crate::verify::Blame;

pub(super) const TESTLIB_FAILURE: u8 = 3;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum System {
    Kattis,
    Testlib,
}

/// The gravest fault of one answer file, and the words for it.
fn judge(
    marking: &Marking,
    input: &Path,
    answer: &Path,
    reference: &Path,
) -> Result<(Option<Blame>, String)> {
    let files = TestFiles {
        input: input.to_owned(),
        answers: vec![answer.to_owned()],
        reference: Some(reference.to_owned()),
    };
    let mut gravest = (None, "the answer is valid".to_owned());
    marking.mark([files].into_iter(), 1, &Tally::default(), |marked| {
        for mark in &marked.marks {
            if mark.score.blame > gravest.0 {
                gravest = (mark.score.blame, marked.message(mark).unwrap_or_default());
            }
        }
        Ok(())
    })?;
    Ok(gravest)
}

impl System {
    pub fn check(self, marking: Result<Marking>, paths: &[PathBuf], is_xml: bool) -> Result<u8> {
        match self {
            Self::Kattis => kattis(&marking?, paths),
            Self::Testlib => Ok(testlib(marking, paths, is_xml)),
        }
    }
}

fn kattis(marking: &Marking, paths: &[PathBuf]) -> Result<u8> {
    let [input, reference, feedback, ..] = paths else {
        bail!("--judge kattis takes INPUT JUDGE_ANSWER FEEDBACK_DIR")
    };
    let (fault, message) = judge(marking, input, Path::new("-"), reference)?;
    let (status, name) = match fault {
        None => (42, "judgemessage.txt"),
        Some(Blame::Form | Blame::Wrong) => (43, "judgemessage.txt"),
        Some(Blame::Undecided) => (USAGE_OR_IO, "judgeerror.txt"),
    };
    fs::write(feedback.join(name), message + "\n")
        .with_context(|| format!("cannot write to {}", feedback.display()))?;
    Ok(status)
}

fn testlib(marking: Result<Marking>, paths: &[PathBuf], is_xml: bool) -> u8 {
    let judged = marking.and_then(|marking| match paths {
        [input, answer, reference, ..] => judge(&marking, input, answer, reference),
        _ => bail!("--judge testlib takes INPUT ANSWER JUDGE_ANSWER"),
    });
    let (fault, message) =
        judged.unwrap_or_else(|error| (Some(Blame::Undecided), format!("{error:#}")));
    let (status, verdict, outcome) = match fault {
        None => (0, "ok", "accepted"),
        Some(Blame::Wrong) => (1, "wrong answer", "wrong-answer"),
        Some(Blame::Form) => (2, "wrong output format", "presentation-error"),
        Some(Blame::Undecided) => (TESTLIB_FAILURE, "FAIL", "fail"),
    };
    say(&format!("{verdict} {message}"));
    let report = if is_xml {
        format!("<result outcome = \"{outcome}\">{}</result>\n", xml_text(&message))
    } else {
        message
    };
    match paths.get(3).map(|path| fs::write(path, report)) {
        Some(Err(error)) => {
            say(&format!("FAIL cannot write the report: {error}"));
            TESTLIB_FAILURE
        }
        _ => status,
    }
}
