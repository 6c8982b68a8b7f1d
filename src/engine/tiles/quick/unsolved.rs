//! A large board in play, inside a border, with the cells that are finished locked.

use std::ops::Range;

use crate::puzzle::{Size, TileBoard, cells_of};

/// A row and a column, counting the border, or a step between two cells.
pub(super) type Point = [i32; 2];

pub(super) fn plus(point: Point, step: Point) -> Point {
    [point[0] + step[0], point[1] + step[1]]
}

pub(super) fn minus(point: Point, other: Point) -> Point {
    [point[0] - other[0], point[1] - other[1]]
}

pub(super) fn distance(point: Point, other: Point) -> i32 {
    (point[0] - other[0]).abs() + (point[1] - other[1]).abs()
}

#[derive(Clone, Copy, Default)]
struct Cell {
    tile: u16,
    /// The tile's home, not counting the border.
    home: [u8; 2],
}

pub(super) struct Unsolved<'a> {
    board: &'a TileBoard,
    cells: Vec<Cell>,
    is_open: Vec<bool>,
    /// For each tile, where it is.
    places: Vec<Point>,
    pub blank: Point,
    /// The rows and the columns that are not finished.
    pub open: [Range<i32>; 2],
    pub moves: Vec<u16>,
}

impl<'a> Unsolved<'a> {
    pub fn new(board: &'a TileBoard) -> Self {
        let size = board.size;
        let point = |cell: &u16| {
            <[usize; 2]>::from(size.row_and_column((*cell).into())).map(|at| at as i32 + 1)
        };
        let places: Vec<_> = cells_of(&board.start).iter().map(point).collect();
        let mut unsolved = Self {
            board,
            cells: vec![Cell::default(); (size.rows + 2) * (size.columns + 2)],
            is_open: vec![false; (size.rows + 2) * (size.columns + 2)],
            blank: places[0],
            places,
            open: [size.rows, size.columns].map(|side| 1..side as i32 + 1),
            moves: Vec::new(),
        };
        for (tile, home) in cells_of(&board.goal).iter().map(point).enumerate() {
            let index = unsolved.index(unsolved.places[tile]);
            unsolved.cells[index] = Cell { tile: tile as u16, home: home.map(|at| (at - 1) as u8) };
            unsolved.is_open[index] = true;
        }
        unsolved
    }

    fn index(&self, [row, column]: Point) -> usize {
        row as usize * (self.board.size.columns + 2) + column as usize
    }

    pub fn is_open(&self, point: Point) -> bool {
        self.is_open[self.index(point)]
    }

    pub fn lock(&mut self, point: Point) {
        let index = self.index(point);
        self.is_open[index] = false;
    }

    /// The home of the tile or the blank at `point`.
    pub fn home(&self, point: Point) -> Point {
        self.cells[self.index(point)].home.map(|at| i32::from(at) + 1)
    }

    /// Where the tile that belongs at `home` is.
    pub fn place_of(&self, home: Point) -> Point {
        let cell = self.board.size.cell(home[0] as usize - 1, home[1] as usize - 1);
        self.places[usize::from(self.board.goal[cell])]
    }

    /// 1 if the tile at `from` would be farther from home at `to`, which is beside it, or else -1.
    pub fn harm(&self, from: Point, to: Point) -> i32 {
        let home = self.home(from);
        distance(to, home) - distance(from, home)
    }

    /// Moves the blank to `point`, which is beside it. A move that undoes the last erases it.
    pub fn step(&mut self, point: Point) {
        let from = self.index(point);
        let to = self.index(self.blank);
        let tile = self.cells[from].tile;
        self.cells.swap(from, to);
        self.places[usize::from(tile)] = std::mem::replace(&mut self.blank, point);
        if self.moves.pop_if(|last| *last == tile).is_none() {
            self.moves.push(tile);
        }
    }

    /// About the memory of the moves so far.
    pub fn bytes(&self) -> usize {
        size_of::<u16>() * self.moves.len() / 8 * 9
    }

    pub fn open_size(&self) -> Size {
        Size::new(self.open[0].len(), self.open[1].len())
    }

    fn open_points(&self) -> impl Iterator<Item = Point> {
        self.open[0].clone().flat_map(|row| self.open[1].clone().map(move |column| [row, column]))
    }

    pub fn is_solved(&self) -> bool {
        self.open_points().all(|point| self.home(point) == point)
    }

    /// Locks each edge line that has its own tiles, and says whether there was one.
    pub fn drop_finished_lines(&mut self) -> bool {
        let before = self.open_size();
        for (axis, is_first) in [(0, true), (0, false), (1, true), (1, false)] {
            while self.open[axis].len() > 2 {
                let line = if is_first { self.open[axis].start } else { self.open[axis].end - 1 };
                let points: Vec<_> =
                    self.open_points().filter(|point| point[axis] == line).collect();
                if !points.iter().all(|&point| self.home(point) == point && point != self.blank) {
                    break;
                }
                for point in points {
                    self.lock(point);
                }
                let open = &mut self.open[axis];
                *open = if is_first { open.start + 1..open.end } else { open.start..open.end - 1 };
            }
        }
        self.open_size() != before
    }

    /// The unfinished part as a board of its own.
    pub fn open_board(&self) -> TileBoard {
        let size = self.open_size();
        let corner = [self.open[0].start, self.open[1].start];
        let cell = |point| minus(point, corner).map(|at| at as usize);
        let cell = |point| size.cell(cell(point)[0], cell(point)[1]);
        let goal_blank = cell(self.home(self.blank));
        let tile = |home| ((cell(home) + size.cells() - goal_blank) % size.cells()) as u16;
        let start = self.open_points().map(|point| tile(self.home(point))).collect();
        TileBoard { size, start, goal: self.open_points().map(tile).collect() }
    }

    /// Moves the blank along cells of [`Self::open_board`].
    pub fn follow(&mut self, path: &[usize]) {
        let points: Vec<_> = self.open_points().collect();
        for &cell in path {
            self.step(points[cell]);
        }
    }
}
