//! Moves as people write them in letters: `RRU`, `R2 U`, `right right up`.

use strum::{IntoStaticStr, VariantArray};

use super::{Direction, Move, excerpt, unescaped};

/// How a tile's move is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Notation {
    Number,
    /// The way that the blank goes.
    Blank,
    /// The way that the tile goes.
    Tile,
}

/// No slide on any board is longer.
const MOST_CELLS: usize = super::MAX_SIDE;

/// The words of a list of moves. Brackets round it are passed over.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let inside = |[open, close]: [char; 2]| text.trim().strip_prefix(open)?.strip_suffix(close);
    let list = [['[', ']'], ['(', ')']].into_iter().find_map(inside);
    list.unwrap_or(text)
        .split(|letter: char| matches!(letter, ',' | ';' | '"' | '\'') || letter.is_whitespace())
        .filter(|word| !word.is_empty())
}

/// The directions of one word, each with its count.
pub(crate) fn runs(word: &str) -> Result<Vec<(Direction, usize)>, String> {
    let is_named = |way: &Direction| word.eq_ignore_ascii_case(way.name());
    if let Some(way) = Direction::ALL.into_iter().find(is_named) {
        return Ok(vec![(way, 1)]);
    }
    let unreadable = || format!("{} is not a move", excerpt(word));
    let (mut runs, mut rest) = (Vec::new(), word);
    while let Some(letter) = rest.chars().next() {
        let way = Direction::from_letter(letter).ok_or_else(unreadable)?;
        let after = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
        let count = match &rest[1..rest.len() - after.len()] {
            "" => Some(1),
            digits => digits.parse().ok().filter(|count| (1..=MOST_CELLS).contains(count)),
        };
        runs.push((way, count.ok_or_else(unreadable)?));
        rest = after;
    }
    if runs.is_empty() { Err(unreadable()) } else { Ok(runs) }
}

/// `G:DL`, `A:R4` or `A:right`.
pub(crate) fn block_move(word: &str) -> Result<Move, String> {
    let unreadable = || format!("{} is not a move", excerpt(word));
    let (label, letters) = word.rsplit_once(':').ok_or_else(unreadable)?;
    let runs = runs(letters).map_err(|_| unreadable())?.into_iter();
    let route = runs.flat_map(|(way, count)| std::iter::repeat_n(way, count)).collect();
    Ok(Move::Block { label: unescaped(label).into(), route })
}
