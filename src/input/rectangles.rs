//! Blocks given as rectangles: `.properties` files and trays.

use super::blocks::check_limits;
use super::cursor::{Kind, Line, Wait};
use super::fields::fields;
use super::lines::MAX_LINE_BYTES;
use super::reader::Reader;
use super::{Dialect, Goal, Layout, Reading, Settings};
use crate::puzzle::{
    BlockBoard, Board, MAX_PIECES, Piece, Puzzle, PuzzleError, Shape, Size, Target, excerpt,
};

const KEYS: [&str; 2] = ["start.tiles.setup", "end.tiles.setup"];

struct Rectangle {
    line: usize,
    /// Top, left, bottom and right, inclusive.
    edges: [usize; 4],
}

type List = Result<Vec<Rectangle>, PuzzleError>;

fn list(text: &str, line: usize) -> List {
    let rectangle = |text: &str| {
        let edges: Option<Vec<_>> = fields(text)
            .iter()
            .filter(|field| !field.is_empty())
            .map(|field| field.parse::<u16>().ok().map(usize::from))
            .collect();
        match edges.and_then(|edges| <[usize; 4]>::try_from(edges).ok()) {
            Some(edges) if edges[0] <= edges[2] && edges[1] <= edges[3] => {
                Ok(Rectangle { line, edges })
            }
            _ => Err(PuzzleError::at(
                line,
                format!("{} is not a rectangle: top, left, bottom, right", excerpt(text.trim())),
            )),
        }
    };
    text.split([';', '\n', '/'])
        .filter(|text| !text.trim().is_empty())
        .take(MAX_PIECES + 1)
        .map(rectangle)
        .collect()
}

/// The rectangles as pieces labelled from 1. `name` says which list they are.
fn place(rectangles: &[Rectangle], size: Size, name: &str) -> Result<Vec<Piece>, PuzzleError> {
    let mut owners = vec![None; size.cells()];
    let piece =
        |(number, &Rectangle { line, edges: [top, left, bottom, right] }): (usize, &Rectangle)| {
            let fault = |cause| {
                PuzzleError::at(
                    line,
                    format!("block {number} of the {name} ({top},{left},{bottom},{right}) {cause}"),
                )
            };
            if bottom >= size.rows || right >= size.columns {
                return Err(fault(format!("lies outside the board of {size}")));
            }
            let cells: Vec<_> = (top..=bottom)
                .flat_map(|row| (left..=right).map(move |column| size.cell(row, column)))
                .collect();
            if let Some(other) = cells.iter().find_map(|&cell| owners[cell].replace(number)) {
                return Err(fault(format!("overlaps block {other}")));
            }
            let (shape, anchor) = Shape::of(size, &cells);
            Ok(Piece { label: number.to_string(), shape, anchor })
        };
    (1..).zip(rectangles).map(piece).collect()
}

fn board(start: List, end: List, size: Option<Size>) -> Reading {
    let start = start?;
    // Faults of the start come first, even when the end cannot be read.
    let reach = |edge: usize| {
        start
            .iter()
            .chain(end.iter().flatten())
            .map(|block| block.edges[edge] + 1)
            .max()
            .unwrap_or(1)
    };
    let size = size.unwrap_or(Size::new(reach(2), reach(3)));
    check_limits(size, start.len())?;
    let pieces = place(&start, size, "start")?;
    let end = end?;
    let mut board = BlockBoard {
        size,
        walls: vec![false; size.cells()],
        pieces,
        targets: Vec::new(),
        axis_locked: false,
    };
    for (Piece { label, shape, anchor }, rectangle) in
        place(&end, size, "goal")?.into_iter().zip(&end)
    {
        let outline = Size::new(shape.height(), shape.width());
        board.targets.push(Target { shape, anchor, piece: None });
        if board.lacks_piece_for(&board.targets) {
            return Err(PuzzleError::at(
                rectangle.line,
                format!(
                    "block {label} of the goal is {outline}, and the start has no such block left"
                ),
            ));
        }
    }
    board.targets.sort_by_key(|target| target.anchor);
    if board.targets.is_empty() {
        return Err("the goal lists no block".into());
    }
    Ok(Puzzle(Board::Blocks(board)).into())
}

fn given_goal(settings: &Settings, line: usize, otherwise: &str) -> List {
    match &settings.goal {
        Goal::Written { text, .. } => list(text, line).map_err(|fault| fault.within("in --goal")),
        Goal::Named(_) => Err(PuzzleError::at(line, otherwise)),
    }
}

/// Which of [`KEYS`] the line sets, and the value.
pub(super) fn property(line: &Line) -> Option<(usize, &str)> {
    let text = line.text().trim_start();
    let key = KEYS.iter().position(|key| {
        text.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
    })?;
    let value = text[KEYS[key].len()..].strip_prefix(['=', ':', ' ', '\t'])?;
    Some((key, value.trim_start_matches(['=', ':', ' ', '\t'])))
}

impl Reader<'_> {
    /// Reads the rest of the input as Java properties. Each pair of lists is a board.
    pub(super) fn properties(&mut self) {
        let mut lists: [Option<(usize, List)>; 2] = [None, None];
        while let Some(line) = self.cursor.peek(0, Wait::Forever) {
            self.cursor.advance(1);
            if line.kind == Kind::Refused {
                self.refuse(line.number, line.whole.clone());
            }
            let Some((key, value)) = property(&line) else { continue };
            let mut value = value.trim_end().to_owned();
            while value.len() < MAX_LINE_BYTES
                && value.ends_with('\\')
                && value.pop().is_some()
                && let Some(next) = self.cursor.peek(0, Wait::Forever)
            {
                self.cursor.advance(1);
                value.push_str(next.text().trim());
            }
            if lists[key].is_some() {
                self.emit_lists(std::mem::take(&mut lists));
            }
            lists[key] = Some((line.number, list(&value, line.number)));
            if lists.iter().all(Option::is_some) {
                self.emit_lists(std::mem::take(&mut lists));
            }
        }
        self.emit_lists(lists);
    }

    fn emit_lists(&mut self, lists: [Option<(usize, List)>; 2]) {
        match lists {
            [Some((line, start)), end] => {
                let end = end.map_or_else(
                    || given_goal(&self.settings, line, "end.tiles.setup is missing"),
                    |end| end.1,
                );
                self.emit(line, None, Layout::Grid, board(start, end, self.settings.size));
            }
            [None, Some((line, _))] => self.refuse(line, "start.tiles.setup is missing".to_owned()),
            [None, None] => {}
        }
    }

    /// Reads a tray of `size`, whose size line is next, if rectangles follow that line.
    pub(super) fn tray(&mut self, first: &Line, size: Size) -> bool {
        let (mut rows, mut through) = (Vec::new(), 1);
        let is_tray = self.settings.dialect == Some(Dialect::Tray)
            || self.settings.goal.for_blocks().is_some();
        // Four tiles in a row are never all as small as a rectangle's edges for two rows running.
        let is_small = |line: &Line| {
            line.numbers().is_some_and(|edges| {
                edges.iter().all(|&edge| (edge as usize) < size.rows.max(size.columns))
            })
        };
        while rows.len() <= MAX_PIECES
            && let Some(next) = self.cursor.content(through, Wait::Forever)
            && next
                .line
                .numbers()
                .is_some_and(|edges| edges.len() == 4 || is_tray && edges.len() > 2)
        {
            if !is_tray
                && rows.len() < 2
                && (size.cells() == 4 || size.columns == 4 && !is_small(&next.line))
            {
                return false;
            }
            through = next.through;
            rows.push(next.line);
        }
        if rows.is_empty() {
            return false;
        }
        let start = rows
            .iter()
            .map(|row| list(&row.text().replace(';', " "), row.number))
            .collect::<Result<Vec<_>, _>>();
        let end =
            given_goal(&self.settings, first.number, "a tray needs its goal: give --goal FILE");
        self.cursor.advance(through);
        self.emit(
            first.number,
            None,
            Layout::Grid,
            board(start.map(|lists| lists.into_iter().flatten().collect()), end, Some(size)),
        );
        true
    }
}
