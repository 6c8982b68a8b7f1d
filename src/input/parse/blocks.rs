//! Drawings of blocks: grids with a goal, and Klotski.

use super::drawing::{Drawing, KLOTSKI, no_square};
use super::labels::{Contents, check_room, contents, has_gate_rule, marks};
use super::{goal_drawing, rush_hour};
use crate::input::entry::{Parsed, Reading};
use crate::input::settings::{Dialect, Settings};
use crate::puzzle::rush_hour::could_be_cars;
use crate::puzzle::{
    Board, Draft, Matching, OTHER_EMPTIES, Placement, PuzzleError, PuzzleErrorKind, Rule, Shape,
    Size,
};

/// What a board states besides its drawings.
#[derive(Clone, Default)]
pub(in crate::input) struct Stated {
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
    let given = given.map(|text| (text, Drawing::of_text(text, start.line())));
    let goal = own_goal.or(given.as_ref().map(|given| &given.1));
    // A goal of one label names the red car.
    let own_label = own_goal.filter(|goal| goal.count() == 1).and_then(|goal| goal.cells().next());
    let red_car = own_label.or(given.as_ref().map(|given| given.0));
    let red_car = red_car.filter(|&label| count > 1 && start.has(label));
    let goal = goal.filter(|_| red_car.is_none());
    let goal_size = goal.and_then(|goal| goal.shown().ok()?).filter(|size| size.cells() == count);
    let known = start.known_size(stated.size, settings)?.or(goal_size);
    let size = known.map_or_else(|| usual_size(count, settings), Ok)?;

    let is_rush_hour = settings.is(Dialect::RushHour);
    stated.rules.extend(settings.rules.iter().cloned());
    // A short word on its own is more likely a stray row than a tiny Rush Hour.
    let is_square = size.rows == size.columns && (known.is_some() || count >= 16);
    let has_exit = stated.rules.iter().any(|rule| matches!(rule, Rule::Exit(_)));
    let needs_goal =
        |rule: &&Rule| matches!(rule, Rule::Single) || is_square && **rule == Rule::Free;
    if let Some(rule) = stated.rules.iter().find(needs_goal).filter(|_| goal.is_none()) {
        return Err(no_goal(&format!("the rule `{rule}` needs a goal drawn after `->`")));
    }
    if goal.is_none() && (is_square || is_rush_hour || has_exit) {
        let parsed = rush_hour::of_drawing(start, size, red_car, stated.rules, settings)?;
        return Ok(Parsed { uses_given_goal: given.is_some(), ..parsed });
    }
    if let Some(label) = red_car {
        return Err(format!("the goal {label} names a red car, but this is not Rush Hour").into());
    }
    stated.rules.extend(is_rush_hour.then_some(Rule::Cars));
    let mut draft = start_of(start, size, stated.rules)?;
    // A full board that we print says how it is matched, and so is no slip.
    if stated.matching.is_none() && !settings.is_stored {
        check_room(&draft)?;
    }
    match goal {
        None => set_klotski_goal(&mut draft)?,
        Some(goal) => {
            goal_drawing::set_goal(&mut draft, start, goal)
                .map_err(|fault| fault.or_at(goal.line()))?;
            if !settings.is_stored {
                check_cars_or_free(&draft)?;
            }
            draft.matching = match stated.matching.or(settings.matching) {
                Some(matching) if !goal_drawing::is_unlabelled(start, size) => matching,
                _ => goal_drawing::matching(&draft, start, settings.is_stored)?,
            };
        }
    }
    Ok(Parsed { uses_given_goal: given.is_some(), ..Board::Blocks(draft.check()?).into() })
}

fn no_goal(cause: &str) -> PuzzleError {
    PuzzleError::of_kind(PuzzleErrorKind::NoGoal, cause).advising("or give --goal")
}

fn check_cars_or_free(draft: &Draft) -> Result<(), PuzzleError> {
    let is_said =
        draft.rules.iter().any(|rule| matches!(rule, Rule::Cars | Rule::Free | Rule::Single));
    if is_said || !could_be_cars(draft.size, draft.start.iter().map(|piece| &piece.shape)) {
        return Ok(());
    }
    let cause = "these bars may be Rush Hour's cars, or may slide sideways too: write `with cars` or `with free` after the goal";
    Err(PuzzleError::ambiguous(cause).advising("or give --rules"))
}

fn start_of(start: &Drawing, size: Size, mut rules: Vec<Rule>) -> Result<Draft, PuzzleError> {
    let mut empties = OTHER_EMPTIES.into_iter().chain(["-1"]).filter(|mark| start.has(mark));
    let empty = empties.next();
    if let Some((one, other)) = empty.zip(empties.next()).filter(|_| !start.has(".")) {
        let cause =
            format!("`{one}` and `{other}` could both be empty: mark the empty cells with `.`");
        return Err(PuzzleError::ambiguous(cause));
    }
    if start.has("-") && !has_gate_rule(&rules) {
        if start.has(".") && start.has("*") {
            rules.push(Rule::Gate(vec!["*".to_owned()]));
        } else if start.has(".") || empty.is_some() {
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
    let is_odd = |piece: &&Placement| {
        !piece.shape.is_rectangle() || piece.shape.height() > 2 || piece.shape.width() > 2
    };
    let mut squares = draft.start.iter().filter(|piece| piece.shape == square);
    match (draft.size, draft.start.iter().find(is_odd), squares.next(), squares.next()) {
        (KLOTSKI, Some(odd), ..) if !odd.shape.is_connected() => Err(odd.split_fault()),
        (KLOTSKI, Some(odd), ..) => Err(odd.fault(
            "has none of Klotski's four shapes: give each piece its own label, or draw a goal after `->`",
        )),
        (KLOTSKI, None, Some(piece), None) => {
            draft.goal.push(piece.moved_to(exit));
            Ok(())
        }
        _ => Err(no_goal(
            "the blocks have no goal; only Rush Hour, and 5x4 Klotski with one 2x2 block, need none drawn after `->`",
        )),
    }
}
