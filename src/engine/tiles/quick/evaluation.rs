//! How far from the goal a position looks: a formula and the fitted terms, kept up move by move.
//!
//! Cells are numbered on a grid with a border, so that every cell has eight neighbours.

use super::formula::Formula;
use super::terms::{AROUND, CODES, Offset, PARTS, Table, code, turned};

/// The code of the blank and the border. Every term with it is 0.
const NO_TILE: u8 = CODES as u8;
/// Weights are whole numbers of these parts of one.
const WEIGHT_PARTS: f64 = 64.0;
/// A score is a whole number of these parts of one.
pub const SCORE_PARTS: f64 = WEIGHT_PARTS * PARTS as f64;

/// A position is one of these for each cell.
#[derive(Clone, Copy)]
pub struct Square {
    /// The home and the code of the tile on this cell.
    pub home: u16,
    code: u8,
    /// The code of the tile whose home this cell is.
    owners_code: u8,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    place: Offset,
    is_inside: bool,
    /// The shares of a tile's weight that come from its home and from its cell.
    as_home: i32,
    as_cell: i32,
    /// Its half of the weight of a fitted term.
    as_half: i32,
    /// For the blank on it, and for a conflict in its row and in its column.
    blank_cost: i32,
    conflict: [i32; 2],
}

/// The terms of one code: with each code at each of eight neighbours, and four in the goal.
#[derive(Clone)]
struct Pairs([[i16; 64]; 12]);

pub struct Evaluation {
    pub sides: [usize; 2],
    stride: usize,
    /// From a cell to each of `AROUND`.
    pub steps: [isize; 8],
    cells: Vec<Cell>,
    /// By rows times the stride, plus columns.
    distances: Vec<i32>,
    tile_terms: [i16; 64],
    blank_terms: [[i16; 64]; 8],
    pairs: Vec<Pairs>,
    pub spread: f64,
}

impl Evaluation {
    /// `sides` are each at least 2, and `blank_home` counts cells in reading order.
    pub fn new(sides: [usize; 2], blank_home: usize, terms: &[i16]) -> Self {
        let [rows, columns] = sides;
        let formula = Formula::for_side(rows.max(columns));
        let stride = columns + 1;
        let distance =
            |index: usize| formula.distance((index / stride) as f64, (index % stride) as f64);
        let mut evaluation = Self {
            sides,
            stride,
            steps: AROUND.map(|[down, across]| down as isize * stride as isize + across as isize),
            cells: vec![Cell::default(); (rows + 2) * stride + 1],
            distances: (0..rows * stride)
                .map(|index| (distance(index) * f64::from(PARTS)) as i32)
                .collect(),
            tile_terms: [0; 64],
            blank_terms: [[0; 64]; 8],
            pairs: vec![Pairs([[0; 64]; 12]); CODES],
            spread: formula.spread(),
        };
        evaluation.set_weights(&formula, blank_home);
        evaluation.set_terms(&formula, terms);
        evaluation
    }

    fn set_weights(&mut self, formula: &Formula, blank_home: usize) {
        let [rows, columns] = self.sides;
        let along = |cell: usize| {
            [
                (cell / columns) as f64 / (rows - 1) as f64,
                (cell % columns) as f64 / (columns - 1) as f64,
            ]
        };
        let raw: Vec<_> = (0..rows * columns)
            .map(|cell| formula.weight(along(cell), along(blank_home)))
            .collect();
        let mean = raw.iter().sum::<f64>() / raw.len() as f64;
        let mut row_means = vec![0.0; rows];
        let mut column_means = vec![0.0; columns];
        for (cell, weight) in raw.iter().enumerate() {
            let conflict = formula.conflict(weight / mean);
            row_means[cell / columns] += conflict / columns as f64;
            column_means[cell % columns] += conflict / rows as f64;
        }
        for (cell, weight) in raw.iter().map(|weight| weight / mean).enumerate() {
            let row = cell / columns;
            let column = cell % columns;
            let whole = |weight: f64| (weight * WEIGHT_PARTS + 0.5) as i32;
            let index = self.bordered(cell);
            self.cells[index] = Cell {
                place: [row as i32, column as i32],
                is_inside: true,
                as_home: whole((1.0 - formula.cell_share()) * weight),
                as_cell: whole(formula.cell_share() * weight),
                as_half: whole(formula.term_weight(weight) / 2.0),
                blank_cost: (formula.blank(weight) * SCORE_PARTS) as i32,
                conflict: [row_means[row], column_means[column]]
                    .map(|mean| (mean * SCORE_PARTS) as i32),
            };
        }
    }

    fn set_terms(&mut self, formula: &Formula, terms: &[i16]) {
        let [side, corner, goal, blank] = formula.term_scales();
        let term = |table: Table, own, other, scale: f64| {
            (f64::from(terms[table.index(own, other)]) * scale) as i16
        };
        let turns: [[usize; CODES]; 4] =
            std::array::from_fn(|way| std::array::from_fn(|own| turned(own, way)));
        for own in 0..CODES {
            self.tile_terms[own] = term(Table::Tile, own, 0, 1.0);
            for way in 0..8 {
                let table = if way < 4 { Table::BesideBlank } else { Table::AtCornerOfBlank };
                self.blank_terms[way][own] = term(table, turns[way % 4][own], 0, blank);
            }
            let kinds = [
                (Table::SideBySide, side),
                (Table::CornerToCorner, corner),
                (Table::SideBySideInGoal, goal),
            ];
            for (kind, (table, scale)) in kinds.into_iter().enumerate() {
                for (way, turn) in turns.iter().enumerate().take(2) {
                    for other in 0..CODES {
                        // A pair has one term, from whichever of its tiles it is seen.
                        let value = term(table, turn[own], turn[other], scale);
                        self.pairs[own].0[4 * kind + way][other] = value;
                        self.pairs[other].0[4 * kind + way + 2][own] = value;
                    }
                }
            }
        }
    }

    /// A cell's number on the grid with the border.
    pub fn bordered(&self, cell: usize) -> usize {
        (cell / self.sides[1] + 1) * self.stride + cell % self.sides[1] + 1
    }

    pub fn grid_cells(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn is_inside(&self, cell: usize) -> bool {
        self.cells[cell].is_inside
    }

    /// The position whose cells, in reading order, hold the tiles of `homes`, and its tiles' score.
    pub fn position(&self, homes: &[usize], blank: usize) -> (Vec<Square>, i64) {
        let mut squares =
            vec![Square { home: 0, code: NO_TILE, owners_code: NO_TILE }; self.cells.len()];
        let mut score = 0;
        for (cell, &home) in homes.iter().enumerate().filter(|(cell, _)| *cell != blank) {
            let [cell, home] = [cell, home].map(|cell| self.bordered(cell));
            score += self.tile_score(&squares, home, cell).0;
            score += (0..2).map(|axis| self.conflicts(&squares, home, cell, axis)).sum::<i64>();
            self.put(&mut squares, home, cell);
        }
        (squares, score)
    }

    #[inline(always)]
    fn way_home(&self, home: usize, cell: usize) -> Offset {
        let [home, here] = [self.cells[home].place, self.cells[cell].place];
        [home[0] - here[0], home[1] - here[1]]
    }

    #[inline(always)]
    fn put(&self, squares: &mut [Square], home: usize, cell: usize) {
        let code = code(self.way_home(home, cell)) as u8;
        squares[cell].home = home as u16;
        squares[cell].code = code;
        squares[home].owners_code = code;
    }

    /// Slides the tile on `from` to the blank.
    #[inline(always)]
    pub fn slide(&self, squares: &mut [Square], from: usize, blank: usize) {
        squares[from].code = NO_TILE;
        self.put(squares, squares[from].home.into(), blank);
    }

    /// What a tile that is off the board would add on `cell`, but for conflicts; and its code there.
    #[inline(always)]
    fn tile_score(&self, squares: &[Square], home: usize, cell: usize) -> (i64, u8) {
        let way = self.way_home(home, cell);
        let own = code(way);
        let at_home = &self.cells[home];
        let here = &self.cells[cell];
        let pairs = &self.pairs[own].0;
        let mut fitted = 2 * here.as_half * i32::from(self.tile_terms[own % 64]);
        for (step, terms) in self.steps.iter().zip(pairs) {
            let other = squares[cell.wrapping_add_signed(*step)].code;
            let halves = here.as_half + self.cells[cell.wrapping_add_signed(*step)].as_half;
            fitted += halves * i32::from(terms[usize::from(other) % 64]);
        }
        for (step, terms) in self.steps.iter().zip(&pairs[8..]) {
            let other = squares[home.wrapping_add_signed(*step)].owners_code;
            let halves = at_home.as_half + self.cells[home.wrapping_add_signed(*step)].as_half;
            fitted += halves * i32::from(terms[usize::from(other) % 64]);
        }
        let distance = self.distances
            [way[0].unsigned_abs() as usize * self.stride + way[1].unsigned_abs() as usize];
        (
            i64::from(distance) * i64::from(at_home.as_home + here.as_cell) + i64::from(fitted),
            own as u8,
        )
    }

    /// The cost of that tile's conflicts in the row of `cell` if `axis` is 0, or else in its column.
    #[inline(always)]
    fn conflicts(&self, squares: &[Square], home: usize, cell: usize, axis: usize) -> i64 {
        let place = self.cells[cell].place;
        if self.cells[home].place[axis] != place[axis] {
            return 0;
        }
        let step = if axis == 0 { 1 } else { self.stride };
        let first = cell - place[1 - axis] as usize * step;
        // A bit for each code that has its home in this line.
        let in_line: u64 = if axis == 0 { 0x7f << 21 } else { 0x0408_1020_4081 << 3 };
        let mut count = 0;
        for other in (0..self.sides[1 - axis]).map(|index| first + index * step) {
            let square = squares[other];
            let is_crossed = (usize::from(square.home) < home) != (other < cell);
            count += in_line >> (square.code % 64) & u64::from(is_crossed);
        }
        count as i64 * i64::from(self.cells[cell].conflict[axis])
    }

    #[inline(always)]
    pub fn blank_score(&self, squares: &[Square], blank: usize) -> i64 {
        let mut fitted = 0;
        for (step, terms) in self.steps.iter().zip(&self.blank_terms) {
            fitted +=
                i32::from(terms[usize::from(squares[blank.wrapping_add_signed(*step)].code) % 64]);
        }
        let cell = &self.cells[blank];
        i64::from(2 * cell.as_half * fitted + cell.blank_cost)
    }

    /// The change in the tiles' score if the blank goes to its side `way`, and the blank's own score
    /// there. `squares` is left as it was.
    #[inline(always)]
    pub fn after_move(&self, squares: &mut [Square], blank: usize, way: usize) -> [i64; 2] {
        let from = blank.wrapping_add_signed(self.steps[way]);
        let Square { home, code, .. } = squares[from];
        let home = usize::from(home);
        squares[from].code = NO_TILE;
        // A tile keeps its order in the line that it slides along.
        let axis = 1 - way % 2;
        let before =
            self.tile_score(squares, home, from).0 + self.conflicts(squares, home, from, axis);
        let (score, new_code) = self.tile_score(squares, home, blank);
        let after = score + self.conflicts(squares, home, blank, axis);
        squares[blank].code = new_code;
        let blank_score = self.blank_score(squares, from);
        squares[blank].code = NO_TILE;
        squares[from].code = code;
        [after - before, blank_score]
    }
}
