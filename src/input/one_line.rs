//! A board in one piece of text: a line, a JSON string or a CSV field.

use super::blocks::RUSH_HOUR;
use super::drawing::{Drawing, interpret};
use super::fields::{fields, numbers, split_arrow};
use super::{Dialect, Matching, Reading, Settings, tiles};
use crate::puzzle::{PuzzleError, Size};

/// `START`, or `START -> GOAL`, which may end with `by label` or `by shape`.
pub(super) fn board(text: &str, goal: Option<&str>, line: usize, settings: &Settings) -> Reading {
    let (start, goal) = split_arrow(text).map_or((text, goal), |(start, goal)| (start, Some(goal)));
    let start = Drawing::of_text(start, line);
    let Some(goal) = goal else { return interpret(&start, None, settings) };
    let suffixed = Matching::ALL.into_iter().find_map(|matching| {
        Some((goal.trim_end().strip_suffix(matching.name())?.strip_suffix(" by ")?, matching))
    });
    match suffixed {
        Some((goal, matching)) => {
            let settings = Settings {
                matching: Some(matching),
                dialect: Some(Dialect::Blocks),
                ..settings.clone()
            };
            interpret(&start, Some(&Drawing::of_text(goal, line)), &settings)
        }
        None => interpret(&start, Some(&Drawing::of_text(goal, line)), settings),
    }
}

/// A line that may start with an id. `expects_id` says that the line before did.
pub(super) fn identified(
    text: &str,
    line: usize,
    settings: &Settings,
    expects_id: bool,
) -> (Option<String>, Reading) {
    if let Some(cars) = rush_hour_record(text) {
        return (None, board(cars, None, line, settings));
    }
    let whole = board(text, None, line, settings);
    let Some((id, rest)) = split_id(text).filter(|_| whole.is_err()) else { return (None, whole) };
    let after_id = board(rest, None, line, settings);
    // `9 1 2 3 4 5 6 7 8 0` could be ten tiles as well.
    let count = numbers(text).map_or(0, |numbers| numbers.len());
    let is_whole_sound = settings.size.is_none()
        && !text.contains('/')
        && tiles::cells(&Drawing::of_text(text, line), None).is_ok();
    if after_id.is_ok()
        && is_whole_sound
        && !expects_id
        && (2..count).any(|side| count.is_multiple_of(side))
    {
        let square = Size::square_of(count - 1).map_or(String::new(), |size| format!(" {size}"));
        let cause = format!(
            "this is either {count} tiles, or an id and a{square} board: say which with --size"
        );
        return (None, Err(PuzzleError::at(line, cause)));
    }
    let is_marked = text.trim_start()[..text.trim_start().len() - rest.len()].contains(':');
    if after_id.is_ok() || is_marked || expects_id && count > 9 {
        (Some(id.to_owned()), after_id)
    } else {
        (None, whole)
    }
}

fn split_id(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (id, rest) =
        text.split_once(':').or_else(|| text.split_once([' ', '\t', ',', ';', '=']))?;
    let id = id.trim().trim_matches('"').trim_end_matches(['.', ')']);
    (!id.is_empty() && !id.contains('/')).then_some((id, rest))
}

/// The board of a line `moves board count`.
fn rush_hour_record(text: &str) -> Option<&str> {
    let is_number = |field: &str| field.parse::<u64>().is_ok();
    match (text.len() > RUSH_HOUR.cells() && text.contains('A')).then(|| fields(text))?[..] {
        [moves, cars, count] if is_number(moves) && is_number(count) => Some(cars),
        _ => None,
    }
}

/// Whether text that is no board was meant as one, rather than as a title.
pub(super) fn is_damaged_board(text: &str) -> bool {
    let text = text.trim();
    let spaced = text.replace(['/', ':'], " ");
    let has_numbers = numbers(&spaced).is_some_and(|numbers| {
        numbers.len() > 3 && numbers.iter().filter(|&&number| number > 1900).count() < 2
    });
    let is_code = |word: &str| {
        let marks =
            word.chars().filter(|letter| !letter.is_lowercase() || "ox".contains(*letter)).count();
        let digits = word.chars().filter(char::is_ascii_digit).count();
        !word.contains(['-', ',', ';'])
            && (word.len() >= 16 && 2 * marks > word.len()
                || word.len() >= 8 && digits + 1 >= word.len()
                || word.matches('/').count() > 2)
    };
    let is_dated = text
        .split(|letter: char| !letter.is_ascii_digit())
        .any(|digits| digits.len() == 4 && digits.starts_with("20"));
    has_numbers && !is_dated
        || split_arrow(text).is_some_and(|sides| !sides.0.contains(char::is_lowercase))
        || text.split_whitespace().any(is_code)
}
