//! Copies the answers of a file as they are found, and notes where each one is.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::pairing::Owner;
use crate::puzzle::Metric;
use crate::runtime::Reservation;

/// What a file says of an answer, besides its moves.
pub(super) struct Heading<'a> {
    pub line: usize,
    pub id: Option<&'a str>,
    /// Its board's number: from 1.
    pub index: Option<usize>,
    pub metric: Option<Metric>,
    /// Its text says why it cannot be read.
    pub is_unreadable: bool,
}

impl Heading<'_> {
    pub fn at(line: usize) -> Self {
        Self { line, id: None, index: None, metric: None, is_unreadable: false }
    }
}

/// Where an answer is in the copy: its id, if any, and then its text.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub start: u64,
    pub id_bytes: u32,
    pub text_bytes: u32,
    pub line: u32,
    /// Until the answers are paired, its index as it is written, or else [`Owner::WithoutId`].
    pub owner: Owner,
    pub metric: Option<Metric>,
    pub is_unreadable: bool,
}

/// Takes the answers of a file as they are found.
pub(super) struct Copier {
    /// The most bytes that may be held to find one.
    pub longest: usize,
    pub is_prose: bool,
    pub copy: BufWriter<SpooledTempFile>,
    pub written: u64,
    pub places: Vec<Place>,
    pub room: Reservation,
}

impl Copier {
    pub fn add(&mut self, heading: Heading, text: &str) -> io::Result<()> {
        self.begin(heading)?;
        self.append(text)
    }

    pub fn begin(&mut self, heading: Heading) -> io::Result<()> {
        let id = heading.id.unwrap_or_default();
        let board = |index: usize| index.try_into().unwrap_or(u32::MAX);
        self.places.push(Place {
            start: self.written,
            id_bytes: id.len() as u32,
            text_bytes: 0,
            line: heading.line.try_into().unwrap_or(u32::MAX),
            owner: heading.index.map(board).map_or(Owner::WithoutId, Owner::Board),
            metric: heading.metric,
            is_unreadable: heading.is_unreadable,
        });
        self.room.keep_above(size_of_val(&self.places[..]))?;
        self.written += id.len() as u64;
        self.copy.write_all(id.as_bytes())
    }

    /// Forgets the answers so far, so that the file can be split in another way.
    pub fn clear(&mut self) -> io::Result<()> {
        self.places.clear();
        self.written = 0;
        self.copy.rewind()
    }

    /// Adds to the answer that was begun last.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())
    }
}

impl Write for Copier {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let place = self.places.last_mut().expect("an answer has been begun");
        let total = (place.text_bytes as usize + bytes.len()).try_into();
        place.text_bytes = total.map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.written += bytes.len() as u64;
        self.copy.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.copy.flush()
    }
}
