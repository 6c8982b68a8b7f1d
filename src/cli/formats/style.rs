//! One board's answer in each format.

use std::io::{self, Write};
use std::path::Path;

use super::write_positions;
use crate::input::Layout;
use crate::output::words::in_words;
use crate::output::{Record, Status};
use crate::puzzle::notation::ALREADY_SOLVED;
use crate::puzzle::{Metric, Moves, Notation, Puzzle};
use crate::solver::Solution;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    Moves,
    Length,
    Jsonl,
    Csv,
    Boards,
    Words,
}

impl Format {
    /// Whether each answer says which board it is for.
    pub fn is_records(self) -> bool {
        matches!(self, Self::Jsonl | Self::Csv)
    }

    pub fn of_report(path: &Path) -> Self {
        let is_csv =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        if is_csv { Self::Csv } else { Self::Jsonl }
    }

    /// Whether the answer to a board of this layout may take several lines.
    pub fn is_paragraph(self, layout: Layout) -> bool {
        matches!(self, Self::Boards | Self::Words) || self == Self::Moves && layout == Layout::Grid
    }
}

/// What goes between two answers, given whether each is a paragraph.
pub(crate) fn separator(before: Option<bool>, is_paragraph: bool) -> &'static [u8] {
    if before.is_some_and(|before| before || is_paragraph) { b"\n" } else { b"" }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub format: Format,
    pub notation: Notation,
    /// The user has asked for less than a proof, so every length is a bare number.
    pub expects_unproven: bool,
}

impl Style {
    pub fn write(self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        match (self.format, record.solved()) {
            (Format::Jsonl, _) => record.write_json(self.notation, out),
            (Format::Csv, _) => record.write_csv(self.notation, out),
            (_, None) => writeln!(out, "{}", record.verdict()),
            (Format::Length, Some((_, solution))) => {
                let is_bare = solution.is_optimal() || self.expects_unproven;
                writeln!(out, "{}{}", if is_bare { "" } else { "<=" }, solution.len())
            }
            (Format::Boards, Some((puzzle, solution))) => {
                write_positions(puzzle, &solution.moves, out)
            }
            (Format::Words, Some((puzzle, solution))) => write_words(puzzle, &solution.moves, out),
            (Format::Moves, Some((puzzle, solution))) => {
                self.write_moves(puzzle, solution, record.entry.layout, out)
            }
        }
    }

    /// A grid gets a move on each line, and any other board one line.
    fn write_moves(
        self,
        puzzle: &Puzzle,
        solution: &Solution,
        layout: Layout,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let is_grid = layout == Layout::Grid;
        if is_grid && solution.is_empty() {
            return Ok(());
        }
        let are_letters = self.notation.is_letters()
            && puzzle.has_one_blank()
            && solution.metric != Metric::Multi;
        let between: &[u8] = match (is_grid, are_letters) {
            (true, _) => b"\n",
            (false, true) => b"",
            (false, false) => b" ",
        };
        let mut lead: &[u8] = b"";
        self.notation.each_move(puzzle, &solution.moves, |text| {
            out.write_all(lead)?;
            lead = between;
            out.write_all(text.as_bytes())
        })?;
        out.write_all(b"\n")
    }
}

fn write_words(puzzle: &Puzzle, moves: &Moves, out: &mut impl Write) -> io::Result<()> {
    if moves.len() == 0 {
        return writeln!(out, "{ALREADY_SOLVED}");
    }
    for (number, words) in (1..).zip(in_words(puzzle, moves)) {
        writeln!(out, "{number}. {words}")?;
    }
    Ok(())
}

impl Record {
    fn write_json(&self, notation: Notation, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &self.json(notation))?;
        out.write_all(b"\n")
    }
}

impl Status {
    pub fn is_given_up(self) -> bool {
        matches!(self, Self::Timeout | Self::OutOfMemory | Self::Failed)
    }
}

impl Notation {
    pub fn texts(self, puzzle: &Puzzle, moves: &Moves) -> Vec<String> {
        let mut texts = Vec::with_capacity(moves.len());
        let Ok(()) = self.each_move(puzzle, moves, |text| {
            texts.push(text.to_owned());
            Ok::<_, std::convert::Infallible>(())
        });
        texts
    }
}
