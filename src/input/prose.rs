//! Tells words from cells: a title or a comment from a board that is mistyped.

use super::cells::{label_count, numbers, split_arrow, unpadded};

/// The line without a comment at its end.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.find(" //").filter(|_| !line.contains('"')).map_or(line, |at| &line[..at]);
    let Some(first) = line.find('#').filter(|_| !line.trim_start().starts_with("{\"")) else {
        return line;
    };
    let is_row_of_labels =
        line.split(['/', '>']).all(|row| label_count(row.trim_end_matches(['-', '='])).is_some());
    if is_row_of_labels {
        return line;
    }
    // A spreadsheet's `#REF!` is a cell.
    let follows_numbers = line[first + 1..].starts_with(char::is_lowercase)
        && !line.contains('|')
        && numbers(&line[..first]).is_some();
    let spaced = line.find(" # ").or_else(|| line.find("\t# "));
    spaced.or(follows_numbers.then_some(first)).map_or(line, |at| &line[..at])
}

/// Whether text that is no board could be a damaged one. Such a line is never a title.
pub(crate) fn could_be_board(text: &str) -> bool {
    const GAPS: [char; 7] = [' ', '\t', ',', ';', ':', '"', '\''];
    let text = unpadded(&text[..text.floor_char_boundary(4096)]);
    let mut runs =
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    let is_dated = runs.any(|run| run.len() == 4 && ["19", "20"].contains(&&run[..2]));
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    // The digits of `t0,t1,t2` number columns.
    let cells = text.split(|letter: char| !letter.is_alphanumeric());
    let numbers = cells.filter(|cell| cell.starts_with(|first: char| first.is_ascii_digit()));
    let has_numbers = numbers.count() > 2 + words.count() && !is_dated;
    let is_cells = |word: &str| {
        let is_date = is_dated && word.contains(['-', '/', '.', '_']);
        !is_date && is_board_word(word)
    };
    let is_split_word =
        text.matches(GAPS).count() == 1 && text.len() >= 8 && is_cells(&text.replace(GAPS, ""));
    let has_goal = split_arrow(text).is_some_and(|(start, _)| {
        let has_rows = start.contains('/') && !start.trim().contains(' ');
        has_rows || !start.contains(char::is_lowercase)
    });
    let is_record = text.contains("\":") || text.contains("':");
    has_numbers || is_record || has_goal || is_split_word || text.split(GAPS).any(is_cells)
}

fn count(word: &str, test: impl Fn(char) -> bool) -> usize {
    word.chars().filter(|&letter| test(letter)).count()
}

fn doubled(word: &str) -> usize {
    word.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count()
}

/// Rush Hour marks its floor with `o` and `x`, so those are no sign of a word.
pub(super) fn is_small_letter(letter: char) -> bool {
    letter.is_lowercase() && !"ox".contains(letter)
}

/// Whether a word is more like the cells of a whole board than like a name.
pub(super) fn is_board_word(word: &str) -> bool {
    let length = word.chars().count();
    let small = count(word, is_small_letter);
    let digits = count(word, |letter| letter.is_ascii_digit());
    let dots = count(word, |letter| letter == '.');
    let is_marked = 2 * small < length && (doubled(word) + dots.min(1) > 1 || digits > 7);
    let is_blocks =
        length >= 16 && (is_marked || 5 * doubled(word) >= length || 4 * dots >= length);
    let is_digits = length >= 6 && digits + 2 >= length || length >= 14 && digits >= 8;
    let has_rows =
        length > 4 && word.trim_end_matches('/').contains('/') && (small == 0 || dots > 1);
    let is_rounded = word.contains("E+") && word.parse::<f64>().is_ok();
    is_blocks || is_rounded || is_digits || has_rows || is_alphabet(word)
}

/// Whether a word holds nearly all of the alphabet's first letters, as a board of letters does.
fn is_alphabet(word: &str) -> bool {
    let cells = count(word, |letter| letter != '/');
    let word = word.to_ascii_lowercase();
    let present = || ('a'..='z').take(cells - 1).filter(|&letter| word.contains(letter)).count();
    (8..=27).contains(&cells) && present() + 2 >= cells
}

/// Whether a word is more like a row of blocks than like a name.
pub(super) fn is_row_word(word: &str) -> bool {
    let length = word.chars().count();
    let floor = count(word, |letter| ".#".contains(letter));
    let is_drawn = if word.contains(is_small_letter) {
        floor + doubled(word) > 1 && 3 * (floor + doubled(word)) >= length
    } else {
        let is_numbered = word.contains(|letter: char| letter.is_ascii_digit());
        let is_dotted = word.contains('.') && (!is_numbered || length > 4 || floor > 1);
        is_dotted || !is_numbered && length > 1 && 4 * doubled(word) >= length
    };
    is_drawn || is_board_word(word)
}
