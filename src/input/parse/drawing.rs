//! Rows of cells, before it is known whether they are tiles or blocks.

use std::ops::Range;

use crate::input::cells::{BARS, MOST_CELLS, fields, is_separator, tile};
use crate::input::settings::Settings;
use crate::puzzle::{MAX_SIDE, PuzzleError, PuzzleErrorKind, Size};

pub(in crate::input) const KLOTSKI: Size = Size::new(5, 4);
const SIZE_ADVICE: &str = "give the shape with --size ROWSxCOLUMNS";
/// A row longer than this is too long whatever its padding.
const MOST_FIELDS: usize = 4 * MAX_SIDE;

pub(super) struct Row<'a> {
    pub line: usize,
    pub cells: Vec<&'a str>,
}

pub(in crate::input) struct Drawing<'a> {
    /// There is at least one.
    pub(super) rows: Vec<Row<'a>>,
    /// It is one run of cells that does not show its shape.
    pub(super) is_flat: bool,
    pub(super) has_bars: bool,
}

fn characters(word: &str) -> Vec<&str> {
    word.split_inclusive(|_| true).take(MOST_CELLS).collect()
}

impl<'a> Drawing<'a> {
    /// Rows on lines of their own, with `/` between them, or as words; all blamed on `line`.
    pub fn of_text(text: &'a str, line: usize) -> Self {
        let is_padding = |letter: char| letter != '\t' && letter.is_whitespace();
        let inside = text.trim_start_matches('\n').trim_end_matches(is_padding);
        if let Some(between) = ['\n', '/'].into_iter().find(|&mark| inside.contains(mark)) {
            let rows = inside.split_terminator(between).take(MOST_FIELDS);
            return Self::of_rows(&rows.map(|row| (line, row)).collect::<Vec<_>>());
        }
        let hex = text.trim().strip_prefix("0x").filter(|digits| digits.len() == 16);
        // A column of digits that has an empty cell is saved as real numbers.
        let real = text.trim().strip_suffix(".0").filter(|digits| {
            digits.len() > 3 && digits.bytes().all(|digit| digit.is_ascii_digit())
        });
        let flat = Self { is_flat: true, ..Self::of_rows(&[(line, hex.or(real).unwrap_or(text))]) };
        let words = &flat.rows[0].cells;
        let width = words.first().map_or(0, |word| word.chars().count());
        let is_row = |word: &&str| word.chars().count() == width;
        let is_tile = |word: &&str| tile(word).is_some_and(|tile| tile as usize <= words.len());
        if width > 1 && !flat.has_bars && words.iter().all(is_row) && !words.iter().all(is_tile) {
            return Self::of_rows(&words.iter().map(|&word| (line, word)).collect::<Vec<_>>());
        }
        flat
    }

    pub fn of_rows(texts: &[(usize, &'a str)]) -> Self {
        let count = texts.len();
        let rows_of = |cells: &dyn Fn(&'a str) -> Vec<&'a str>| -> Vec<_> {
            texts.iter().map(|&(line, text)| Row { line, cells: cells(text) }).collect()
        };
        let most = if count == 1 { MOST_CELLS } else { MOST_FIELDS };
        let mut rows = rows_of(&|text| fields(text, most));
        // Among rows that are each one word, a separator is a label like any other.
        let words = rows.iter().filter(|row| row.cells.len() == 1).count();
        let width = |text: &str| text.trim().chars().count();
        let is_alike = |(_, text): &(usize, &str)| {
            width(text) == width(texts[0].1) && !text.trim().contains(char::is_whitespace)
        };
        let has_labels = texts.iter().any(|(_, text)| text.contains(char::is_alphabetic));
        if has_labels && words < count && 2 * words > count && texts.iter().all(is_alike) {
            return Self {
                rows: rows_of(&|text| characters(text.trim())),
                is_flat: false,
                has_bars: false,
            };
        }

        let has_bars = texts.iter().any(|(_, text)| text.contains(BARS));
        let is_framed = || texts.iter().all(|(_, text)| text.trim_end().ends_with(BARS));
        let is_tile = |word: &str| {
            word.len() == 1
                || tile(word).is_some_and(|tile| tile as usize <= count) && !word.starts_with('0')
        };
        let is_column = rows.iter().all(|row| row.filled().count() == 1);
        let is_tiles = || rows.iter().flat_map(Row::filled).all(is_tile);
        if is_column && (!has_bars || is_framed()) && !is_tiles() {
            for row in &mut rows {
                row.cells = row.filled().flat_map(characters).collect();
            }
        }
        drop_padding(&mut rows, has_bars);
        add_spaced_blank(&mut rows, texts);
        Self { rows, is_flat: false, has_bars }
    }

    pub(super) fn line(&self) -> usize {
        self.rows[0].line
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    pub(super) fn has(&self, mark: &str) -> bool {
        self.cells().any(|cell| cell == mark)
    }

    /// The line that holds a cell.
    pub(super) fn line_of(&self, cell: usize) -> usize {
        self.rows[(cell / self.rows[0].cells.len().max(1)).min(self.rows.len() - 1)].line
    }

    /// The shape that the rows show, unless the drawing is flat.
    pub fn shown(&self) -> Result<Option<Size>, PuzzleError> {
        if self.is_flat {
            return Ok(None);
        }
        let widths = || self.rows.iter().map(|row| row.cells.len());
        let first = self.rows[0].cells.len();
        let is_first_odd =
            self.rows.len() > 2 && widths().filter(|&width| width == first).count() == 1;
        let usual = if is_first_odd { self.rows[1].cells.len() } else { first };
        let Some(odd) = widths().position(|width| width != usual) else {
            return Size::checked(self.rows.len(), usual).map(Some);
        };
        let Row { line, cells } = &self.rows[odd];
        let cause =
            format!("row {} has {}, but the others have {usual}", odd + 1, cells_text(cells.len()));
        let first = widths().take(odd).sum();
        Err(bad_size(cause).on_cells(first..first + cells.len()).or_at(*line))
    }

    /// Fails unless this drawing, as a goal, fits a board of `size`.
    pub(super) fn check_as_goal(&self, size: Size) -> Result<(), PuzzleError> {
        let cause = match (self.shown().map_err(PuzzleError::in_goal)?, self.count()) {
            (Some(own), _) if own != size => format!("the board is {size}, but its goal is {own}"),
            (None, own) if own != size.cells() => {
                format!("the board has {}, but its goal has {own}", cells_text(size.cells()))
            }
            _ => return Ok(()),
        };
        Err(bad_size(cause))
    }

    /// The shape as shown, as `stated` beside the board, or as the settings give it.
    pub(super) fn known_size(
        &self,
        stated: Option<Size>,
        settings: &Settings,
    ) -> Result<Option<Size>, PuzzleError> {
        let count = self.count();
        let fits = |size: &Size| size.cells() == count;
        let given = settings.size.filter(fits).or(settings.size_line.filter(fits));
        match (self.shown()?, stated.or(given).or(settings.size)) {
            (Some(shown), Some(size)) if stated.is_some() && shown != size => {
                Err(bad_size(format!("the board is drawn as {shown}, but stated to be {size}")))
            }
            (None, Some(size)) if !fits(&size) => {
                let cells = size.cells();
                Err(bad_size(format!("there are {count} cells, but a board of {size} has {cells}")))
            }
            (shown, size) => Ok(shown.or(size)),
        }
    }
}

pub(super) fn bad_size(cause: String) -> PuzzleError {
    PuzzleError::of_kind(PuzzleErrorKind::BadSize, cause)
}

pub(super) fn no_square(count: usize) -> PuzzleError {
    let verb = if count == 1 { "makes" } else { "make" };
    bad_size(format!("{} {verb} no square", cells_text(count))).advising(SIZE_ADVICE)
}

fn cells_text(count: usize) -> String {
    if count == 1 { "1 cell".to_owned() } else { format!("{count} cells") }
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
fn drop_padding(rows: &mut [Row], has_bars: bool) {
    if rows.iter().all(|row| !row.cells.contains(&"")) {
        return;
    }
    let widest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let margin = |side: usize| rows.iter().map(|row| row.margins()[side]).min().unwrap_or(0);
    let left = margin(0);
    let right = margin(1);
    if let [row] = rows {
        // A lone row keeps one as its blank if it has no other, and that does not spoil a square.
        let lacks_blank = row.filled().all(|cell| tile(cell).is_some_and(|tile| tile > 0));
        let mut inner = left..row.cells.len().saturating_sub(right);
        let inner = inner.find(|&index| row.cells[index].is_empty());
        let outer = Size::square_of(widest + 1)
            .filter(|_| !has_bars)
            .map(|_| if left > right { 0 } else { row.cells.len() - 1 });
        let blank = inner.or(outer).filter(|_| lacks_blank && Size::square_of(widest).is_none());
        let mut indexes = 0..;
        row.cells.retain(|cell| indexes.next() == blank || !cell.is_empty());
        return;
    }
    // Rush Hour in a spreadsheet leaves many cells empty, and may leave a whole column so.
    let side = rows.len();
    let width = rows[0].cells.len();
    if widest < width - (left + right).min(width) || side > KLOTSKI.rows && widest < side {
        let is_square =
            width == side || left == 0 && (width - right.min(width)..width).contains(&side);
        let kept = if is_square { 0..side } else { left..width.saturating_sub(right) };
        if rows.iter().all(|row| row.cells.len() == width)
            && rows.iter().flat_map(Row::filled).any(|cell| tile(cell).is_none())
        {
            for row in rows {
                row.cells = row.cells.get(kept.clone()).unwrap_or_default().to_vec();
            }
            return;
        }
    }
    for row in rows {
        row.cells = match row.cells.get(left..row.cells.len().saturating_sub(right)) {
            Some(inside) if inside.len() == widest => inside.to_vec(),
            _ => row.filled().collect(),
        };
    }
}

/// In columns of fixed width, a row that leaves one column empty has the blank there.
fn add_spaced_blank(rows: &mut [Row], texts: &[(usize, &str)]) -> Option<()> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let mut short = (0..rows.len()).filter(|&row| rows[row].cells.len() < width);
    let (short, None) = (short.next()?, short.next()) else { return None };
    let is_tile = |cell: &&str| tile(cell).is_some_and(|tile| tile > 0);
    let is_spaced = texts.iter().all(|(_, text)| !text.contains(is_separator));
    if !is_spaced || !rows.iter().flat_map(|row| &row.cells).all(is_tile) {
        return None;
    }

    let spans = |row: usize| -> Vec<Range<usize>> {
        let start = |cell: &str| cell.as_ptr().addr() - texts[row].1.as_ptr().addr();
        rows[row].cells.iter().map(|cell| start(cell)..start(cell) + cell.len()).collect()
    };
    let aligned =
        |one: &Range<usize>, other: &Range<usize>| one.start == other.start || one.end == other.end;
    let mut full = (0..rows.len()).filter(|&row| row != short).map(spans);
    let mut columns = full.next()?;
    let own = spans(short);
    let fits = |row: &[Range<usize>], columns: &[Range<usize>]| {
        row.len() == columns.len()
            && row.iter().zip(columns).all(|(one, other)| aligned(one, other))
    };
    if !full.all(|row| fits(&row, &columns)) {
        return None;
    }
    let gap = own.iter().zip(&columns).take_while(|(one, other)| aligned(one, other)).count();
    columns.remove(gap);
    // With single spaces, a row that merely ends early does not show where its blank was.
    let is_padded =
        |text: &str| text.contains("  ") || text.starts_with(' ') || text.ends_with(' ');
    let is_shown = gap < own.len() || texts.iter().any(|(_, text)| is_padded(text));
    (fits(&own, &columns) && is_shown).then(|| rows[short].cells.insert(gap, ""))
}
