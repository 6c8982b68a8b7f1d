//! What earlier runs finished, as their journals tell it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::lines::{self, FinishedFile, VERSION, hash};
use crate::puzzle::{Metric, Puzzle};
use crate::solver::Attempt;

/// A place in a journal has its file's number above this many bits of offset.
const OFFSET_BITS: u32 = 44;

/// Only where each line is; the lines stay on disk. Both lists are sorted.
#[derive(Default)]
pub(in crate::batch) struct Earlier {
    journals: Vec<PathBuf>,
    /// A finished file's key, and its invalid boards.
    files: Vec<(u64, u64)>,
    /// Half of a finished board's key, and its place.
    boards: Vec<(u64, u64)>,
}

fn find(sorted: &[(u64, u64)], key: u64) -> Option<u64> {
    sorted.binary_search_by_key(&key, |pair| pair.0).ok().map(|index| sorted[index].1)
}

impl Earlier {
    pub fn read(journals: Vec<PathBuf>) -> io::Result<Self> {
        let (mut earlier, mut line) = (Self::default(), Vec::new());
        for (number, path) in (0..).zip(&journals) {
            let mut file = match File::open(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                file => BufReader::new(file?),
            };
            let mut place: u64 = number << OFFSET_BITS;
            // A line torn by a kill has no end.
            while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                if let Some(key) = lines::board_key(&line) {
                    earlier.boards.push((key as u64, place));
                } else if let Ok(file @ FinishedFile { version: 1..=VERSION, .. }) =
                    serde_json::from_slice(&line)
                {
                    earlier.files.push((file.key(), file.invalid));
                }
                place += line.len() as u64;
                line.clear();
            }
            line.clear();
        }
        earlier.files.sort_unstable();
        earlier.boards.sort_unstable();
        Ok(Self { journals, ..earlier })
    }

    /// The invalid boards of the file at `path`, if it is the unaltered result of `task`.
    pub fn finished_file(&self, path: &Path, relative: &Path, task: &str) -> Option<u64> {
        let file = (!self.files.is_empty()).then(|| File::open(path).ok())??;
        find(&self.files, FinishedFile::new(relative, task, hash("", file).ok()?, 0).key())
    }

    pub fn finished_board(&self, key: u128, puzzle: &Puzzle, metric: Metric) -> Option<Attempt> {
        let place = find(&self.boards, key as u64)?;
        let (mut file, mut line) =
            (File::open(&self.journals[(place >> OFFSET_BITS) as usize]).ok()?, String::new());
        file.seek(SeekFrom::Start(place % (1 << OFFSET_BITS))).ok()?;
        BufReader::with_capacity(1024, file).read_line(&mut line).ok()?;
        (lines::board_key(line.as_bytes()) == Some(key))
            .then(|| lines::read_board(&line, puzzle, metric))?
    }
}
