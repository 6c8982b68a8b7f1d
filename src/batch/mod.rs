//! Runs many inputs through a solver.
//!
//! ```text
//! feeder ──chunks──▶ workers ──answers──▶ writer
//!    ▲───────────── room in the window ──────┘
//! ```
//!
//! Both channels are bounded. The window caps what is in flight, so memory stays flat behind a
//! hard board or a slow reader, while the other cores go on.

mod chunk;
mod feeder;
mod forecast;
mod in_order;
mod journal;
mod names;
mod plan;
mod report;
mod solution_files;
mod tally;
mod worker;
mod writer;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use crossbeam::channel::{bounded, unbounded};

pub(crate) use plan::{Destination, Plan, Selection, Shard, Source};
pub(crate) use tally::{Counts, Tally};

use crate::input::Settings;
use crate::output::Style;
use crate::solver::Solver;

/// Everything about a run but the solver's own options.
pub(crate) struct Batch {
    pub plan: Plan,
    pub settings: Settings,
    pub style: Style,
    pub report: Option<PathBuf>,
    pub resume: bool,
    pub unordered: bool,
    /// About the most bytes of boards and answers in flight.
    pub window: usize,
}

impl Batch {
    /// Solves and writes until the inputs end or the solver is cancelled.
    /// `say` gets each line for a person; `tally` can be watched meanwhile.
    pub fn run(
        &self,
        solver: &Solver,
        tally: &Tally,
        stdout: &mut dyn Write,
        say: &dyn Fn(&str),
    ) -> Result<()> {
        let journal = self
            .plan
            .folder()
            .map(|folder| journal::Journal::open(folder, self.resume))
            .transpose()?;
        let mut writer = writer::Writer::new(self, journal.as_ref(), tally, stdout, say)?;
        let workers = solver.cores.count();
        let capacity = chunk::CHUNKS_A_WORKER as usize * workers;
        let (chunk_sender, chunks) = bounded(capacity);
        let (answer_sender, answers) = bounded(capacity);
        let (room_sender, room) = unbounded();

        let written = std::thread::scope(|scope| {
            let outlet = chunk::Outlet::new(chunk_sender, room, self.window, workers);
            let feeder = feeder::Feeder::new(self, solver, journal.as_ref(), tally, outlet);
            scope.spawn(move || feeder.run());
            for (chunks, answers) in std::iter::repeat_n((chunks, answer_sender), workers) {
                scope.spawn(move || worker::run(self, solver, tally, &chunks, &answers));
            }
            // Returning drops the writer's ends of the channels, which frees the other threads.
            writer.run(answers, room_sender).inspect_err(|_| solver.options.cancel.cancel())
        });
        let compacted = journal.as_ref().map_or(Ok(()), journal::Journal::compact);
        written.and(compacted)
    }
}
