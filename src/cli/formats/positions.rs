//! The `boards` format: every position of an answer, each under its step number.

use std::io::{self, Write};

use crate::puzzle::{Game, Metric, Moves, Puzzle};

/// `moves` must be legal.
pub(crate) fn write_positions(
    puzzle: &Puzzle,
    moves: &Moves,
    out: &mut impl Write,
) -> io::Result<()> {
    let metric = if matches!(moves, Moves::Tiles(_)) { Metric::Multi } else { Metric::Piece };
    let mut game = Game::new(puzzle);
    writeln!(out, "Step 0\n{}", puzzle.drawn_rows().join("\n"))?;
    for (number, step) in (1..).zip(moves.iter()) {
        game.play(&step, metric).expect("the moves are legal");
        writeln!(out, "\nStep {number}\n{}", game.puzzle().drawn_rows().join("\n"))?;
    }
    Ok(())
}
