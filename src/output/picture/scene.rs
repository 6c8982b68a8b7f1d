//! Tiles and blocks alike as coloured figures that take one step at a time.

#[cfg(any(feature = "cli", feature = "web"))]
use crate::puzzle::Cell;
use crate::puzzle::{
    Axis, BlockBoard, BlockMove, Board, Direction, Floor, Metric, Moves, Piece, Puzzle, Size,
    TileBoard, cells_of,
};

pub(crate) type Colour = [u8; 3];

pub(crate) const FRAME: Colour = [0x1f, 0x29, 0x37];
pub(crate) const FLOOR: Colour = [0x37, 0x41, 0x51];
pub(crate) const GATE: Colour = [0x85, 0x4d, 0x0e];
pub(crate) const INK: Colour = [0x11, 0x18, 0x27];
/// Light enough for dark labels. The first is kept for the pieces that the goal is about.
pub(crate) const PAINTS: [Colour; 8] = [
    [0xf8, 0x71, 0x71],
    [0xfc, 0xd3, 0x4d],
    [0x6e, 0xe7, 0xb7],
    [0x7d, 0xd3, 0xfc],
    [0xc4, 0xb5, 0xfd],
    [0xfd, 0xba, 0x74],
    [0xbe, 0xf2, 0x64],
    [0xf9, 0xa8, 0xd4],
];

/// Lengths in pictures are in these units: a cell's side, the frame's width, and how far a
/// figure's core lies inside its cells and then is grown again to round its corners.
pub(crate) const CELL: i32 = 64;
pub(crate) const BORDER: i32 = 12;
pub(crate) const INSET: i32 = 10;
pub(crate) const RADIUS: i32 = 8;
pub(crate) const COUNTER_PIXELS: i32 = 24;

pub(crate) struct Figure {
    pub label: String,
    /// An index into [`PAINTS`].
    pub paint: usize,
    /// Each cell's column and row at the start.
    pub cells: Vec<[i32; 2]>,
}

/// `cells` are in reading order.
pub(crate) fn has_cell(cells: &[[i32; 2]], [x, y]: [i32; 2]) -> bool {
    cells.binary_search_by_key(&(y, x), |cell| (cell[1], cell[0])).is_ok()
}

/// Overlapping rectangles, as left, top, right and bottom, that make up a figure's core.
pub(crate) fn core_of(cells: &[[i32; 2]]) -> Vec<[i32; 4]> {
    let mut rectangles = Vec::new();
    for &[x, y] in cells {
        let has = |right, down| has_cell(cells, [x + right, y + down]);
        let spans: &[[i32; 2]] = match (has(1, 0), has(0, 1)) {
            (true, true) if has(1, 1) => &[[2, 2]],
            (true, true) => &[[2, 1], [1, 2]],
            (right, down) => &[[1 + i32::from(right), 1 + i32::from(down)]],
        };
        let rectangle = |span: &[i32; 2]| {
            [
                x * CELL + INSET,
                y * CELL + INSET,
                (x + span[0]) * CELL - INSET,
                (y + span[1]) * CELL - INSET,
            ]
        };
        rectangles.extend(spans.iter().map(rectangle));
    }
    rectangles
}

/// A cell's column and row.
fn place_of(cell: usize, size: Size) -> [i32; 2] {
    let (row, column) = size.row_and_column(cell);
    [column as i32, row as i32]
}

impl Figure {
    fn new(label: String, paint: usize, cells: impl Iterator<Item = usize>, size: Size) -> Self {
        Self { label, paint, cells: cells.map(|cell| place_of(cell, size)).collect() }
    }

    /// The cells' least column and row, and one past their greatest.
    pub fn bounds(&self) -> [[i32; 2]; 2] {
        let along = |axis: usize| self.cells.iter().map(move |cell| cell[axis]);
        [
            [0, 1].map(|axis| along(axis).min().unwrap_or(0)),
            [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1),
        ]
    }

    /// The cell nearest the middle.
    pub fn label_cell(&self) -> [i32; 2] {
        let [low, high] = self.bounds();
        let off_centre = |cell: &&[i32; 2]| {
            (0..2).map(|axis| (2 * cell[axis] + 1 - low[axis] - high[axis]).pow(2)).sum::<i32>()
        };
        *self.cells.iter().min_by_key(off_centre).expect("a figure has a cell")
    }

    /// The middle of a rectangle, or else of [`Self::label_cell`].
    pub fn label_point(&self) -> [i32; 2] {
        let [low, high] = self.bounds();
        if (high[0] - low[0]) * (high[1] - low[1]) == self.cells.len() as i32 {
            [0, 1].map(|axis| (low[axis] + high[axis]) * CELL / 2)
        } else {
            self.label_cell().map(|at| at * CELL + CELL / 2)
        }
    }
}

/// A figure, or a line of pushed tiles, moves one cell.
pub(crate) struct Shift {
    pub figures: Vec<usize>,
    pub way: Direction,
    /// The move that this is part of, from 1.
    pub number: usize,
}

/// Where Rush Hour's red car leaves: a side of the cell at the edge.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub side: Direction,
    pub cell: [i32; 2],
}

impl Exit {
    fn of(board: &BlockBoard) -> Option<Self> {
        let ([target], true) = (&board.targets[..], board.has_cars) else { return None };
        let sides = match target.shape.bar_axis()? {
            Axis::Horizontal => [Direction::Right, Direction::Left],
            Axis::Vertical => [Direction::Down, Direction::Up],
        };
        sides.into_iter().find_map(|side| {
            let mut cells = target.shape.cells(board.size, target.anchor);
            let at_edge = cells.find(|&cell| board.size.step(cell, side).is_none())?;
            Some(Self { side, cell: place_of(at_edge, board.size) })
        })
    }
}

pub(crate) struct Scene {
    pub(crate) exit: Option<Exit>,
    pub(crate) size: Size,
    pub(crate) walls: Vec<[i32; 2]>,
    pub(crate) gates: Vec<[i32; 2]>,
    /// Where the goal wants some of the pieces, if it does not place them all.
    pub(crate) marks: Vec<Figure>,
    pub(crate) figures: Vec<Figure>,
    pub(crate) steps: Vec<Shift>,
    pub(crate) moves: usize,
}

impl Scene {
    /// About the most memory that a scene and any picture of it take.
    #[cfg(feature = "cli")]
    pub fn most_bytes(puzzle: &Puzzle, steps: usize) -> usize {
        400 * puzzle.size().cells() + 200 * steps
    }

    /// `moves` must be legal. They need not reach the goal.
    pub fn new(puzzle: &Puzzle, moves: &Moves) -> Self {
        let size = puzzle.size();
        let mut scene = Self {
            exit: None,
            size,
            walls: vec![],
            gates: vec![],
            marks: vec![],
            figures: vec![],
            steps: vec![],
            moves: moves.len(),
        };
        match (&puzzle.board, moves) {
            (Board::Tiles(board), Moves::Tiles(tiles)) => scene.add_tiles(board, tiles),
            (Board::Blocks(board), Moves::Blocks { moves, .. }) => scene.add_blocks(board, moves),
            _ => unreachable!("an answer has its puzzle's kind of moves"),
        }
        scene
    }

    fn add_tiles(&mut self, board: &TileBoard, tiles: &[u16]) {
        let size = self.size;
        let mut position = board.position();
        let homes = cells_of(&board.goal);
        self.figures.extend((1..size.cells()).map(|tile| {
            let paint = size.row_and_column(homes[tile].into()).0 % PAINTS.len();
            Figure::new(tile.to_string(), paint, [position.cell_of(tile as u16)].into_iter(), size)
        }));
        for (number, &tile) in (1..).zip(tiles) {
            let (way, count) = position.play(tile, Metric::Multi).expect("the moves are legal");
            let pushed =
                std::iter::successors(Some(position.cell_of(tile)), |&cell| size.step(cell, way));
            let figures = pushed.take(count).map(|cell| usize::from(position.tile_on(cell)) - 1);
            self.steps.push(Shift { figures: figures.collect(), way, number });
        }
    }

    fn add_blocks(&mut self, board: &BlockBoard, moves: &[BlockMove]) {
        let size = self.size;
        self.exit = Exit::of(board);
        let is_partial = board.targets.len() < board.pieces.len() || board.pieces.len() == 1;
        let marked = if is_partial { &board.targets[..] } else { &[] };
        // Pieces of one paint are those that a player may take for each other.
        let kind_of = |piece: &Piece| {
            (piece.shape.area(), piece.shape.clone(), piece.role.filter(|_| marked.is_empty()))
        };
        let mut kinds: Vec<_> = board.pieces.iter().map(kind_of).collect();
        kinds.sort_unstable();
        kinds.dedup();
        for piece in &board.pieces {
            let is_marked = !marked.is_empty() && piece.role.is_some();
            let paint = if is_marked {
                0
            } else {
                1 + kinds.binary_search(&kind_of(piece)).unwrap_or(0) % (PAINTS.len() - 1)
            };
            let cells = piece.shape.cells(size, piece.anchor);
            self.figures.push(Figure::new(piece.label.clone(), paint, cells, size));
        }
        for target in marked {
            let cells = target.shape.cells(size, target.anchor);
            self.marks.push(Figure::new(String::new(), 0, cells, size));
        }
        for (cell, floor) in board.floor.iter().enumerate() {
            match floor {
                Floor::Wall => self.walls.push(place_of(cell, size)),
                Floor::Gate => self.gates.push(place_of(cell, size)),
                Floor::Open => {}
            }
        }
        for (number, slide) in (1..).zip(moves) {
            for &way in &slide.route {
                self.steps.push(Shift { figures: vec![slide.piece], way, number });
            }
        }
    }

    /// The figures that the goal places, where it wants them.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn goal(&self, puzzle: &Puzzle) -> Vec<Figure> {
        let paints: foldhash::HashMap<_, _> =
            self.figures.iter().map(|figure| (&figure.label, figure.paint)).collect();
        let figure = |(piece, places): (Cell, Vec<(usize, usize)>)| {
            let label = match piece {
                Cell::Tile(tile) => tile.to_string(),
                Cell::Block(label) => label.to_owned(),
                _ => unreachable!("a goal places pieces"),
            };
            let cells =
                places.into_iter().map(|(row, column)| [column as i32, row as i32]).collect();
            Figure { paint: paints[&label], label, cells }
        };
        puzzle.goal().into_iter().map(figure).collect()
    }

    /// The picture's width and height in units.
    pub(crate) fn extent(&self) -> [i32; 2] {
        let [width, height] =
            [self.size.columns, self.size.rows].map(|cells| cells as i32 * CELL + 2 * BORDER);
        [width, height + self.counter_height()]
    }

    /// That of the strip under an animation, which is as high in pixels on a board of any size.
    pub(crate) fn counter_height(&self) -> i32 {
        if self.moves > 0 { COUNTER_PIXELS * CELL / self.cell_pixels() } else { 0 }
    }

    pub(crate) fn counter_text(&self, number: usize) -> String {
        format!("{number} / {}", self.moves)
    }

    /// The pixels to a cell's side: fewer on large boards, so that the picture fits a screen.
    pub(crate) fn cell_pixels(&self) -> i32 {
        (960 / self.size.rows.max(self.size.columns) as i32).clamp(8, CELL)
    }
}

/// `amount` parts in 255 of `over`, on `under`.
pub(crate) fn blend(under: Colour, over: Colour, amount: u32) -> Colour {
    [0, 1, 2].map(|channel| {
        ((u32::from(under[channel]) * (255 - amount) + u32::from(over[channel]) * amount) / 255)
            as u8
    })
}

pub(crate) fn mark_colour() -> Colour {
    blend(FLOOR, PAINTS[0], 70)
}
