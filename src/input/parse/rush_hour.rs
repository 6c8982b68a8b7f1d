//! Rush Hour, as a drawing or as a list of cars.

use super::drawing::Drawing;
use super::labels::{Contents, contents, made_up_label};
use crate::input::cells::fields;
use crate::input::entry::{Parsed, Reading, Remark};
use crate::input::settings::Settings;
use crate::puzzle::rush_hour::{RUSH_HOUR, exit_anchor, faces_exit, usual_red_car};
use crate::puzzle::{
    Axis, Board, Direction, Draft, Floor, Matching, OTHER_EMPTIES, Placement, PuzzleError, Rule,
    Shape, Size, excerpt,
};

/// The shape and anchor of the cells marked `mark`, if they are one bar.
pub(super) fn bar_of(drawing: &Drawing, size: Size, mark: &str) -> Option<(Shape, usize)> {
    let marked = drawing.cells().enumerate().filter(|(_, cell)| *cell == mark);
    let cells: Vec<_> = marked.map(|(cell, _)| cell).collect();
    (cells.len() > 1).then(|| Shape::of(size, &cells)).filter(|bar| bar.0.bar_axis().is_some())
}

pub(super) fn of_drawing(
    start: &Drawing,
    size: Size,
    named: Option<&str>,
    rules: Vec<Rule>,
) -> Reading {
    let has = |mark: &str| start.cells().any(|cell| cell == mark);
    let exit = stated_exit(&rules).unwrap_or(Direction::Right);
    let lies_in_exit_row = |label: &str| {
        bar_of(start, size, label).is_some_and(|(bar, at)| faces_exit(size, &bar, at, exit))
    };
    let red = named.or_else(|| usual_red_car(lies_in_exit_row));
    let has_dots = has(".");
    let has_empties = [".", "-", "_", "@", "0"].into_iter().any(has);
    let has_gates = rules.iter().any(|rule| matches!(rule, Rule::Gate(_)));
    // The cards have a truck O, so that letter is empty only where it cannot be a car.
    let is_truck = |label| has_empties && bar_of(start, size, label).is_some();
    let is_o_empty = !is_truck("o");
    let is_capital_empty = !has_empties && !has("o");
    let floor_of = |cell: &str| match cell {
        _ if Some(cell) == red => None,
        "x" => Some(Floor::Wall),
        "-" if has_gates => Some(Floor::Gate),
        "-" | "_" => Some(Floor::Open),
        "o" => is_o_empty.then_some(Floor::Open),
        "O" => is_capital_empty.then_some(Floor::Open),
        _ => (!has_dots && OTHER_EMPTIES.contains(&cell)).then_some(Floor::Open),
    };
    let Contents { floor, pieces } = contents(start, size, floor_of);
    if let Some(piece) = pieces.iter().find(|piece| piece.shape.bar_axis().is_none()) {
        return Err(piece.fault(
            "is not a Rush Hour car, which is straight and at least two cells long; other blocks need a goal after `->`",
        ));
    }
    let draft =
        Draft { size, floor, start: pieces, goal: vec![], matching: Matching::Label, rules };
    Ok(Parsed { uses_given_goal: named.is_some(), ..with_exit(draft, red)? })
}

/// A board's own rule comes before those of the settings.
fn stated_exit(rules: &[Rule]) -> Option<Direction> {
    rules.iter().find_map(|rule| if let Rule::Exit(way) = rule { Some(*way) } else { None })
}

/// Sends the red car to the exit, which is at the right unless a rule says otherwise.
fn with_exit(mut draft: Draft, red: Option<&str>) -> Reading {
    let stated = stated_exit(&draft.rules);
    let exit = stated.unwrap_or(Direction::Right);
    let named = |label: &str| draft.start.iter().find(|piece| piece.label == label);
    let is_upright = |car: &Placement| car.shape.bar_axis() == Some(Axis::Vertical);
    // An X that does not face the usual exit is still the red car of a turned board.
    let turned = named("X").filter(|car| stated.is_some() || is_upright(car)).map(|_| "X");
    let label = red.or(turned).unwrap_or("A");
    let car = named(label).ok_or_else(|| {
        let cause = format!("Rush Hour needs a red car, and there is no {}", excerpt(label));
        PuzzleError::from(cause).advising("name it with --goal LABEL")
    })?;
    if is_upright(car) != exit.is_vertical() {
        let cause = if is_upright(car) {
            "is the red car and stands upright, so it needs the rule `exit up` or `exit down`"
        } else {
            "is the red car and lies in a row, so it needs the rule `exit left` or `exit right`"
        };
        return Err(car.fault(cause).advising("name another with --goal LABEL"));
    }
    let anchor = exit_anchor(draft.size, &car.shape, car.anchor, exit);
    let remark = if red.or(turned).is_none() {
        Some(Remark::RedCarOutsideExitRow)
    } else {
        (anchor == car.anchor && stated.is_none()).then_some(Remark::StartsAtExit)
    };
    draft.goal.push(Placement { anchor, ..car.clone() });
    draft.rules.retain(|rule| !matches!(rule, Rule::Exit(_)));
    draft.rules.push(Rule::Cars);
    Ok(Parsed { remark, ..Board::Blocks(draft.check()?).into() })
}

/// One line of a list of cars.
pub(in crate::input) struct Car {
    line: usize,
    label: Option<String>,
    /// From 0.
    row: usize,
    column: usize,
    extent: Size,
}

impl Car {
    /// `column row h|v length`, counting from 0.
    pub fn of_line(text: &str, line: usize) -> Result<Self, PuzzleError> {
        let mut words = fields(text, 16);
        words.retain(|word| !word.is_empty());
        let car = words.try_into().ok().and_then(|words| Self::new(None, words, 0, line));
        let cause =
            || format!("{} is not a car: column, row, h or v, length", excerpt(text.trim()));
        car.ok_or_else(|| PuzzleError::at(line, cause()))
    }

    pub fn new(label: Option<&str>, words: [&str; 4], first: usize, line: usize) -> Option<Self> {
        let [column, row, way, length] = words;
        let number = |word: &str| word.parse::<u16>().ok().map(usize::from);
        let length = number(length).filter(|&length| length > 1)?;
        let extent = match way.to_ascii_lowercase().as_str() {
            "h" | "horizontal" => Size::new(1, length),
            "v" | "vertical" => Size::new(length, 1),
            _ => return None,
        };
        let row = number(row)?.checked_sub(first)?;
        let column = number(column)?.checked_sub(first)?;
        Some(Self { line, label: label.map(str::to_owned), row, column, extent })
    }

    fn reach(&self) -> Size {
        Size::new(self.row + self.extent.rows, self.column + self.extent.columns)
    }
}

/// Without labels, the first car is the red one. `side` is the board's, if the list states it.
pub(in crate::input) fn of_cars(
    cars: &[Car],
    side: Option<usize>,
    mut rules: Vec<Rule>,
    settings: &Settings,
) -> Reading {
    let reach = cars.iter().map(|car| car.reach().rows.max(car.reach().columns)).max();
    let side = side.unwrap_or(reach.unwrap_or(0).max(RUSH_HOUR.rows));
    let given = settings.size.or(settings.size_line);
    let size = given.map_or_else(|| Size::checked(side, side), Ok)?;
    let place = |(number, car): (usize, &Car)| {
        let label = car.label.clone().unwrap_or_else(|| made_up_label(number));
        if car.reach().rows > size.rows || car.reach().columns > size.columns {
            let cause = format!("car {label} lies outside the board of {size}");
            return Err(PuzzleError::at(car.line, cause));
        }
        let cells = size.rectangle(car.row..car.reach().rows, car.column..car.reach().columns);
        Ok(Placement::new(label, size, &cells, Some(car.line)))
    };
    let start: Vec<_> = cars.iter().enumerate().map(place).collect::<Result<_, _>>()?;
    rules.extend(settings.rules.iter().cloned());
    let exit = stated_exit(&rules).unwrap_or(Direction::Right);
    let lies_in_exit_row = |label: &str| {
        start.iter().any(|car| car.label == label && faces_exit(size, &car.shape, car.anchor, exit))
    };
    let first = cars.iter().all(|car| car.label.is_none()).then_some("A");
    let named = settings.block_goal();
    let red = named.or(first).or_else(|| usual_red_car(lies_in_exit_row));
    let floor = vec![Floor::Open; size.cells()];
    let parsed = with_exit(
        Draft { size, floor, start, goal: vec![], matching: Matching::Label, rules },
        red,
    )?;
    let is_guessed = given.is_none() && size != RUSH_HOUR;
    let remark = parsed.remark.clone().or(is_guessed.then_some(Remark::SizeFromCars));
    Ok(Parsed { remark, uses_given_goal: named.is_some(), ..parsed })
}
