//! Blocks given as rectangles: `.properties` files and trays.

use java_properties::{LineContent, PropertiesIter};

use crate::input::cells::fields;
use crate::input::entry::{Parsed, Reading};
use crate::input::settings::{Goal, Settings};
use crate::puzzle::{
    Board, Draft, Floor, MAX_PIECES, Matching, Placement, PuzzleError, Rule, Size, excerpt,
};

pub(in crate::input) const KEYS: [&str; 4] =
    ["start.tiles.setup", "end.tiles.setup", "board.rows", "board.cols"];

struct Rectangle {
    line: usize,
    /// Top, left, bottom and right, inclusive.
    edges: [usize; 4],
}

type List = Result<Vec<Rectangle>, PuzzleError>;

fn rectangle(text: &str, line: usize) -> Result<Rectangle, PuzzleError> {
    let words = fields(text, 16).into_iter().filter(|field| !field.is_empty());
    let edges: Option<Vec<_>> =
        words.map(|word| word.parse::<u16>().ok().map(usize::from)).collect();
    match edges.and_then(|edges| <[usize; 4]>::try_from(edges).ok()) {
        Some(edges) if edges[0] <= edges[2] && edges[1] <= edges[3] => {
            Ok(Rectangle { line, edges })
        }
        _ => {
            let text = excerpt(text.trim());
            Err(PuzzleError::at(
                line,
                format!("{text} is not a rectangle: top, left, bottom, right"),
            ))
        }
    }
}

fn list(text: &str, line: usize) -> List {
    let texts = text.split([';', '\n', '/']).filter(|text| !text.trim().is_empty());
    texts.take(MAX_PIECES + 1).map(|text| rectangle(text, line)).collect()
}

fn given_goal(settings: &Settings, line: usize, otherwise: PuzzleError) -> List {
    match &settings.goal {
        Some(Goal::Written { text, .. }) => list(text, line).map_err(PuzzleError::in_goal),
        _ => Err(otherwise),
    }
}

/// The rectangles as pieces labelled from 1. `name` says which list they are.
fn place(rectangles: &[Rectangle], size: Size, name: &str) -> Result<Vec<Placement>, PuzzleError> {
    let mut owners = vec![None; size.cells()];
    let piece = |(number, &Rectangle { line, edges }): (usize, &Rectangle)| {
        let [top, left, bottom, right] = edges;
        let fault = |cause: String| {
            let block = format!("block {number} of the {name} ({top},{left},{bottom},{right})");
            Err(PuzzleError::at(line, format!("{block} {cause}")))
        };
        if bottom >= size.rows || right >= size.columns {
            return fault(format!("lies outside the board of {size}"));
        }
        let cells = size.rectangle(top..bottom + 1, left..right + 1);
        if let Some(other) = cells.iter().find_map(|&cell| owners[cell].replace(number)) {
            return fault(format!("overlaps block {other}"));
        }
        Ok(Placement::new(number.to_string(), size, &cells, Some(line)))
    };
    (1..).zip(rectangles).map(piece).collect()
}

fn board(start: List, end: List, size: Option<Size>, rules: Vec<Rule>) -> Reading {
    // Faults of the start come first, even when the end cannot be read.
    let start = start?;
    let all = || start.iter().chain(end.iter().flatten());
    let reach = |edge: usize| all().map(|block| block.edges[edge] + 1).max().unwrap_or(1);
    let size = size.map_or_else(|| Size::checked(reach(2), reach(3)), Ok)?;
    let start = place(&start, size, "start")?;
    let goal = place(&end?, size, "goal")?;
    let floor = vec![Floor::Open; size.cells()];
    let board = Draft { size, floor, start, goal, matching: Matching::Shape, rules }.check()?;
    Ok(Board::Blocks(board).into())
}

/// One board's Java properties, which start on line `first`.
pub(in crate::input) fn of_properties(text: &str, first: usize, settings: &Settings) -> Reading {
    let mut values = KEYS.map(|_| None);
    for property in PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8) {
        let property = property.map_err(|fault| {
            let line = first + fault.line_number().unwrap_or(1) - 1;
            PuzzleError::at(line, "this is not a property that Java could read")
        })?;
        let line = first + property.line_number() - 1;
        if let LineContent::KVPair(key, value) = property.consume_content()
            && let Some(index) = KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))
        {
            // As in Java, a key's last value counts.
            values[index] = Some((line, value));
        }
    }
    let [start, end, rows, columns] = values;
    let side = |(line, text): (usize, String)| {
        text.trim().parse().map_err(|_| PuzzleError::at(line, "a board's side is a number"))
    };
    let size = match (rows, columns) {
        (Some(rows), Some(columns)) => Some(Size::checked(side(rows)?, side(columns)?)?),
        (None, None) => settings.size.or(settings.size_line),
        _ => return Err("board.rows and board.cols must both be set, or neither".into()),
    };
    let (line, start) = start.ok_or("start.tiles.setup is missing")?;
    let uses_given_goal = end.is_none();
    let end = match end {
        Some((line, text)) => list(&text, line),
        None => given_goal(settings, line, "end.tiles.setup is missing".into()),
    };
    let parsed = board(list(&start, line), end, size, settings.rules.clone())?;
    Ok(Parsed { uses_given_goal, ..parsed })
}

/// A tray of `size` with a rectangle on each of `rows`, and perhaps rectangles for its goal.
pub(in crate::input) fn of_tray(
    size: Size,
    rows: &[(usize, &str)],
    goal: Option<&[(usize, &str)]>,
    rules: Vec<Rule>,
    settings: &Settings,
) -> Reading {
    let listed =
        |rows: &[(usize, &str)]| rows.iter().map(|&(line, text)| rectangle(text, line)).collect();
    let missing = PuzzleError::from("a tray needs its goal").advising("give --goal FILE");
    let end = goal.map_or_else(|| given_goal(settings, rows[0].0, missing), listed);
    let parsed = board(listed(rows), end, Some(size), [rules, settings.rules.clone()].concat())?;
    Ok(Parsed { uses_given_goal: goal.is_none(), ..parsed })
}
