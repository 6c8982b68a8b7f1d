//! Reads the inputs, and passes on the boards that this run must solve.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;

use super::chunk::{Item, Numbered, Outlet, OutputFile};
use super::forecast::Forecast;
use super::journal::{self, Journal};
use super::names::Names;
use super::{Batch, Destination, Source, Tally};
use crate::input::{self, Entry, Feed, Layout, Sink, Usage};
use crate::solver::Solver;

pub(super) struct Feeder<'a> {
    batch: &'a Batch,
    solver: &'a Solver,
    journal: Option<&'a Journal>,
    options_text: String,
    outlet: Outlet,
    forecast: Forecast<'a>,
    names: Names,
    usage: Usage,
    targets: usize,
    /// The boards that were not bound for an input's solution file, and this shard's run of them.
    loose_boards: usize,
    own_run: Option<Range<usize>>,
    /// The input being read, its boards so far, and its solution file.
    source: usize,
    boards: usize,
    target: Option<Arc<OutputFile>>,
}

struct Count(usize);

impl Sink for Count {
    fn entry(&mut self, _: Entry) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

impl<'a> Feeder<'a> {
    pub fn new(
        batch: &'a Batch,
        solver: &'a Solver,
        journal: Option<&'a Journal>,
        tally: &'a Tally,
        outlet: Outlet,
    ) -> Self {
        Self {
            batch,
            solver,
            journal,
            options_text: journal::options_text(&batch.settings, batch.style, &solver.options),
            outlet,
            forecast: Forecast::new(
                tally,
                batch.plan.sources.iter().filter_map(|source| source.bytes).sum(),
            ),
            names: Names::default(),
            usage: if batch.resume || batch.plan.shard.is_some() {
                Usage::UNKNOWN
            } else {
                Usage::default()
            },
            targets: 0,
            loose_boards: 0,
            own_run: None,
            source: 0,
            boards: 0,
            target: None,
        }
    }

    pub fn run(mut self) {
        let plan = &self.batch.plan;
        self.own_run = plan.shard.and_then(|shard| Some(shard.run(self.count_loose_boards()?)));
        if plan.sources.iter().any(|source| source.destination == Destination::FileEachBoard) {
            for source in &plan.sources {
                if let Destination::File(relative) = &source.destination {
                    self.names.reserve(&relative.with_extension("").to_string_lossy());
                }
            }
        }
        for (number, source) in plan.sources.iter().enumerate() {
            (self.source, self.boards, self.target) = (number, 0, None);
            let went_on = match self.feed(source) {
                Ok(went_on) => went_on,
                Err(error) => self.outlet.push(Item::Unreadable { source: number, error }),
            };
            if went_on.is_break() || self.is_cancelled() {
                break;
            }
        }
        for warning in self.usage.warnings(&self.batch.settings) {
            _ = self.outlet.push(Item::Note(warning));
        }
        self.forecast.finish();
        _ = self.outlet.flush();
    }

    fn is_cancelled(&self) -> bool {
        self.solver.options.cancel.is_cancelled()
    }

    /// Shards take runs of boards where they can, so that their outputs join into the whole.
    /// A stream cannot be counted beforehand.
    fn count_loose_boards(&self) -> Option<usize> {
        let loose = self
            .batch
            .plan
            .sources
            .iter()
            .filter(|source| !matches!(source.destination, Destination::File(_)));
        let count = |source: &Source| {
            let (mut count, path) = (Count(0), source.bytes.and(source.path.as_ref())?);
            let read = File::open(path)
                .and_then(|file| input::read(Feed::ready(file), &self.batch.settings, &mut count));
            Some(count.0.max(usize::from(read.is_ok())))
        };
        loose.map(count).sum()
    }

    fn task(&self, source: &Source, content: impl Read) -> io::Result<String> {
        let name = if self.batch.style.format.is_records() { &source.name } else { "" };
        journal::hash(&format!("{}{name}\0", self.options_text), content)
    }

    /// The file to write, unless it is finished already.
    fn target(
        &mut self,
        relative: &Path,
        task: Option<String>,
        indexes: RangeInclusive<usize>,
    ) -> Result<Arc<OutputFile>, Box<Item<Numbered>>> {
        if let Some(finished) = self
            .journal
            .zip(task.as_ref())
            .and_then(|(journal, task)| journal.finished(relative, task))
        {
            return Err(Box::new(Item::Skipped {
                source: self.source,
                indexes,
                invalid: finished.invalid,
            }));
        }
        self.targets += 1;
        Ok(Arc::new(OutputFile { number: self.targets, relative: relative.to_owned(), task }))
    }

    fn feed(&mut self, source: &'a Source) -> io::Result<ControlFlow<()>> {
        let live = |stream: Box<dyn Read + Send>| Feed::live(self.forecast.watch(stream));
        let feed = match (&source.path, source.bytes) {
            (None, _) => live(Box::new(io::stdin())),
            (Some(path), None) => live(Box::new(File::open(path)?)),
            (Some(path), Some(_)) => Feed::ready(File::open(path)?),
        };
        if let Destination::File(relative) = &source.destination {
            let task = source
                .bytes
                .and(source.path.as_ref())
                .map(|path| self.task(source, File::open(path)?))
                .transpose()?;
            match self.target(relative, task, 0..=usize::MAX) {
                Ok(target) => self.target = Some(target),
                Err(skipped) => {
                    self.forecast.skip(source.bytes.unwrap_or(0));
                    return Ok(self.outlet.push(*skipped));
                }
            }
        }
        let mut went_on = input::read(feed, &self.batch.settings, self)?;
        if self.boards == 0 && source.path.is_some() && went_on.is_continue() {
            went_on = self.entry(Entry::for_empty_file());
        }
        Ok(match self.target.take().filter(|_| went_on.is_continue()) {
            Some(target) => {
                self.outlet.push(Item::End { source: self.source, target, boards: self.boards })
            }
            None => went_on,
        })
    }

    /// Whether the next board that is not bound for an input's solution file is this shard's.
    fn takes_loose_board(&mut self, layout: Layout) -> bool {
        self.loose_boards += 1;
        match (&self.own_run, self.batch.plan.shard) {
            (Some(run), _) => {
                if self.loose_boards == run.start {
                    _ = self.outlet.push(Item::Preceded(layout));
                }
                run.contains(&(self.loose_boards - 1))
            }
            (None, shard) => shard.is_none_or(|shard| shard.is_dealt(self.loose_boards - 1)),
        }
    }

    /// Sends a board of a stream that is to have a file of its own.
    fn send_with_own_file(&mut self, stem: &str, entry: Entry) -> ControlFlow<()> {
        let (number, source) = (self.source, &self.batch.plan.sources[self.source]);
        let content =
            entry.board.as_ref().ok().map(|parsed| {
                format!("{}\0{}", parsed.puzzle, u8::from(entry.layout == Layout::Grid))
            });
        let task = content.and_then(|content| self.task(source, content.as_bytes()).ok());
        match self.target(
            Path::new(&format!("{stem}.{}", self.batch.plan.extension)),
            task,
            self.boards..=self.boards,
        ) {
            Ok(target) => {
                self.outlet.push(Item::Board {
                    source: number,
                    place: Some((Arc::clone(&target), 0)),
                    board: (self.boards, entry),
                })?;
                self.outlet.push(Item::End { source: number, target, boards: 1 })
            }
            Err(skipped) => self.outlet.push(*skipped),
        }
    }
}

impl Sink for Feeder<'_> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        if self.is_cancelled() {
            return ControlFlow::Break(());
        }
        self.boards += 1;
        self.usage.add(&entry, &self.batch.settings);
        let has_own_file =
            self.batch.plan.sources[self.source].destination == Destination::FileEachBoard;
        // Every shard names every board, so that all agree on which names are taken.
        let stem = has_own_file.then(|| self.names.stem(entry.id.as_deref(), self.boards));
        let is_taken = self.target.is_some() || self.takes_loose_board(entry.layout);
        self.forecast.note(entry.bytes, is_taken);
        match stem {
            _ if !is_taken => ControlFlow::Continue(()),
            Some(stem) => self.send_with_own_file(&stem, entry),
            None => {
                let place = self.target.clone().map(|target| (target, self.boards - 1));
                self.outlet.push(Item::Board {
                    source: self.source,
                    place,
                    board: (self.boards, entry),
                })
            }
        }
    }

    fn note(&mut self, line: usize, text: String) {
        let name = &self.batch.plan.sources[self.source].name;
        _ = self.outlet.push(Item::Note(format!("{name}:{line}: {text}")));
    }

    fn idle(&mut self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { self.outlet.flush() }
    }
}
