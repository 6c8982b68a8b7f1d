//! One board's answer in each format.

use super::{Record, write_positions};
use crate::input::Layout;
use crate::puzzle::{Board, Moves, Notation, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    Moves,
    Length,
    Jsonl,
    Csv,
    Boards,
}

impl Format {
    /// Whether each answer says which board it is for.
    pub fn is_records(self) -> bool {
        matches!(self, Self::Jsonl | Self::Csv)
    }

    /// What comes before the first answer.
    pub fn header(self) -> &'static [u8] {
        if self == Self::Csv { super::CSV_HEADER.as_bytes() } else { b"" }
    }

    /// Whether the answer to a board of this layout may take several lines.
    pub fn is_paragraph(self, layout: Layout) -> bool {
        self == Self::Boards || self == Self::Moves && layout == Layout::Grid
    }
}

/// What goes between two answers, given whether each is a paragraph.
pub(crate) fn separator(before: Option<bool>, is_paragraph: bool) -> &'static [u8] {
    if before.is_some_and(|before| before || is_paragraph) { b"\n" } else { b"" }
}

impl Notation {
    /// Visits the text of each move of a replayed answer.
    pub(super) fn each_move(self, puzzle: &Puzzle, moves: &Moves, mut visit: impl FnMut(&str)) {
        match (&puzzle.0, moves) {
            (_, Moves::Tiles(tiles)) if self == Self::Number => {
                tiles.iter().for_each(|&tile| visit(itoa::Buffer::new().format(tile)));
            }
            (Board::Tiles(board), Moves::Tiles(tiles)) => {
                let mut position = board.position();
                for &tile in tiles {
                    let way = position.slide(tile).expect("the answer was replayed");
                    let way = if self == Self::Blank { way.opposite() } else { way };
                    visit(way.letter().encode_utf8(&mut [0]));
                }
            }
            _ => moves.iter().for_each(|step| visit(&step.to_string())),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub format: Format,
    pub notation: Notation,
}

impl Style {
    pub fn write(self, record: &Record, out: &mut Vec<u8>) {
        match (self.format, record.solved()) {
            (Format::Jsonl, _) => record.write_json(self.notation, out),
            (Format::Csv, _) => record.write_csv(self.notation, out),
            (_, None) => out.extend(record.verdict().bytes().chain(*b"\n")),
            (Format::Length, Some((_, solution))) => {
                out.extend(itoa::Buffer::new().format(solution.len()).bytes().chain(*b"\n"))
            }
            (Format::Boards, Some((puzzle, solution))) => {
                write_positions(puzzle, &solution.moves, out)
            }
            (Format::Moves, Some((puzzle, solution))) => {
                let are_letters =
                    self.notation != Notation::Number && matches!(solution.moves, Moves::Tiles(_));
                let between = match record.layout {
                    Layout::Grid => Some(b'\n'),
                    Layout::Line => (!are_letters).then_some(b' '),
                };
                self.notation.each_move(puzzle, &solution.moves, |text| {
                    out.extend_from_slice(text.as_bytes());
                    out.extend(between);
                });
                if record.layout == Layout::Line {
                    out.truncate(
                        out.len() - usize::from(between.is_some() && !solution.is_empty()),
                    );
                    out.push(b'\n');
                }
            }
        }
    }
}
