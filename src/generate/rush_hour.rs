//! The search for a Rush Hour level of a given length: change a piece, take the hardest position that
//! the result can reach, and mostly keep what is harder.

use crate::engine::blocks::hardest_path;
use crate::input::stored_puzzle;
use crate::puzzle::rush_hour::exit_row;
use crate::puzzle::{Board, Metric, Puzzle, Size};
use crate::runtime::random::Random;
use crate::runtime::{Job, Stop};

const EMPTY: u8 = b'.';
const WALL: u8 = b'x';
const RED: u8 = b'A';
/// The other cars. `O` would be read as an empty cell, and `X` as the red car.
const LABELS: &[u8] = b"BCDEFGHIJKLMNPQRSTUVWYZ";
/// Layouts with more positions than this are roomy, and so mostly easy. They are passed over.
const MOST_POSITIONS: usize = 30_000;
/// A climb that has gained nothing for this long starts afresh.
const MOST_IDLE_STEPS: usize = 3000;

/// The cells of a car or a truck, if a few tries find room for one that does not bar the exit for good.
fn random_car(
    side: usize,
    is_free: impl Fn(usize) -> bool,
    random: &mut Random,
) -> Option<Vec<usize>> {
    for _ in 0..30 {
        let length = random.pick(&[2, 2, 2, 3]);
        let is_across = random.below(2) == 0;
        let line = random.below(side);
        let first = random.below(side - length + 1);
        let cell = |along| if is_across { line * side + along } else { along * side + line };
        let cells: Vec<_> = (first..first + length).map(cell).collect();
        let blocks_exit = is_across && line == exit_row(Size::new(side, side));
        if !blocks_exit && cells.iter().all(|&cell| is_free(cell)) {
            return Some(cells);
        }
    }
    None
}

/// A label for each cell.
#[derive(Clone)]
pub(super) struct Layout {
    side: usize,
    cells: Vec<u8>,
}

impl Layout {
    pub fn random(side: usize, walls: usize, random: &mut Random) -> Self {
        let mut layout = Self { side, cells: vec![EMPTY; side * side] };
        // With the red car at the exit, all that can be reached can be solved.
        let exit = (layout.exit_row() + 1) * side;
        layout.cells[exit - 2..exit].fill(RED);
        for _ in 0..walls {
            layout.add_wall(random);
        }
        for _ in 0..(side * side - walls) / 3 {
            layout.add_car(random);
        }
        layout
    }

    fn exit_row(&self) -> usize {
        exit_row(Size::new(self.side, self.side))
    }

    fn add_wall(&mut self, random: &mut Random) {
        let is_free =
            |&cell: &usize| self.cells[cell] == EMPTY && cell / self.side != self.exit_row();
        let cell = random.pick(&Vec::from_iter((0..self.cells.len()).filter(is_free)));
        self.cells[cell] = WALL;
    }

    /// Adds a car or a truck, if a few tries find room.
    fn add_car(&mut self, random: &mut Random) {
        let Some(&label) = LABELS.iter().find(|label| !self.cells.contains(label)) else { return };
        let car = random_car(self.side, |cell| self.cells[cell] == EMPTY, random);
        for cell in car.into_iter().flatten() {
            self.cells[cell] = label;
        }
    }

    fn cars(&self) -> Vec<u8> {
        LABELS.iter().copied().filter(|label| self.cells.contains(label)).collect()
    }

    fn without(&self, label: u8) -> Self {
        let cells = self.cells.iter().map(|&cell| if cell == label { EMPTY } else { cell });
        Self { cells: cells.collect(), ..*self }
    }

    fn changed(&self, random: &mut Random) -> Self {
        let mut layout = self.clone();
        let walls: Vec<_> =
            (0..layout.cells.len()).filter(|&cell| layout.cells[cell] == WALL).collect();
        if !walls.is_empty() && random.below(8) == 0 {
            layout.cells[random.pick(&walls)] = EMPTY;
            layout.add_wall(random);
            return layout;
        }
        let (removed, added) =
            random.pick(&[(0, 1), (0, 1), (1, 0), (1, 1), (1, 1), (1, 1), (1, 2), (2, 2)]);
        for _ in 0..removed.min(layout.cars().len()) {
            layout = layout.without(random.pick(&layout.cars()));
        }
        for _ in 0..added {
            layout.add_car(random);
        }
        layout
    }

    /// With its cars labelled in reading order.
    pub fn puzzle(&self) -> Puzzle {
        let mut seen = Vec::new();
        let mut relabelled = Vec::new();
        for &cell in &self.cells {
            if LABELS.contains(&cell) && !seen.contains(&cell) {
                seen.push(cell);
            }
            let place = seen.iter().position(|&known| known == cell);
            relabelled.push(char::from(place.map_or(cell, |place| LABELS[place])));
        }
        stored_puzzle(&String::from_iter(relabelled)).expect("cars make a puzzle")
    }

    /// The positions of a shortest answer to the hardest position that this can reach, from the
    /// goal back. Empty if there is no answer, or too many positions.
    fn hardest_path(&self, metric: Metric, job: &Job) -> Result<Vec<Self>, Stop> {
        let Board::Blocks(board) = self.puzzle().board else { unreachable!("cars are blocks") };
        let floor = self.cells.iter().map(|&cell| if cell == WALL { WALL } else { EMPTY });
        let bare = Self { cells: floor.collect(), ..*self };
        let layout_at = |anchors: Vec<usize>| {
            let mut layout = bare.clone();
            for (piece, anchor) in board.pieces.iter().zip(anchors) {
                for cell in piece.shape.cells(board.size, anchor) {
                    layout.cells[cell] = piece.label.as_bytes()[0];
                }
            }
            layout
        };
        Ok(hardest_path(&board, metric, MOST_POSITIONS, job)?.into_iter().map(layout_at).collect())
    }

    /// Without each car that the length does not depend on. `length_of` gives a shortest length.
    pub fn minimal<E>(
        mut self,
        length: usize,
        length_of: impl Fn(&Puzzle) -> Result<usize, E>,
    ) -> Result<Self, E> {
        // Taking a car away never lengthens an answer, so a car that is needed stays needed.
        for label in self.cars() {
            let fewer = self.without(label);
            if length_of(&fewer.puzzle())? == length {
                self = fewer;
            }
        }
        Ok(self)
    }
}

/// Hill climbing toward harder levels.
pub(super) struct Climb {
    side: usize,
    walls: usize,
    random: Random,
    /// As [`Layout::hardest_path`] gives it, for the current layout.
    pub path: Vec<Layout>,
    longest: usize,
    idle_steps: usize,
}

impl Climb {
    pub fn new(side: usize, walls: usize, random: Random) -> Self {
        Self { side, walls, random, path: Vec::new(), longest: 0, idle_steps: 0 }
    }

    pub fn step(&mut self, metric: Metric, job: &Job) -> Result<(), Stop> {
        self.idle_steps += 1;
        if self.idle_steps > MOST_IDLE_STEPS {
            self.restart();
        }
        let layout = match self.path.len() {
            0 => Layout::random(self.side, self.walls, &mut self.random),
            // Each position of the answer has other cells free.
            positions => self.path[self.random.below(positions)].changed(&mut self.random),
        };
        let path = layout.hardest_path(metric, job)?;
        if path.len() > self.longest {
            self.longest = path.len();
            self.idle_steps = 0;
        }
        // Keeping an easier layout now and then gets a climb off a low peak.
        let loss = self.path.len().saturating_sub(path.len());
        if !path.is_empty() && (loss == 0 || self.random.below(2 << loss.min(30)) == 0) {
            self.path = path;
        }
        Ok(())
    }

    pub fn restart(&mut self) {
        self.path.clear();
        self.longest = 0;
        self.idle_steps = 0;
    }
}
