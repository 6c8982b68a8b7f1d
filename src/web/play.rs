//! Someone plays a puzzle by hand.

use serde_json::json;

use super::Reply;
use crate::output::picture::Drawing;
use crate::puzzle::{Board, Metric, Move, Puzzle};

/// How many moves the gestures come to. Those that carry on each other count as the metric says.
fn count(puzzle: &Puzzle, metric: Metric, moves: &[Move]) -> usize {
    let slides = Drawing::new(puzzle, &puzzle.known_moves(moves.iter().cloned())).slides;
    let steps =
        slides.iter().flat_map(|(_, pieces, route)| route.chars().map(move |way| (pieces, way)));
    let steps: Vec<_> = steps.collect();
    match metric {
        Metric::Step => steps.iter().map(|(pieces, _)| pieces.len()).sum(),
        Metric::Line => steps.chunk_by(PartialEq::eq).count(),
        Metric::Piece => steps.chunk_by(|one, other| one.0 == other.0).count(),
        Metric::Multi => steps.chunk_by(|one, other| one.1 == other.1).count(),
    }
}

pub(super) fn position(start: &Puzzle, metric: Metric, moves: &[String]) -> Reply {
    // A player may make moves that the metric would count as several.
    let widest = if matches!(start.board, Board::Tiles(_)) { Metric::Multi } else { Metric::Piece };
    let moves: Vec<Move> = moves.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
    let position =
        moves.iter().try_fold(start.clone(), |position, step| position.apply(step, widest))?;
    let legal = position.legal_moves(widest);
    let texts: Vec<_> = legal.iter().map(Move::to_string).collect();
    let slide = |step| Drawing::new(&position, &position.known_moves(std::iter::once(step))).slides;
    Ok(json!({
        "drawing": Drawing::new(&position, &position.no_moves()),
        "count": count(start, metric, &moves),
        "solved": position.is_solved(),
        "moves": texts,
        "slides": Vec::from_iter(legal.into_iter().flat_map(slide)),
    }))
}
