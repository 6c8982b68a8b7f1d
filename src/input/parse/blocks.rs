//! Drawings of blocks: grids with a goal, and Klotski.

use super::drawing::{Drawing, no_square};
use super::labels::{Contents, arrow_pieces, contents};
use super::rush_hour;
use crate::input::entry::{Parsed, Reading, Remark};
use crate::input::settings::{Dialect, Settings};
use crate::puzzle::{
    BlockBoard, Board, Draft, Floor, Matching, OTHER_EMPTIES, Placement, PuzzleError, Rule, Shape,
    Size,
};

pub(in crate::input) const KLOTSKI: Size = Size::new(5, 4);
const NO_GOAL: &str = "the blocks have no goal; only Rush Hour, and 5x4 Klotski with one 2x2 block, need none drawn after `->`";

/// What a board states besides its drawings.
pub(super) struct Stated {
    pub size: Option<Size>,
    pub matching: Option<Matching>,
    pub rules: Vec<Rule>,
}

/// Whether a goal has more empty cells than a slip in a goal for tiles would leave.
pub(super) fn is_partial(goal: &Drawing) -> bool {
    goal.cells().filter(|cell| *cell == "." || OTHER_EMPTIES.contains(cell)).count() > 2
}

fn usual_size(count: usize) -> Result<Size, PuzzleError> {
    match Size::square_of(count) {
        Some(square) => Size::checked(square.rows, square.columns),
        None if count == KLOTSKI.cells() => Ok(KLOTSKI),
        None if (2..=count.isqrt()).all(|side| !count.is_multiple_of(side)) => {
            Size::checked(1, count)
        }
        None => Err(no_square(count)),
    }
}

pub(super) fn board(
    start: &Drawing,
    own_goal: Option<&Drawing>,
    mut stated: Stated,
    settings: &Settings,
) -> Reading {
    let count = start.count();
    let given = settings.block_goal().filter(|_| own_goal.is_none());
    let red_car = given.filter(|&label| start.cells().any(|cell| cell == label) && count > 1);
    let given =
        given.filter(|_| red_car.is_none()).map(|text| Drawing::of_text(text, start.line()));
    let goal = own_goal.or(given.as_ref());
    let goal_size = goal.and_then(|goal| goal.shown().ok()?).filter(|size| size.cells() == count);
    let known = start.known_size(stated.size, settings)?.or(goal_size);
    let size = known.map_or_else(|| usual_size(count), Ok)?;

    let is_rush_hour = settings.is(Dialect::RushHour);
    stated.rules.extend(settings.rules.iter().cloned());
    // A short word on its own is more likely a stray row than a tiny Rush Hour.
    let is_square = size.rows == size.columns && (known.is_some() || count >= 16);
    if goal.is_none() && (is_square || is_rush_hour) {
        return rush_hour::of_drawing(start, size, red_car, stated.rules);
    }
    if let Some(label) = red_car {
        return Err(format!("the goal {label} names a red car, but this is not Rush Hour").into());
    }
    stated.rules.extend(is_rush_hour.then_some(Rule::Cars));
    let mut draft = start_of(start, size, stated.rules)?;
    let Some(goal) = goal else {
        return set_klotski_goal(&mut draft)
            .and_then(|()| Ok(Board::Blocks(draft.check()?).into()));
    };
    let matching = stated.matching.or(settings.matching);
    set_goal(&mut draft, start, goal, matching).map_err(|fault| fault.or_at(goal.line()))?;
    let is_moved = |(one, other): (&Placement, &Placement)| one.label != other.label;
    let moves_labels = matching.is_none() && draft.start.iter().zip(&draft.goal).any(is_moved);
    let board = draft.check()?;
    let remark = if moves_labels && board.matching == Matching::Shape && board.position().is_goal()
    {
        Some(Remark::SolvedByShape)
    } else {
        is_like_rush_hour(&board).then_some(Remark::BarsAreFree)
    };
    Ok(Parsed { remark, uses_given_goal: given.is_some(), ..Board::Blocks(board).into() })
}

fn is_like_rush_hour(board: &BlockBoard) -> bool {
    let mut pieces = board.pieces.iter();
    pieces.all(|piece| piece.shape.bar_axis().is_some() && piece.mobility.axis.is_none())
        && board.pieces.len() > 1
}

fn has_gate_rule(rules: &[Rule]) -> bool {
    rules.iter().any(|rule| matches!(rule, Rule::Gate(_)))
}

/// Under the rule `cars`, Rush Hour's own marks for an empty cell and a wall hold too.
fn marks(start: &Drawing, size: Size, rules: &[Rule]) -> impl Fn(&str) -> Option<Floor> + use<> {
    let has = |mark: &str| start.cells().any(|cell| cell == mark);
    let (has_dots, has_gates) = (has("."), has_gate_rule(rules));
    let is_fogleman = rules.contains(&Rule::Cars)
        && !has_dots
        && has("o")
        && rush_hour::bar_of(start, size, "o").is_none();
    move |cell| match cell {
        "-" => Some(if has_gates { Floor::Gate } else { Floor::Open }),
        "o" if is_fogleman => Some(Floor::Open),
        "x" if is_fogleman => Some(Floor::Wall),
        _ => (!has_dots && OTHER_EMPTIES.contains(&cell)).then_some(Floor::Open),
    }
}

fn start_of(start: &Drawing, size: Size, mut rules: Vec<Rule>) -> Result<Draft, PuzzleError> {
    let has = |mark: &str| start.cells().any(|cell| cell == mark);
    if has("-") && !has_gate_rule(&rules) {
        if has(".") && has("*") {
            rules.push(Rule::Gate(vec!["*".to_owned()]));
        } else if has(".") || OTHER_EMPTIES.into_iter().any(has) {
            return Err(
                "`-` is a gate here, but no rule `gate` says which pieces may cover it".into()
            );
        }
    }
    let Contents { floor, pieces } = contents(start, size, marks(start, size, &rules));
    Ok(Draft { size, floor, start: pieces, goal: Vec::new(), matching: Matching::Label, rules })
}

fn set_goal(
    draft: &mut Draft,
    start: &Drawing,
    goal: &Drawing,
    matching: Option<Matching>,
) -> Result<(), PuzzleError> {
    let size = draft.size;
    match goal.shown().map_err(|fault| fault.within("in the goal"))? {
        Some(other) if other != size => {
            return Err(format!("the board is {size}, but its goal is {other}").into());
        }
        None if goal.count() != size.cells() => {
            let (own, other) = (size.cells(), goal.count());
            return Err(format!("the board has {own} cells, but its goal has {other}").into());
        }
        _ => {}
    }
    let start_marks = marks(start, size, &draft.rules);
    let is_label = |cell: &str| draft.start.iter().any(|piece| piece.label == cell);
    let empties: Vec<_> = OTHER_EMPTIES.into_iter().filter(|mark| !is_label(mark)).collect();
    let floor_of = |cell: &str| match OTHER_EMPTIES.contains(&cell) {
        true => empties.contains(&cell).then_some(Floor::Open),
        false => start_marks(cell),
    };
    let Contents { floor, pieces } = contents(goal, size, floor_of);
    for (cell, (drawn, text)) in floor.into_iter().zip(start.cells()).enumerate() {
        let is_covered = text != "." && start_marks(text).is_none();
        match (drawn, draft.floor[cell]) {
            (Floor::Open, _) | (Floor::Wall, Floor::Wall) | (Floor::Gate, Floor::Gate) => {}
            (Floor::Gate, Floor::Open) if is_covered => draft.floor[cell] = Floor::Gate,
            _ => {
                let cause = "the goal has a wall or a gate where the start has none";
                return Err(PuzzleError::at(goal.line_of(cell), cause));
            }
        }
    }
    let may_split = draft.rules.contains(&Rule::Split);
    if let Some(piece) = pieces.iter().find(|piece| !may_split && !piece.shape.is_connected()) {
        return Err(piece.fault("of the goal is split"));
    }
    let has_alike = draft.rules.iter().any(|rule| matches!(rule, Rule::Alike(_)));
    let is_whole = pieces.len() == draft.start.len() && !has_alike;
    draft.matching = match matching {
        _ if arrow_pieces(start, size).is_some() => Matching::Shape,
        Some(matching) => matching,
        None if is_whole => Matching::Shape,
        None => Matching::Label,
    };
    draft.goal = pieces;
    Ok(())
}

fn set_klotski_goal(draft: &mut Draft) -> Result<(), PuzzleError> {
    let (square, exit) = Shape::of(KLOTSKI, &[13, 14, 17, 18]);
    let mut squares = draft.start.iter().filter(|piece| piece.shape == square);
    let (Some(piece), None, KLOTSKI) = (squares.next(), squares.next(), draft.size) else {
        let split = draft.start.iter().find(|piece| !piece.shape.is_connected());
        let split = split.filter(|_| draft.size == KLOTSKI).map(|piece| piece.fault("is split"));
        return Err(split.unwrap_or(PuzzleError::from(NO_GOAL).advising("or give --goal")));
    };
    draft.goal.push(Placement { anchor: exit, ..piece.clone() });
    Ok(())
}
