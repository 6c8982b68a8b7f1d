//! An answer in the `words` format: `1. Slide 5 up`, `2. Slide G down 1, then left 2`.

use crate::puzzle::notation::{ALREADY_SOLVED, not_a_move};
use crate::puzzle::{Board, Direction, MAX_SIDE, Metric, Move, Puzzle, unescaped};

/// What follows `Slide` on a numbered line.
fn after_slide(line: &str) -> Option<&str> {
    let (number, rest) = line.trim().split_once(". ")?;
    let (verb, rest) = rest.split_once(' ')?;
    (number.parse::<u32>().is_ok() && verb.eq_ignore_ascii_case("slide")).then_some(rest)
}

pub(crate) fn are_words(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    after_slide(first).is_some() || first.trim_end() == ALREADY_SOLVED
}

/// The piece's name, and a direction for each cell.
fn slide(line: &str) -> Option<(&str, Vec<Direction>)> {
    let (name, legs) = after_slide(line)?.split_once(' ')?;
    let legs = legs.split_once(", pushing").map_or(legs, |(legs, _)| legs);
    let mut route = Vec::new();
    for leg in legs.trim_end_matches('.').split(", then ") {
        let (way, cells) = leg.split_once(' ').unwrap_or((leg, "1"));
        let way =
            Direction::ALL.into_iter().find(|known| way.eq_ignore_ascii_case(known.name()))?;
        let cells = cells.parse().ok().filter(|cells| (1..=MAX_SIDE).contains(cells))?;
        route.extend(std::iter::repeat_n(way, cells));
    }
    Some((name, route))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && *line != ALREADY_SOLVED)
}

pub(super) fn is_readable(text: &str) -> bool {
    lines(text).all(|line| slide(line).is_some())
}

pub(super) fn moves(text: &str, puzzle: &Puzzle) -> impl Iterator<Item = Result<Move, String>> {
    let mut tiles =
        if let Board::Tiles(board) = &puzzle.board { Some(board.position()) } else { None };
    lines(text).map(move |line| {
        let (name, route) = slide(line).ok_or_else(|| not_a_move(line))?;
        let Some(position) = &mut tiles else {
            return Ok(Move::Block { label: unescaped(name).into(), route });
        };
        let tile = name.parse().map_err(|_| not_a_move(line))?;
        let (way, _) = position.play(tile, Metric::Multi)?;
        if route == [way] {
            Ok(Move::Tile(tile))
        } else {
            Err(format!("{tile} can only slide one cell {}", way.name()))
        }
    })
}
