//! The record that `analyze` prints for a board.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Format, Style, csv_row, defused};
use crate::input::Entry;
use crate::output::{Extra, Status};
use crate::puzzle::{Metric, Move};
use crate::solver::{Analysis, GiveUp};

pub(crate) fn analysis_header(with_space: bool, with_list: bool) -> String {
    let space = if with_space { "positions,hardest,hardest_length," } else { "" };
    let list = if with_list { ",shortest_answers" } else { "" };
    format!(
        "id,index,source,board,status,length,metric,best_moves,answers,{space}error,version,title{list}\n"
    )
}

pub(crate) struct AnalysisRecord<'a> {
    pub entry: &'a Entry,
    pub source: &'a str,
    pub with_space: bool,
    /// The first shortest answers, if they were asked for.
    pub list: Option<&'a [Vec<Move>]>,
    /// `None` if the board is invalid.
    pub analysis: Option<&'a (Metric, Result<Analysis, GiveUp>)>,
}

/// In an `Option<Option<_>>`, the outer `None` leaves the field out, and the inner one is null.
#[derive(Serialize)]
struct Fields<'a, M, L> {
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
    title: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_answers: Option<Option<L>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Option<Extra<'a>>>,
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

    fn fields<M, L>(
        &self,
        best_moves: Option<M>,
        list: L,
        escape: fn(Cow<str>) -> Cow<str>,
    ) -> Fields<'a, M, L> {
        let found = self.found();
        let text = |text: String| escape(text.into());
        let hardest = found.and_then(Analysis::hardest);
        let gave_up =
            self.analysis.and_then(|(_, result)| result.as_ref().err()).map(GiveUp::to_string);
        let invalid = self.entry.error().map(|fault| fault.with_advice());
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
            error: invalid.or(gave_up).map(text),
            version: 1,
            title: self.entry.title.clone().map(text),
            shortest_answers: self.list.map(|_| found.map(|_| list)),
            extra: None,
        }
    }

    pub fn write(&self, style: Style, out: &mut Vec<u8>) -> io::Result<()> {
        let texts = |moves: &[Move]| match self.entry.puzzle() {
            Some(puzzle) => {
                style.notation.texts(puzzle, &puzzle.known_moves(moves.iter().cloned()))
            }
            None => Vec::new(),
        };
        let best_moves =
            self.found().map(|found| Vec::from_iter(found.best_moves().chunks(1).flat_map(texts)));
        let list: Vec<_> =
            self.list.unwrap_or_default().iter().map(|answer| texts(answer)).collect();
        if style.format == Format::Csv {
            let best_moves = best_moves.map(|texts| defused(texts.join(" ").into()));
            let list = Vec::from_iter(list.iter().map(|answer| answer.join(" "))).join("; ");
            let fields = self.fields(best_moves, defused(list.into()), defused);
            return out.write_all(&csv_row(fields)?);
        }
        let fields = Fields {
            extra: Some(Extra::of(self.entry)),
            ..self.fields(best_moves, list, |text| text)
        };
        serde_json::to_writer(&mut *out, &fields)?;
        out.write_all(b"\n")
    }
}
