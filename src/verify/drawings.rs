//! Finds the boards that are drawn in an answer, so that their cells are never read as moves.

use super::lexer::Vocabulary;
use crate::puzzle::{Board, Size};

/// For each cell, its tile or the number of its block.
pub(super) type Drawing = Vec<Option<usize>>;

pub(super) enum Part<'a> {
    Text(&'a str),
    /// Boards, and their text. One line may hold several.
    Drawn(Vec<Drawing>, &'a str),
}

const BLANKS: [&str; 9] = ["x", "X", "b", "B", "o", "O", "None", "null", "nan"];

fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '│' | '║')
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || is_bar(letter) || ",;/[](){}\"'`→".contains(letter)
}

fn is_blank(word: &str) -> bool {
    BLANKS.contains(&word) || word.chars().all(|letter| "0*_.-#?□·".contains(letter))
}

/// A ruled line, or an arrow between two boards.
pub(super) fn is_ruled(line: &str) -> bool {
    let line = line.trim();
    let is_stroke = |letter| "-=+|:> ".contains(letter) || ('─'..='╿').contains(&letter);
    line.len() > 1 && line.chars().all(is_stroke) && line.contains(['-', '=', '─', '═'])
}

/// The words of a row. Between bars, a cell may be left empty.
fn words(line: &str) -> Vec<&str> {
    let line = line.trim();
    match line.strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar)) {
        Some(inside) => inside.split(is_bar).map(str::trim).collect(),
        None => line.split(is_separator).filter(|word| !["", "->", "=>"].contains(word)).collect(),
    }
}

/// Whether some word could be the blank. Most answers have none, and so hold no drawing.
fn may_have_blank(text: &str, cells: usize) -> bool {
    let mut number = None;
    for byte in text.bytes().chain([b' ']) {
        match byte {
            b'0'..=b'9' => {
                number = Some((10 * number.unwrap_or(0) + usize::from(byte - b'0')).min(1 << 20))
            }
            _ if number.take().is_some_and(|number| number == 0 || number == cells) => return true,
            b' ' | b',' | b'U' | b'D' | b'L' | b'R' => {}
            _ => return true,
        }
    }
    false
}

/// Where the blank is in a row that leaves a space for it. `indent` is that of a full row.
fn place_of_space(row: &str, indent: usize) -> usize {
    let starts = row.split_whitespace().map(|word| word.as_ptr().addr() - row.as_ptr().addr());
    let ends: Vec<_> =
        starts.zip(row.split_whitespace()).map(|(at, word)| at + word.len()).collect();
    let pitch = 1 + row.split_whitespace().map(str::len).max().unwrap_or(1);
    let wide_gap = ends.windows(2).position(|pair| pair[1] - pair[0] >= 2 * pitch);
    let is_indented = row.len() - row.trim_start().len() > indent.saturating_add(1);
    wide_gap.map_or(if is_indented { 0 } else { ends.len() }, |gap| gap + 1)
}

/// An answer's text and its drawings, in order.
#[derive(Clone)]
pub(super) struct Parts<'a> {
    vocabulary: &'a Vocabulary<'a>,
    rest: &'a str,
    may_have_drawings: bool,
}

impl<'a> Parts<'a> {
    pub fn new(text: &'a str, vocabulary: &'a Vocabulary<'a>) -> Self {
        let may_have_drawings = match vocabulary.puzzle.map(|puzzle| &puzzle.board) {
            Some(Board::Tiles(board)) => may_have_blank(text.trim_end(), board.size.cells()),
            _ => true,
        };
        Self { vocabulary, rest: text, may_have_drawings }
    }

    pub fn has_drawings(&self) -> bool {
        self.clone().any(|part| matches!(part, Part::Drawn(..)))
    }

    /// The cells of a line, if it holds nothing else.
    fn cells(&self, line: &str) -> Option<Drawing> {
        let first = line.split(is_separator).find(|word| !word.is_empty())?;
        let Some(Board::Blocks(board)) = self.vocabulary.puzzle.map(|puzzle| &puzzle.board) else {
            let blank = self.vocabulary.puzzle.map(|puzzle| puzzle.size().cells());
            let cell = |word: &str| match word.parse() {
                _ if is_blank(word) => Some(None),
                Ok(tile) => Some(Some(tile).filter(|_| Some(tile) != blank)),
                Err(_) => None,
            };
            cell(first)?;
            return words(line).into_iter().map(cell).collect();
        };
        if first.contains(':') {
            return None;
        }
        let cell = |word: &str| {
            let on_gate = || self.vocabulary.piece(word.strip_suffix('-')?);
            let piece = self.vocabulary.piece(word).or_else(on_gate);
            (piece.is_some() || is_blank(word)).then_some(piece)
        };
        let words = words(line);
        if words.len().is_multiple_of(board.size.columns)
            && let Some(cells) = words.iter().copied().map(cell).collect()
        {
            return Some(cells);
        }
        let letters = words.iter().flat_map(|word| word.split_inclusive(|_| true));
        letters.map(cell).collect()
    }

    fn is_board(&self, cells: &[Option<usize>]) -> bool {
        let covered = match self.vocabulary.puzzle.map(|puzzle| &puzzle.board) {
            Some(Board::Blocks(board)) => board.covered_cells(),
            _ => cells.len() - 1,
        };
        cells.iter().flatten().count() == covered
    }

    /// Without a puzzle, the shape of the rows of numbers that begin `text`.
    fn apparent_size(&self, text: &str) -> Option<Size> {
        let mut widths = text.lines().map_while(|line| Some(self.cells(line)?.len()));
        let columns = widths.next().filter(|&columns| columns > 1)?;
        let rows = 1 + widths.take(columns).take_while(|&width| width == columns).count();
        (rows > 1).then_some(Size::new(rows, columns))
    }

    /// The boards that begin `text`, and the bytes that they take.
    fn drawings(&self, text: &str) -> Option<(Vec<Drawing>, usize)> {
        let size = self
            .vocabulary
            .puzzle
            .map(|puzzle| puzzle.size())
            .or_else(|| self.apparent_size(text))?;
        let may_leave_space = self.vocabulary.is_of_tiles() && size.rows.min(size.columns) > 2;
        let mut cells = Drawing::new();
        let mut spaced_row = None;
        let mut indent = usize::MAX;
        let mut bytes = 0;
        for line in text.split_inclusive('\n').take(2 * size.rows) {
            bytes += line.len();
            let is_row = |row: &Drawing| row.len() == size.columns;
            match self.cells(line) {
                // A row of gates looks like a ruled line.
                Some(row)
                    if is_row(&row) && (!is_ruled(line) || !self.vocabulary.is_of_tiles()) =>
                {
                    indent = indent.min(line.len() - line.trim_start().len());
                    cells.extend(row);
                }
                _ if is_ruled(line) && !cells.is_empty() => {}
                Some(whole) if cells.is_empty() && whole.len().is_multiple_of(size.cells()) => {
                    cells = whole
                }
                Some(row)
                    if row.len() + 1 == size.columns && may_leave_space && spaced_row.is_none() =>
                {
                    spaced_row = Some((cells.len(), line));
                    cells.extend(row.into_iter().chain([None]));
                }
                _ => return None,
            }
            if cells.len() >= size.cells() {
                break;
            }
        }
        if let Some((first, row)) = spaced_row {
            let place = place_of_space(row, indent).min(size.columns - 1);
            cells[first + place..first + size.columns].rotate_right(1);
            let mut tiles = cells.clone();
            tiles.sort_unstable();
            tiles.iter().flatten().copied().eq(1..size.cells()).then_some(())?;
        }
        let boards: Vec<_> = cells.chunks(size.cells()).map(Vec::from).collect();
        let are_whole =
            cells.len() >= size.cells() && boards.iter().all(|board| self.is_board(board));
        are_whole.then_some((boards, bytes))
    }

    fn split_off(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Part<'a>;

    fn next(&mut self) -> Option<Part<'a>> {
        let mut at = 0;
        for line in self.rest.split_inclusive('\n').take_while(|_| self.may_have_drawings) {
            if self.vocabulary.is_cancelled() {
                return None;
            }
            // A board may follow a caption on its line.
            let after_caption = line.find(": ").map(|colon| at + colon + 2);
            for start in [at].into_iter().chain(after_caption) {
                match self.drawings(&self.rest[start..]) {
                    Some(_) if start > 0 => return Some(Part::Text(self.split_off(start))),
                    Some((boards, bytes)) => {
                        return Some(Part::Drawn(boards, self.split_off(bytes)));
                    }
                    None => {}
                }
            }
            at += line.len();
        }
        (!self.rest.is_empty()).then(|| Part::Text(std::mem::take(&mut self.rest)))
    }
}
