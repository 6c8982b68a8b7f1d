//! One answer as people write it: moves in any common notation, or a verdict.

use foldhash::HashMap;

use crate::puzzle::notation::{block_move, not_a_move, runs, words};
use crate::puzzle::{
    Axis, BlockBoard, Board, Direction, Game, MAX_SIDE, Metric, Move, Notation, Piece, Puzzle,
    ReplayError, TileBoard, no_piece, unescaped,
};

/// A move, or why it cannot be made.
type Given = Result<Move, String>;

pub(super) fn says_unsolvable(text: &str) -> bool {
    /// No sentence that says so is longer, and an answer may be very long.
    const LONGEST: usize = 200;
    let is_sentence = text.len() <= LONGEST && text.contains(['o', 'O', '-']);
    is_sentence && {
        let lower = text.to_lowercase();
        let bare = lower.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '-');
        ["-1", "impossible", "no solution", "unsolvable"].contains(&bare)
            || ["not solvable", "is unsolvable"].iter().any(|words| lower.contains(words))
    }
}

/// Whether a tile answer is written in directions.
pub(super) fn has_letters(text: &str) -> bool {
    words(text).next().is_some_and(|word| runs(word).is_ok())
}

/// Whether every word is a move in some notation, legal or not.
pub(super) fn is_readable(text: &str) -> bool {
    words(text).all(|word| {
        word.parse::<u32>().is_ok()
            || runs(word).is_ok()
            || block_move(word).is_ok()
            || signed(word).is_some()
    })
}

/// How many moves there are, if they solve `puzzle`.
pub(crate) fn replay_text(
    text: &str,
    puzzle: &Puzzle,
    notation: Notation,
    metric: Metric,
) -> Result<usize, ReplayError> {
    Game::new(puzzle).play_to_goal(given_moves(text, puzzle, notation, metric), metric)
}

/// Letters are the blank's unless `notation` says otherwise. Where a move is one step, a count
/// stands for that many moves.
pub(crate) fn given_moves<'a>(
    text: &'a str,
    puzzle: &'a Puzzle,
    notation: Notation,
    metric: Metric,
) -> Box<dyn Iterator<Item = Given> + 'a> {
    match &puzzle.0 {
        Board::Blocks(board) => Box::new(block_moves(text, board, metric)),
        Board::Tiles(board) if has_letters(text) => {
            Box::new(lettered_moves(text, board, notation, metric))
        }
        Board::Tiles(_) => Box::new(
            words(text).map(|word| word.parse().map(Move::Tile).map_err(|_| not_a_move(word))),
        ),
    }
}

fn lettered_moves(
    text: &str,
    board: &TileBoard,
    notation: Notation,
    metric: Metric,
) -> impl Iterator<Item = Given> {
    let pushes = words(text).flat_map(|word| {
        let runs = runs(word);
        let fault = runs.as_ref().err().cloned();
        runs.into_iter().flatten().map(Ok).chain(fault.map(Err))
    });
    let moves = pushes.flat_map(move |push| match push {
        Ok((way, count)) if metric != Metric::Multi => std::iter::repeat_n(Ok((way, 1)), count),
        push => std::iter::repeat_n(push, 1),
    });
    let mut position = board.position();
    moves.map(move |push| {
        let (written, count) = push?;
        let (mover, way) = if notation == Notation::Tile {
            ("no tile can", written.opposite())
        } else {
            ("the blank cannot", written)
        };
        let cell = (0..count).try_fold(position.cell_of(0), |cell, _| board.size.step(cell, way));
        let tile =
            position.tile_on(cell.ok_or_else(|| format!("{mover} go {}", written.letter()))?);
        position.play(tile, Metric::Multi).map(|_| Move::Tile(tile))
    })
}

/// Rush Hour's `B+1` or `B-2`, as a label and a distance.
fn signed(word: &str) -> Option<(&str, isize)> {
    let (label, distance) = word.split_at(word.rfind(['+', '-'])?);
    let distance = distance
        .parse()
        .ok()
        .filter(|cells: &isize| (1..=MAX_SIDE).contains(&cells.unsigned_abs()))?;
    (!label.is_empty()).then_some((label, distance))
}

fn signed_move(piece: &Piece, distance: isize) -> Given {
    let label = &piece.label;
    let onward = match piece.mobility.axis.or(piece.shape.bar_axis()) {
        Some(Axis::Horizontal) => Direction::Right,
        Some(Axis::Vertical) => Direction::Down,
        None => {
            return Err(format!("{label} has no axis, so a sign does not say which way it goes"));
        }
    };
    let way = if distance > 0 { onward } else { onward.opposite() };
    Ok(Move::Block { label: piece.label.clone(), route: vec![way; distance.unsigned_abs()] })
}

fn block_moves(text: &str, board: &BlockBoard, metric: Metric) -> impl Iterator<Item = Given> {
    let pieces: HashMap<_, _> = board.pieces.iter().map(|piece| (&*piece.label, piece)).collect();
    let mut words = words(text).peekable();
    let written = std::iter::from_fn(move || {
        let word = words.next()?;
        // `A right` is two words for one move.
        let is_label = !word.contains(':') && pieces.contains_key(word);
        let way = words.next_if(|next| is_label && runs(next).is_ok());
        let step = match (way, signed(word)) {
            (Some(way), _) => block_move(&format!("{word}:{way}")),
            (None, Some((label, distance))) => match pieces.get(&*unescaped(label)) {
                Some(piece) => signed_move(piece, distance),
                None => Err(no_piece(label)),
            },
            (None, None) => block_move(word),
        };
        Some((step, way.unwrap_or(word).ends_with(|last: char| last.is_ascii_digit())))
    });
    written.flat_map(move |(step, has_count)| -> Box<dyn Iterator<Item = Given>> {
        match step {
            Ok(Move::Block { label, route }) if has_count && metric == Metric::Step => {
                let step = move |way| Ok(Move::Block { label: label.clone(), route: vec![way] });
                Box::new(route.into_iter().map(step))
            }
            step => Box::new(std::iter::once(step)),
        }
    })
}
