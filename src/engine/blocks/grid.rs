//! Moves on a board of any size, by testing only the cells that a step newly covers.
//!
//! A *square* is a cell of the board with a wall all round it, so that no step needs an edge test.

use crate::puzzle::{BlockBoard, Direction, Floor, Metric, Piece, Size};

const OPEN: u32 = 0;
const GATE: u32 = 1;
const WALL: u32 = 2;
/// A covered square holds this plus its piece's number.
const FIRST_PIECE: u32 = 3;

/// A piece's shape and mobility, as distances in squares from its anchor.
pub(super) struct Body {
    cells: Vec<isize>,
    /// Each step that it may take, and the squares that the step newly covers.
    pub steps: Vec<(isize, Vec<isize>)>,
    /// It may cover the squares that hold no more than this.
    passes: u32,
}

impl Body {
    pub fn new(piece: &Piece, size: Size) -> Self {
        let width = size.columns as isize + 2;
        let square = |cell| square_of(size, cell) as isize;
        let cells: Vec<_> = piece
            .shape
            .cells(size, piece.anchor)
            .map(|cell| square(cell) - square(piece.anchor))
            .collect();
        let step = |direction: Direction| {
            let by = [-width, -1, 1, width][direction as usize];
            let moved = cells.iter().map(|cell| cell + by);
            (by, moved.filter(|cell| cells.binary_search(cell).is_err()).collect())
        };
        let steps = Direction::ALL
            .into_iter()
            .filter(|&way| piece.mobility.may_slide(way))
            .map(step)
            .collect();
        Self {
            steps,
            cells,
            passes: if piece.mobility.may_cover(Floor::Gate) { GATE } else { OPEN },
        }
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }
}

fn square_of(size: Size, cell: usize) -> usize {
    let (row, column) = size.row_and_column(cell);
    (row + 1) * (size.columns + 2) + column + 1
}

/// The open cells that no wall or gate parts from every piece.
pub(super) fn play_area(board: &BlockBoard) -> Vec<u16> {
    let mut is_reached = vec![false; board.size.cells()];
    let mut area = Vec::new();
    let mut waiting: Vec<_> =
        board.pieces.iter().flat_map(|piece| piece.shape.cells(board.size, piece.anchor)).collect();
    while let Some(cell) = waiting.pop() {
        if board.floor[cell] == Floor::Open && !std::mem::replace(&mut is_reached[cell], true) {
            area.push(cell as u16);
            waiting.extend(board.size.neighbours(cell));
        }
    }
    area
}

#[derive(Clone)]
pub(super) struct Grid {
    play_area: Vec<u16>,
    floor: Vec<u32>,
    squares: Vec<u32>,
    /// For each cell its square, and for each square its cell.
    square_of: Vec<u32>,
    cell_of: Vec<u16>,
    /// For each square, the last flood that reached it.
    flooded: Vec<u64>,
    floods: u64,
}

impl Grid {
    /// The empty board.
    pub fn new(board: &BlockBoard) -> Self {
        let size = board.size;
        let count = (board.size.rows + 2) * (board.size.columns + 2);
        let mut floor = vec![WALL; count];
        let mut cell_of = vec![0; count];
        let square_of: Vec<_> =
            (0..size.cells()).map(|cell| square_of(size, cell) as u32).collect();
        for (cell, &square) in square_of.iter().enumerate() {
            cell_of[square as usize] = cell as u16;
            floor[square as usize] = match board.floor[cell] {
                Floor::Open => OPEN,
                Floor::Gate => GATE,
                Floor::Wall => WALL,
            };
        }
        Self {
            play_area: play_area(board),
            squares: floor.clone(),
            floor,
            square_of,
            cell_of,
            flooded: vec![0; count],
            floods: 0,
        }
    }

    #[inline(always)]
    fn square(&self, anchor: u16, offset: isize) -> usize {
        (self.square_of[usize::from(anchor)] as usize).wrapping_add_signed(offset)
    }

    /// The cell at an offset from `anchor`. It must be on the board.
    pub fn cell(&self, anchor: u16, offset: isize) -> u16 {
        self.cell_of[self.square(anchor, offset)]
    }

    pub fn piece_on(&self, cell: u16) -> Option<usize> {
        self.squares[self.square(cell, 0)].checked_sub(FIRST_PIECE).map(|piece| piece as usize)
    }

    pub fn holes(&self) -> impl Iterator<Item = u16> {
        self.play_area.iter().copied().filter(|&cell| self.squares[self.square(cell, 0)] == OPEN)
    }

    pub fn place(&mut self, body: &Body, anchor: u16, piece: usize) {
        for &offset in &body.cells {
            let square = self.square(anchor, offset);
            self.squares[square] = FIRST_PIECE + piece as u32;
        }
    }

    pub fn lift(&mut self, body: &Body, anchor: u16) {
        for &offset in &body.cells {
            let square = self.square(anchor, offset);
            self.squares[square] = self.floor[square];
        }
    }

    /// Whether `body` at `anchor` is on floor that it may cover.
    pub fn suits(&self, body: &Body, anchor: u16) -> bool {
        body.cells.iter().all(|&offset| self.floor[self.square(anchor, offset)] <= body.passes)
    }

    /// Whether the squares of `edge` are free, or with `ignores_pieces` would be.
    #[inline(always)]
    pub fn is_clear(&self, body: &Body, anchor: u16, edge: &[isize], ignores_pieces: bool) -> bool {
        let squares = if ignores_pieces { &self.floor } else { &self.squares };
        edge.iter().all(|&offset| squares[self.square(anchor, offset)] <= body.passes)
    }

    /// Extends `reached`, which holds anchors with their steps so far, by all that one move in
    /// `metric` reaches from them, the nearest first. The piece must have been lifted.
    pub fn flood(&mut self, body: &Body, metric: Metric, reached: &mut Vec<(u16, u32)>) {
        self.floods += 1;
        for &(anchor, _) in reached.iter() {
            self.flooded[usize::from(anchor)] = self.floods;
        }
        let mut explored = 0;
        while let Some(&(from, steps)) =
            reached.get(explored).filter(|_| explored == 0 || metric == Metric::Piece)
        {
            for (by, edge) in &body.steps {
                let mut anchor = from;
                let mut steps = steps;
                while self.is_clear(body, anchor, edge, false) {
                    anchor = self.cell(anchor, *by);
                    steps += 1;
                    let last_flood = &mut self.flooded[usize::from(anchor)];
                    if *last_flood != self.floods {
                        *last_flood = self.floods;
                        reached.push((anchor, steps));
                    }
                    if metric != Metric::Line {
                        break;
                    }
                }
            }
            explored += 1;
        }
    }
}
