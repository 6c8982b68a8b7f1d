//! Reads the boards that list a piece a line: trays, which begin as a size line does, and cars.

use super::boards::Boards;
use super::frame::Frame;
use super::lists;
use crate::input::cells::unpadded;
use crate::input::entry::{Entry, Layout, Reading};
use crate::input::line::Line;
use crate::input::parse::rush_hour::{self, Car};
use crate::input::parse::{Stated, record, rectangles};
use crate::input::settings::Dialect;
use crate::input::stream::Wait;
use crate::puzzle::Size;
use std::sync::Arc;

/// Lists of cars and of rectangles have no use for a goal or a setting above them.
pub(super) fn unless_shared(shared: &record::Shared, board: Reading) -> Reading {
    match shared.first() {
        Some((name, _)) => {
            Err(format!("the `{name}` above does not apply to a list of cars or rectangles").into())
        }
        None => board,
    }
}

/// A size line, which heads a tray if rectangles follow it.
pub(super) fn read_size(boards: &mut Boards, line: &Arc<Line>, size: Size) {
    let settings = &boards.state.settings;
    let is_given = settings.is(Dialect::Tray)
        || settings.block_goal().is_some_and(|goal| !goal.contains(['.', '?']));
    let is_rectangle =
        |next: &Arc<Line>| lists::is_rectangle(next, size) || is_given && next.tiles.len() == 4;
    let top = boards.stream.after(line, Wait::Forever).filter(is_rectangle);
    let is_tray = |top: &Arc<Line>| {
        let second = boards.stream.after(top, if is_given { Wait::Never } else { Wait::Forever });
        is_given
            || second
                .is_none_or(|second| second.tiles.len() != 4 || lists::is_rectangle(&second, size))
    };
    let Some(top) = top.filter(is_tray) else {
        boards.state.headings.add_size(line, size);
        boards.state.settings.size_line = Some(size);
        if let Some(last) = &mut boards.state.last {
            last.height = None;
            last.size = Some(size);
        }
        return boards.stream.pass(line);
    };
    let start = lists::rectangles(&mut boards.stream, &top);
    let heading = boards.stream.after(start.last(), Wait::Briefly).filter(|next| next.is_goal());
    let top = heading.and_then(|heading| boards.top_of_goal(&heading, None));
    let goal = top.map(|top| lists::rectangles(&mut boards.stream, &top));
    let mut last = Arc::clone(goal.as_ref().unwrap_or(&start).last());
    let mut stated = Stated::default();
    let board = boards.read_rules(&mut last, Wait::Briefly, &mut stated).and_then(|()| {
        let goal = goal.as_ref().map(Frame::rows);
        rectangles::of_tray(
            size,
            &start.rows(),
            goal.as_deref(),
            stated.rules,
            &boards.state.settings,
        )
    });
    let board = unless_shared(&boards.state.headings.shared, board);
    boards.emit(&last, Entry::new(line.number, Layout::Grid, board));
    boards.state.before_goal = boards.stream.entries();
}

/// Lines of `column row h|v length`, perhaps under the board's side and closed by `.`.
pub(super) fn read_cars(boards: &mut Boards, first: &Arc<Line>) {
    let list = lists::cars(&mut boards.stream, first);
    let closing =
        boards.stream.after(list.last(), Wait::Briefly).filter(|next| unpadded(next.text()) == ".");
    // Where no `.` closes the list, a number above it may count the cars or the boards.
    let is_own = |number| closing.is_some() && number > 4 || number == list.lines.len();
    let number = boards.state.headings.take_number_if(&boards.stream, is_own);
    let side = number.filter(|_| closing.is_some());
    let mut last = closing.unwrap_or_else(|| Arc::clone(list.last()));
    let mut stated = Stated::default();
    let board = boards.read_rules(&mut last, Wait::Briefly, &mut stated).and_then(|()| {
        let cars: Result<Vec<_>, _> =
            list.rows().into_iter().map(|(line, text)| Car::of_line(text, line)).collect();
        rush_hour::of_cars(&cars?, side, stated.rules, &boards.state.settings)
    });
    let board = unless_shared(&boards.state.headings.shared, board);
    boards.emit(&last, Entry::new(first.number, Layout::Grid, board));
}
