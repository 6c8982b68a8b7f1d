//! Beam search: each step keeps the positions that look nearest the goal.

use crate::puzzle::{Size, TileBoard};
use crate::resources::{Job, Stop};
use crate::search::Key;

pub(super) const MOST_CELLS: usize = 128;

/// What two tiles add to the cost when they are in their home line in the wrong order.
const CONFLICT: i32 = 40;

/// What a tile on `cell` adds to the cost. A tile that is far away counts for more than several
/// that are near, and one that belongs at the rim, where there is less room to turn, for more
/// than one in the middle. The weights were tuned on random 5x5, 7x7 and 10x10 boards.
fn tile_cost(size: Size, home: usize, cell: usize) -> i32 {
    let ((row, column), at) = (size.row_and_column(home), size.row_and_column(cell));
    let (down, across) = (row.abs_diff(at.0), column.abs_diff(at.1));
    let distance = (8 * (down + across) + 3 * (down * down + across * across)).saturating_sub(4);
    let off_centre = (2 * row + 1).abs_diff(size.rows) + (2 * column + 1).abs_diff(size.columns);
    let span = size.rows + size.columns - 2;
    (distance * (8 * span + 6 * off_centre) / (11 * span)) as i32
}

/// The blank's cells on the way to the goal or, if the search stalls, to the best position seen.
pub(super) fn search(board: &TileBoard, is_core: bool, job: &Job) -> Result<Vec<usize>, Stop> {
    let cells = board.size.cells();
    let width = match cells {
        _ if is_core => 200,
        0..=16 => 2_000,
        17..=30 => 20_000,
        31..=64 => 30_000,
        _ => 10_000,
    };
    match cells {
        0..=32 => Beam::<32>::new(board, width).run(board, job),
        33..=64 => Beam::<64>::new(board, width).run(board, job),
        _ => Beam::<MOST_CELLS>::new(board, width).run(board, job),
    }
}

#[derive(Clone, Copy)]
struct Position<const CELLS: usize> {
    /// For each cell, its tile's home.
    homes: [u8; CELLS],
    hash: u64,
    cost: i32,
    blank: u8,
    came_from: u8,
}

/// A move that is costed but not yet made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    cost: i32,
    /// The parent's place in the beam times 256, plus the cell that the blank goes to.
    step: u32,
}

struct Beam<const CELLS: usize> {
    size: Size,
    width: usize,
    /// By home, then cell: what the tile adds to the cost there.
    costs: Vec<[i32; CELLS]>,
    places: [[u8; 2]; CELLS],
    beside: Vec<Vec<u8>>,
}

fn hash(home: u8, cell: u8) -> u64 {
    (u64::from(home) << 8 | u64::from(cell) | 1 << 16).mix().mix()
}

impl<const CELLS: usize> Beam<CELLS> {
    fn new(board: &TileBoard, width: usize) -> Self {
        let size = board.size;
        let places = std::array::from_fn(|cell| {
            <[usize; 2]>::from(size.row_and_column(cell)).map(|at| at as u8)
        });
        Self {
            size,
            width,
            costs: (0..size.cells())
                .map(|home| std::array::from_fn(|cell| tile_cost(size, home, cell)))
                .collect(),
            places,
            beside: (0..size.cells())
                .map(|cell| size.neighbours(cell).map(|cell| cell as u8).collect())
                .collect(),
        }
    }

    /// How many tiles of one home line with the tile for `home`, on `cell`, are on its wrong side.
    /// The line is a row if `axis` is 0.
    #[inline(always)]
    fn conflicts(&self, position: &Position<CELLS>, home: u8, cell: u8, axis: usize) -> i32 {
        let (own, at) =
            (self.places[usize::from(home) % CELLS], self.places[usize::from(cell) % CELLS]);
        let (line, Size { rows, columns }) = (usize::from(at[axis]), self.size);
        let (first, stride, length) =
            if axis == 0 { (line * columns, 1, columns) } else { (line, columns, rows) };
        let is_crossed = |other: usize| {
            let other_home = position.homes[other % CELLS];
            (self.places[usize::from(other_home) % CELLS][axis] == own[axis])
                & (other != usize::from(position.blank))
                & (other != usize::from(cell))
                & ((other_home < home) != (other < usize::from(cell)))
        };
        (0..length).map(|index| i32::from(is_crossed(first + index * stride))).sum()
    }

    fn root(&self, board: &TileBoard) -> Position<CELLS> {
        let (blank, mut homes) = (board.start_blank() as u8, [0; CELLS]);
        homes.iter_mut().zip(board.homes()).for_each(|(slot, home)| *slot = home as u8);
        let mut root = Position { homes, hash: 0, cost: 0, blank, came_from: blank };
        let mut twice_conflicts = 0;
        for (cell, &home) in (0..).zip(&homes[..self.size.cells()]).filter(|tile| tile.0 != blank) {
            root.cost += self.costs[usize::from(home)][usize::from(cell)];
            let lines = (0..2).filter(|&axis| {
                self.places[usize::from(home)][axis] == self.places[usize::from(cell)][axis]
            });
            twice_conflicts +=
                lines.map(|axis| self.conflicts(&root, home, cell, axis)).sum::<i32>();
        }
        Position { cost: root.cost + CONFLICT * twice_conflicts / 2, ..root }
    }

    #[inline(always)]
    fn cost_after(&self, position: &Position<CELLS>, cell: u8) -> i32 {
        let (from, to) = (usize::from(cell) % CELLS, usize::from(position.blank) % CELLS);
        let home = position.homes[from];
        let costs = &self.costs[usize::from(home)];
        let axis = usize::from(self.places[from][0] == self.places[to][0]);
        let line = self.places[usize::from(home) % CELLS][axis];
        let (leaves, enters) = (line == self.places[from][axis], line == self.places[to][axis]);
        let mut cost = position.cost + costs[to] - costs[from];
        if leaves | enters {
            let (at, sign) = if enters { (position.blank, 1) } else { (cell, -1) };
            cost += sign * CONFLICT * self.conflicts(position, home, at, axis);
        }
        cost
    }

    fn run(&self, board: &TileBoard, job: &Job) -> Result<Vec<usize>, Stop> {
        let patience = 8 * (self.size.rows + self.size.columns);
        // Recent positions by hash. A clash only forgets a position, or rarely drops one.
        let mut seen = vec![0u32; (16 * self.width).next_power_of_two()];
        let room = job.memory.reserve(
            size_of_val(&seen[..]) + 2 * self.width * (size_of::<Position<CELLS>>() + 32),
        )?;
        let (mut beam, mut next) = (vec![self.root(board)], Vec::new());
        let (mut candidates, mut sorted) = (Vec::new(), Vec::new());
        let mut steps: Vec<Vec<u32>> = Vec::new();
        let (mut best_cost, mut best_depth) = (beam[0].cost, 0);

        while best_cost > 0 && steps.len() < best_depth + patience {
            candidates.clear();
            for (number, position) in (0u32..).zip(&beam) {
                for &cell in self.beside[usize::from(position.blank)]
                    .iter()
                    .filter(|&&cell| cell != position.came_from)
                {
                    candidates.push(Candidate {
                        cost: self.cost_after(position, cell),
                        step: number << 8 | u32::from(cell),
                    });
                }
            }
            job.spend(candidates.len())?;
            sort_by_cost(&candidates, &mut sorted);

            let mut taken = Vec::with_capacity(self.width.min(sorted.len()));
            next.clear();
            for &Candidate { cost, step } in &sorted {
                let (parent, cell) = (&beam[step as usize >> 8], step as u8);
                let home = parent.homes[usize::from(cell) % CELLS];
                let hash = parent.hash ^ hash(home, cell) ^ hash(home, parent.blank);
                let slot = (hash >> 40) as usize & (seen.len() - 1);
                if std::mem::replace(&mut seen[slot], hash as u32 | 1) != hash as u32 | 1 {
                    next.push(Position {
                        hash,
                        cost,
                        blank: cell,
                        came_from: parent.blank,
                        ..*parent
                    });
                    next[taken.len()].homes[usize::from(parent.blank) % CELLS] = home;
                    taken.push(step);
                    if taken.len() == self.width {
                        break;
                    }
                }
            }
            let Some(first) = next.first() else { break };
            room.grow(size_of_val(&taken[..]))?;
            steps.push(taken);
            if first.cost < best_cost {
                (best_cost, best_depth) = (first.cost, steps.len());
            }
            std::mem::swap(&mut beam, &mut next);
        }

        let back = steps[..best_depth].iter().rev().scan(0, |number, taken| {
            let step = taken[*number];
            *number = step as usize >> 8;
            Some(usize::from(step as u8))
        });
        let mut path: Vec<_> = back.collect();
        path.reverse();
        Ok(path)
    }
}

/// A counting sort: the costs in one step lie close together.
fn sort_by_cost(candidates: &[Candidate], sorted: &mut Vec<Candidate>) {
    let (least, most) = candidates
        .iter()
        .fold((i32::MAX, 0), |(least, most), one| (least.min(one.cost), most.max(one.cost)));
    let mut starts = vec![0u32; (most - least).max(0) as usize + 2];
    candidates.iter().for_each(|one| starts[(one.cost - least) as usize + 1] += 1);
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    sorted.resize(candidates.len(), Candidate::default());
    for &one in candidates {
        let start = &mut starts[(one.cost - least) as usize];
        sorted[*start as usize] = one;
        *start += 1;
    }
}
