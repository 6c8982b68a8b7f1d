//! The `boards` format: every position of an answer, each under its step number.

use crate::puzzle::{Board, Metric, Moves, Puzzle};

fn write_step(step: usize, rows: impl Iterator<Item = String>, out: &mut Vec<u8>) {
    out.extend(format!("{}Step {step}\n", if step > 0 { "\n" } else { "" }).bytes());
    rows.for_each(|row| out.extend(row.bytes().chain(*b"\n")));
}

/// `moves` must have been replayed.
pub(crate) fn write_positions(puzzle: &Puzzle, moves: &Moves, out: &mut Vec<u8>) {
    match (&puzzle.0, moves) {
        (Board::Tiles(board), Moves::Tiles(tiles)) => {
            let mut position = board.position();
            for step in 0..=tiles.len() {
                if step > 0 {
                    position.slide(tiles[step - 1]).expect("the answer was replayed");
                }
                write_step(step, board.grid_rows(&position.tiles(), true), out);
            }
        }
        (Board::Blocks(board), Moves::Blocks { moves, .. }) => {
            let mut position = board.position();
            let empty = if board.pieces.iter().any(|piece| piece.label == "0") { "." } else { "0" };
            for step in 0..=moves.len() {
                if step > 0 {
                    position
                        .play(&moves[step - 1], Metric::Piece)
                        .expect("the answer was replayed");
                }
                let cells = board.cell_texts(&board.labels_at(position.anchors()), empty);
                write_step(
                    step,
                    cells.chunks(board.size.columns).map(|row| format!("|{}", row.join("|"))),
                    out,
                );
            }
        }
        _ => unreachable!("an answer has its puzzle's kind of moves"),
    }
}
