//! The boards of the page's links that have no version. They may leave unsaid what a text must now spell out.

use std::iter;

use super::line::{Content, Line};
use super::text::entries_of;
use super::{Entry, Settings};
use crate::puzzle::{Board, Puzzle};

const SEPARATORS: [char; 9] = [' ', '\n', '\t', '/', ',', ';', '|', '[', ']'];
/// Each word that is tried as the blank costs a reading of the whole text.
const MOST_WORDS: usize = 20;
/// A count and a size.
const MOST_HEADINGS: usize = 2;

fn stored_puzzles(text: &str) -> Option<Vec<Puzzle>> {
    let entries = entries_of(text.as_bytes(), &Settings { is_stored: true, ..Settings::default() });
    entries.iter().map(|entry| entry.puzzle().cloned()).collect()
}

/// The tile boards of a text in which some word, or a number that is no tile, stands for the blank.
fn with_other_blank(text: &str, boards: usize) -> Option<Vec<Puzzle>> {
    let cells = || text.split(SEPARATORS).filter(|cell| !cell.is_empty());
    let largest = cells().max_by_key(|cell| cell.parse::<u64>().ok());
    let words = cells().filter(|cell| cell.parse::<u64>().is_err()).take(MOST_WORDS);
    words.chain(largest).find_map(|blank| {
        let respelled = text.split_inclusive(SEPARATORS).map(|part| {
            let is_blank = part.trim_end_matches(SEPARATORS) == blank;
            if is_blank { part.replace(blank, "0") } else { part.to_owned() }
        });
        let puzzles = stored_puzzles(&String::from_iter(respelled))?;
        let is_tiles = |puzzle: &Puzzle| matches!(puzzle.board, Board::Tiles(_));
        (puzzles.len() == boards && puzzles.iter().all(is_tiles)).then_some(puzzles)
    })
}

/// The text under its first line, if that may be a count or a size. Such a line was not checked.
fn below_heading(text: &str) -> Option<&str> {
    let (first, below) = text.trim_start().split_once('\n')?;
    let first = Line::new(first.to_owned(), Content::Boards);
    let is_count = first.lone_number().is_some() && first.length() < 3;
    (is_count || first.size().is_some()).then_some(below)
}

/// A text that reads as `text` did when its link was made.
pub(crate) fn migrated(text: &str) -> String {
    let read_today = entries_of(text.as_bytes(), &Settings::default());
    let is_refused = read_today.iter().any(|entry| entry.puzzle().is_none());
    let as_tiles = if is_refused { with_other_blank(text, read_today.len()) } else { None };
    let mut texts =
        iter::successors(Some(text), |text| below_heading(text)).take(MOST_HEADINGS + 1);
    let Some(meant) =
        as_tiles.or_else(|| texts.find_map(stored_puzzles).filter(|all| !all.is_empty()))
    else {
        return text.to_owned();
    };
    if read_today.iter().map(Entry::puzzle).eq(meant.iter().map(Some)) {
        return text.to_owned();
    }
    Vec::from_iter(meant.iter().map(Puzzle::to_string)).join("\n")
}
