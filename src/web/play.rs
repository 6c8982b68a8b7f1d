//! Someone plays a puzzle by hand.

use serde_json::json;

use super::Reply;
use crate::output::picture::{Drawing, Slide};
use crate::puzzle::{Board, Direction, Game, Metric, Move, Puzzle};

/// A piece, numbered as in the start's drawing, and a letter for each cell that it travels.
pub(super) type Gesture = (usize, String);

fn move_of(start: &Puzzle, (piece, route): &Gesture) -> Option<Move> {
    Some(match &start.board {
        Board::Tiles(_) => Move::Tile(u16::try_from(*piece).ok()?.checked_add(1)?),
        Board::Blocks(board) => Move::Block {
            label: board.pieces.get(*piece)?.label.clone(),
            route: route.chars().map(Direction::from_letter).collect::<Option<_>>()?,
        },
    })
}

/// How many moves the slides come to. Those that carry on each other count as the metric says.
fn count(slides: &[Slide], metric: Metric) -> usize {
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

/// Null if a gesture breaks the rules.
pub(super) fn position(start: &Puzzle, metric: Metric, gestures: &[Gesture]) -> Reply {
    // A player may make moves that the metric would count as several.
    let widest = start.widest_metric();
    let mut game = Game::new(start);
    let play = |gesture| move_of(start, gesture).filter(|step| game.play(step, widest).is_ok());
    let Some(moves) = gestures.iter().map(play).collect::<Option<Vec<_>>>() else {
        return Ok(json!(null));
    };
    let slides = Drawing::new(start, &start.known_moves(moves.into_iter())).slides;
    // A tile can only go toward the blank, whichever way it was pulled.
    if !slides.iter().map(|slide| &slide.2).eq(gestures.iter().map(|gesture| &gesture.1)) {
        return Ok(json!(null));
    }
    Ok(json!({
        "text": game.puzzle().to_string(),
        "count": count(&slides, metric),
        "solved": game.is_solved(),
        "slides": slides,
    }))
}
