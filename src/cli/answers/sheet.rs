//! One file's answers, given out in the order of their boards.

use std::io::{self, BufReader, BufWriter, Read, Seek};

use tempfile::SpooledTempFile;

use super::copier::{Copier, Place};
use super::pairing::{Owner, Pairing};
use super::stored::HELD_BYTES;
use super::{Outline, Stored, contest, lines};
use crate::input::{Feed, read_records};
use crate::runtime::{Memory, Reservation};
use crate::verify::{Blame, Claim, Fault, Score};

/// About what an answer and its marks take besides its text.
const BYTES_A_CLAIM: usize = 512;

/// How the answers of a file are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Moves,
    Contest {
        allows_crlf: bool,
    },
    /// Free text, with the moves somewhere in it.
    Prose,
}

/// One answer of a file.
#[derive(Clone)]
pub(crate) struct Answer {
    /// Where it starts, unless the whole file has failed.
    pub line: Option<usize>,
    pub id: Option<String>,
    pub claim: Claim,
}

impl Answer {
    fn failed(line: Option<usize>, score: Score) -> Self {
        Self { line, id: None, claim: Claim { metric: None, text: Err(score) } }
    }
}

struct Copied {
    copy: BufReader<SpooledTempFile>,
    at: u64,
    /// In the order of their boards, with those for no board last.
    places: Vec<Place>,
    taken: usize,
    _room: Reservation,
}

impl Copied {
    fn read(&mut self, start: u64, bytes: u32) -> io::Result<String> {
        self.copy.seek_relative(start as i64 - self.at as i64)?;
        let mut text = vec![0; bytes as usize];
        self.copy.read_exact(&mut text)?;
        self.at = start + u64::from(bytes);
        String::from_utf8(text).map_err(io::Error::other)
    }

    fn id(&mut self, place: Place) -> io::Result<Option<String>> {
        (place.id_bytes > 0).then(|| self.read(place.start, place.id_bytes)).transpose()
    }

    /// A data frame counts its rows from 0, and whether those are the boards' numbers is unknown.
    fn line_of_index_zero(&self) -> Option<usize> {
        let place = self.places.iter().find(|place| place.owner == Owner::Board(0))?;
        Some(place.line as usize)
    }

    fn pair(&mut self, outline: &Outline) -> io::Result<()> {
        let mut pairing = Pairing::new(outline, self.places.iter().any(|place| place.id_bytes > 0));
        let has_index = self.line_of_index_zero().is_none();
        for number in 0..self.places.len() {
            let place = self.places[number];
            let id = self.id(place)?;
            let stated = place.owner.board().filter(|_| has_index).map(|index| index - 1);
            self.places[number].owner = pairing.owner(id.as_deref(), stated, number);
        }
        let order =
            |place: &Place| (place.owner.board().unwrap_or(usize::MAX), place.start, place.line);
        self.places.sort_unstable_by_key(order);
        Ok(())
    }

    /// The answers for `board` that are next. Those for no board come one at a time.
    fn next_for(&self, board: Option<usize>) -> &[Place] {
        let rest = &self.places[self.taken..];
        let most = if board.is_some() { usize::MAX } else { 1 };
        let own = rest.iter().take(most).take_while(|place| place.owner.board() == board);
        &rest[..own.count()]
    }

    fn answer(&mut self, place: Place) -> io::Result<Answer> {
        let id = self.id(place)?;
        let stray = place.owner.fault(id.as_deref()).filter(|_| !place.is_unreadable);
        let mut text = || self.read(place.start + u64::from(place.id_bytes), place.text_bytes);
        let text = match stray {
            Some(cause) => Err(Score::failed(Fault::Unreadable, cause)),
            None if place.is_unreadable => Err(Score::failed(Fault::Unreadable, text()?)),
            None => Ok(text()?),
        };
        Ok(Answer {
            line: Some(place.line as usize),
            id,
            claim: Claim { metric: place.metric, text },
        })
    }
}

/// Ask for the boards in order, and then for the answers that have none.
pub(crate) struct Sheet(Result<Copied, Answer>);

impl Sheet {
    /// A file that fails every board alike.
    pub fn failed(line: Option<usize>, fault: Fault, cause: String) -> Self {
        let mut score = Score::failed(fault, cause);
        score.blame = Some(Blame::Form);
        Self(Err(Answer::failed(line, score)))
    }

    pub fn read(
        file: &mut Stored,
        outline: &Outline,
        form: Form,
        memory: &Memory,
    ) -> io::Result<Self> {
        if let Form::Contest { allows_crlf } = form
            && let Some((line, cause)) = contest::fault(file.bytes()?, outline.len(), allows_crlf)?
        {
            return Ok(Self::failed(Some(line), Fault::Unreadable, cause));
        }
        match copy(file, outline, form == Form::Prose, memory) {
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                Ok(Self(Err(out_of_memory(None))))
            }
            copied => Self::paired(copied?, outline),
        }
    }

    fn paired(mut copied: Copied, outline: &Outline) -> io::Result<Self> {
        let is_by_id = outline.has_ids() && copied.places.iter().all(|place| place.id_bytes > 0);
        if let Some(line) = copied.line_of_index_zero().filter(|_| !is_by_id) {
            let cause =
                "`index` counts boards from 1, but here it is 0: add 1 to each, or give ids";
            return Ok(Self::failed(Some(line), Fault::Unreadable, cause.to_owned()));
        }
        copied.pair(outline)?;
        Ok(Self(Ok(copied)))
    }

    /// The memory that [`Self::take`] would need.
    pub fn bytes_for(&self, board: Option<usize>) -> usize {
        let bytes =
            |place: &Place| BYTES_A_CLAIM + place.id_bytes as usize + place.text_bytes as usize;
        self.0.as_ref().map_or(0, |copied| copied.next_for(board).iter().map(bytes).sum())
    }

    /// The answers for a board, from 0. Unless they `fit`, one failure stands for them.
    pub fn take(&mut self, board: Option<usize>, fits: bool) -> io::Result<Vec<Answer>> {
        let copied = match &mut self.0 {
            Ok(copied) => copied,
            Err(failure) => return Ok(board.map(|_| failure.clone()).into_iter().collect()),
        };
        let own = copied.taken..copied.taken + copied.next_for(board).len();
        copied.taken = own.end;
        if !fits && !own.is_empty() {
            return Ok(vec![out_of_memory(Some(copied.places[own.start].line as usize))]);
        }
        own.map(|number| copied.answer(copied.places[number])).collect()
    }

    /// Passes over the answers for the boards before `board`.
    pub fn skip_to(&mut self, board: usize) {
        if let Ok(copied) = &mut self.0 {
            let is_before = |place: &Place| place.owner.board().is_some_and(|own| own < board);
            copied.taken = copied.places.partition_point(is_before);
        }
    }
}

fn out_of_memory(line: Option<usize>) -> Answer {
    let cause = "the check gave up: out of memory for the answers";
    Answer::failed(line, Score::default().undecided(cause))
}

fn copy(
    file: &mut Stored,
    outline: &Outline,
    is_prose: bool,
    memory: &Memory,
) -> io::Result<Copied> {
    let mut copier = Copier {
        is_prose,
        longest: (memory.free() / 4 * 3).max(4 << 20).min(u32::MAX as usize),
        copy: BufWriter::new(SpooledTempFile::new(HELD_BYTES.min(memory.total() / 32))),
        written: 0,
        places: Vec::new(),
        room: memory.reservation(),
    };
    // A record is held as its lines, as its text, and again without its escapes.
    if !read_records(Feed::ready(file.bytes()?), copier.longest / 5, &mut copier)? {
        lines::split(file, outline, &mut copier)?;
    }
    let Copier { copy, places, room, .. } = copier;
    let mut copy = copy.into_inner()?;
    copy.rewind()?;
    // Answers out of order are each read from a place of their own, so the buffer is small.
    let copy = BufReader::with_capacity(2048, copy);
    Ok(Copied { copy, at: 0, places, taken: 0, _room: room })
}
