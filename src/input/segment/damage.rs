//! How far some rows are from being one board. They are counted, not parsed.

use std::ops::Add;

use super::frame::Frame;
use crate::input::lookahead::Ahead;
use crate::input::parse::KLOTSKI;
use crate::input::rough::{FLOOR, of_letter};
use crate::puzzle::{Size, rush_hour};

/// Of two readings the one with less is taken. Each field only breaks the ties of those above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Damage {
    /// Dropped, doubled, joined and mistyped rows, and one more for each board that has any.
    pub slips: usize,
    /// The sum of its [`Guess`]es: what may be so, but is not usual.
    pub guesses: usize,
    pub frames: usize,
    /// Tiles and labels mostly rise through a board, and fall where the next begins.
    pub falls: usize,
}

/// How unlikely a guess is. The weights were set by trials on damaged grids; see `reader_properties.rs`.
#[derive(Clone, Copy)]
pub(super) enum Guess {
    /// A heading, a height that nothing states, Klotski with other than two empty cells, or Rush
    /// Hour with no red car in the exit row.
    Slight = 1,
    /// A goal that is a row off its start.
    OtherHeight = 2,
    /// A stray number as the blank, a label in two places, or a start unlike the next.
    Odd = 3,
    /// A piece or a wall of a goal that its start does not have.
    StrangePiece = 4,
    /// One row of a grid, by itself.
    Remnant = 5,
}

impl Damage {
    /// That of one frame.
    pub fn new(slips: usize) -> Self {
        Self { slips: slips + usize::from(slips > 0), guesses: 0, frames: 1, falls: 0 }
    }

    pub fn guessing(self, guess: Guess) -> Self {
        self.guessing_if(true, guess)
    }

    pub fn guessing_if(self, is_guessed: bool, guess: Guess) -> Self {
        Self { guesses: self.guesses + usize::from(is_guessed) * guess as usize, ..self }
    }

    pub fn is_slight(self) -> bool {
        self.slips == 0 && self.guesses <= Guess::Slight as usize
    }
}

impl Add for Damage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            slips: self.slips + other.slips,
            guesses: self.guesses + other.guesses,
            frames: self.frames + other.frames,
            falls: self.falls + other.falls,
        }
    }
}

/// The rows under a goal's heading, where the goal's own end is not yet known.
#[derive(Clone, Copy)]
pub(super) enum GoalRows {
    AtMost(usize),
    /// Another goal's heading follows them.
    WithNextStart(usize),
}

/// The cells that have one label, and the box round them.
struct Piece {
    label: u32,
    first_cell: usize,
    area: usize,
    extent: Size,
}

/// Rows of cells, in the shape that most of them show.
pub(super) struct Rows<'a> {
    rows: Vec<&'a [u32]>,
    pub size: Size,
    /// The rows of another width.
    pub ragged: usize,
}

impl<'a> Rows<'a> {
    pub fn of(lines: &'a [Ahead]) -> Self {
        Self::new(lines.iter().map(|row| row.line.cells()).collect())
    }

    pub fn new(rows: Vec<&'a [u32]>) -> Self {
        let mut widths: Vec<_> = rows.iter().map(|row| row.len()).collect();
        widths.sort_unstable();
        let lower = widths[(widths.len() - 1) / 2];
        let upper = widths[widths.len() / 2];
        let width = if upper == 2 * lower && lower > 1 { lower } else { upper.max(1) };
        let height = rows.iter().map(|row| rows_within(row, width)).sum();
        let ragged = rows.iter().filter(|row| row.len() != width).count();
        Self { rows, size: Size::new(height, width), ragged }
    }

    /// As tiles, which are each number below the count of cells once.
    pub fn as_tiles(&self) -> Damage {
        let mut rows = self.rows.clone();
        rows.dedup();
        let doubled = self.rows.len() - rows.len();
        if doubled > 0 && rows.len() > 1 {
            let rest = Self::new(rows).as_tiles();
            return Damage::new(doubled + rest.slips.saturating_sub(1));
        }
        let cells = self.size.cells();
        let mut tiles = self.rows.concat();
        let written = tiles.len();
        tiles.sort_unstable();
        tiles.dedup();
        let strays = |limit| written - tiles.partition_point(|&tile| (tile as usize) < limit);

        // The blank may be any other number, or left out.
        let has_other_blank = tiles.first() != Some(&FLOOR)
            && tiles.len() == written
            && strays(cells) + cells.abs_diff(written) == 1
            && self.ragged == usize::from(written < cells);
        if has_other_blank {
            let is_last_number = tiles.last() == Some(&(cells as u32));
            return Damage::new(0).guessing(if is_last_number {
                Guess::Slight
            } else {
                Guess::Odd
            });
        }
        let with_dropped_row = 1 + strays(cells + self.size.columns);
        // The slip that makes a row ragged may make a stray too.
        Damage::new(self.ragged.max(strays(cells).min(with_dropped_row)))
    }

    /// As blocks on a board of `size`. Without a drawn goal they are Klotski or Rush Hour.
    pub fn as_blocks(&self, size: Size, has_goal: bool) -> Damage {
        // A few rows are less like a board than a board is that has a few too many.
        let off = match size.rows.saturating_sub(self.size.rows) {
            0 => self.size.rows - size.rows,
            missing => (3 * missing - 2).min(5),
        };
        let pieces = self.pieces();
        let slips = off + self.ragged + scattered(&pieces);
        if slips > 0 || has_goal {
            let is_taller = self.size.rows > size.rows;
            let has_twins = self.rows.windows(2).any(|pair| pair[0] == pair[1]);
            let damage = Damage::new(slips).guessing_if(is_taller, Guess::Slight);
            return damage.guessing_if(is_taller && !has_twins, Guess::Slight);
        }
        let count =
            |test: fn(Size) -> bool| pieces.iter().filter(|piece| test(piece.extent)).count();
        if size == KLOTSKI {
            let empties = size.cells() - pieces.iter().map(|piece| piece.area).sum::<usize>();
            let squares = count(|extent| extent == Size::new(2, 2));
            return Damage::new(squares.abs_diff(1)).guessing_if(empties != 2, Guess::Slight);
        }
        let cars = count(|extent| extent.is_line() && extent.cells() > 1);
        let exit_row = rush_hour::exit_row(size);
        let is_red = |piece: &Piece| {
            piece.first_cell / size.columns == exit_row
                && ['A', 'X', 'R'].map(of_letter).contains(&piece.label)
        };
        Damage::new(pieces.len().max(1) - cars)
            .guessing_if(!pieces.iter().any(is_red), Guess::Slight)
    }

    /// Whether two rows or more have a cell twice side by side, which no one slip does to tiles.
    pub fn has_pairs(&self) -> bool {
        let has_pair = |row: &&&[u32]| row.windows(2).any(|pair| pair[0] == pair[1]);
        self.rows.iter().filter(has_pair).count() > 1
    }

    /// As a start, which may be any blocks that are as tall as the goal under them.
    pub fn as_start(&self, goal: GoalRows) -> Damage {
        let height = self.size.rows;
        let is_scattered = scattered(&self.pieces()) > 0;
        let damage = match goal {
            // The goal may touch another board.
            GoalRows::AtMost(rows) if height < rows => Damage::new(self.ragged + 1),
            GoalRows::AtMost(rows) => Damage::new(self.ragged + (height - rows).min(3)),
            GoalRows::WithNextStart(rows) if height == rows || (2 * height).abs_diff(rows) <= 1 => {
                Damage::new(self.ragged)
            }
            GoalRows::WithNextStart(_) => Damage::new(self.ragged + 1).guessing(Guess::Odd),
        };
        damage.guessing(Guess::Slight).guessing_if(is_scattered, Guess::Odd)
    }

    /// As the goal of `start`, whose pieces it is likely to draw.
    pub fn as_goal(&self, start: &Frame, height: usize) -> Damage {
        let off = self.size.rows.abs_diff(height);
        if start.is_damaged && off <= 1 && self.size.rows > 1 {
            // The start may be the one that is a row off.
            return Damage::new(self.ragged).guessing_if(off > 0, Guess::Slight);
        }
        let start = Rows::of(&start.lines);
        let known = start.pieces();
        let is_known = |piece: &Piece| {
            let found = known.binary_search_by_key(&piece.label, |known| known.label);
            found.is_ok_and(|index| {
                let Size { rows, columns } = known[index].extent;
                piece.extent.columns == columns && piece.extent.rows.abs_diff(rows) <= off
            })
        };
        let has_others = !self.pieces().iter().all(is_known);
        let is_mistyped = has_others && self.ragged == 0 && start.as_tiles().slips == 0;
        let damage = Damage::new(self.ragged + off.max(is_mistyped.into()))
            .guessing_if(off > 0, Guess::OtherHeight);
        damage.guessing_if(has_others && !is_mistyped, Guess::StrangePiece)
    }

    /// How far each label is below the one that came before it, in all.
    pub fn falls(&self) -> usize {
        let mut pieces = self.pieces();
        pieces.sort_unstable_by_key(|piece| piece.first_cell);
        pieces.windows(2).map(|pair| pair[0].label.saturating_sub(pair[1].label) as usize).sum()
    }

    /// In the order of their labels.
    fn pieces(&self) -> Vec<Piece> {
        let width = self.size.columns;
        let mut cells = Vec::new();
        let mut start = 0;
        for row in &self.rows {
            let labelled = row.iter().copied().zip(start..);
            cells.extend(labelled.filter(|&(label, _)| label != FLOOR));
            start += width * rows_within(row, width);
        }
        cells.sort_unstable();
        let piece = |own: &[(u32, usize)]| {
            let (label, first_cell) = own[0];
            let columns = own.iter().map(|(_, cell)| cell % width);
            let span = columns.clone().max().unwrap_or(0) - columns.min().unwrap_or(0);
            let depth = own[own.len() - 1].1 / width - first_cell / width;
            Piece { label, first_cell, area: own.len(), extent: Size::new(depth + 1, span + 1) }
        };
        cells.chunk_by(|one, other| one.0 == other.0).map(piece).collect()
    }
}

/// A row that is about twice as long as the others is two that were joined.
fn rows_within(row: &[u32], width: usize) -> usize {
    if row.len().abs_diff(2 * width) < width / 2 { 2 } else { 1 }
}

fn scattered(pieces: &[Piece]) -> usize {
    pieces.iter().filter(|piece| piece.area != piece.extent.cells()).count()
}
