//! One answer as people write it: moves in any common notation, or a verdict.

use foldhash::HashMap;

use super::positions::{self, are_positions};
use super::worded::{self, are_words};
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
    if !is_sentence {
        return false;
    }
    let lower = text.to_lowercase();
    let bare = lower.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '-');
    ["-1", "impossible", "no solution", "unsolvable"].contains(&bare)
        || ["not solvable", "is unsolvable"].iter().any(|words| lower.contains(words))
}

/// Whether a tile answer is written in directions.
pub(super) fn has_letters(text: &str) -> bool {
    words(text).next().is_some_and(|word| runs(word).is_ok())
}

/// Whether a sentence has moves in it. One number or one direction may be a part of its prose.
pub(super) fn gives_moves(text: &str) -> bool {
    let is_sure = |word: &str| {
        runs(word).is_ok() && !word.contains(char::is_lowercase)
            || block_move(word).is_ok()
            || signed(word).is_some()
    };
    let may_be_move = |word: &str| word.parse::<u32>().is_ok() || runs(word).is_ok();
    let all: Vec<_> = words(text).map(|word| word.trim_end_matches('.')).collect();
    let after_colon = all.iter().rposition(|word| word.ends_with(':')).map(|at| &all[at + 1..]);
    all.iter().any(|word| is_sure(word))
        || all.windows(3).any(|three| three.iter().all(|word| may_be_move(word)))
        || after_colon
            .is_some_and(|rest| !rest.is_empty() && rest.iter().all(|word| may_be_move(word)))
}

/// Whether every word is a move in some notation, legal or not.
pub(super) fn is_readable(text: &str, puzzle: &Puzzle) -> bool {
    if are_words(text) {
        return worded::is_readable(text);
    }
    let labels = if let Board::Blocks(board) = &puzzle.board {
        board.pieces_by_label()
    } else {
        HashMap::default()
    };
    let mut words = words(text).peekable();
    while let Some(word) = words.next() {
        let is_move = word.parse::<u32>().is_ok()
            || runs(word).is_ok()
            || block_move(word).is_ok()
            || signed(word).is_some()
            || labels.contains_key(word) && words.peek().is_some_and(|way| runs(way).is_ok());
        if !is_move {
            return are_positions(text);
        }
    }
    true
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
    match &puzzle.board {
        _ if are_words(text) => Box::new(worded::moves(text, puzzle)),
        _ if are_positions(text) => Box::new(positions::moves(text, puzzle, metric)),
        Board::Blocks(board) => match board.blank().filter(|_| is_like_tile_answer(text, board)) {
            Some(blank) => Box::new(cell_moves(text, board, blank, notation)),
            None => Box::new(block_moves(text, board, metric)),
        },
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
    let mut position = board.position();
    pushes(text, metric).map(move |push| {
        let (written, count) = push?;
        let way = blanks_way(written, notation);
        let cell = (0..count).try_fold(position.cell_of(0), |cell, _| board.size.step(cell, way));
        let tile = position.tile_on(cell.ok_or_else(|| cannot_go(written, notation))?);
        position.play(tile, Metric::Multi).map(|_| Move::Tile(tile))
    })
}

/// Each direction as it is written, and the tiles that it moves.
fn pushes(text: &str, metric: Metric) -> impl Iterator<Item = Result<(Direction, usize), String>> {
    let written = words(text).flat_map(|word| {
        let runs = runs(word);
        let fault = runs.as_ref().err().cloned();
        runs.into_iter().flatten().map(Ok).chain(fault.map(Err))
    });
    written.flat_map(move |push| match push {
        Ok((way, count)) if metric != Metric::Multi => std::iter::repeat_n(Ok((way, 1)), count),
        push => std::iter::repeat_n(push, 1),
    })
}

fn blanks_way(written: Direction, notation: Notation) -> Direction {
    if notation == Notation::Tile { written.opposite() } else { written }
}

fn cannot_go(written: Direction, notation: Notation) -> String {
    let mover = if notation == Notation::Tile { "no tile can" } else { "the blank cannot" };
    format!("{mover} go {}", written.letter())
}

/// Whether the text is in directions alone. `D left` is a piece and its way.
fn is_like_tile_answer(text: &str, board: &BlockBoard) -> bool {
    let mut first = words(text);
    let is_label =
        first.next().is_some_and(|word| board.pieces.iter().any(|piece| piece.label == word));
    let is_named_way = first.next().is_some_and(|word| word.len() > 1);
    has_letters(text) && !(is_label && is_named_way) && words(text).all(|word| !word.contains(':'))
}

/// Directions on a board of single cells that has one blank.
fn cell_moves(
    text: &str,
    board: &BlockBoard,
    mut blank: usize,
    notation: Notation,
) -> impl Iterator<Item = Given> {
    let mut labels = board.labels_at(&board.anchors());
    pushes(text, Metric::Step).map(move |push| {
        let (written, _) = push?;
        let way = blanks_way(written, notation);
        let next = board.size.step(blank, way).and_then(|cell| Some((cell, labels[cell]?)));
        let (cell, label) = next.ok_or_else(|| cannot_go(written, notation))?;
        labels.swap(cell, blank);
        blank = cell;
        Ok(Move::Block { label: label.to_owned(), route: vec![way.opposite()] })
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
