//! Block puzzles made in code.

use super::{Draft, Floor, Matching, Placement, Puzzle, PuzzleError, Rule, Size};

/// A row and a column, from 0.
type Place = (usize, usize);

/// A block puzzle under construction; see [`Puzzle::blocks`].
#[derive(Clone, Debug)]
#[must_use]
pub struct BlockBuilder {
    size: Size,
    floor: Vec<(Place, Floor)>,
    start: Vec<(String, Vec<Place>)>,
    goal: Vec<(String, Vec<Place>)>,
    matching: Matching,
    rules: Vec<Rule>,
}

impl Puzzle {
    /// Starts a block puzzle on an empty board. Cells are a row and a column, from 0.
    ///
    /// ```
    /// use slidesolve::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::blocks(2, 3)
    ///     .piece("A", [(0, 0), (0, 1)])
    ///     .piece("B", [(0, 2)])
    ///     .wall(1, 0)
    ///     .gate(1, 2)
    ///     .goal("A", [(0, 1), (0, 2)])
    ///     .rule(Rule::Gate(vec!["B".into()]))
    ///     .build()?;
    /// assert_eq!(puzzle.to_string(), "AAB/#.- -> .AA/#.- with gate B");
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn blocks(rows: usize, columns: usize) -> BlockBuilder {
        let size = Size::new(rows, columns);
        let matching = Matching::Label;
        BlockBuilder { size, floor: vec![], start: vec![], goal: vec![], matching, rules: vec![] }
    }
}

impl BlockBuilder {
    /// Adds a piece that starts on `cells`.
    pub fn piece(
        mut self,
        label: impl Into<String>,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        self.start.push((label.into(), cells.into_iter().collect()));
        self
    }

    /// Asks for a piece to end on `cells`. Pieces without a goal may end anywhere.
    pub fn goal(
        mut self,
        label: impl Into<String>,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        self.goal.push((label.into(), cells.into_iter().collect()));
        self
    }

    /// Makes a cell a wall.
    pub fn wall(mut self, row: usize, column: usize) -> Self {
        self.floor.push(((row, column), Floor::Wall));
        self
    }

    /// Makes a cell a gate, which only the pieces of a [`Rule::Gate`] may cover.
    pub fn gate(mut self, row: usize, column: usize) -> Self {
        self.floor.push(((row, column), Floor::Gate));
        self
    }

    /// Adds a rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Lets any piece of the right shape meet each goal.
    pub fn match_by_shape(self) -> Self {
        Self { matching: Matching::Shape, ..self }
    }

    /// Checks the puzzle.
    ///
    /// # Errors
    /// If a cell is outside the board, pieces overlap, or the goal or a rule does not fit them.
    pub fn build(self) -> Result<Puzzle, PuzzleError> {
        let size = Size::checked(self.size.rows, self.size.columns)?;
        let cell = |&(row, column): &Place| -> Result<usize, PuzzleError> {
            if row >= size.rows || column >= size.columns {
                return Err(format!("({row}, {column}) is outside the board of {size}").into());
            }
            Ok(size.cell(row, column))
        };
        let place = |(label, places): (String, Vec<Place>)| {
            let mut cells = places.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
            cells.sort_unstable();
            cells.dedup();
            if cells.is_empty() {
                return Err(PuzzleError::from(format!("piece {label} has no cell")));
            }
            Ok(Placement::new(label, size, &cells, None))
        };
        let mut floor = vec![Floor::Open; size.cells()];
        for (place, kind) in &self.floor {
            floor[cell(place)?] = *kind;
        }
        let start = self.start.into_iter().map(place).collect::<Result<_, _>>()?;
        let goal = self.goal.into_iter().map(place).collect::<Result<_, _>>()?;
        let draft = Draft { size, floor, start, goal, matching: self.matching, rules: self.rules };
        Ok(Puzzle::from(draft.check()?))
    }
}
