//! What earlier runs finished, as their journals tell it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crossbeam::queue::SegQueue;

use super::EXTENSION;
use super::lines;
use crate::puzzle::Puzzle;
use crate::runtime::{Memory, Reservation};
use crate::solver::{Analysis, Attempt, Solver};

/// A place in a journal has its file's number above this many bits of offset.
const OFFSET_BITS: u32 = 44;

/// Only where each line is; the lines stay on disk.
pub(in crate::cli::batch) struct Earlier {
    journals: Vec<PathBuf>,
    /// Half of a finished board's key, and its place; sorted.
    boards: Vec<(u64, u64)>,
    /// Journals that workers have just read from, by number. Neighbouring boards share one.
    opened: SegQueue<(usize, File)>,
    /// A longer line is passed over, and its board searched again.
    longest_line: u64,
    room: Reservation,
}

/// The values under `key`.
fn find(sorted: &[(u64, u64)], key: u64) -> impl Iterator<Item = u64> {
    let first = sorted.partition_point(|pair| pair.0 < key);
    sorted[first..].iter().take_while(move |pair| pair.0 == key).map(|pair| pair.1)
}

fn has_checksums(journal: &Path) -> bool {
    journal.extension().is_some_and(|extension| extension == EXTENSION)
}

/// The text of a line, unless it is damaged, or was torn by a kill and has no end.
fn sound_text<'a>(line: &'a [u8], journal: &Path) -> Option<&'a str> {
    let text = str::from_utf8(line.strip_suffix(b"\n")?).ok()?;
    if has_checksums(journal) { lines::checked(text) } else { Some(text) }
}

impl Earlier {
    pub fn read(journals: Vec<PathBuf>, memory: &Memory) -> io::Result<Self> {
        let mut earlier = Self {
            journals: Vec::new(),
            opened: SegQueue::new(),
            boards: Vec::new(),
            longest_line: memory.total() as u64 / 8,
            room: memory.reservation(),
        };
        for path in journals {
            match File::open(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                file => earlier.add_journal(BufReader::new(file?), path)?,
            }
        }
        earlier.boards.sort_unstable();
        Ok(earlier)
    }

    fn add_journal(&mut self, mut file: impl BufRead, path: PathBuf) -> io::Result<()> {
        let mut place = (self.journals.len() as u64) << OFFSET_BITS;
        let mut line = Vec::new();
        while (&mut file).take(self.longest_line).read_until(b'\n', &mut line)? > 0 {
            let text = sound_text(&line, &path).unwrap_or_default();
            if let Some((key, _)) = lines::split_board(text) {
                self.boards.push((key as u64, place));
            }
            self.room.keep_above(size_of_val(&self.boards[..]))?;
            place += line.len() as u64;
            line.clear();
        }
        self.journals.push(path);
        Ok(())
    }

    pub fn solved(&self, key: u128, puzzle: &Puzzle, solver: &Solver) -> Option<Attempt> {
        self.find_board(key, |text, journal| {
            let attempt = lines::read_attempt(text, puzzle, solver.metric_for(puzzle))?;
            // Without a checksum, a proof is believed only where the search always gives one.
            let is_believed = has_checksums(journal)
                || attempt.outcome.solution().is_none_or(|solution| {
                    if solver.has_one_proof(puzzle) {
                        solution.is_optimal()
                    } else {
                        solution.lower_bound() < solution.len()
                    }
                });
            is_believed.then_some(attempt)
        })
    }

    pub fn analyzed(&self, key: u128) -> Option<Analysis> {
        self.find_board(key, |text, _| lines::read_analysis(text))
    }

    /// The first of a board's lines that `read` accepts.
    fn find_board<T>(&self, key: u128, read: impl Fn(&str, &Path) -> Option<T>) -> Option<T> {
        find(&self.boards, key as u64).find_map(|place| {
            let number = (place >> OFFSET_BITS) as usize;
            let journal = &self.journals[number];
            let mut file = match self.opened.pop() {
                Some((opened, file)) if opened == number => file,
                _ => File::open(journal).ok()?,
            };
            let mut line = Vec::new();
            file.seek(SeekFrom::Start(place % (1 << OFFSET_BITS))).ok()?;
            BufReader::with_capacity(1024, &file).read_until(b'\n', &mut line).ok()?;
            self.opened.push((number, file));
            let (found, text) = lines::split_board(sound_text(&line, journal)?)?;
            if found == key { read(text, journal) } else { None }
        })
    }
}
