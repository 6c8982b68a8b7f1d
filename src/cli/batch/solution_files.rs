//! Writes each solution file as soon as its own boards are answered.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::Batch;
use super::answer::Text;
use super::task::OutputFile;
use crate::cli::formats::separator;
use crate::output::Status;
use crate::runtime::files::{AtomicFile, Leftovers, folder_of};
use crate::runtime::schedule::InOrder;

/// Text is held until there is this much, so that most files are opened only when complete.
const HELD_BYTES: usize = 1 << 16;

pub(super) struct Part {
    pub status: Status,
    pub is_paragraph: bool,
    pub text: Text,
}

/// What became of a solution file.
pub(super) enum Ending {
    Written,
    /// Its only board has no answer, and an older file stands there.
    Stale(PathBuf),
    Failed(PathBuf, io::Error),
}

/// A file's bytes on their way to the disk.
#[derive(Default)]
struct Spool {
    path: PathBuf,
    held: Vec<u8>,
    opened: Option<AtomicFile>,
}

impl Spool {
    fn spill(&mut self) -> io::Result<AtomicFile> {
        let mut file = self.opened.take().map_or_else(|| AtomicFile::create(&self.path), Ok)?;
        file.write_all(&self.held)?;
        self.held.clear();
        Ok(file)
    }

    /// Reading a small file is far quicker than replacing it.
    fn is_on_disk_already(&self) -> bool {
        self.opened.is_none()
            && self.path.is_file()
            && fs::read(&self.path).is_ok_and(|bytes| bytes == self.held)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        if self.held.len() >= HELD_BYTES {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.opened = Some(self.spill()?);
        Ok(())
    }
}

#[derive(Default)]
struct Unfinished {
    parts: InOrder<Part>,
    arrived: usize,
    /// Known once the input has been read to its end.
    boards: Option<usize>,
    spool: Spool,
    error: Option<io::Error>,
    was_paragraph: Option<bool>,
    has_failure: bool,
}

pub(super) struct SolutionFiles<'a> {
    batch: &'a Batch,
    unfinished: HashMap<usize, Unfinished>,
    leftovers: HashMap<PathBuf, Leftovers>,
}

impl<'a> SolutionFiles<'a> {
    pub fn new(batch: &'a Batch) -> Self {
        Self { batch, unfinished: HashMap::default(), leftovers: HashMap::default() }
    }

    fn unfinished(&mut self, file: &OutputFile) -> &mut Unfinished {
        let spool =
            || Spool { path: self.batch.plan.in_folder(&file.relative), ..Spool::default() };
        self.unfinished
            .entry(file.number)
            .or_insert_with(|| Unfinished { spool: spool(), ..Unfinished::default() })
    }

    /// Adds the answer at `place`, from 0.
    pub fn add(&mut self, file: &OutputFile, place: usize, part: Part) -> Option<Ending> {
        let batch = self.batch;
        let own = self.unfinished(file);
        // Only a record says which board it is for, so other files stay in order whatever is asked.
        let is_unordered = batch.unordered && batch.style.format.is_records();
        own.parts.push(if is_unordered { own.arrived } else { place }, part);
        own.arrived += 1;
        while let Some(part) = own.parts.pop() {
            let lead = match own.was_paragraph.replace(part.is_paragraph) {
                None => &batch.header(batch.style.format).into_bytes(),
                before => separator(before, part.is_paragraph),
            };
            if own.error.is_none() {
                own.error = own
                    .spool
                    .write_all(lead)
                    .and_then(|()| part.text.write_to(&mut own.spool))
                    .err();
            }
            own.has_failure |= part.status == Status::Invalid || part.status.is_given_up();
        }
        if own.boards == Some(own.arrived) { self.finish(file) } else { None }
    }

    /// Says how many answers the file has.
    pub fn end(&mut self, file: &OutputFile, boards: usize) -> Option<Ending> {
        let own = self.unfinished(file);
        own.boards = Some(boards);
        if boards == own.arrived { self.finish(file) } else { None }
    }

    fn finish(&mut self, file: &OutputFile) -> Option<Ending> {
        let Unfinished { mut spool, error, arrived, has_failure, .. } =
            self.unfinished.remove(&file.number)?;
        if arrived == 1 && has_failure {
            return spool.path.exists().then_some(Ending::Stale(spool.path));
        }
        let written = match error {
            Some(error) => Err(error),
            None if self.batch.resume && spool.is_on_disk_already() => Ok(()),
            None => spool.spill().and_then(AtomicFile::finish),
        };
        Some(match written {
            Ok(()) => {
                self.sweep_for(&spool.path);
                Ending::Written
            }
            Err(error) => Ending::Failed(spool.path, error),
        })
    }

    fn sweep_for(&mut self, path: &Path) {
        let folder = folder_of(path);
        if !self.leftovers.contains_key(folder) {
            self.leftovers.insert(folder.to_owned(), Leftovers::in_folder(folder));
        }
        if let Some(leftovers) = self.leftovers.get_mut(folder) {
            leftovers.remove_for(path);
        }
    }
}
