//! A number for each cell of a row that may be mistyped: a tile's own, or one for each label.
//! It is enough to tell how damaged some rows are, and never becomes a board.

use super::cells::{BARS, MOST_CELLS, fields, numbers, tile, unpadded};

/// The blank, an empty cell, a wall, or a mark that names no one piece.
pub(super) const FLOOR: u32 = 0;

pub(super) fn of_letter(letter: char) -> u32 {
    match letter {
        '.' | '_' | '@' | '-' | '#' | '*' | '?' | 'o' | 'x' | '^' | 'v' | '<' | '>' => FLOOR,
        // Hexadecimal tiles get their own numbers.
        _ => letter.to_digit(36).unwrap_or(36 + u32::from(letter)),
    }
}

fn of_word(word: &str) -> u32 {
    let spelt = || word.chars().map(of_letter).fold(0, |sum, cell| (41 * sum + cell) % (1 << 24));
    tile(word).unwrap_or_else(spelt)
}

fn of_letters(text: &str) -> Vec<u32> {
    text.chars().take(MOST_CELLS).map(of_letter).collect()
}

pub(super) fn cells(row: &str) -> Vec<u32> {
    let mut words = Vec::new();
    for field in fields(row, MOST_CELLS) {
        let parts = field.split(|mark| field.len() > 1 && ":/".contains(mark));
        words.extend(parts.filter(|word| !word.is_empty()));
    }
    let is_labels = |word: &&str| {
        let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
        let is_mistyped_tile = has_digit && word.len() < 6 && words.len() > 1;
        word.len() > 1 && tile(word).is_none() && !is_mistyped_tile
    };
    let is_digits = |word: &&str| tile(word).is_some_and(|tile| tile > 999) && row.len() > 8;
    let has_bars = row.contains(BARS);
    let is_unspaced = match words.len() {
        1 => !has_bars || row.trim().ends_with(BARS),
        count => count == 2 && !has_bars && words.iter().any(is_digits),
    };
    if !has_bars && words.iter().any(is_labels) && numbers(row).is_none() {
        of_letters(unpadded(row))
    } else if is_unspaced {
        of_letters(&words.concat())
    } else {
        words.into_iter().map(of_word).collect()
    }
}
