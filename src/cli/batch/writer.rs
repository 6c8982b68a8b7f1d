//! Takes answers as they come. The journal and the files get theirs at once; standard output, the
//! report and the messages get them in order.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::answer::{Answer, Answered, Stopped, Text, Topic};
use super::journal::Journal;
use super::solution_files::{Ending, Part, SolutionFiles};
use super::task::{Event, OutputFile, Place, Task};
use super::{Batch, Counts, Tally};
use crate::cli::formats::{Format, separator};
use crate::cli::messages::unwritable;
use crate::output::Status;
use crate::runtime::files::{close, folder_of};
use crate::runtime::schedule::Outlet;

pub(super) struct Writer<'a> {
    batch: &'a Batch,
    tally: &'a Tally,
    counts: Counts,
    say: &'a dyn Fn(&str),
    files: SolutionFiles<'a>,
    /// `None` also once it has failed.
    journal: Option<&'a mut Journal>,
    report: Option<(BufWriter<File>, &'a Path)>,
    stdout: BufWriter<&'a mut dyn Write>,
    was_paragraph: Option<bool>,
    /// A board has been left unanswered, so a later answer would be taken for that one's.
    has_gap: bool,
    topics: Vec<Topic>,
}

impl<'a> Writer<'a> {
    pub fn new(
        batch: &'a Batch,
        journal: Option<&'a mut Journal>,
        tally: &'a Tally,
        stdout: &'a mut dyn Write,
        say: &'a dyn Fn(&str),
    ) -> Result<Self> {
        let create = |path: &'a Path| {
            let file = fs::create_dir_all(folder_of(path)).and_then(|()| File::create(path));
            let mut file = BufWriter::new(file.with_context(|| unwritable(path))?);
            file.write_all(batch.header(Format::of_report(path)).as_bytes())
                .with_context(|| unwritable(path))?;
            anyhow::Ok((file, path))
        };
        let report = batch.report.as_deref().map(create).transpose()?;
        let mut stdout = BufWriter::with_capacity(1 << 16, stdout);
        if batch.plan.writes_stdout() {
            stdout.write_all(batch.header(batch.style.format).as_bytes())?;
        }
        Ok(Self {
            batch,
            tally,
            counts: Counts::default(),
            say,
            files: SolutionFiles::new(batch),
            journal,
            report,
            stdout,
            was_paragraph: None,
            has_gap: false,
            topics: Vec::new(),
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.with_journal(Journal::close);
        *self.tally.counts.lock() = self.counts.clone();
        if let Some((file, path)) = self.report {
            close(file).with_context(|| unwritable(path))?;
        }
        Ok(())
    }

    /// A closed pipe ends the run quietly, unless that leaves files or the report unfinished.
    fn stdout_failure(&self, error: io::Error) -> anyhow::Error {
        let is_only_output = self.batch.report.is_none() && self.batch.plan.folder().is_none();
        if is_only_output && error.kind() == io::ErrorKind::BrokenPipe {
            return error.into();
        }
        anyhow::Error::new(error).context("cannot write to standard output")
    }

    /// The run goes on without a journal that cannot be written: the answers matter more.
    fn with_journal(&mut self, write: impl FnOnce(&mut Journal) -> io::Result<()>) {
        if let Some(Err(error)) = self.journal.as_deref_mut().map(write) {
            (self.say)(&format!(
                "error: cannot write the journal, so this run cannot be resumed: {error}"
            ));
            self.journal = None;
            self.counts.io_errors += 1;
        }
    }

    fn settle(&mut self, file: &OutputFile, ending: Option<Ending>) {
        let source = &file.source.name;
        match ending {
            Some(Ending::Stale(path)) => (self.say)(&format!(
                "{source}: {} is from an earlier run, and may be stale",
                path.display()
            )),
            Some(Ending::Failed(path, error)) => {
                (self.say)(&format!("{source}: cannot write {}: {error}", path.display()));
                self.counts.io_errors += 1;
            }
            Some(Ending::Written) | None => {}
        }
    }

    fn announce(&mut self, answer: &Answer) -> Result<()> {
        for (message, topic) in &answer.messages {
            if topic.is_none_or(|topic| !self.topics.contains(&topic)) {
                (self.say)(message);
                self.topics.extend(topic);
            }
        }
        let is_failure = answer.status == Status::Invalid || answer.status.is_given_up();
        let is_said =
            is_failure && self.batch.shares_terminal && !self.batch.style.format.is_records();
        if matches!(answer.place, Place::Stdout) && !self.has_gap && !is_said {
            let lead =
                separator(self.was_paragraph.replace(answer.is_paragraph), answer.is_paragraph);
            self.stdout
                .write_all(lead)
                .and_then(|()| answer.text.write_to(&mut self.stdout))
                .map_err(|error| self.stdout_failure(error))?;
        }
        if let Some((file, path)) = &mut self.report {
            answer.report.write_to(file).with_context(|| unwritable(path))?;
        }
        Ok(())
    }
}

impl Outlet<Task<Answered>> for Writer<'_> {
    type Error = anyhow::Error;

    fn arrive(&mut self, task: &mut Task<Answered>) -> Result<()> {
        match task {
            Task::Board(Ok(answer)) => {
                if !matches!(answer.journal, Text::None) {
                    self.with_journal(|journal| {
                        std::mem::take(&mut answer.journal).write_to(journal.writer()?)
                    });
                }
                self.counts.add(answer);
                if let Place::File(file, place) = &answer.place {
                    let part = Part {
                        status: answer.status,
                        is_paragraph: answer.is_paragraph,
                        text: std::mem::take(&mut answer.text),
                    };
                    let ending = self.files.add(file, *place, part);
                    self.settle(file, ending);
                }
            }
            Task::Event(Event::End(file, boards)) => {
                let ending = self.files.end(file, *boards);
                self.settle(file, ending);
            }
            _ => {}
        }
        if self.counts.boards().is_multiple_of(256) {
            *self.tally.counts.lock() = self.counts.clone();
        }
        Ok(())
    }

    fn deliver(&mut self, task: Task<Answered>) -> Result<()> {
        match task {
            Task::Board(Ok(answer)) => return self.announce(&answer),
            Task::Board(Err(Stopped { place, message })) => {
                if let Some(message) = message {
                    (self.say)(&message);
                }
                self.has_gap |=
                    matches!(place, Place::Stdout) && !self.batch.style.format.is_records()
            }
            Task::Event(Event::Preceded(layout)) => {
                self.was_paragraph = Some(self.batch.style.format.is_paragraph(layout))
            }
            Task::Event(Event::Note(text)) => (self.say)(&text),
            Task::Event(Event::Unreadable(text)) => {
                self.counts.io_errors += 1;
                (self.say)(&text);
            }
            Task::Event(Event::End(..)) => {}
        }
        Ok(())
    }

    fn idle(&mut self) -> Result<()> {
        self.with_journal(Journal::flush);
        *self.tally.counts.lock() = self.counts.clone();
        if let Some((file, path)) = &mut self.report {
            file.flush().with_context(|| unwritable(path))?;
        }
        self.stdout.flush().map_err(|error| self.stdout_failure(error))
    }
}
