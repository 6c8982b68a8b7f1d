//! What the next line begins: a board of some form, a heading, or nothing.

use std::sync::Arc;

use super::above::{is_number_heading, read_header, read_lone_goal, read_setting, read_title};
use super::boards::{Boards, State, is_prose};
use super::cut::has_larger_tiles;
use super::frame::Frame;
use super::headings::setting;
use super::listed::{read_cars, read_size, unless_shared};
use super::lists;
use super::rows::{is_top_row, read_rows};
use crate::input::cells::{is_bracketed, is_separator};
use crate::input::containers::list::Value;
use crate::input::containers::properties;
use crate::input::containers::table::Table;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::names;
use crate::input::parse::one_line::{self, Ids};
use crate::input::parse::{Stated, record, scramble, tiles};
use crate::input::settings::Dialect;
use crate::input::stream::Wait;
use crate::puzzle::{MAX_SIDE, PuzzleError, excerpt};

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
        next.width == line.width
            && next.prefix().is_empty()
            && next.tiles.iter().all(|&tile| tile as usize <= line.width)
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
    if let Some((name, value)) = setting(line) {
        return read_setting(boards, line, &names::plain(name), value);
    }
    if line.length() < 3 * MAX_SIDE && is_top_row(boards, line) && !frame.passage().has_goal() {
        return if boards.grids(line).is_title(line) {
            read_title(boards, line)
        } else {
            read_rows(boards, line)
        };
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
    } else if line.tiles[..] == [0, 0]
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
