//! What the words of a line say: that it is a comment, a heading, a title or a damaged board.

use super::cells::{ARROWS, label_count, numbers, split_arrow, unpadded};
use super::names::{self, Part};
use super::parse::brackets::is_bracketed;
use crate::puzzle::NamedGoal;

/// The part that a line names, if it has no other words: `Goal:`, `% Start`, `[goal state]`.
pub(super) fn heading(line: &str) -> Option<Part> {
    let line = line.trim();
    let words = line.trim_matches(|letter: char| !letter.is_alphanumeric());
    // `..END.` is a row of labels.
    let is_row = line.starts_with('.') || line.ends_with("..") && !line.contains(' ');
    let is_plain = words.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter));
    (line.len() < 200 && is_plain && !is_row).then(|| names::part_named(words))?
}

/// In a comment, words such as `end` are too common to be taken for a heading.
pub(super) fn commented_heading(line: &str) -> Option<Part> {
    let part = heading(line)?;
    let is_sure = ["goal", "target", "goalstate", "targetstate"].contains(&&*names::plain(line));
    (part == Part::Start || is_sure).then_some(part)
}

/// The part that a line's first words name, and where its text starts after them.
pub(super) fn prefix(line: &str) -> Option<(Part, usize)> {
    let start = line.trim_start_matches([' ', '\t', ',', ';', '"']);
    let before = |rest: &str| line.len() - rest.len();
    if let Some(rest) = ARROWS.iter().find_map(|arrow| start.strip_prefix(arrow)) {
        let is_row = rest.starts_with(['-', '<', '>', '^'])
            || rest.starts_with(char::is_alphanumeric) && !rest.contains(['/', ' ']);
        return (!is_row).then(|| (Part::Goal, before(rest)));
    }
    if !start.starts_with(char::is_alphabetic) {
        return None;
    }
    if let Some((declared, code)) =
        start.split_once('=').filter(|(_, code)| is_bracketed(code) && !code.starts_with('>'))
    {
        let words = declared.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_goal = |word: &str| word != "final" && names::part_named(word) == Some(Part::Goal);
        let is_goal = words.into_iter().any(is_goal) || declared.trim() == "final";
        let is_declaration = !declared.contains(['(', '{']) && !declared.contains("[[");
        if is_declaration {
            return Some((if is_goal { Part::Goal } else { Part::Start }, before(code)));
        }
    }
    let is_name = |letter: char| letter.is_alphabetic() || "_- ".contains(letter);
    let marked = start.split_once([':', '=']).filter(|(name, _)| name.len() < 40);
    let (name, rest) = marked.unwrap_or_else(|| {
        start.split_at(start.find(|letter| !is_name(letter)).unwrap_or(start.len()))
    });
    let part = names::part_named(name)?;
    let bare = unpadded(rest);
    let lower = |word: &str| word.to_lowercase();
    let is_word = |word: &&str| {
        word.len() > 3
            && word.chars().all(char::is_lowercase)
            && word.contains(['a', 'e', 'i', 'u'])
    };
    let words = || bare.split_whitespace();
    let names_goal = words().any(|word| NamedGoal::named(word).is_some() || lower(word) == "blank");
    let is_suffixed = bare.contains(" by ") || bare.contains(" with ") && bare.contains('/');
    let is_prose = words().any(|word| is_word(&word)) && !names_goal && !is_suffixed;
    let is_board = marked.is_some() && !is_prose || part == Part::Goal && numbers(bare).is_some();
    let text = rest.strip_prefix([',', ';', '\t']).filter(|_| marked.is_none()).unwrap_or(rest);
    (bare.is_empty() || is_board).then(|| (part, before(text)))
}

/// Whether a line is surely a comment. Others that start with `#` may be walls.
pub(super) fn is_comment(line: &str) -> bool {
    if !line.starts_with('#') {
        return line.starts_with('!') || line.starts_with("//");
    }
    if ARROWS.contains(&line.trim_start_matches(['#', ' '])) {
        return true;
    }
    // Between two walls, a comma is a mistyped label.
    let separators = if line.ends_with('#') { "" } else { ",;" };
    let is_gap = |letter: char| letter.is_whitespace() || separators.contains(letter);
    let first_word = line.split(is_gap).next().unwrap_or_default();
    let start = split_arrow(line).map_or(line, |sides| sides.0);
    first_word != line
        && !first_word.contains('/')
        && start.split_terminator('/').any(|row| label_count(row).is_none())
}

/// The line without a comment at its end.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.find(" //").filter(|_| !line.contains('"')).map_or(line, |at| &line[..at]);
    let Some(first) = line.find('#').filter(|_| !line.trim_start().starts_with("{\"")) else {
        return line;
    };
    let is_row_of_labels = || {
        line.split(['/', '>']).all(|row| label_count(row.trim_end_matches(['-', '='])).is_some())
    };
    let spaced = line.find(" # ").or_else(|| line.find("\t#")).filter(|_| !is_row_of_labels());
    let follows_numbers =
        || numbers(&line[..first]).is_some() && !is_row_of_labels() && !line.contains('|');
    spaced.or_else(|| follows_numbers().then_some(first)).map_or(line, |at| &line[..at])
}

/// Whether it has a word in lower case, and is unlike any board.
pub(super) fn is_prose(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    // Rush Hour marks its floor with `o` and `x`.
    let is_small = |letter: char| !letter.is_uppercase() && !"ox".contains(letter);
    let is_dotted = !text.trim().contains(' ') && text.trim().trim_end_matches('.').contains('.');
    words.any(|word| word.len() > 2 && word.contains(is_small))
        && !is_dotted
        && !could_be_board(text)
}

/// Whether text that is no board could be a damaged one. Such a line is never a title.
pub(super) fn could_be_board(text: &str) -> bool {
    const GAPS: [char; 5] = [' ', '\t', ',', ';', ':'];
    let text = unpadded(&text[..text.floor_char_boundary(4096)]);
    let runs = text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    let is_dated = runs.clone().any(|run| run.len() == 4 && ["19", "20"].contains(&&run[..2]));
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    let has_numbers = runs.clone().count() > 2 + words.count() && !is_dated;
    let is_drawn = |word: &str| {
        let is_date = is_dated && word.contains(['-', '/', '.', '_']);
        !is_date && is_drawn_word(word, word == text)
    };
    let is_split_word =
        text.matches(GAPS).count() == 1 && text.len() >= 8 && is_drawn(&text.replace(GAPS, ""));
    let has_goal = split_arrow(text).is_some_and(|(start, _)| {
        let has_rows = start.contains('/') && !start.trim().contains(' ');
        has_rows || !start.contains(char::is_lowercase)
    });
    let is_json = text.contains("\":");
    let is_spaced_row =
        || text.contains([' ', ',', '|']) && label_count(text).is_some_and(|count| count > 3);
    has_numbers
        || is_json
        || has_goal
        || is_split_word
        || text.split(GAPS).any(is_drawn)
        || is_spaced_row()
}

/// Whether a word is more like the cells of a board or a row than like a name.
fn is_drawn_word(word: &str, is_whole_line: bool) -> bool {
    let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
    let length = count(|_| true);
    let marks = count(|letter| !letter.is_lowercase() || "ox".contains(*letter));
    let digits = count(char::is_ascii_digit);
    let dots = count(|&letter| letter == '.');
    let doubled = word.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();

    let is_marked = 2 * marks > length && (doubled + dots.min(1) > 1 || digits > 7);
    let is_blocks = length >= 16 && (is_marked || 5 * doubled >= length || 4 * dots >= length);
    let is_tiles = length >= 6 && digits + 2 >= length || length >= 14 && digits >= 8;
    let has_rows = length > 4 && word.contains('/');
    let has_long_pieces = length > 2 && 4 * doubled >= length;
    let has_empty_cell = digits == 0 && word.trim_end_matches('.').contains('.');
    let is_row = is_whole_line && (has_long_pieces || has_empty_cell);
    is_blocks || is_tiles || marks == length && (has_rows || is_row)
}
