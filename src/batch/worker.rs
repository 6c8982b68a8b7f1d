//! Solves the boards of each chunk, and renders all that is to be written of them.

use std::sync::atomic::Ordering::Relaxed;

use crossbeam::channel::{Receiver, Sender};

use super::chunk::{Chunk, Item, Numbered};
use super::{Batch, Tally, report};
use crate::output::{Format, Record, Status, Style};
use crate::puzzle::{Board, NamedGoal};
use crate::solver::{Attempt, GiveUp, Outcome, Solver};

/// `--format boards` holds an answer's positions in memory, so it has a limit.
const MOST_DRAWN_CELLS: usize = 1 << 27;

pub(super) struct Answer {
    pub status: Status,
    pub length: usize,
    pub is_paragraph: bool,
    pub text: Vec<u8>,
    pub report: Vec<u8>,
    /// Lines for a person, each with its place in the input.
    pub messages: Vec<String>,
    /// Only a run's first is said.
    pub hint: Option<(usize, NamedGoal)>,
}

/// A board's answer, unless the run was cancelled first.
pub(super) type Answered = Option<Answer>;

pub(super) fn run(
    batch: &Batch,
    solver: &Solver,
    tally: &Tally,
    chunks: &Receiver<Chunk<Numbered>>,
    answers: &Sender<Chunk<Answered>>,
) {
    // The core is given up only to wait, so a hard board's helpers get the cores that are truly idle.
    let core = solver.cores.take();
    while let Ok(Chunk { number, bytes, items }) =
        chunks.try_recv().or_else(|_| solver.cores.lend(|| chunks.recv()))
    {
        let boards = items.iter().filter(|item| matches!(item, Item::Board { .. })).count() as u64;
        tally.started.fetch_add(boards, Relaxed);
        let waiting = tally.waiting() + boards.saturating_sub(1);
        let solve = |source: usize, numbered: Numbered| {
            let attempt = numbered
                .1
                .board
                .as_ref()
                .ok()
                .map(|parsed| solver.attempt(&parsed.puzzle, &core, waiting));
            render(batch, &batch.plan.sources[source].name, &numbered, attempt)
        };
        let items = items.into_iter().map(|item| item.map(solve)).collect();
        if answers.send(Chunk { number, bytes, items }).is_err() {
            return;
        }
    }
}

fn render(
    batch: &Batch,
    source: &str,
    (index, entry): &Numbered,
    mut attempt: Option<Attempt>,
) -> Answered {
    if let (Ok(parsed), Some(Attempt { outcome, .. })) = (&entry.board, &mut attempt) {
        match outcome {
            Outcome::GaveUp { reason: GiveUp::Cancelled, .. } => return None,
            Outcome::Solved(solution)
                if batch.style.format == Format::Boards
                    && solution.len() * parsed.puzzle.size().cells() > MOST_DRAWN_CELLS =>
            {
                *outcome = Outcome::GaveUp {
                    reason: GiveUp::OutOfMemory,
                    lower_bound: solution.lower_bound(),
                };
            }
            _ => {}
        }
    }
    let result = entry
        .board
        .as_ref()
        .map(|parsed| (&parsed.puzzle, attempt.as_ref().expect("every puzzle is attempted")));
    let record =
        Record { id: entry.id.as_deref(), index: *index, source, layout: entry.layout, result };
    let length = record.solved().map_or(0, |(_, solution)| solution.len());
    let mut answer = Answer {
        status: record.status(),
        length,
        is_paragraph: batch.style.format.is_paragraph(entry.layout),
        text: Vec::with_capacity(3 * length.min(64) + 8),
        report: Vec::new(),
        messages: Vec::new(),
        hint: None,
    };
    batch.style.write(&record, &mut answer.text);
    if let Some(path) = &batch.report {
        Style { format: report::format_of(path), ..batch.style }.write(&record, &mut answer.report);
    }

    let mut say =
        |line: usize, text: &str| answer.messages.push(format!("{source}:{line}: {text}"));
    let remark = entry.board.as_ref().ok().and_then(|parsed| parsed.remark);
    if let Some(text) = remark.and_then(|remark| remark.text(record.status() == Status::Unsolvable))
    {
        say(entry.line, text);
    }
    match result.map(|(puzzle, attempt)| (&puzzle.0, &attempt.outcome)) {
        Err(fault) => say(fault.line().unwrap_or(entry.line), &fault.with_advice()),
        Ok((_, Outcome::GaveUp { .. })) => say(entry.line, &record.verdict()),
        Ok((_, Outcome::Solved(solution))) if !solution.is_optimal() => {
            say(
                entry.line,
                &format!(
                    "{length} moves, not proven shortest; the lower bound is {}",
                    solution.lower_bound()
                ),
            );
        }
        Ok((Board::Tiles(board), Outcome::Unsolvable)) => {
            answer.hint = board.reachable_named_goal().map(|goal| (entry.line, goal))
        }
        Ok(_) => {}
    }
    Some(answer)
}
