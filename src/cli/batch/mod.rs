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
mod request;
mod shard;
mod solution_files;
mod tally;
mod task;
mod writer;

use std::io::Write;

use anyhow::{Context, Result, bail};

use answer::Answerer;
pub(crate) use clashes::Protected;
use feeder::Feeder;
use journal::{Earlier, Journal};
pub(crate) use listing::Selection;
pub(crate) use plan::{Destination, Plan, Source};
pub(crate) use request::{Batch, Work};
pub(crate) use shard::Shard;
pub(crate) use tally::{Counts, Tally};
use task::Task;
use writer::Writer;

use crate::input::Settings;
use crate::runtime::Cancel;
use crate::solver::{Options, Solver};

impl Batch {
    /// Answers and writes until the inputs end or the run is cancelled.
    /// `say` gets each line for a person; `tally` can be watched meanwhile.
    pub fn run(
        &self,
        solver: &Solver,
        cancel: &Cancel,
        tally: &Tally,
        stdout: &mut dyn Write,
        say: &dyn Fn(&str),
    ) -> Result<()> {
        let mut journal = self.open_journal(solver.options())?;
        let resumed = journal.as_ref().filter(|_| self.resume);
        let earlier =
            Earlier::read(resumed.map_or(Vec::new(), Journal::all_paths), solver.memory())
                .context("cannot read the journal")?;
        let answerer =
            Answerer { batch: self, solver, earlier: &earlier, has_journal: journal.is_some() };

        let mut writer = Writer::new(self, journal.as_mut(), tally, stdout, say)?;
        solver.schedule(&tally.expected, !self.unordered, cancel).run(
            |intake| Feeder::new(self, cancel, tally, intake).run(),
            |task, turn| match task {
                Task::Board(question) => Task::Board(answerer.answer(question, turn)),
                Task::Event(event) => Task::Event(event),
            },
            &mut writer,
        )?;
        writer.finish()?;
        // Windows cannot remove a folder while a file in it is open.
        drop(earlier);

        if let Some(other) = journal.as_ref().and_then(|it| it.disagreeing_shard(&self.plan)) {
            bail!(
                "when shard {other} last ran, it saw other input files, so some may be left out; run every shard again, with --resume"
            );
        }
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

    fn open_journal(&self, options: &Options) -> Result<Option<Journal>> {
        let Some(folder) = self.plan.folder() else { return Ok(None) };
        let unwritable = || format!("cannot write to {}", folder.display());
        // Runs that agree in all of this journal the same boards under the same keys.
        let Options { metric, effort, any, algorithm, nodes, deadline, .. } = options;
        let search = (metric, effort, any, algorithm, nodes, deadline);
        let settings = Settings { memory: None, ..self.settings.clone() };
        let job = (self.work, settings, search, self.plan.shard, self.plan.fingerprint());
        let journal = Journal::new(folder, &format!("{job:?}")).with_context(unwritable)?;
        if let Some(shard) = self.plan.shard {
            journal.mark(shard, &self.plan).with_context(unwritable)?;
        }
        Ok(Some(journal))
    }
}
