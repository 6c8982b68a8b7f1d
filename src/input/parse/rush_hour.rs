//! Rush Hour, as a drawing or as a list of cars.

use super::drawing::Drawing;
use super::labels::{Contents, bar_of, check_room, contents, has_gate_rule, made_up_label};
use crate::input::cells::fields;
use crate::input::entry::{Parsed, Reading};
use crate::input::settings::Settings;
use crate::puzzle::rush_hour::{RUSH_HOUR, exit_anchor, faces_exit, usual_red_car};
use crate::puzzle::{
    Axis, Board, Direction, Draft, Floor, Matching, OTHER_EMPTIES, Placement, PuzzleError,
    PuzzleErrorKind, Rule, Shape, Size, excerpt,
};

pub(super) fn of_drawing(
    start: &Drawing,
    size: Size,
    named: Option<&str>,
    rules: Vec<Rule>,
    settings: &Settings,
) -> Reading {
    let has_capitals = start.cells().any(|cell| cell.starts_with(char::is_uppercase));
    let has_empties = ["", ".", "-", "_", "@", "0"].into_iter().any(|mark| start.has(mark));
    // The cards have a truck O, so that letter is empty only where it cannot be a car.
    let is_o_empty = !has_empties || bar_of(start, size, "o").is_none();
    let is_in_capitals = !has_empties && !start.has("o");
    let is_wall = |label: &str| label == "x" || label == "X" && is_in_capitals && start.has("O");
    let exit = stated_exit(&rules);
    let car = |label: &str| {
        let has_other_car = if label == "x" { has_capitals } else { start.has("A") };
        bar_of(start, size, label).filter(|_| !(is_wall(label) && has_other_car))
    };
    let red = named.or_else(|| red_car(size, exit, car, settings));
    let has_dots = start.has(".");
    let has_gates = has_gate_rule(&rules);
    let floor_of = |cell: &str| match cell {
        _ if Some(cell) == red => None,
        _ if is_wall(cell) => Some(Floor::Wall),
        "-" if has_gates => Some(Floor::Gate),
        "-" | "_" => Some(Floor::Open),
        "o" => is_o_empty.then_some(Floor::Open),
        "O" => is_in_capitals.then_some(Floor::Open),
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
    if !settings.is_stored {
        check_room(&draft)?;
    }
    Ok(Parsed { uses_given_goal: named.is_some(), ..with_exit(draft, red)? })
}

/// A board's own rule comes before those of the settings.
fn stated_exit(rules: &[Rule]) -> Option<Direction> {
    rules.iter().find_map(|rule| if let Rule::Exit(way) = rule { Some(*way) } else { None })
}

/// The red car, if the usual letters settle it. `car` gives a label's shape and anchor.
fn red_car(
    size: Size,
    exit: Option<Direction>,
    car: impl Fn(&str) -> Option<(Shape, usize)>,
    settings: &Settings,
) -> Option<&'static str> {
    let way = exit.unwrap_or(Direction::Right);
    let usual =
        usual_red_car(|label| car(label).is_some_and(|(bar, at)| faces_exit(size, &bar, at, way)));
    let settled = match car("X") {
        None => usual,
        // On a turned board X is still the red car, and `with_exit` says if it cannot leave.
        Some((bar, _)) if usual.is_none() => {
            (exit.is_some() || bar.bar_axis() == Some(Axis::Vertical)).then_some("X")
        }
        Some(_) => usual.filter(|&label| label == "X"),
    };
    if settings.is_stored { settled.or(usual).or(Some("A")) } else { settled }
}

fn no_red_car(cause: String) -> PuzzleError {
    PuzzleError::of_kind(PuzzleErrorKind::NoRedCar, cause).advising("name it with --goal LABEL")
}

/// Sends the red car to the exit, which is at the right unless a rule says otherwise.
fn with_exit(mut draft: Draft, red: Option<&str>) -> Reading {
    let exit = stated_exit(&draft.rules).unwrap_or(Direction::Right);
    let label = red.ok_or_else(|| {
        no_red_car("no car is surely the red one, which is the X, or else an A or R, and lies in the exit's row".into())
    })?;
    let car = draft.start.iter().find(|piece| piece.label == label).ok_or_else(|| {
        no_red_car(format!("Rush Hour needs a red car, and there is no {}", excerpt(label)))
    })?;
    let is_upright = car.shape.bar_axis() == Some(Axis::Vertical);
    if is_upright != exit.is_vertical() {
        let cause = if is_upright {
            "is the red car and stands upright, so it needs the rule `exit up` or `exit down`"
        } else {
            "is the red car and lies in a row, so it needs the rule `exit left` or `exit right`"
        };
        return Err(car.fault(cause).advising("name another with --goal LABEL"));
    }
    draft.goal.push(car.moved_to(exit_anchor(draft.size, &car.shape, car.anchor, exit)));
    draft.rules.retain(|rule| !matches!(rule, Rule::Exit(_)));
    draft.rules.push(Rule::Cars);
    Ok(Board::Blocks(draft.check()?).into())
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
    let side = side.unwrap_or(RUSH_HOUR.rows);
    let size = settings.stated_sizes().next().map_or_else(|| Size::checked(side, side), Ok)?;
    let place = |(number, car): (usize, &Car)| {
        let label = car.label.clone().unwrap_or_else(|| made_up_label(number));
        if car.reach().rows > size.rows || car.reach().columns > size.columns {
            let cause = format!("car {label} lies outside the board of {size}");
            return Err(PuzzleError::at(car.line, cause).advising("a larger board needs --size"));
        }
        let cells = size.rectangle(car.row..car.reach().rows, car.column..car.reach().columns);
        Ok(Placement::new(label, size, &cells, Some(car.line)))
    };
    let start: Vec<_> = cars.iter().enumerate().map(place).collect::<Result<_, _>>()?;
    rules.extend(settings.rules.iter().cloned());
    let exit = stated_exit(&rules);
    let named = settings.block_goal();
    let first = &start[0];
    let red = if cars.iter().any(|car| car.label.is_some()) {
        let car = |label: &str| start.iter().find(|car| car.label == label);
        red_car(size, exit, |label| car(label).map(|car| (car.shape.clone(), car.anchor)), settings)
    } else if named.is_some()
        || faces_exit(size, &first.shape, first.anchor, exit.unwrap_or(Direction::Right))
    {
        Some("A")
    } else {
        let cause = "the first car is the red one, but does not face the exit; rows and columns count from 0, and the cars are A, B, C...";
        return Err(no_red_car(cause.into()));
    };
    let floor = vec![Floor::Open; size.cells()];
    let draft = Draft { size, floor, start, goal: vec![], matching: Matching::Label, rules };
    Ok(Parsed { uses_given_goal: named.is_some(), ..with_exit(draft, named.or(red))? })
}
