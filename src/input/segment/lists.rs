//! Where a board that is a list ends: Java properties, a tray's rectangles, or cars.

use super::board::{Context, Form, Found, Lines};
use super::line::{Kind, Line};
use super::lookahead::{Ahead, Lookahead, Wait};
use crate::input::cells::fields;
use crate::input::entry::{Entry, Layout};
use crate::input::parse::rectangles::{self, KEYS};
use crate::input::parse::rush_hour::{self, Car};
use crate::input::settings::Dialect;
use crate::puzzle::{MAX_PIECES, Size};

/// Which of [`KEYS`] the line sets.
fn key_of(line: &Line) -> Option<usize> {
    let key = line.whole.trim_start().split(['=', ':', ' ', '\t']).next()?;
    KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))
}

/// One board's properties. They end at a line that is none, or where another pair of lists begins.
pub(super) fn properties(ahead: &mut Lookahead, first: &Line, context: &Context) -> Option<Found> {
    key_of(first)?;
    // The text up to each key of ours, the lines that it takes, and the key.
    let (mut text, mut keys, mut through) = (String::new(), Vec::new(), 0);
    let has_both = |keys: &[(usize, usize, usize)]| {
        [0, 1].iter().all(|list| keys.iter().any(|key| key.2 == *list))
    };
    let mut goes_on = false;
    loop {
        let is_enough = has_both(&keys) || context.settings.block_goal().is_some();
        let Some(line) =
            ahead.peek(through, if is_enough && !goes_on { Wait::Briefly } else { Wait::Forever })
        else {
            break;
        };
        let is_comment = matches!(line.kind, Kind::Blank | Kind::Comment)
            || line.whole.trim_start().starts_with('#');
        let key = key_of(&line).filter(|_| !goes_on);
        let is_property = line.whole.contains(['=', ':'])
            && line.part.is_none()
            && !super::line::could_be_board(line.text());
        if line.fault().is_some() || !(goes_on || is_comment || key.is_some() || is_property) {
            break;
        }
        keys.extend(key.map(|key| (text.len(), through, key)));
        text.extend([&line.whole, "\n"]);
        (through, goes_on) = (through + 1, !is_comment && line.whole.ends_with('\\'));
        let is_second_board = |&at: &usize| has_both(&keys[..at]) && has_both(&keys[at..]);
        if let Some(mut at) = (1..keys.len()).rfind(is_second_board) {
            // A size directly before the second board is that board's, unless sizes come last here.
            let ends_with_size =
                keys[0].2 < 2 && keys[..at].iter().skip_while(|key| key.2 < 2).count() <= 2;
            while keys[at - 1].2 >= 2 && !ends_with_size {
                at -= 1;
            }
            text.truncate(keys[at].0);
            through = keys[at].1;
            break;
        }
    }
    let board = rectangles::of_properties(&text, first.number, &context.settings);
    Some(Found::new(Entry::new(first.number, Layout::Grid, board), through.max(1)))
}

/// The run of lines after `through` that pass `test`.
fn run(
    ahead: &mut Lookahead,
    through: usize,
    wait: Wait,
    test: impl Fn(&Ahead) -> bool,
) -> Option<Lines> {
    let mut lines: Vec<Ahead> = Vec::new();
    while lines.len() <= MAX_PIECES
        && let Some(next) = ahead.content(lines.last().map_or(through, |last| last.through), wait)
        && next.line.part.is_none()
        && test(&next)
    {
        lines.push(next);
    }
    (!lines.is_empty()).then_some(Lines { form: Form::Rows, lines })
}

/// A tray of `size`, whose size line is `first`, if rectangles follow that line.
pub(super) fn tray(
    ahead: &mut Lookahead,
    first: &Ahead,
    size: Size,
    context: &Context,
) -> Option<Found> {
    let settings = &context.settings;
    let is_tray = settings.is(Dialect::Tray) || settings.block_goal().is_some();
    let is_rectangle = |next: &Ahead| {
        next.line.numbers().is_some_and(|edges| edges.len() == 4 || is_tray && edges.len() > 2)
    };
    // Four tiles in a row are never all as small as a rectangle's edges for two rows running.
    let mut through = first.through;
    for _ in 0..if is_tray { 0 } else { 2 } {
        let Some(next) = ahead.content(through, Wait::Forever).filter(is_rectangle) else { break };
        let is_small =
            next.line.numbers()?.iter().all(|&edge| (edge as usize) < size.rows.max(size.columns));
        (size.cells() != 4 && is_small
            || size.cells() != 4 && size.columns != 4 && through > first.through)
            .then_some(())?;
        through = next.through;
    }
    let start = run(ahead, first.through, Wait::Forever, is_rectangle)?;
    let heading = ahead
        .content(start.through(), Wait::Briefly)
        .filter(|next| context.begins_goal(&next.line));
    let goal = heading.and_then(|heading| run(ahead, heading.through, Wait::Forever, is_rectangle));
    let mut through = goal.as_ref().unwrap_or(&start).through();
    let rules = context.rules_after(ahead, &mut through, Wait::Briefly);
    let goal_rows = goal.as_ref().map(Lines::rows);
    let board = rules.and_then(|rules| {
        rectangles::of_tray(size, &start.rows(), goal_rows.as_deref(), rules, settings)
    });
    Some(Found::new(Entry::new(first.line.number, Layout::Grid, board), through))
}

fn is_like_car(line: &Line) -> bool {
    let words = fields(line.text(), 6);
    let has_way = words.iter().any(|word| ["h", "v", "H", "V"].contains(word));
    has_way
        && words.iter().filter(|word| word.parse::<u16>().is_ok()).count() >= 2
        && words.len() < 6
}

/// Lines of `column row h|v length`, perhaps under the board's side and closed by `.`.
pub(super) fn cars(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Option<Found> {
    let number = first.line.lone_number().filter(|&side| side < 100 && first.line.width() < 3);
    let before = if number.is_some() { first.through } else { first.through - 1 };
    let is_car = |next: &Ahead| Car::of_line(next.line.text(), 0).is_ok();
    let opening = ahead.content(before, Wait::Briefly).filter(|next| is_like_car(&next.line))?;
    (is_car(&opening)
        || ahead.content(opening.through, Wait::Briefly).is_some_and(|next| is_car(&next)))
    .then_some(())?;
    let is_listed = |next: &Ahead| {
        let is_damaged = next.line.numbers().is_some_and(|numbers| numbers.len() < 6);
        next.through == opening.through
            || !next.after_blank && (is_like_car(&next.line) || is_damaged)
    };
    let list = run(ahead, before, Wait::Briefly, is_listed)?;
    let closing = ahead
        .content(list.through(), Wait::Briefly)
        .filter(|next| crate::input::cells::unpadded(next.line.text()) == ".");
    // Where no `.` closes the list, the number may count the cars or the boards.
    let side = number.filter(|&number| closing.is_some() || number != list.lines.len());
    side.is_none_or(|side| side >= 5 || closing.is_some()).then_some(())?;
    let cars: Result<Vec<_>, _> =
        list.rows().into_iter().map(|(line, text)| Car::of_line(text, line)).collect();
    let board = cars.and_then(|cars| rush_hour::of_cars(&cars, side, &context.settings));
    let through = closing.map_or(list.through(), |closing| closing.through);
    Some(Found::new(Entry::new(opening.line.number, Layout::Grid, board), through))
}
