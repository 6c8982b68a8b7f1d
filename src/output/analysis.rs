//! The record that `analyze` prints for a board.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::record::{csv_row, defused};
use super::{Format, Status, Style};
use crate::input::Entry;
use crate::puzzle::Metric;
use crate::solver::{Analysis, GiveUp};

/// Without the whole space, and with it.
pub(crate) const ANALYSIS_HEADERS: [&str; 2] = [
    "id,index,source,board,status,length,metric,best_moves,answers,error,version\n",
    "id,index,source,board,status,length,metric,best_moves,answers,positions,hardest,hardest_length,error,version\n",
];

pub(crate) struct AnalysisRecord<'a> {
    pub entry: &'a Entry,
    pub source: &'a str,
    pub with_space: bool,
    /// `None` if the board is invalid.
    pub analysis: Option<&'a (Metric, Result<Analysis, GiveUp>)>,
}

#[derive(Serialize)]
struct Fields<'a, M> {
    id: Option<Cow<'a, str>>,
    index: usize,
    source: Cow<'a, str>,
    board: Option<Cow<'a, str>>,
    status: Status,
    length: Option<usize>,
    metric: Option<&'static str>,
    best_moves: Option<M>,
    answers: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<Option<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest_length: Option<Option<usize>>,
    error: Option<Cow<'a, str>>,
    version: u32,
}

impl<'a> AnalysisRecord<'a> {
    fn found(&self) -> Option<&'a Analysis> {
        self.analysis?.1.as_ref().ok()
    }

    pub fn length(&self) -> Option<usize> {
        self.found()?.length()
    }

    pub fn status(&self) -> Status {
        match self.analysis.map(|analysis| &analysis.1) {
            None => Status::Invalid,
            Some(Err(reason)) => Status::of(reason),
            Some(Ok(analysis)) => analysis.length().map_or(Status::Unsolvable, |_| Status::Solved),
        }
    }

    fn fields<M>(&self, best_moves: Option<M>, escape: fn(Cow<str>) -> Cow<str>) -> Fields<'a, M> {
        let (found, text) = (self.found(), |text: String| escape(text.into()));
        let hardest = found.and_then(Analysis::hardest);
        let gave_up =
            self.analysis.and_then(|analysis| analysis.1.as_ref().err()).map(GiveUp::to_string);
        Fields {
            id: self.entry.id.clone().map(text),
            index: self.entry.index,
            source: escape(self.source.into()),
            board: self.entry.puzzle().map(|puzzle| text(puzzle.to_string())),
            status: self.status(),
            length: self.length(),
            metric: self.analysis.map(|analysis| analysis.0.into()),
            best_moves,
            answers: found.map(Analysis::answers),
            positions: self.with_space.then(|| found?.positions()),
            hardest: self.with_space.then(|| hardest.map(|hardest| text(hardest.0.to_string()))),
            hardest_length: self.with_space.then(|| hardest.map(|hardest| hardest.1)),
            error: self
                .entry
                .board
                .as_ref()
                .err()
                .map(|fault| fault.with_advice())
                .or(gave_up)
                .map(text),
            version: 1,
        }
    }

    pub fn write(&self, style: Style, out: &mut Vec<u8>) -> io::Result<()> {
        let best_moves = self.entry.puzzle().zip(self.found()).map(|(puzzle, analysis)| {
            let mut texts = Vec::new();
            for step in analysis.best_moves() {
                let moves = puzzle.known_moves([step.clone()].into_iter());
                _ = style.notation.each_move(puzzle, &moves, |text| {
                    texts.push(text.to_owned());
                    Ok::<_, ()>(())
                });
            }
            texts
        });
        if style.format == Format::Csv {
            return out.write_all(&csv_row(
                self.fields(best_moves.map(|texts| defused(texts.join(" ").into())), defused),
            )?);
        }
        serde_json::to_writer(&mut *out, &self.fields(best_moves, |text| text))?;
        out.write_all(b"\n")
    }
}
