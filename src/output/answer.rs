//! One board's answer in each format.

use std::io::{self, Write};
use std::path::Path;

use super::words::write_words;
use super::{Record, write_positions};
use crate::input::Layout;
use crate::puzzle::{Axis, Board, Direction, Metric, Moves, Notation, Piece, Puzzle, escaped};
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

/// `B+1`, if the piece has an axis and the move is straight along it.
fn signed(piece: &Piece, route: &[Direction]) -> Option<String> {
    let axis = piece.mobility.axis.or(piece.shape.bar_axis())?;
    let is_along = Metric::Line.allows(route) && route[0].is_vertical() == (axis == Axis::Vertical);
    let sign = if matches!(route[0], Direction::Right | Direction::Down) { '+' } else { '-' };
    is_along.then(|| format!("{}{sign}{}", escaped(&piece.label), route.len()))
}

impl Notation {
    /// Visits the text of each of some legal moves.
    pub fn each_move<E>(
        self,
        puzzle: &Puzzle,
        moves: &Moves,
        mut visit: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let letter =
            |way: Direction| if self == Self::Blank { way.opposite() } else { way }.letter();
        match (&puzzle.board, moves) {
            (_, Moves::Tiles(tiles)) if !self.is_letters() => {
                tiles.iter().try_for_each(|&tile| visit(itoa::Buffer::new().format(tile)))
            }
            (Board::Tiles(board), Moves::Tiles(tiles)) => {
                let mut position = board.position();
                tiles.iter().try_for_each(|&tile| {
                    let (way, count) =
                        position.play(tile, Metric::Multi).expect("the moves are legal");
                    match count {
                        1 => visit(letter(way).encode_utf8(&mut [0])),
                        _ => visit(&format!("{}{count}", letter(way))),
                    }
                })
            }
            (_, Moves::Blocks { moves, .. }) if self.is_letters() && puzzle.has_one_blank() => {
                let mut ways = moves.iter().flat_map(|step| &step.route);
                ways.try_for_each(|&way| visit(letter(way).encode_utf8(&mut [0])))
            }
            (Board::Blocks(board), Moves::Blocks { moves: slides, .. }) if self == Self::Signs => {
                moves.iter().zip(slides).try_for_each(|(step, slide)| {
                    let text = signed(&board.pieces[slide.piece], &slide.route);
                    visit(&text.unwrap_or_else(|| step.to_string()))
                })
            }
            _ => moves.iter().try_for_each(|step| visit(&step.to_string())),
        }
    }

    pub fn texts(self, puzzle: &Puzzle, moves: &Moves) -> Vec<String> {
        let mut texts = Vec::with_capacity(moves.len());
        let Ok(()) = self.each_move(puzzle, moves, |text| {
            texts.push(text.to_owned());
            Ok::<_, std::convert::Infallible>(())
        });
        texts
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub format: Format,
    pub notation: Notation,
}

impl Style {
    pub fn write(self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        match (self.format, record.solved()) {
            (Format::Jsonl, _) => record.write_json(self.notation, out),
            (Format::Csv, _) => record.write_csv(self.notation, out),
            (_, None) => writeln!(out, "{}", record.verdict()),
            (Format::Length, Some((_, solution))) => writeln!(out, "{}", solution.len()),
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
