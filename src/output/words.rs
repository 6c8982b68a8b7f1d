//! Moves in words, for someone with the puzzle on the table.

use crate::puzzle::{Board, Direction, Metric, Move, Moves, Puzzle, escaped};

fn block_words(label: &str, route: &[Direction]) -> String {
    let legs = route.chunk_by(PartialEq::eq).map(|leg| format!("{} {}", leg[0].name(), leg.len()));
    format!("Slide {} {}", escaped(label), Vec::from_iter(legs).join(", then "))
}

/// A sentence for each of some legal moves.
pub(crate) fn in_words(puzzle: &Puzzle, moves: &Moves) -> impl Iterator<Item = String> {
    let mut tiles =
        if let Board::Tiles(board) = &puzzle.board { Some(board.position()) } else { None };
    moves.iter().map(move |step| match step {
        Move::Block { label, route } => block_words(&label, &route),
        Move::Tile(tile) => {
            let played =
                tiles.as_mut().and_then(|position| position.play(tile, Metric::Multi).ok());
            match played.expect("the moves are legal") {
                (way, 1) => format!("Slide {tile} {}", way.name()),
                (way, count) => format!("Slide {tile} {}, pushing {} more", way.name(), count - 1),
            }
        }
    })
}
