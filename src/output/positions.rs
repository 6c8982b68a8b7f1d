//! The `boards` format: every position of an answer, each under its step number.

use std::io::{self, Write};

use crate::puzzle::{Board, Metric, Moves, Puzzle};

fn write_step(
    step: usize,
    mut rows: impl Iterator<Item = String>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{}Step {step}", if step > 0 { "\n" } else { "" })?;
    rows.try_for_each(|row| writeln!(out, "{row}"))
}

/// `moves` must be legal.
pub(crate) fn write_positions(
    puzzle: &Puzzle,
    moves: &Moves,
    out: &mut impl Write,
) -> io::Result<()> {
    match (&puzzle.0, moves) {
        (Board::Tiles(board), Moves::Tiles(tiles)) => {
            let mut position = board.position();
            (0..=tiles.len()).try_for_each(|step| {
                if step > 0 {
                    position.play(tiles[step - 1], Metric::Multi).expect("the moves are legal");
                }
                write_step(step, board.grid_rows(&position.tiles(), true), out)
            })
        }
        (Board::Blocks(board), Moves::Blocks { moves, .. }) => {
            let mut position = board.position();
            let is_taken = |piece: &crate::puzzle::Piece| {
                crate::puzzle::OTHER_EMPTIES.contains(&piece.label.as_str())
            };
            let empty = if board.pieces.iter().any(is_taken) { "." } else { "0" };
            (0..=moves.len()).try_for_each(|step| {
                if step > 0 {
                    position.play(&moves[step - 1], Metric::Piece).expect("the moves are legal");
                }
                let cells = board.cell_texts(&board.labels_at(position.anchors()), empty);
                write_step(
                    step,
                    cells.chunks(board.size.columns).map(|row| format!("|{}", row.join("|"))),
                    out,
                )
            })
        }
        _ => unreachable!("an answer has its puzzle's kind of moves"),
    }
}
