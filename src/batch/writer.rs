//! Takes answers as they come. Files get theirs at once; everything else gets them in order.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossbeam::channel::{Receiver, Sender};

use super::chunk::{Chunk, Item, nap_after};
use super::in_order::InOrder;
use super::journal::Journal;
use super::report::Report;
use super::solution_files::{Part, SolutionFiles};
use super::worker::{Answer, Answered};
use super::{Batch, Destination, Tally};
use crate::output::separator;
use crate::resources::lock;

/// With fewer boards waiting, each answer is written the moment that it comes.
const BACKLOG: u64 = 32;
const STDOUT_FAILED: &str = "cannot write to standard output";

pub(super) struct Writer<'a> {
    batch: &'a Batch,
    tally: &'a Tally,
    say: &'a dyn Fn(&str),
    files: SolutionFiles<'a>,
    report: Option<Report>,
    stdout: BufWriter<&'a mut dyn Write>,
    was_paragraph: Option<bool>,
    /// A board has been left unanswered, so a later answer would be taken for that one's.
    has_gap: bool,
    has_hinted: bool,
}

impl<'a> Writer<'a> {
    pub fn new(
        batch: &'a Batch,
        journal: Option<&'a Journal>,
        tally: &'a Tally,
        stdout: &'a mut dyn Write,
        say: &'a dyn Fn(&str),
    ) -> Result<Self> {
        let report =
            batch.report.as_ref().map(|path| Report::create(path, batch.resume)).transpose()?;
        let mut stdout = BufWriter::with_capacity(1 << 16, stdout);
        if batch.plan.sources.iter().any(|source| source.destination == Destination::Stdout) {
            stdout.write_all(batch.style.format.header()).context(STDOUT_FAILED)?;
        }
        let files = SolutionFiles::new(batch, journal);
        Ok(Self {
            batch,
            tally,
            say,
            files,
            report,
            stdout,
            was_paragraph: None,
            has_gap: false,
            has_hinted: false,
        })
    }

    pub fn run(&mut self, answers: Receiver<Chunk<Answered>>, room: Sender<usize>) -> Result<()> {
        let (mut waiting, mut waited) = (InOrder::default(), Duration::ZERO);
        for arrived in 0.. {
            if answers.is_empty() {
                self.flush()?;
                if self.tally.waiting() >= BACKLOG {
                    std::thread::sleep(nap_after(waited));
                }
            }
            let blocked = answers.is_empty().then(Instant::now);
            let Ok(mut chunk) = answers.recv() else { break };
            waited = blocked.map_or(Duration::ZERO, |since| since.elapsed());
            self.count(&chunk.items);
            let stale = chunk
                .items
                .iter_mut()
                .filter_map(|item| self.file(item).transpose())
                .collect::<Result<Vec<_>>>()?;
            waiting.push(if self.batch.unordered { arrived } else { chunk.number }, (chunk, stale));
            while let Some((chunk, stale)) = waiting.pop() {
                chunk.items.into_iter().try_for_each(|item| self.announce(item))?;
                for (source, path) in stale {
                    let name = &self.batch.plan.sources[source].name;
                    (self.say)(&format!(
                        "{name}: {} is from an earlier run, and may be stale",
                        path.display()
                    ));
                }
                // The feeder may have finished.
                _ = room.send(chunk.bytes);
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        self.report.as_mut().map_or(Ok(()), Report::flush)?;
        self.stdout.flush().context(STDOUT_FAILED)
    }

    fn count(&self, items: &[Item<Answered>]) {
        let mut counts = lock(&self.tally.counts);
        for item in items {
            match item {
                Item::Board { board: Some(answer), .. } => counts.add(answer.status, answer.length),
                Item::Skipped { invalid, .. } => {
                    (counts.skipped, counts.skipped_invalid) =
                        (counts.skipped + 1, counts.skipped_invalid + invalid)
                }
                Item::Unreadable { .. } => counts.unreadable += 1,
                _ => {}
            }
        }
    }

    /// Gives an item to its solution file. Returns a source and its file that may be stale.
    fn file(&mut self, item: &mut Item<Answered>) -> Result<Option<(usize, PathBuf)>> {
        let (source, stale) = match item {
            Item::Board { source, place: Some((target, place)), board: Some(answer) } => {
                let part = Part {
                    status: answer.status,
                    is_paragraph: answer.is_paragraph,
                    text: std::mem::take(&mut answer.text),
                };
                (source, self.files.add(target, *place, part)?)
            }
            Item::End { source, target, boards } => (source, self.files.end(target, *boards)?),
            _ => return Ok(None),
        };
        Ok(stale.map(|path| (*source, path)))
    }

    fn announce(&mut self, item: Item<Answered>) -> Result<()> {
        let name = |source: usize| &self.batch.plan.sources[source].name;
        match item {
            Item::Board { board: None, place, .. } => {
                self.has_gap |= place.is_none() && !self.batch.style.format.is_records()
            }
            Item::Board { board: Some(answer), place, source } => {
                return self.answer(&answer, name(source), place.is_none());
            }
            Item::Skipped { source, indexes, invalid } => {
                if invalid > 0 {
                    (self.say)(&format!(
                        "{}: unchanged, and {invalid} of its boards are still invalid",
                        name(source)
                    ));
                }
                return self
                    .report
                    .as_mut()
                    .map_or(Ok(()), |report| report.carry_over(name(source), indexes));
            }
            Item::Preceded(layout) => {
                self.was_paragraph = Some(self.batch.style.format.is_paragraph(layout))
            }
            Item::Unreadable { source, error } => {
                (self.say)(&format!("{}: cannot be read: {error}", name(source)))
            }
            Item::Note(text) => (self.say)(&text),
            Item::End { .. } => {}
        }
        Ok(())
    }

    fn answer(&mut self, answer: &Answer, source: &str, to_stdout: bool) -> Result<()> {
        answer.messages.iter().for_each(|message| (self.say)(message));
        if let Some((line, goal)) = answer.hint.filter(|_| !self.has_hinted) {
            (self.say)(&format!(
                "{source}:{line}: hint: unsolvable for this goal, but solvable with --goal {}",
                <&str>::from(goal)
            ));
            self.has_hinted = true;
        }
        if to_stdout && !self.has_gap {
            let lead =
                separator(self.was_paragraph.replace(answer.is_paragraph), answer.is_paragraph);
            self.stdout
                .write_all(lead)
                .and_then(|()| self.stdout.write_all(&answer.text))
                .context(STDOUT_FAILED)?;
        }
        self.report.as_mut().map_or(Ok(()), |report| report.write(&answer.report))
    }
}
