//! Klotski layouts: one 2x2 block, any dominoes and single cells, and at least two empty cells.
//!
//! Layouts are counted by filling cells in reading order, so a random rank names a uniform one.

use foldhash::HashMap;

use super::{Lengths, MadeBoard, Starts, pick_start, point_on_answer, too_long};
use crate::engine::blocks::BlockSolver;
use crate::puzzle::{Board, Metric, Puzzle};
use crate::runtime::random::Random;
use crate::solver::{GiveUp, Solver};

const CELLS: usize = 20;
const COLUMNS: usize = 4;
const SQUARE: u32 = 0b11_0011;
/// The cells that each choice covers, from its first. The first choice is an empty cell.
const CHOICES: [u32; 5] = [1, 1, 0b11, 0b1_0001, SQUARE];
const MOST_TRIES: usize = 1_000_000;
/// By metric, the longest shortest answer of any layout with 2, 3, ... empty cells. The last entry
/// holds for all with more.
const LONGEST: [[usize; 5]; 3] =
    [[179, 130, 56, 44, 33], [150, 99, 43, 31, 21], [138, 92, 35, 26, 16]];

/// A layout filled up to some cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Partial {
    filled: u32,
    has_square: bool,
    /// Counted no higher than two.
    empties: u8,
}

impl Partial {
    /// Each way to fill the next cell: the cells covered by a piece, if it is one, and the result.
    fn onward(self) -> impl Iterator<Item = (u32, Self)> {
        let cell = self.filled.trailing_ones() as usize;
        CHOICES.into_iter().enumerate().filter_map(move |(choice, shape)| {
            let cells = shape << cell;
            let is_inside = cells < 1 << CELLS && (shape & 2 == 0 || cell % COLUMNS < COLUMNS - 1);
            let is_square = shape == SQUARE;
            let empties = (self.empties + u8::from(choice == 0)).min(2);
            let next = Self {
                filled: self.filled | cells,
                has_square: self.has_square || is_square,
                empties,
            };
            let fits = is_inside && cells & self.filled == 0 && !(is_square && self.has_square);
            let covered = if choice == 0 { 0 } else { cells };
            fits.then_some((covered, next))
        })
    }
}

/// A layout for each set of pieces.
#[cfg(any(test, feature = "cli"))]
pub(super) fn one_for_each_set() -> Vec<crate::puzzle::BlockBoard> {
    use std::collections::BTreeMap;
    let mut begun = BTreeMap::from([((Partial::default(), Vec::new()), ['.'; CELLS])]);
    let mut layouts = BTreeMap::new();
    while let Some(((partial, shapes), labels)) = begun.pop_first() {
        if partial.filled.count_ones() as usize == CELLS
            && partial.has_square
            && partial.empties == 2
        {
            layouts.entry(shapes).or_insert(labels);
            continue;
        }
        for (cells, next) in partial.onward() {
            let mut shapes = shapes.clone();
            shapes.extend(cells.checked_shr(cells.trailing_zeros()));
            shapes.sort_unstable();
            let others = shapes.len() as u8 - u8::from(next.has_square);
            let letter = if cells.count_ones() == 4 { 'A' } else { char::from(b'A' + others) };
            let label = |cell| if cells >> cell & 1 == 1 { letter } else { labels[cell] };
            begun.insert((next, shapes), std::array::from_fn(label));
        }
    }
    let board = |labels| match String::from_iter(labels).parse() {
        Ok(Puzzle { board: Board::Blocks(board), .. }) => board,
        _ => unreachable!("a layout is a puzzle of blocks"),
    };
    layouts.into_values().map(board).collect()
}

#[derive(Default)]
pub(crate) struct KlotskiMaker {
    counts: HashMap<Partial, usize>,
    /// Once layouts have proved too rare to be met by chance, the long starts of each set of pieces.
    far_starts: Option<HashMap<Vec<(usize, usize)>, Starts>>,
}

impl KlotskiMaker {
    /// The ways to finish a layout.
    fn count(&mut self, partial: Partial) -> usize {
        if partial.filled.count_ones() as usize == CELLS {
            return usize::from(partial.has_square && partial.empties == 2);
        }
        if let Some(&count) = self.counts.get(&partial) {
            return count;
        }
        let count = partial.onward().map(|(_, next)| self.count(next)).sum();
        self.counts.insert(partial, count);
        count
    }

    /// The way onward that the layout of this rank takes. `rank` becomes its rank among those left.
    fn way_of_rank(&mut self, partial: Partial, rank: &mut usize) -> Option<(u32, Partial)> {
        for (cells, next) in partial.onward() {
            let count = self.count(next);
            if *rank < count {
                return Some((cells, next));
            }
            *rank -= count;
        }
        None
    }

    /// Twenty labels. The 2x2 block is `A`, as other tools expect.
    pub fn uniform(&mut self, random: &mut Random) -> String {
        let mut partial = Partial::default();
        let mut labels = ['.'; CELLS];
        let mut letters = 'B'..;
        let mut rank = random.below(self.count(partial));
        while let Some((cells, next)) = self.way_of_rank(partial, &mut rank) {
            let letter = match cells.count_ones() {
                0 => '.',
                4 => 'A',
                _ => letters.next().expect("there are letters enough"),
            };
            for cell in (0..CELLS).filter(|cell| cells >> cell & 1 == 1) {
                labels[cell] = letter;
            }
            partial = next;
        }
        labels.iter().collect()
    }

    pub(super) fn draw(
        &mut self,
        lengths: Option<&Lengths>,
        solver: &Solver,
        random: &mut Random,
    ) -> MadeBoard {
        let parse = |labels: String| labels.parse::<Puzzle>().expect("a layout is a puzzle");
        let Some(lengths) = lengths else { return Ok((parse(self.uniform(random)), None)) };
        let metric = solver.options().metric.unwrap_or(Metric::Step);
        let longest = LONGEST.get(metric as usize).ok_or(GiveUp::MetricUnsuited)?;
        if *lengths.start() > longest[0] {
            return Err(too_long("Klotski layout", lengths, longest[0]));
        }
        let candidate = |maker: &mut Self, random: &mut Random| {
            let labels = maker.uniform(random);
            let empties = labels.matches('.').count();
            let may_be_long = longest[(empties - 2).min(longest.len() - 1)] >= *lengths.start();
            may_be_long.then(|| parse(labels))
        };
        let tries = if self.far_starts.is_none() { MOST_TRIES } else { 0 };
        for _ in 0..tries {
            let Some(puzzle) = candidate(self, random) else { continue };
            if let Some(found) = point_on_answer(&puzzle, lengths, solver, random)? {
                return Ok(found);
            }
        }
        loop {
            let Some(Puzzle { board: Board::Blocks(board), .. }) = candidate(self, random) else {
                continue;
            };
            let mut pieces: Vec<_> = board
                .pieces
                .iter()
                .map(|piece| (piece.shape.height(), piece.shape.width()))
                .collect();
            pieces.sort_unstable();
            let known = self.far_starts.get_or_insert_default();
            if !known.contains_key(&pieces) {
                let starts = solver.with_job(|job| {
                    BlockSolver::starts(&board, metric, Some(usize::MAX), lengths, job)
                })?;
                known.insert(pieces.clone(), starts.expect("no limit was set"));
            }
            if !known[&pieces].counts.is_empty() {
                return Ok(pick_start(&known[&pieces], *lengths.start(), random));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layouts_are_all_counted() {
        assert_eq!(KlotskiMaker::default().count(Partial::default()), 29_334_498);
    }

    #[test]
    #[ignore = "searches all 29 million layouts in each metric"]
    fn the_longest_answers_are_as_listed() {
        let mut longest = [[0; 5]; 3];
        for board in one_for_each_set() {
            let covered = board.covered_cells();
            for metric in [Metric::Step, Metric::Line, Metric::Piece] {
                let starts = crate::runtime::Job::for_test(|job| {
                    BlockSolver::starts(&board, metric, Some(usize::MAX), &(999..=999), job)
                });
                let entry = &mut longest[metric as usize][(CELLS - covered - 2).min(4)];
                *entry = starts.unwrap().unwrap().longest.max(*entry);
            }
        }
        assert_eq!(longest, LONGEST);
    }
}
