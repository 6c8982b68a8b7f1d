//! Reads the inputs, and passes on the boards that this run must answer.

use std::io;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::forecast::Forecast;
use super::names::Names;
use super::task::{Event, OutputFile, Place, Question, Task};
use super::{Batch, Destination, Protected, Source, Tally};
use crate::cli::usage::Usage;
use crate::input::{self, Entry, Feed, Layout, Sink};
use crate::runtime::Cancel;
use crate::runtime::schedule::{Intake, Weight};

pub(super) struct Feeder<'a, 'i> {
    batch: &'a Batch,
    cancel: &'a Cancel,
    intake: &'a mut Intake<'i, Task<Question>>,
    forecast: Forecast<'a>,
    names: Names,
    /// What the boards of standard input must not take the name of.
    protected: Protected,
    usage: Usage,
    files: usize,
    /// The boards that were not bound for an input's solution file, and this shard's run of them.
    loose_boards: usize,
    own_run: Option<Range<usize>>,
}

/// One input while it is read.
struct OpenInput<'f, 'a, 'i> {
    feeder: &'f mut Feeder<'a, 'i>,
    source: Arc<Source>,
    boards: usize,
    file: Option<Arc<OutputFile>>,
}

impl<'a, 'i> Feeder<'a, 'i> {
    pub fn new(
        batch: &'a Batch,
        cancel: &'a Cancel,
        tally: &'a Tally,
        intake: &'a mut Intake<'i, Task<Question>>,
    ) -> Self {
        let forecast =
            Forecast::new(tally, batch.plan.sources().filter_map(|source| source.bytes).sum());
        let usage = if batch.plan.shard.is_some() { Usage::UNKNOWN } else { Usage::default() };
        let others = [Some(Path::new("-")), batch.report.as_deref(), batch.goal_file.as_deref()];
        Self {
            batch,
            cancel,
            intake,
            forecast,
            names: Names::default(),
            protected: Protected::new(others.into_iter().flatten()),
            usage,
            files: 0,
            loose_boards: 0,
            own_run: None,
        }
    }

    pub fn run(mut self) {
        let plan = &self.batch.plan;
        self.own_run = plan.shard.and_then(|shard| Some(shard.run(self.count_loose_boards()?)));
        // A board of standard input must not take the name of an input's solution file.
        if plan.reads_stdin() {
            for source in plan.all_sources() {
                if let Destination::File(relative) = &source.destination {
                    self.names.reserve(&relative.with_extension("").to_string_lossy());
                }
            }
        }
        let went_on = self.feed_all();
        self.forecast.finish();
        if went_on.is_continue() {
            for warning in self.usage.warnings(&self.batch.settings) {
                _ = self.tell(Event::Note(warning));
            }
        }
    }

    fn feed_all(&mut self) -> ControlFlow<()> {
        for source in self.batch.plan.sources().map(Arc::new) {
            match self.feed(Arc::clone(&source)) {
                Ok(went_on) => went_on?,
                Err(error) => {
                    let message = format!("{}: cannot be read: {error}", source.name);
                    self.tell(Event::Unreadable(message))?;
                }
            }
            self.check_cancel()?;
        }
        ControlFlow::Continue(())
    }

    fn check_cancel(&self) -> ControlFlow<()> {
        if self.cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn tell(&mut self, event: Event) -> ControlFlow<()> {
        self.intake.push(Task::Event(event), Weight::SLIGHT)
    }

    /// Shards take runs of boards where they can, so that their outputs join into the whole.
    /// A stream cannot be counted beforehand.
    fn count_loose_boards(&self) -> Option<usize> {
        let loose = self
            .batch
            .plan
            .sources()
            .filter(|source| !matches!(source.destination, Destination::File(_)));
        let count = |source: Source| {
            source.bytes?;
            let mut count = 0;
            let mut counter = |_| {
                count += 1;
                ControlFlow::Continue(())
            };
            let read = source.open().and_then(|file| {
                input::read(Feed::ready(file), &self.batch.settings, &mut counter)
            });
            Some(count.max(usize::from(read.is_ok())))
        };
        loose.map(count).sum()
    }

    fn output_file(&mut self, source: &Arc<Source>, relative: PathBuf) -> Arc<OutputFile> {
        self.files += 1;
        Arc::new(OutputFile { number: self.files, source: Arc::clone(source), relative })
    }

    fn feed(&mut self, source: Arc<Source>) -> io::Result<ControlFlow<()>> {
        let file = match &source.destination {
            Destination::File(relative) => Some(self.output_file(&source, relative.clone())),
            _ => None,
        };
        let feed = if source.is_stream() {
            Feed::live(self.forecast.watch(source.open()?))?
        } else {
            Feed::ready(source.open()?)
        };
        let settings = &self.batch.settings;
        let mut reading = OpenInput { feeder: self, source, boards: 0, file };
        let mut went_on = input::read(feed, settings, &mut reading)?;
        if reading.boards == 0 && !reading.source.is_stdin() && went_on.is_continue() {
            went_on = reading.entry(Entry::for_empty_file());
        }
        let OpenInput { file, boards, .. } = reading;
        Ok(match file {
            Some(file) if went_on.is_continue() => self.tell(Event::End(file, boards)),
            _ => went_on,
        })
    }

    /// Whether the next board that is not bound for an input's solution file is this shard's.
    fn takes_loose_board(&mut self, layout: Layout) -> bool {
        self.loose_boards += 1;
        let Some(run) = self.own_run.clone() else {
            return self.batch.plan.shard.is_none_or(|shard| shard.is_dealt(self.loose_boards - 1));
        };
        if self.loose_boards == run.start {
            _ = self.tell(Event::Preceded(layout));
        }
        run.contains(&(self.loose_boards - 1))
    }
}

impl OpenInput<'_, '_, '_> {
    fn ask(&mut self, entry: Entry, place: Place) -> ControlFlow<()> {
        let weight = entry.puzzle().map_or(Weight::SLIGHT, Weight::of).plus(2 * entry.bytes);
        let question = Question { source: Arc::clone(&self.source), entry, place };
        self.feeder.intake.push(Task::Board(question), weight)
    }

    /// Sends a board of a stream that is to have a file of its own.
    fn ask_with_own_file(&mut self, stem: &str, entry: Entry) -> ControlFlow<()> {
        let batch = self.feeder.batch;
        let mut relative = format!("{stem}.{}", batch.plan.extension);
        while self.feeder.protected.contains(&batch.plan.in_folder(relative.as_ref())) {
            relative.insert_str(stem.len(), &format!("~{}", self.boards));
        }
        let file = self.feeder.output_file(&self.source, relative.into());
        self.ask(entry, Place::File(Arc::clone(&file), 0))?;
        self.feeder.tell(Event::End(file, 1))
    }
}

impl Sink for OpenInput<'_, '_, '_> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        let feeder = &mut *self.feeder;
        feeder.check_cancel()?;
        feeder.usage.add(&entry, &feeder.batch.settings);
        self.boards += 1;
        // Every shard names every board, so that all agree on which names are taken.
        let has_own_file = self.source.destination == Destination::FileEachBoard;
        let stem = has_own_file.then(|| feeder.names.stem(entry.id.as_deref(), self.boards));
        let is_taken = self.file.is_some() || feeder.takes_loose_board(entry.layout);
        feeder.forecast.note(entry.bytes, is_taken);
        match (stem, self.file.clone()) {
            _ if !is_taken => ControlFlow::Continue(()),
            (Some(stem), _) => self.ask_with_own_file(&stem, entry),
            (None, Some(file)) => self.ask(entry, Place::File(file, self.boards - 1)),
            (None, None) => self.ask(entry, Place::Stdout),
        }
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.feeder.check_cancel()?;
        self.feeder.intake.flush()
    }
}
