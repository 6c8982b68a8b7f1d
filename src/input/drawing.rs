//! Rows of cells, before it is known whether they are tiles or blocks.

use super::fields::{fields, tile};
use super::{Dialect, Reading, Settings, blocks, tiles};
use crate::puzzle::{Puzzle, PuzzleError, Size};

pub(super) struct Row<'a> {
    pub line: usize,
    pub cells: Vec<&'a str>,
}

pub(super) struct Drawing<'a> {
    /// There is at least one.
    pub rows: Vec<Row<'a>>,
    /// It is one run of cells that does not show its shape.
    pub is_flat: bool,
}

impl<'a> Drawing<'a> {
    /// Rows on lines of their own or with `/` between them, all blamed on `line`.
    pub fn of_text(text: &'a str, line: usize) -> Self {
        if !text.contains(['/', '\n']) {
            return Self { is_flat: true, ..Self::of_rows([(line, text)]) };
        }
        let text = text.trim_end_matches(|letter: char| {
            letter == '/' || letter != '\t' && letter.is_whitespace()
        });
        Self::of_rows(
            text.trim_start_matches(['\n', '\r']).split(['/', '\n']).map(|row| (line, row)),
        )
    }

    pub fn of_rows(texts: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let mut has_bars = false;
        let row = |(line, text): (usize, &'a str)| {
            has_bars |= text.contains('|');
            Row { line, cells: fields(text) }
        };
        let mut rows: Vec<_> = texts.into_iter().map(row).collect();
        let count = rows.len();
        let is_small = |word: &str| {
            tile(word).is_some_and(|tile| tile as usize <= count) && !word.starts_with('0')
                || word.len() == 1
        };
        let is_words = !has_bars && rows.iter().all(|row| row.filled().count() == 1);
        if is_words && !rows.iter().flat_map(Row::filled).all(is_small) {
            rows.iter_mut().for_each(|row| {
                row.cells = row.filled().flat_map(|word| word.split_inclusive(|_| true)).collect()
            });
        }
        drop_empty_fields(&mut rows, has_bars);
        Self { rows, is_flat: false }
    }

    pub fn line(&self) -> usize {
        self.rows[0].line
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    /// The line that holds a cell.
    pub fn line_of(&self, cell: usize) -> usize {
        self.rows[(cell / self.rows[0].cells.len().max(1)).min(self.rows.len() - 1)].line
    }

    /// The shape that the rows show.
    pub fn size(&self) -> Result<Size, PuzzleError> {
        let widths = || self.rows.iter().map(|row| row.cells.len());
        let first = self.rows[0].cells.len();
        let is_first_odd =
            self.rows.len() > 2 && widths().filter(|&width| width == first).count() == 1;
        let usual = if is_first_odd { self.rows[1].cells.len() } else { first };
        match widths().position(|width| width != usual) {
            Some(odd) => {
                let Row { line, cells } = &self.rows[odd];
                Err(PuzzleError::at(
                    *line,
                    format!(
                        "row {} has {} cells, but the others have {usual}",
                        odd + 1,
                        cells.len()
                    ),
                ))
            }
            None => Size::checked(self.rows.len(), usual),
        }
    }
}

impl<'a> Row<'a> {
    fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    /// The empty fields before the first cell and after the last.
    fn margins(&self) -> [usize; 2] {
        let is_empty = |cell: &&&str| cell.is_empty();
        [
            self.cells.iter().take_while(is_empty).count(),
            self.cells.iter().rev().take_while(is_empty).count(),
        ]
    }
}

/// Empty fields are padding, unless they are what makes a row as wide as the others.
fn drop_empty_fields(rows: &mut [Row], has_bars: bool) {
    if rows.iter().all(|row| !row.cells.contains(&"")) {
        return;
    }
    let widest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let margin = |side: usize| rows.iter().map(|row| row.margins()[side]).min().unwrap_or(0);
    let (left, right) = (margin(0), margin(1));
    if let [row] = rows {
        // A lone row keeps one as its blank if it has no other, and that does not spoil a square.
        let lacks_blank = row.filled().all(|cell| tile(cell).is_some_and(|tile| tile > 0));
        let inner = (left..row.cells.len().saturating_sub(right))
            .find(|&index| row.cells[index].is_empty());
        let outer = Size::square_of(widest + 1)
            .filter(|_| !has_bars)
            .map(|_| if left > right { 0 } else { row.cells.len() - 1 });
        let blank = inner.or(outer).filter(|_| lacks_blank && Size::square_of(widest).is_none());
        let kept = row
            .cells
            .iter()
            .enumerate()
            .filter(|(index, cell)| !cell.is_empty() || Some(*index) == blank);
        row.cells = kept.map(|(_, cell)| *cell).collect();
        return;
    }
    for row in rows {
        row.cells = match row.cells.get(left..row.cells.len().saturating_sub(right)) {
            Some(inside) if inside.len() == widest => inside.to_vec(),
            _ => row.filled().collect(),
        };
    }
}

/// The puzzle that the drawings show: tiles if they can be, or else blocks.
pub(super) fn interpret(start: &Drawing, goal: Option<&Drawing>, settings: &Settings) -> Reading {
    let as_tiles = || {
        tiles::board(start, goal, settings)
            .map(|board| Puzzle(crate::puzzle::Board::Tiles(board)).into())
    };
    let as_blocks = || blocks::board(start, goal, settings);
    let reading = match settings.dialect {
        Some(Dialect::Tiles) => as_tiles(),
        Some(Dialect::Blocks) => as_blocks(),
        _ => as_tiles().or_else(|fault| match tiles::is_likely(start) {
            // Sound tiles with a faulty goal must not pass for blocks.
            true if tiles::cells(start, None).is_ok() && !goal.is_some_and(blocks::is_partial) => {
                Err(fault)
            }
            true => as_blocks().map_err(|_| fault),
            false => as_blocks(),
        }),
    };
    reading.map_err(|fault| fault.or_at(start.line()))
}
