//! A board as the page's editor holds it. It may be unfinished, or at fault.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::puzzle::rush_hour::{RUSH_HOUR, exit_anchor, exit_row, faces_exit};
use crate::puzzle::{
    Axis, BlockBoard, Board, Direction, Floor, Matching, NamedGoal, Placement, Puzzle, PuzzleError,
    PuzzleErrorKind, Rule, Size, TileBoard,
};

/// Beyond this, cells are too small to touch.
const MOST_SIDE: usize = 16;
const WALL: &str = "#";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Tiles,
    /// The goal is for the red car to reach the edge.
    Cars,
    /// The goal is for the red block to reach the middle of the bottom.
    Klotski,
    Blocks,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Draft {
    kind: Kind,
    rows: usize,
    columns: usize,
    /// In reading order: a tile, a label, a wall, or nothing.
    cells: Vec<String>,
    goal: Vec<String>,
    /// The name of the tiles' goal, unless it is drawn.
    named: Option<String>,
    /// The piece that was chosen to leave.
    red: Option<String>,
    /// Pieces of one shape may take each other's places in the goal.
    swap: bool,
    gates: Vec<usize>,
    rules: Vec<String>,
}

/// Why there is no puzzle yet. The page has its own words for most kinds.
#[derive(Default, Serialize)]
pub(super) struct Fault {
    kind: &'static str,
    cells: Vec<usize>,
    in_goal: bool,
    /// The tiles that are still to be entered.
    to_go: usize,
    cause: String,
}

impl Fault {
    fn of(kind: &'static str, cells: Vec<usize>) -> Self {
        Self { kind, cells, ..Self::default() }
    }
}

impl From<&PuzzleError> for Fault {
    fn from(error: &PuzzleError) -> Self {
        Self {
            in_goal: error.is_in_goal(),
            cause: error.cause().to_owned(),
            ..Self::of("other", error.cells().to_vec())
        }
    }
}

/// The one cell that is left empty is the blank.
fn tiles_of(cells: &[String]) -> Result<Vec<u16>, Fault> {
    let tile = |cell: &String| if cell.is_empty() { Some(0) } else { cell.parse::<u16>().ok() };
    let tiles: Vec<_> = cells.iter().map(tile).collect();
    let cells_where = |test: &dyn Fn(Option<u16>) -> bool| {
        Vec::from_iter((0..tiles.len()).filter(|&cell| test(tiles[cell])))
    };
    let blanks = cells_where(&|tile| tile == Some(0)).len();
    if blanks > 1 {
        return Err(Fault { to_go: blanks - 1, ..Fault::of("unfinished", Vec::new()) });
    }
    let strays = cells_where(&|tile| tile.is_none_or(|tile| usize::from(tile) >= tiles.len()));
    if !strays.is_empty() {
        return Err(Fault::of("no_such_tile", strays));
    }
    let twins = cells_where(&|tile| tiles.iter().filter(|&&other| other == tile).count() > 1);
    if !twins.is_empty() {
        return Err(Fault::of("repeated_tile", twins));
    }
    Ok(tiles.into_iter().flatten().collect())
}

impl Draft {
    fn size(&self) -> Size {
        Size::new(self.rows, self.columns)
    }

    fn empty(kind: Kind, Size { rows, columns }: Size) -> Self {
        let cells = vec![String::new(); rows * columns];
        Self { kind, rows, columns, goal: cells.clone(), cells, ..Self::default() }
    }

    /// A draft may come from a link, which anyone can write.
    pub fn check_size(&self) -> Result<(), &'static str> {
        let fits = [self.rows, self.columns].iter().all(|side| (1..=MOST_SIDE).contains(side))
            && [&self.cells, &self.goal].iter().all(|cells| cells.len() == self.size().cells())
            && self.gates.iter().all(|&gate| gate < self.cells.len());
        if fits { Ok(()) } else { Err("the cells do not fit the board") }
    }

    /// The simplest draft that builds `puzzle`, unless that is too large to edit.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.rows().max(puzzle.columns()) > MOST_SIDE {
            return None;
        }
        let drafts = match &puzzle.board {
            Board::Tiles(board) => vec![Self::of_tiles(board)],
            Board::Blocks(board) => {
                let blocks = Self::of_blocks(board);
                let red = board.labelled_targets().next().map(|(label, ..)| label.to_owned());
                let empty = Self::empty(Kind::Blocks, board.size);
                let with_exit = |kind| Self {
                    kind,
                    cells: blocks.cells.clone(),
                    red: red.clone(),
                    ..empty.clone()
                };
                let is_alike = |rule: &String| rule.starts_with("alike");
                let mut by_shape = Self { swap: true, ..blocks.clone() };
                by_shape.rules.retain(|rule| !is_alike(rule));
                let mut drafts = vec![with_exit(Kind::Cars), with_exit(Kind::Klotski)];
                drafts.extend(blocks.rules.iter().any(is_alike).then_some(by_shape));
                drafts.push(blocks);
                drafts
            }
        };
        drafts.into_iter().find(|draft| draft.build().is_ok_and(|built| built == *puzzle))
    }

    fn of_tiles(board: &TileBoard) -> Self {
        let text = |&tile: &u16| if tile == 0 { String::new() } else { tile.to_string() };
        Self {
            cells: board.start.iter().map(text).collect(),
            goal: board.goal.iter().map(text).collect(),
            named: board.named_goal().map(|goal| <&str>::from(goal).to_owned()),
            ..Self::empty(Kind::Tiles, board.size)
        }
    }

    fn of_blocks(board: &BlockBoard) -> Self {
        let mut draft = Self::empty(Kind::Blocks, board.size);
        for (cell, label) in board.start_labels().into_iter().enumerate() {
            draft.cells[cell] = label.unwrap_or_default().to_owned();
            match board.floor[cell] {
                Floor::Wall => draft.cells[cell] = WALL.to_owned(),
                Floor::Gate => draft.gates.push(cell),
                Floor::Open => {}
            }
        }
        for (label, shape, anchor) in board.labelled_targets() {
            for cell in shape.cells(board.size, anchor) {
                draft.goal[cell] = label.to_owned();
            }
        }
        draft.rules = board.rules(Matching::Label).iter().map(Rule::to_string).collect();
        draft
    }

    /// A plain grid that the reader refused for a fault of this kind, so that its cells can be marked.
    pub fn of_grid(text: &str, fault: PuzzleErrorKind) -> Option<Self> {
        let cells_of = |row: &str| -> Vec<String> {
            let cell = |cell: &str| {
                if [".", "_", "*", "0"].contains(&cell) { "" } else { cell }.to_owned()
            };
            if row.contains(' ') {
                row.split_whitespace().map(cell).collect()
            } else {
                row.split_inclusive(|_| true).map(cell).collect()
            }
        };
        let rows: Vec<_> = text.trim().split(['\n', '/']).map(str::trim).map(cells_of).collect();
        let size = Size::new(rows.len(), rows[0].len());
        let cells = rows.concat();
        let is_number = |cell: &&String| cell.parse::<u32>().is_ok();
        let kind = match fault {
            PuzzleErrorKind::NoRedCar if size == RUSH_HOUR => Kind::Cars,
            _ if 2 * cells.iter().filter(is_number).count() > cells.len() => Kind::Tiles,
            PuzzleErrorKind::NoGoal | PuzzleErrorKind::NoRedCar => Kind::Blocks,
            _ => return None,
        };
        let is_grid = rows.iter().all(|row| row.len() == size.columns) && !size.is_line();
        let draft = Self { cells, named: Some("last".to_owned()), ..Self::empty(kind, size) };
        (is_grid && draft.check_size().is_ok()).then_some(draft)
    }

    /// The start as text, a row a line.
    pub fn grid(&self) -> String {
        let is_spaced = self.kind == Kind::Tiles || self.cells.iter().any(|cell| cell.len() > 1);
        let row = |row: &[String]| {
            let cells = row.iter().map(|cell| if cell.is_empty() { "." } else { cell });
            Vec::from_iter(cells).join(if is_spaced { " " } else { "" })
        };
        Vec::from_iter(self.cells.chunks(self.columns).map(row)).join("\n")
    }

    fn pieces(&self, cells: &[String]) -> Vec<Placement> {
        let mut by_label = BTreeMap::<_, Vec<_>>::new();
        for (cell, label) in cells.iter().enumerate() {
            if !label.is_empty() && label != WALL {
                by_label.entry(label).or_default().push(cell);
            }
        }
        let place = |(label, cells): (&String, Vec<usize>)| {
            Placement::new(label.clone(), self.size(), &cells, None)
        };
        by_label.into_iter().map(place).collect()
    }

    /// The piece that was chosen to leave, or else the only one that could be meant.
    fn red(&self) -> Option<Placement> {
        let mut pieces = self.pieces(&self.cells);
        if let Some(chosen) = pieces.iter().find(|piece| Some(&piece.label) == self.red.as_ref()) {
            return Some(chosen.clone());
        }
        pieces.retain(|Placement { shape, anchor, .. }| match self.kind {
            Kind::Cars => faces_exit(self.size(), shape, *anchor, Direction::Right),
            Kind::Klotski => (shape.height(), shape.width(), shape.area()) == (2, 2, 4),
            Kind::Tiles | Kind::Blocks => false,
        });
        pieces.pop().filter(|_| pieces.is_empty())
    }

    pub fn red_piece(&self) -> Option<String> {
        self.red().map(|piece| piece.label)
    }

    /// Where cars usually leave: a cell and its side.
    pub fn exit(&self) -> Option<(usize, char)> {
        let cell = self.size().cell(exit_row(self.size()), self.columns - 1);
        (self.kind == Kind::Cars).then_some((cell, Direction::Right.letter()))
    }

    pub fn build(&self) -> Result<Puzzle, Fault> {
        let built = if self.kind == Kind::Tiles {
            let start = tiles_of(&self.cells)?;
            let goal = match self.named.as_deref().and_then(NamedGoal::named) {
                Some(goal) => goal.tiles(self.size()),
                None => tiles_of(&self.goal).map_err(|fault| Fault { in_goal: true, ..fault })?,
            };
            Puzzle::tiles_with_goal(self.rows, self.columns, &start, &goal)
        } else {
            self.blocks()?.check().map(|board| Board::Blocks(board).into())
        };
        built.map_err(|error| Fault::from(&error))
    }

    fn blocks(&self) -> Result<crate::puzzle::Draft, Fault> {
        let size = self.size();
        let start = self.pieces(&self.cells);
        if start.is_empty() {
            return Err(Fault::of("empty", Vec::new()));
        }
        let floor = |(cell, label): (usize, &String)| match label.as_str() {
            WALL => Floor::Wall,
            _ if self.gates.contains(&cell) => Floor::Gate,
            _ => Floor::Open,
        };
        let mut rules: Vec<Rule> = self.rules.iter().filter_map(|rule| rule.parse().ok()).collect();
        // A rule outlives the pieces that it named, until none is left.
        rules.retain_mut(|rule| {
            let Some(labels) = rule.labels_mut() else { return true };
            labels.retain(|label| self.cells.contains(label));
            !labels.is_empty()
        });
        rules.extend((self.kind == Kind::Cars).then_some(Rule::Cars));
        Ok(crate::puzzle::Draft {
            size,
            floor: self.cells.iter().enumerate().map(floor).collect(),
            goal: self.block_goal(&start)?,
            start,
            matching: if self.swap { Matching::Shape } else { Matching::Label },
            rules,
        })
    }

    fn block_goal(&self, start: &[Placement]) -> Result<Vec<Placement>, Fault> {
        let size = self.size();
        if self.kind == Kind::Blocks {
            let goal = self.pieces(&self.goal);
            return if goal.is_empty() { Err(Fault::of("no_goal", Vec::new())) } else { Ok(goal) };
        }
        if self.kind == Kind::Cars
            && let Some(piece) = start.iter().find(|piece| piece.shape.bar_axis().is_none())
        {
            return Err(Fault::of("not_a_car", piece.shape.cells(size, piece.anchor).collect()));
        }
        let red = self.red().ok_or_else(|| Fault::of("no_red", Vec::new()))?;
        let Placement { shape, anchor, .. } = &red;
        let end = match (self.kind, shape.bar_axis()) {
            (Kind::Cars, Some(Axis::Vertical)) => {
                exit_anchor(size, shape, *anchor, Direction::Down)
            }
            (Kind::Cars, _) => exit_anchor(size, shape, *anchor, Direction::Right),
            _ if !shape.is_rectangle() => return Err(Fault::of("no_red", Vec::new())),
            _ => size.cell(size.rows - shape.height(), (size.columns - shape.width()) / 2),
        };
        Ok(vec![red.moved_to(end)])
    }
}
