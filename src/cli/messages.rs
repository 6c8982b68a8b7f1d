//! What the command tells a person, and its exit statuses.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::input::could_be_board;
use crate::puzzle::PuzzleError;
use crate::solver::{Effort, Options, Solution};

/// Some board was invalid, given up on or wrongly answered.
pub(super) const SOME_FAILED: u8 = 1;

pub(super) const USAGE_OR_IO: u8 = 2;

/// Reports an error, and returns `status`.
///
/// A reader of standard output that has seen enough is no error. That is a broken pipe without a
/// context: whoever still has files to write gives it one.
pub(super) fn fail(error: &anyhow::Error, status: u8) -> u8 {
    let outermost = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    if outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    say(&format!("error: {error:#}"));
    status
}

/// Writes a line to standard error. The work goes on if nobody is listening.
pub(super) fn say(line: &str) {
    _ = io::stderr().write_all(format!("{}\n", printable(line)).as_bytes());
}

pub(super) fn shares_terminal() -> bool {
    io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// Text from files and their names, with no character that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || turns_text {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Why a path cannot be opened, with a hint if it is a board that was given in a path's place.
pub(super) fn unreadable(path: &Path) -> String {
    let name = path.display().to_string();
    if !path.exists() && could_be_board(&name) {
        return format!("`{name}` is read as a path; to give a board, put --puzzle before it");
    }
    format!("cannot read {name}")
}

pub(super) fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The message for an invalid board of an input.
pub(super) fn located(input: impl Display, fault: &PuzzleError) -> String {
    format!("{input}:{}: {}", fault.line().unwrap_or(1), fault.with_advice())
}

/// "1 board", "2 boards".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The option that would bring an answer sooner than these do.
pub(super) fn quicker_choice(options: &Options) -> &'static str {
    match options.effort {
        _ if options.deadline.is_some() => "a shorter --deadline ends it sooner",
        Effort::Short => "--deadline TIME ends it sooner",
        _ => "--effort short settles sooner for an answer that may not be the shortest",
    }
}

/// The line for an answer without a proof.
pub(super) fn unproven(solution: &Solution) -> String {
    format!(
        "{} moves, not proven shortest; the lower bound is {}; more --nodes or --deadline can shorten it, and --effort shortest tries for a proof",
        solution.len(),
        solution.lower_bound()
    )
}
