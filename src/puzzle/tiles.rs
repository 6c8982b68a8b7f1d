//! Numbered tiles and their plain rules. The blank is tile 0.

use std::fmt;

use smallvec::{SmallVec, smallvec};
use strum::{IntoStaticStr, VariantArray};

use super::{Direction, Metric, PuzzleError, ReplayError, Size};

/// A number for each tile or cell. Small boards come by the million, so theirs need no allocation.
type TileList = SmallVec<[u16; 16]>;

/// A goal that exists for every size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum NamedGoal {
    #[default]
    Last,
    First,
    Spiral,
}

impl NamedGoal {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim_matches(|letter: char| !letter.is_alphanumeric());
        Self::VARIANTS.iter().copied().find(|goal| name.eq_ignore_ascii_case(goal.into()))
    }

    pub fn tiles(self, size: Size) -> Vec<u16> {
        let cells = size.cells();
        match self {
            Self::First => (0..cells).map(|tile| tile as u16).collect(),
            Self::Last => {
                let mut tiles: Vec<_> = (1..cells + 1).map(|tile| tile as u16).collect();
                tiles[cells - 1] = 0;
                tiles
            }
            Self::Spiral => spiral(size),
        }
    }
}

fn spiral(size: Size) -> Vec<u16> {
    use Direction::{Down, Left, Right, Up};
    let mut tiles = vec![0; size.cells()];
    let mut cell = 0;
    let mut turns = 0;
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        cell = loop {
            match size.step(cell, [Right, Down, Left, Up][turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

/// The first cell that keeps `tiles` from holding each of `0..len` once, and the cause.
pub(crate) fn first_fault(tiles: &[u32]) -> Option<(usize, String)> {
    let mut seen: SmallVec<[bool; 16]> = smallvec![false; tiles.len()];
    let cell = tiles.iter().position(|&tile| {
        seen.get_mut(tile as usize).is_none_or(|seen| std::mem::replace(seen, true))
    })?;
    let last = tiles.len() - 1;
    let in_range = tiles[cell..].iter().filter(|&&tile| tile as usize <= last);
    for &tile in in_range {
        seen[tile as usize] = true;
    }
    let missing = match (0..tiles.len()).find(|&tile| !seen[tile]) {
        Some(0) | None => "there is no blank".to_owned(),
        Some(tile) => format!("tile {tile} is missing"),
    };
    let cause = match tiles[cell] {
        0 => format!("there are two blanks, and {missing}"),
        tile if tile as usize > last => {
            format!("tile {tile} is outside 1 to {last}, and {missing}")
        }
        tile => format!("tile {tile} appears twice, and {missing}"),
    };
    Some((cell, cause))
}

/// A start and a goal, each holding every tile once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileBoard {
    pub size: Size,
    pub start: Vec<u16>,
    pub goal: Vec<u16>,
}

impl TileBoard {
    pub fn new(size: Size, start: &[u32], goal: &[u32]) -> Result<Self, PuzzleError> {
        let checked = |name: &str, tiles: &[u32]| -> Result<Vec<u16>, PuzzleError> {
            if tiles.len() != size.cells() {
                let found = tiles.len();
                let cells = size.cells();
                return Err(format!("the {name} has {found} cells, but {size} has {cells}").into());
            }
            match first_fault(tiles) {
                Some((_, cause)) => Err(format!("in the {name}, {cause}").into()),
                None => Ok(tiles.iter().map(|&tile| tile as u16).collect()),
            }
        };
        Ok(Self { size, start: checked("start", start)?, goal: checked("goal", goal)? })
    }

    /// The board that starts at its goal.
    pub fn solved(size: Size, goal: Vec<u16>) -> Self {
        Self { size, start: goal.clone(), goal }
    }

    /// For each cell, the goal cell of the tile that starts there.
    pub fn homes(&self) -> TileList {
        let home = cells_of(&self.goal);
        self.start.iter().map(|&tile| home[tile as usize]).collect()
    }

    pub fn start_blank(&self) -> usize {
        blank_of(&self.start)
    }

    pub fn goal_blank(&self) -> usize {
        blank_of(&self.goal)
    }

    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            let is_tile = |tile: &&u16| **tile != 0;
            return self.start.iter().filter(is_tile).eq(self.goal.iter().filter(is_tile));
        }
        // A move is one swap and one step of the blank, so the two counts have the same parity.
        let mut homes = self.homes();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home = homes[cell] as usize;
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.size.distance(self.start_blank(), self.goal_blank()) % 2
    }

    /// A named goal that the start can reach.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub fn reachable_named_goal(&self) -> Option<NamedGoal> {
        NamedGoal::VARIANTS
            .iter()
            .copied()
            .find(|goal| Self { goal: goal.tiles(self.size), ..self.clone() }.is_solvable())
    }

    /// The name of its goal, if that has one.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub fn named_goal(&self) -> Option<NamedGoal> {
        NamedGoal::VARIANTS.iter().copied().find(|goal| goal.tiles(self.size) == self.goal)
    }

    pub fn position(&self) -> TilePosition {
        TilePosition { size: self.size, cells: cells_of(&self.start), tiles: self.start[..].into() }
    }

    /// The board after the blank goes to `cell`, which is in its row or column.
    pub fn after(&self, cell: usize) -> Self {
        let mut position = self.position();
        position.play(self.start[cell], Metric::Multi).expect("the cell is in line with the blank");
        Self { size: self.size, start: position.tiles(), goal: self.goal.clone() }
    }

    pub fn replay(&self, tiles: &[u16], metric: Metric) -> Result<(), ReplayError> {
        let mut position = self.position();
        for (index, &tile) in tiles.iter().enumerate() {
            position.play(tile, metric).map_err(|cause| ReplayError::at(index, cause))?;
        }
        if position.tiles[..] == self.goal { Ok(()) } else { Err(ReplayError::GoalNotReached) }
    }

    /// `tiles` on one line, with `/` between rows.
    pub fn line(&self, tiles: &[u16]) -> String {
        let mut line = Vec::with_capacity(3 * tiles.len());
        let mut number = itoa::Buffer::new();
        for row in tiles.chunks(self.size.columns) {
            for &tile in row {
                match tile as u8 {
                    digit if tile < 10 => line.extend([b'0' + digit, b' ']),
                    teen if tile < 20 => line.extend([b'1', b'0' + teen - 10, b' ']),
                    _ => line.extend(number.format(tile).bytes().chain([b' '])),
                }
            }
            line.pop();
            line.push(b'/');
        }
        // A lone row needs the slash to show its shape.
        if self.size.rows > 1 {
            line.pop();
        }
        String::from_utf8(line).expect("digits are text")
    }

    /// `tiles` as rows, with `*` for the blank.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn grid_rows(&self, tiles: &[u16], is_aligned: bool) -> impl Iterator<Item = String> {
        let width = if is_aligned { (tiles.len() - 1).to_string().len() } else { 0 };
        let cell = move |&tile: &u16| {
            format!("{:>width$}", if tile == 0 { "*".to_owned() } else { tile.to_string() })
        };
        tiles
            .chunks(self.size.columns)
            .map(move |row| row.iter().map(cell).collect::<Vec<_>>().join(" "))
    }

    /// The moves that take the blank to each of `cells` in turn, along a row or a column.
    pub fn tiles_along(&self, cells: impl IntoIterator<Item = usize>) -> Vec<u16> {
        let mut tiles = TileList::from(&self.start[..]);
        let mut blank = self.start_blank();
        let cells = cells.into_iter();
        let mut moved = Vec::with_capacity(cells.size_hint().0);
        for cell in cells {
            moved.push(tiles[cell]);
            while blank != cell {
                let next = self.size.toward(blank, cell);
                tiles.swap(next, blank);
                blank = next;
            }
        }
        moved
    }
}

/// One line, with `/` between rows, and the goal after `->` unless it is the usual one.
impl fmt::Display for TileBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.line(&self.start))?;
        let is_last =
            self.goal.iter().zip(1..self.goal.len()).all(|(&tile, next)| usize::from(tile) == next);
        if !is_last {
            write!(out, " -> {}", self.line(&self.goal))?;
        }
        Ok(())
    }
}

fn blank_of(tiles: &[u16]) -> usize {
    tiles.iter().position(|&tile| tile == 0).expect("a checked board has a blank")
}

/// The inverse of a permutation: for each tile, its cell.
pub(crate) fn cells_of(tiles: &[u16]) -> TileList {
    let mut cells = smallvec![0; tiles.len()];
    for (cell, &tile) in tiles.iter().enumerate() {
        cells[tile as usize] = cell as u16;
    }
    cells
}

/// A tile board in play.
#[derive(Clone, Debug)]
pub(crate) struct TilePosition {
    size: Size,
    cells: TileList,
    tiles: TileList,
}

impl TilePosition {
    pub fn cell_of(&self, tile: u16) -> usize {
        self.cells[tile as usize] as usize
    }

    pub fn tiles(&self) -> Vec<u16> {
        self.tiles.to_vec()
    }

    pub fn tile_on(&self, cell: usize) -> u16 {
        self.tiles[cell]
    }

    /// Slides `tile` toward the blank. Says which way it went, and how many tiles moved.
    #[inline(always)]
    pub fn play(&mut self, tile: u16, metric: Metric) -> Result<(Direction, usize), String> {
        if tile == 0 || tile as usize >= self.cells.len() {
            return Err(format!("there is no tile {tile}"));
        }
        let from = self.cell_of(tile);
        let mut blank = self.cell_of(0);
        let at = self.size.row_and_column(from);
        let to = self.size.row_and_column(blank);
        let rows = at.0.abs_diff(to.0);
        let columns = at.1.abs_diff(to.1);
        if metric != Metric::Multi && rows + columns > 1 {
            return Err(format!("tile {tile} is not beside the blank"));
        }
        if rows.min(columns) > 0 {
            return Err(format!("tile {tile} is not in line with the blank"));
        }

        // A look-up, since a branch on the way would be mistaken half the time.
        const WAYS: [[Direction; 2]; 2] =
            [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];
        let way = WAYS[usize::from(rows > 0)][usize::from(from < blank)];
        let cells = &mut self.cells[..];
        let tiles = &mut self.tiles[..];
        while blank != from {
            let next = self.size.toward(blank, from);
            cells.swap(0, tiles[next].into());
            tiles.swap(next, blank);
            blank = next;
        }
        Ok((way, rows + columns))
    }
}
