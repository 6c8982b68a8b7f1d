//! Runs many inputs through the scheduler: a feeder reads them, workers answer their boards, and a
//! writer keeps the solution files, the journal and the report.

mod answer;
mod clashes;
mod feeder;
mod forecast;
mod journal;
mod listing;
mod names;
mod plan;
mod shard;
mod solution_files;
mod tally;
mod task;
mod writer;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use answer::Answerer;
pub(crate) use clashes::Protected;
use feeder::Feeder;
use journal::{Earlier, Journal};
pub(crate) use plan::{Destination, Plan, Selection, Source, unreadable};
pub(crate) use shard::Shard;
pub(crate) use tally::{Counts, Tally};
use task::Task;
use writer::Writer;

use crate::input::{Goal, Settings};
use crate::output::{CSV_HEADER, Format, Style, analysis_header};
use crate::resources::Cancel;
use crate::solver::{Options, Solver};

/// What is found out about each board.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    Solve,
    Analyze { with_space: bool, list: Option<usize> },
}

/// Everything about a run but the solver's own options.
pub(crate) struct Batch {
    pub work: Work,
    pub plan: Plan,
    pub settings: Settings,
    pub style: Style,
    pub report: Option<PathBuf>,
    pub goal_file: Option<PathBuf>,
    pub resume: bool,
    pub unordered: bool,
    /// The journal goes once nothing is left to resume.
    pub tidy: bool,
    /// Answers and messages go to one screen, where an error need show only once.
    pub shares_terminal: bool,
}

impl Batch {
    /// Answers and writes until the inputs end or `cancel` is thrown.
    /// `say` gets each line for a person; `tally` can be watched meanwhile.
    pub fn run(
        &self,
        solver: &Solver,
        cancel: &Cancel,
        tally: &Tally,
        stdout: &mut dyn Write,
        say: &dyn Fn(&str),
    ) -> Result<()> {
        let options_text = self.options_text(solver.options());
        let mut journal = self.open_journal(&options_text, say)?;
        let resumed = journal.as_ref().filter(|_| self.resume);
        let earlier =
            Earlier::read(resumed.map_or(Vec::new(), Journal::all_paths), solver.memory())
                .context("cannot read the journal")?;
        let answerer =
            Answerer { batch: self, solver, earlier: &earlier, has_journal: journal.is_some() };

        let mut writer = Writer::new(self, journal.as_mut(), tally, stdout, say)?;
        solver.schedule(&tally.expected, !self.unordered, cancel).run(
            |intake| Feeder::new(self, &earlier, &options_text, cancel, tally, intake).run(),
            |task, turn| match task {
                Task::Board(question) => Task::Board(answerer.answer(question, turn)),
                Task::Event(event) => Task::Event(event),
            },
            &mut writer,
        )?;
        writer.finish()?;

        let counts = tally.counts();
        let is_complete = !cancel.is_cancelled() && counts.io_errors + counts.given_up == 0;
        if is_complete && let Some(journal) = journal {
            if self.tidy {
                journal.remove(self.plan.shard);
            } else if !self.resume && !self.plan.reads_stdin() {
                journal.supersede();
            }
        }
        Ok(())
    }

    fn open_journal(&self, options_text: &str, say: &dyn Fn(&str)) -> Result<Option<Journal>> {
        let Some(folder) = self.plan.folder() else { return Ok(None) };
        let unwritable = || format!("cannot write to {}", folder.display());
        let job = format!("{options_text}{:?}{}", self.plan.shard, self.plan.fingerprint());
        let journal = Journal::new(folder, &job).with_context(unwritable)?;
        if let Some(other) = journal.disagreeing_shard(&self.plan).with_context(unwritable)? {
            say(&format!(
                "warning: when shard {other} last ran, it saw other input files, so some may be left out; run every shard again, with --resume"
            ));
        }
        Ok(Some(journal))
    }

    /// What comes before the first answer.
    fn header(&self, format: Format) -> String {
        match (format, self.work) {
            (Format::Csv, Work::Solve) => CSV_HEADER.to_owned(),
            (Format::Csv, Work::Analyze { with_space, list }) => {
                analysis_header(with_space, list.is_some())
            }
            _ => String::new(),
        }
    }

    /// Every option that can change a solution file. This text is hashed into stored records, so a
    /// new option may appear in it only when it is not at its default.
    fn options_text(&self, options: &Options) -> String {
        let Self { settings, style, .. } = self;
        let parts: [&str; 10] = [
            style.format.into(),
            style.notation.into(),
            &settings.size.map_or(String::new(), |size| size.to_string()),
            settings.matching.map_or("", Into::into),
            settings.dialect.map_or("", Into::into),
            options.metric.map_or("", Into::into),
            options.effort.into(),
            if options.any { "any" } else { "first" },
            if style.format.is_records() { options.algorithm.into() } else { "" },
            match &settings.goal {
                None => "last",
                Some(Goal::Named(goal)) => goal.into(),
                Some(Goal::Written { text, .. }) => text,
            },
        ];
        let mut text = parts.join("\0") + "\0";
        text.extend(settings.rules.iter().map(|rule| format!("with {rule}\0")));
        text.extend(options.nodes.map(|nodes| format!("nodes {nodes}\0")));
        text.extend(options.deadline.map(|deadline| format!("deadline {deadline:?}\0")));
        if let Work::Analyze { with_space, list } = self.work {
            text.extend(list.map(|most| format!("list {most}\0")));
            text += if with_space { "analyze space\0" } else { "analyze\0" };
        }
        text
    }
}
