//! Moves as people write them in letters: `RRU`, `R2 U`, `right right up`.

use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use super::{Direction, Move, PuzzleError, excerpt, unescaped};

/// How a move is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Notation {
    Number,
    /// The way that the blank goes.
    Blank,
    /// The way that the tile goes.
    Tile,
    /// A block's move along its axis as `B+1` or `B-2`. Tiles keep their numbers.
    Signs,
}

impl Notation {
    pub fn is_letters(self) -> bool {
        matches!(self, Self::Blank | Self::Tile)
    }
}

/// In words, the answer that has no moves.
#[cfg(feature = "cli")]
pub(crate) const ALREADY_SOLVED: &str = "Already solved";

/// No slide on any board is longer.
const MOST_CELLS: usize = super::MAX_SIDE;

/// Many times round the largest board. Counts would let a short word ask for any amount of memory.
pub(crate) const LONGEST_ROUTE: usize = 1_000_000;

/// The words of a list of moves. Brackets round it are passed over.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let inside = |[open, close]: [char; 2]| text.trim().strip_prefix(open)?.strip_suffix(close);
    let list = [['[', ']'], ['(', ')']].into_iter().find_map(inside);
    list.unwrap_or(text)
        .split(|letter: char| matches!(letter, ',' | ';' | '"' | '\'') || letter.is_whitespace())
        .filter(|word| !word.is_empty())
}

/// The first direction of `text` with its count, and the text after them.
fn first_run(text: &str) -> Option<(Direction, usize, &str)> {
    if let Some(way) = Direction::ALL.into_iter().find(|way| text.eq_ignore_ascii_case(way.name()))
    {
        return Some((way, 1, ""));
    }
    let way = Direction::from_letter(text.chars().next()?)?;
    let after = text[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
    let count = match &text[1..text.len() - after.len()] {
        "" => 1,
        digits => digits.parse().ok().filter(|count| (1..=MOST_CELLS).contains(count))?,
    };
    Some((way, count, after))
}

pub(crate) fn not_a_move(word: &str) -> String {
    format!("{} is not a move", excerpt(word))
}

/// The directions of one word, each with its count. A word may hold millions.
pub(crate) fn runs(word: &str) -> Result<impl Iterator<Item = (Direction, usize)> + Clone, String> {
    let all = std::iter::successors(first_run(word), |run| first_run(run.2));
    match all.clone().last() {
        Some((_, _, "")) => Ok(all.map(|(way, count, _)| (way, count))),
        _ => Err(not_a_move(word)),
    }
}

/// `G:DL`, `A:R4` or `A:right`.
fn block_move(word: &str) -> Result<Move, String> {
    let (label, letters) = word.rsplit_once(':').ok_or_else(|| not_a_move(word))?;
    let runs = runs(letters).map_err(|_| not_a_move(word))?;
    let ways = runs.flat_map(|(way, count)| std::iter::repeat_n(way, count));
    let route: Vec<_> = ways.take(LONGEST_ROUTE + 1).collect();
    if route.len() > LONGEST_ROUTE {
        return Err(format!("{} is a route of more than {LONGEST_ROUTE} cells", excerpt(word)));
    }
    Ok(Move::Block { label: unescaped(label).into(), route })
}

impl FromStr for Move {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Ok(text.trim().parse().map(Self::Tile).or_else(|_| block_move(text.trim()))?)
    }
}
