//! Drawings of blocks: grids with a goal, and Klotski.

use super::drawing::{Drawing, no_square};
use super::goal_drawing::{self, ANYTHING, is_empty_mark};
use super::labels::{Contents, contents};
use super::{rush_hour, tiles};
use crate::input::cells::tile;
use crate::input::entry::{LabelCheck, Parsed, Reading, Remark};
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

fn usual_size(count: usize, settings: &Settings) -> Result<Size, PuzzleError> {
    match Size::square_of(count) {
        Some(square) => Size::checked(square.rows, square.columns),
        None if count == KLOTSKI.cells() => Ok(KLOTSKI),
        None if (2..=count.isqrt()).all(|side| !count.is_multiple_of(side)) => {
            Size::checked(1, count)
        }
        None => settings.title_size_for(count).ok_or_else(|| no_square(count)),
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
    let size = known.map_or_else(|| usual_size(count, settings), Ok)?;

    let is_rush_hour = settings.is(Dialect::RushHour);
    stated.rules.extend(settings.rules.iter().cloned());
    // A short word on its own is more likely a stray row than a tiny Rush Hour.
    let is_square = size.rows == size.columns && (known.is_some() || count >= 16);
    let has_exit = stated.rules.iter().any(|rule| matches!(rule, Rule::Exit(_)));
    if goal.is_none() && stated.rules.contains(&Rule::Single) {
        return Err("the rule `single` needs a goal drawn after `->`".into());
    }
    if goal.is_none() && (is_square || is_rush_hour || has_exit) {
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
    goal_drawing::set_goal(&mut draft, start, goal).map_err(|fault| fault.or_at(goal.line()))?;
    draft.matching = goal_drawing::matching(&draft, start, matching);
    let label_check = (matching.is_none() && draft.matching == Matching::Shape).then(|| {
        let anchors = goal_drawing::labelled_anchors(&draft);
        Box::new(LabelCheck { anchors, is_like_tiles: goal_drawing::is_like_tiles(&draft) })
    });
    let board = draft.check()?;
    let is_misplaced = label_check.as_ref().is_some_and(|check| !check.holds(&board.anchors()));
    let has = |drawing: &Drawing| drawing.cells().any(|cell| cell == ANYTHING);
    let remark = if is_misplaced && board.position().is_goal() {
        Some(Remark::SolvedByShape)
    } else if has(goal) && !has(start) && goal.cells().any(is_empty_mark) {
        Some(Remark::EmptyIsNotDemanded)
    } else {
        is_like_rush_hour(&board).then_some(Remark::BarsAreFree)
    };
    let uses_given_goal = given.is_some();
    Ok(Parsed { remark, label_check, uses_given_goal, ..Board::Blocks(board).into() })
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
pub(super) fn marks(
    start: &Drawing,
    size: Size,
    rules: &[Rule],
) -> impl Fn(&str) -> Option<Floor> + use<> {
    let has = |mark: &str| start.cells().any(|cell| cell == mark);
    let has_dots = has(".");
    let has_gates = has_gate_rule(rules);
    let is_fogleman = rules.contains(&Rule::Cars)
        && !has_dots
        && has("o")
        && rush_hour::bar_of(start, size, "o").is_none();
    // Numbered tiles may spell their blanks in any way, if nothing else is empty.
    let is_numbered =
        !start.has_bars && !start.cells().any(is_empty_mark) && tiles::is_likely(start);
    move |cell| match cell {
        "-" => Some(if has_gates { Floor::Gate } else { Floor::Open }),
        "o" if is_fogleman => Some(Floor::Open),
        "x" if is_fogleman => Some(Floor::Wall),
        _ if is_numbered && tile(cell) == Some(0) => Some(Floor::Open),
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

fn set_klotski_goal(draft: &mut Draft) -> Result<(), PuzzleError> {
    let (square, exit) = Shape::of(KLOTSKI, &[13, 14, 17, 18]);
    let mut squares = draft.start.iter().filter(|piece| piece.shape == square);
    let (Some(piece), None, KLOTSKI) = (squares.next(), squares.next(), draft.size) else {
        let split = draft.start.iter().find(|piece| !piece.shape.is_connected());
        let split = split.filter(|_| draft.size == KLOTSKI).map(Placement::split_fault);
        return Err(split.unwrap_or(PuzzleError::from(NO_GOAL).advising("or give --goal")));
    };
    draft.goal.push(Placement { anchor: exit, ..piece.clone() });
    Ok(())
}
