//! Klotski layouts: one 2x2 block, any dominoes and single cells, and at least two empty cells.
//!
//! Layouts are counted by filling cells in reading order, so a random rank names a uniform one.

use anyhow::{Result, bail};
use foldhash::HashMap;

use super::Random;
use crate::puzzle::{Board, Metric, Moves, Puzzle};
use crate::solver::{Outcome, Solver};

const CELLS: usize = 20;
const COLUMNS: usize = 4;
const SQUARE: u32 = 0b11_0011;
/// The cells that each choice covers, from its first. The first choice is an empty cell.
const CHOICES: [u32; 5] = [1, 1, 0b11, 0b1_0001, SQUARE];
const MOST_TRIES: usize = 1_000_000;

/// A layout filled up to some cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
            (is_inside && cells & self.filled == 0 && !(is_square && self.has_square))
                .then_some((if choice == 0 { 0 } else { cells }, next))
        })
    }
}

#[derive(Default)]
pub(crate) struct KlotskiMaker {
    counts: HashMap<Partial, usize>,
}

impl KlotskiMaker {
    /// The ways to finish a layout.
    fn count(&mut self, partial: Partial) -> usize {
        if partial.filled.count_ones() as usize == CELLS {
            return usize::from(partial.has_square && partial.empties == 2);
        }
        self.counts.get(&partial).copied().unwrap_or_else(|| {
            let count = partial.onward().map(|(_, next)| self.count(next)).sum();
            self.counts.insert(partial, count);
            count
        })
    }

    /// Twenty labels. The 2x2 block is `A`, as other tools expect.
    pub fn uniform(&mut self, random: &mut Random) -> String {
        let (mut partial, mut labels, mut letters) = (Partial::default(), ['.'; CELLS], 'B'..);
        let mut rank = random.below(self.count(partial));
        while let Some((cells, next)) = partial
            .onward()
            .find(|&(_, next)| rank.checked_sub(self.count(next)).map(|rest| rank = rest).is_none())
        {
            let letter = if cells.count_ones() == 4 {
                Some('A')
            } else {
                (cells != 0).then(|| letters.next()).flatten()
            };
            if let Some(letter) = letter {
                (0..CELLS)
                    .filter(|cell| cells >> cell & 1 == 1)
                    .for_each(|cell| labels[cell] = letter);
            }
            partial = next;
        }
        labels.iter().collect()
    }

    /// A layout whose shortest answer has `length` moves: a point on the answer to a harder one.
    pub fn of_length(
        &mut self,
        length: usize,
        solver: &Solver,
        random: &mut Random,
    ) -> Result<String> {
        for _ in 0..MOST_TRIES {
            let puzzle: Puzzle = self.uniform(random).parse()?;
            let solution = match solver.solve(&puzzle) {
                Outcome::Solved(solution) if solution.len() >= length => solution,
                Outcome::GaveUp { reason, .. } => return Err(reason.into()),
                _ => continue,
            };
            if let (Board::Blocks(board), Moves::Blocks { moves, .. }) =
                (&puzzle.0, &solution.moves)
            {
                let mut position = board.position();
                moves[..moves.len() - length]
                    .iter()
                    .try_for_each(|step| position.play(step, Metric::Piece))
                    .map_err(anyhow::Error::msg)?;
                return Ok(board.cell_texts(&board.labels_at(position.anchors()), ".").concat());
            }
        }
        bail!(
            "found no Klotski layout of {length} moves in {MOST_TRIES} tries: such layouts are rare, if there are any"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layouts_are_all_counted() {
        assert_eq!(KlotskiMaker::default().count(Partial::default()), 29_334_498);
    }
}
