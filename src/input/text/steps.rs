//! What the next line begins: a board of some form, a heading, or nothing.

use std::sync::Arc;

use super::boards::{Boards, State, ambiguous, is_prose};
use super::cut::{has_larger_tiles, height_of_tiles};
use super::frame::Frame;
use super::grids::Cut;
use super::lists;
use super::run::is_like_board;
use crate::input::cells::{is_bracketed, is_separator, unpadded};
use crate::input::containers::list::Value;
use crate::input::containers::properties;
use crate::input::containers::table::Table;
use crate::input::entry::{Entry, Layout, Reading};
use crate::input::line::{Kind, Line};
use crate::input::names;
use crate::input::parse::one_line::{self, Ids};
use crate::input::parse::rush_hour::{self, Car};
use crate::input::parse::{Stated, record, rectangles, scramble, tiles};
use crate::input::settings::Dialect;
use crate::input::stream::Wait;
use crate::puzzle::{MAX_SIDE, PuzzleError, PuzzleErrorKind, Size, excerpt};

/// Reads a board or a heading, or the whole of a list. Says whether more may follow.
pub(super) fn step(boards: &mut Boards) -> bool {
    let Boards { stream, state } = boards;
    // Text among a co-process's boards gets its answer, unless the input gives its boards titles.
    let stray = state.headings.unanswered.clone().filter(|line| {
        let is_among_lines = state
            .last
            .is_some_and(|last| last.layout == Layout::Line && last.paragraph == line.paragraph);
        is_among_lines
            && line.kind == Kind::Other
            && line.name.is_none()
            && state.headings.titles == 1
    });
    let wait = if stray.is_some() { Wait::Briefly } else { Wait::Forever };
    match (stream.line(stream.position(), wait), stray) {
        (Some(line), _) if state.table.is_some() => read_record(boards, Some(&line)),
        (Some(line), _) => read_line(boards, &line),
        (None, Some(line)) => {
            state.headings.title = None;
            state.headings.titles = 0;
            boards.emit(
                &line,
                Entry::refusal(line.number, format!("{} is not a board", excerpt(line.wording()))),
            );
        }
        (None, None) => {
            read_record(boards, None);
            boards.state.headings.finish(&mut boards.stream);
            return false;
        }
    }
    true
}

/// Reads a table's record, or with no `first` line ends the table.
fn read_record(boards: &mut Boards, first: Option<&Arc<Line>>) {
    let State { table: Some(table), headings, settings, .. } = &mut *boards.state else { return };
    let entry = match first {
        Some(first) => table.read(first, &mut boards.stream, &headings.shared, settings),
        None => table.finish(settings),
    };
    if let Some(mut entry) = entry {
        if table.lists_cars() {
            entry.board = unless_shared(&headings.shared, entry.board)
                .map_err(|fault| fault.or_at(entry.line));
        }
        headings.emit(&mut boards.stream, entry);
    }
}

/// Lists of cars and of rectangles have no use for a goal or a setting above them.
fn unless_shared(shared: &record::Shared, board: Reading) -> Reading {
    match shared.first() {
        Some((name, _)) => {
            Err(format!("the `{name}` above does not apply to a list of cars or rectangles").into())
        }
        None => board,
    }
}

fn read_line(boards: &mut Boards, line: &Arc<Line>) {
    let settings = &boards.state.settings;
    let is_line_each = settings.is(Dialect::Lines) || settings.is(Dialect::Scramble);
    match line.kind {
        Kind::Row if read_routine_line(boards, line) => {}
        Kind::Empty | Kind::Comment | Kind::Ruled if is_line_each => boards.stream.pass(line),
        Kind::TooLong if !is_line_each && read_brackets(boards, line) => {}
        Kind::TooLong | Kind::NotText => {
            // One error serves for all the parts of a long line, or a run of binary noise.
            let is_noise =
                |next: &Line| next.kind == Kind::NotText || next.whole.contains('\u{fffd}');
            let is_noisy = !is_line_each && line.kind == Kind::NotText;
            boards
                .stream
                .skip_while(|next| next.number == line.number || is_noisy && is_noise(next));
            boards.emit(line, Entry::refusal(line.number, line.fault().unwrap_or_default()));
        }
        _ if is_line_each => read_whole_line(boards, line),
        _ if boards.state.run.is_at(line) && line.kind != Kind::Row => read_rows(boards, line),
        Kind::Other | Kind::Heading | Kind::Row if read_container(boards, line) => {}
        _ if line.is_goal() => read_lone_goal(boards, line),
        Kind::Empty | Kind::Comment | Kind::Ruled if is_top_row(boards, line) => {
            read_rows(boards, line)
        }
        Kind::Comment if line.is_start() => {
            boards.state.headings.start = Some(Arc::clone(line));
            boards.stream.pass(line);
        }
        Kind::Empty | Kind::Comment | Kind::Ruled => boards.stream.pass(line),
        Kind::Heading => {
            boards.state.headings.add(line);
            boards.stream.pass(line);
        }
        Kind::Rules => {
            let fault = PuzzleError::at(
                line.number,
                "no board comes before these rules, or they came after it was answered",
            );
            boards.emit(line, Entry::refusal(line.number, fault));
        }
        Kind::Row if read_heading_or_list(boards, line) => {}
        Kind::Row => read_rows(boards, line),
        Kind::Other => read_other(boards, line),
    }
}

/// A fast path for most of a long stream: a sound line of numbers between two like it.
fn read_routine_line(boards: &mut Boards, line: &Line) -> bool {
    let Boards { stream, state } = boards;
    let follows_like =
        state.last.is_some_and(|last| last.layout == Layout::Line && last.width == line.width);
    let is_bare = state.headings.unanswered.is_none()
        && state.headings.shared.is_empty()
        && line.prefix().is_empty();
    let is_numbers = line.is_plain || line.width == 9 && line.whole.len() == 9;
    if !(follows_like && is_bare && is_numbers && line.width >= 9) {
        return false;
    }
    let is_like = |next: &Arc<Line>| {
        next.width == line.width && next.prefix().is_empty() && !has_larger_tiles(next, line.width)
    };
    let next = stream.find(line.index + 1, Wait::Never, |next| next.kind != Kind::Empty);
    let Some(parsed) =
        next.filter(is_like).and_then(|_| tiles::whole_board(&line.tiles, &state.settings))
    else {
        return false;
    };
    boards.emit(line, Entry::new(line.number, Layout::Line, Ok(parsed)));
    true
}

/// Reads properties or the header of a table, if `line` begins one.
fn read_container(boards: &mut Boards, line: &Arc<Line>) -> bool {
    let Boards { stream, state } = boards;
    if line.kind != Kind::Row
        && let Some(entry) = properties::read(stream, line, &state.settings)
    {
        let board = unless_shared(&state.headings.shared, entry.board);
        boards.emit(line, Entry::new(line.number, Layout::Grid, board));
        boards.state.before_goal = boards.stream.entries();
        return true;
    }
    let is_first_word_free = !line.whole.contains(['{', '[']) && line.whole.contains(is_separator);
    let has_names =
        line.whole.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    let follows_line = state
        .last
        .is_some_and(|last| last.layout == Layout::Line && last.paragraph == line.paragraph);
    if is_first_word_free && (has_names || !follows_line) && line.whole.len() < 1 << 20 {
        state.table = Table::begin(stream, line, &state.settings);
    }
    state.table.is_some()
}

/// Reads what stands in brackets, if `line` begins with one.
fn read_brackets(boards: &mut Boards, line: &Arc<Line>) -> bool {
    match boards.brackets(line, None) {
        None => return false,
        Some(Value::Board(text, last)) => boards.board(&Frame::of_text(line, &last, text), None),
        Some(Value::Done) => boards.note_entries(line),
    }
    true
}

/// Whether a line that is no row by itself is the top row of the grid under it.
fn is_top_row(boards: &mut Boards, line: &Line) -> bool {
    let could_be_row = match line.kind {
        Kind::Empty => line.whole.len() > 3,
        Kind::Comment => line.whole.trim_start().starts_with('#'),
        _ => true,
    };
    // Walls may stand between it and the first row that has pieces.
    let is_text = |next: &Line| match next.kind {
        Kind::Comment | Kind::Ruled => {
            next.length() == line.length() && next.text() != line.text() && next.is_word()
        }
        _ => true,
    };
    let mut below = (line.index + 1..line.index + 2 + MAX_SIDE)
        .map_while(|index| boards.stream.line(index, Wait::Briefly));
    could_be_row
        && below.find(|next| is_text(next)).is_some_and(|next| {
            let is_row = next.kind == Kind::Row
                || next.kind == Kind::Other && next.is_word() && next.fits_beside(line, 0);
            let are_boards = line.kind == Kind::Other && line.length() > 7 && is_like_board(&next);
            is_row && !are_boards && next.prefix().is_empty() && line.fits_beside(&next, 0)
        })
}

/// A board with slashes, brackets or a goal on its line; a mistyped row; or a title.
fn read_other(boards: &mut Boards, line: &Arc<Line>) {
    let text = line.text().trim_start();
    let is_object = text.starts_with('{') && text[1..].trim_start().starts_with(['"', '\'']);
    if is_object && read_brackets(boards, line) {
        return;
    }
    let frame = Frame::of_line(line);
    let alone = boards.parse(&frame, None, Stated::default());
    // A slip may turn a short row into a tiny board.
    let cells = alone.puzzle().map_or(0, |puzzle| puzzle.size().cells());
    let is_above_larger =
        |next: Arc<Line>| has_larger_tiles(&next, cells) && next.width.abs_diff(cells) <= 1;
    let is_sound = cells > 6
        || cells > 3
            && !(line.tiles.len() > 1
                && boards.stream.after(line, Wait::Never).is_some_and(is_above_larger));
    if is_sound && line.size().is_none() {
        return boards.board(&frame, Some(alone));
    }
    if let Some(size) = line.size() {
        return read_size(boards, line, size);
    }
    let is_code =
        is_bracketed(text) && (!is_prose(line) || text.trim_end().ends_with(['[', '{', '(']));
    if is_code && read_brackets(boards, line) {
        return;
    }
    if boards.state.headings.add_setting(line) {
        return boards.stream.pass(line);
    }
    if line.length() < 3 * MAX_SIDE && is_top_row(boards, line) && !frame.passage().has_goal() {
        return read_rows(boards, line);
    }
    if !is_prose(line) || !line.prefix().is_empty() || alone.board.is_ok() {
        return boards.board(&frame, Some(alone));
    }
    if line.is_word()
        && line.length() > 1
        && !line.text().contains(char::is_lowercase)
        && let Some(frame) = boards.grids(line).spread_board(line, line.length(), 1)
    {
        return boards.board(&frame, None);
    }
    read_title(boards, line);
}

fn read_title(boards: &mut Boards, line: &Arc<Line>) {
    let state = &mut *boards.state;
    state.headings.add_title(line);
    let mut words = line.wording().split(|letter: char| !letter.is_alphanumeric());
    state.settings.title_size =
        words.find_map(|word| word.parse().ok()).or(state.settings.title_size);
    // The names of columns say whether the first is an id.
    let names: Vec<_> = line.wording().split(is_separator).map(names::plain).collect();
    if names.len() > 4 {
        let has_id = names::ID.contains(&names[0].as_str()) || line.whole.starts_with(is_separator);
        state.ids = if has_id { Ids::Expected } else { Ids::Absent };
    }
    if let Some(last) = &mut state.last {
        last.height = None;
    }
    boards.stream.pass(line);
}

/// A size line, which heads a tray if rectangles follow it.
fn read_size(boards: &mut Boards, line: &Arc<Line>, size: Size) {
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
fn read_cars(boards: &mut Boards, first: &Arc<Line>) {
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

/// Whether a lone number counts the boards below it or gives their size, and is no board's digits.
fn is_number_heading(boards: &mut Boards, line: &Arc<Line>, number: usize) -> bool {
    let is_digits = |next: &Line| {
        next.is_word() && !next.tiles.is_empty() && next.cells().abs_diff(line.width) <= 1
    };
    let is_among_digits = boards.state.last.is_some_and(|last| {
        last.paragraph == line.paragraph && last.width.abs_diff(line.width) <= 1 && line.width > 2
    });
    let is_among_pairs = boards
        .state
        .last
        .is_some_and(|last| last.paragraph == line.paragraph && last.width == 2 && line.width > 1);
    if is_like_board(line) || is_among_digits || is_among_pairs {
        return false;
    }
    let wait = if line.width < 3 { Wait::Forever } else { Wait::Briefly };
    let next = boards.stream.after(line, wait);
    if line.width > 1 && next.as_deref().is_some_and(|next| is_digits(next) && next.cells() > 1) {
        return false;
    }
    // `1023` is a 2x2 board, unless it comes first and that many lines follow.
    let is_board = line.width > 3
        && boards.parse(&Frame::of_line(line), None, Stated::default()).board.is_ok();
    !is_board
        || boards.stream.entries() == 0
            && boards.stream.line(line.index + number, Wait::Never).is_some()
}

/// Reads a row that heads the boards below it, or begins a list, if it does.
fn read_heading_or_list(boards: &mut Boards, line: &Arc<Line>) -> bool {
    let settings = &boards.state.settings;
    let size = settings.stated_sizes().next();
    let is_drawn = settings.is(Dialect::Grid);
    if lists::is_like_car(line)
        && boards
            .stream
            .after(line, Wait::Briefly)
            .is_none_or(|next| next.width != line.width || lists::is_like_car(&next))
    {
        read_cars(boards, line);
    } else if let Some(column) = lists::column(&mut boards.stream, line, size, is_drawn) {
        boards.board(&column, None);
    } else if let Some(number) =
        line.lone_number().filter(|&number| is_number_heading(boards, line, number))
    {
        boards.state.headings.add_number(&mut boards.stream, line, number);
        boards.stream.pass(line);
    } else if line.tiles == [0, 0]
        && boards.stream.after(line, Wait::Briefly).is_none_or(|next| next.width != 2)
    {
        boards.stream.pass(line);
    } else if let Some(size) =
        line.size().filter(|&size| boards.grids(line).is_size_line(line, size))
    {
        read_size(boards, line, size);
    } else {
        return read_header(boards, line);
    }
    true
}

/// Reads a row that names or numbers the columns of the rows below it, if it does.
fn read_header(boards: &mut Boards, line: &Arc<Line>) -> bool {
    if let Some(frame) = lists::indexed_rows(&mut boards.stream, line) {
        let entry = boards.parse(&frame, None, Stated::default());
        if entry.board.is_ok() {
            boards.board(&frame, Some(entry));
            return true;
        }
    }
    let is_first = boards.stream.entries() == 0
        && line.text().contains([',', ';', '\t'])
        && !is_bracketed(line.text());
    let is_numbered = lists::first_column(line).is_some();
    let is_named = line.tiles.is_empty() && !line.text().contains(['.', '#']);
    let is_below = |next: &Arc<Line>| {
        !next.tiles.is_empty() && next.width.abs_diff(line.width) <= 1 && next.prefix().is_empty()
    };
    if !(is_first && (is_numbered || is_named))
        || boards.stream.after(line, Wait::Briefly).filter(is_below).is_none()
    {
        return false;
    }
    if is_named {
        read_title(boards, line);
        return true;
    }
    let mut grids = boards.grids(line);
    let rows = grids.measure(line);
    match (height_of_tiles(rows), height_of_tiles(&rows[1..])) {
        (None | Some(1), Some(2..)) => boards.stream.pass(line),
        (None | Some(1), Some(1)) if line.width > 3 => {
            let cause = "this row may be a header that numbers the columns, or a board: remove it, or put a header such as `t0,t1,t2...` above it";
            boards.emit(line, Entry::refusal(line.number, ambiguous(cause.into())));
        }
        _ => return false,
    }
    true
}

/// A first number that could be a tile too is an id if the next line has one.
fn parse_line(boards: &mut Boards, frame: &Frame) -> Entry {
    let entry = boards.parse(frame, None, Stated::default());
    if entry.error().is_some_and(|fault| fault.kind() == PuzzleErrorKind::Ambiguous)
        && boards.state.ids == Ids::Possible
        && let Some(next) = boards.stream.after(frame.first(), Wait::Briefly)
        && next.width == frame.first().width
        && one_line::entry(next.text(), 0, &Vec::new(), &boards.state.settings).id.is_some()
    {
        boards.state.ids = Ids::Expected;
        return boards.parse(frame, None, Stated::default());
    }
    entry
}

/// Whether a wide gap parts the line into two rows, which are no boards.
fn is_side_by_side(line: &Line) -> bool {
    let Some((left, right)) = line.text().trim().split_once("    ") else { return false };
    let cells = left.split_whitespace().count();
    (2..9).contains(&cells)
        && !right.trim().contains("    ")
        && right.split_whitespace().count() == cells
}

/// A board on one line, a grid, or rows that make none.
fn read_rows(boards: &mut Boards, first: &Arc<Line>) {
    if is_side_by_side(first) && height_of_tiles(boards.grids(first).measure(first)).is_none() {
        boards.stream.skip_while(|line| line.paragraph == first.paragraph && line.name.is_none());
        let cause = "grids stand side by side here: put a goal below its start, after `->`";
        return boards.emit(first, Entry::refusal(first.number, cause));
    }
    if !boards.state.settings.is(Dialect::Grid)
        && (first.cells() > 3 || first.length() > 7 || boards.state.settings.size.is_some())
    {
        let frame = Frame::of_line(first);
        let is_in_grid = boards.state.last.is_some_and(|last| {
            last.height > Some(1) && last.paragraph == first.paragraph && last.width == first.width
        });
        let alone = (!is_in_grid).then(|| parse_line(boards, &frame));
        if let Some(alone) =
            alone.filter(|alone| boards.grids(first).is_line(first, alone.board.is_ok()))
        {
            return boards.board(&frame, Some(alone));
        }
    }
    match boards.grids(first).start(first) {
        Cut::Board(frame) if boards.state.settings.is(Dialect::Grid) && frame.lines.len() == 1 => {
            boards.board(&Frame::of_text(first, first, format!("{}/", first.text())), None);
        }
        Cut::Board(frame) => boards.board(&frame, None),
        Cut::Lost(frame) => {
            let mut entry = boards.parse(&frame, None, Stated::default());
            let is_one_board =
                frame.lines.len() < 2 * first.cells().max(3) - 1 || first.cells() > MAX_SIDE;
            let follows_grid = boards
                .state
                .last
                .is_some_and(|last| last.height > Some(1) && last.paragraph == first.paragraph);
            if entry.board.is_ok() && follows_grid || entry.board.is_err() && !is_one_board {
                let (top, bottom) = (first.number, frame.last().number);
                let cause = format!(
                    "lines {top} to {bottom} do not divide into boards of one height: a row may be missing or doubled; an empty line between boards shows where each ends"
                );
                entry.board = Err(PuzzleError::at(top, cause));
            }
            boards.board(&frame, Some(entry));
        }
    }
}

/// A goal that no start comes directly before. Above the boards, it serves them all.
fn read_lone_goal(boards: &mut Boards, heading: &Arc<Line>) {
    let name = heading.name.expect("a goal's heading has a name");
    let Some(top) = boards.top_of_goal(heading, None) else {
        // `End` may close a file.
        if heading.kind != Kind::Comment && !(name.is_everyday_word && heading.prefix().is_empty())
        {
            boards.state.headings.add_title(heading);
        }
        return boards.stream.pass(heading);
    };
    let goal = boards.goal_frame(&top, None);
    let is_above = boards.stream.entries() == 0 || boards.state.has_leading_goal;
    let is_worded = heading.prefix().is_empty() || heading.prefix().contains(char::is_alphabetic);
    let is_sure = name.is_exact && !(name.is_everyday_word && heading.prefix().is_empty());
    let has_start =
        || boards.stream.after(goal.last(), Wait::Forever).is_some_and(|next| next.is_start());
    if is_above && is_worded && (is_sure || { has_start }()) {
        boards.state.has_leading_goal = true;
        boards.state.headings.share("goal", &goal.text());
        boards.state.headings.add(heading);
        return boards.stream.pass(goal.last());
    }
    let words = excerpt(if heading.prefix().is_empty() {
        heading.wording()
    } else {
        heading.prefix().trim()
    });
    let line = heading.number;
    let fault = if is_sure {
        let fault = ambiguous(format!(
            "the goal on line {line} is not directly under one board, or came after it was answered"
        ));
        boards.stream.refuse_last(boards.stream.entries() - boards.state.before_goal, &fault);
        fault
    } else {
        ambiguous(format!(
            "{words} may name a goal, but no start comes before it: write `Goal:` for a goal, or leave out that word"
        ))
    };
    boards.emit(goal.last(), Entry::new(line, goal.layout(), Err(fault)));
    boards.state.before_goal = boards.stream.entries();
}

/// Where each line is a board.
fn read_whole_line(boards: &mut Boards, line: &Line) {
    let settings = &boards.state.settings;
    let text = line.text().trim();
    let entry = if settings.is(Dialect::Scramble) {
        let (id, moves) = line.wording().split_once(':').unzip();
        let board = scramble::read(moves.unwrap_or(line.wording()), line.number, settings);
        Entry {
            id: id.map(|id| id.trim().to_owned()),
            ..Entry::new(line.number, Layout::Line, board)
        }
    } else if line.is_goal() && !line.prefix().is_empty() {
        Entry::refusal(
            line.number,
            "a goal on a line of its own is not a board: put it after `->` on its board's line",
        )
    } else if text.starts_with("{\"") {
        record::of_json(text.trim_end_matches(','), &Vec::new(), line.number, settings)
    } else {
        one_line::read(line.text(), line.number, &Default::default(), boards.state.ids, settings)
    };
    boards.state.ids = if entry.id.is_some() { Ids::Expected } else { Ids::Possible };
    boards.emit(line, entry);
}
