//! Reads the inputs, and passes on the boards that this run must answer.

use std::io::{self, Read};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

use super::forecast::Forecast;
use super::journal::{self, Earlier};
use super::names::Names;
use super::task::{Event, OutputFile, Place, Question, Task};
use super::{Batch, Destination, Protected, Source, Tally};
use crate::input::{self, Entry, Feed, Layout, Sink, Usage};
use crate::resources::Cancel;
use crate::schedule::{Intake, Weight};

pub(super) struct Feeder<'a, 'i> {
    batch: &'a Batch,
    earlier: &'a Earlier,
    options_text: &'a str,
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
    /// Where its first answer goes, if it has a solution file.
    file: Option<Place>,
}

struct BoardCounter(usize);

impl Sink for BoardCounter {
    fn entry(&mut self, _: Entry) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

impl<'a, 'i> Feeder<'a, 'i> {
    pub fn new(
        batch: &'a Batch,
        earlier: &'a Earlier,
        options_text: &'a str,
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
            earlier,
            options_text,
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
            let mut count = BoardCounter(0);
            let read = source
                .open()
                .and_then(|file| input::read(Feed::ready(file), &self.batch.settings, &mut count));
            Some(count.0.max(usize::from(read.is_ok())))
        };
        loose.map(count).sum()
    }

    fn task(&self, source: &Source, content: impl Read) -> io::Result<String> {
        let name = if self.batch.style.format.is_records() { &source.name } else { "" };
        journal::hash(&format!("{}{name}\0", self.options_text), content)
    }

    /// Where the first answer for a solution file goes. That is nowhere if the file is finished.
    fn place_in(
        &mut self,
        source: &Arc<Source>,
        relative: &Path,
        task: Option<String>,
    ) -> ControlFlow<(), Place> {
        let finished = |task: &String| {
            self.earlier.finished_file(&self.batch.plan.in_folder(relative), relative, task)
        };
        if let Some(invalid) = task.as_ref().filter(|_| self.batch.resume).and_then(finished) {
            self.usage = Usage::UNKNOWN;
            self.tell(Event::Skipped(Arc::clone(source), invalid))?;
            return ControlFlow::Continue(Place::Nowhere);
        }
        self.files += 1;
        let file = OutputFile {
            number: self.files,
            source: Arc::clone(source),
            relative: relative.to_owned(),
            task,
        };
        ControlFlow::Continue(Place::File(Arc::new(file), 0))
    }

    fn is_wanted(&self, place: &Place) -> bool {
        !matches!(place, Place::Nowhere) || self.batch.report.is_some()
    }

    fn end(&mut self, place: Option<Place>, boards: usize) -> ControlFlow<()> {
        match place {
            Some(Place::File(file, _)) => self.tell(Event::End(file, boards)),
            _ => ControlFlow::Continue(()),
        }
    }

    fn feed(&mut self, source: Arc<Source>) -> io::Result<ControlFlow<()>> {
        let mut file = None;
        if let Destination::File(relative) = &source.destination {
            let task =
                (!source.is_stream()).then(|| self.task(&source, source.open()?)).transpose()?;
            let ControlFlow::Continue(place) = self.place_in(&source, relative, task) else {
                return Ok(ControlFlow::Break(()));
            };
            if !self.is_wanted(&place) {
                self.forecast.skip(source.bytes.unwrap_or(0));
                return Ok(ControlFlow::Continue(()));
            }
            file = Some(place);
        }
        let feed = if source.is_stream() {
            Feed::live(self.forecast.watch(source.open()?))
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
        Ok(if went_on.is_break() { went_on } else { self.end(file, boards) })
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
        let content = entry.puzzle().map(|puzzle| {
            let mut text = format!("{puzzle}\0{}", u8::from(entry.layout == Layout::Grid));
            if batch.style.format.is_records() {
                let fields = serde_json::json!([self.boards, entry.id, entry.title, entry.extra]);
                text += &fields.to_string();
            }
            text
        });
        let task =
            content.and_then(|content| self.feeder.task(&self.source, content.as_bytes()).ok());
        let mut relative = format!("{stem}.{}", batch.plan.extension);
        while self.feeder.protected.contains(&batch.plan.in_folder(relative.as_ref())) {
            relative.insert_str(stem.len(), &format!("~{}", self.boards));
        }
        let place = self.feeder.place_in(&self.source, Path::new(&relative), task)?;
        if self.feeder.is_wanted(&place) {
            self.ask(entry, place.clone())?;
        }
        self.feeder.end(Some(place), 1)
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
            (None, Some(Place::File(file, _))) => {
                self.ask(entry, Place::File(file, self.boards - 1))
            }
            (None, place) => self.ask(entry, place.unwrap_or(Place::Stdout)),
        }
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.feeder.check_cancel()?;
        self.feeder.intake.flush()
    }
}
