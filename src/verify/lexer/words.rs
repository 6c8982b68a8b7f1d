//! The closed lists of words that an answer may hold besides its moves. Any other word makes it unreadable.

use super::atoms::{Atom, Atoms, OddLabels};
use crate::puzzle::Direction;

/// No listed word is longer.
const LONGEST_WORD: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Way(Direction),
    /// It says nothing about the moves.
    Filler,
    /// What moves is the blank.
    Blank,
    /// What moves is a tile.
    Tile,
    Red,
    /// After a number: `8 moves`.
    Moves,
    /// After a number: `2 cells`, or `8 steps`.
    Steps,
    Cells,
    /// Before a number: `length 8`.
    Length,
    /// Before a number that only counts lines or boards: `Step 3`.
    Heading,
    /// Before a number that the move already implies: `pushing 2 more`.
    Pushing,
    Number(usize),
    /// `twice`.
    Times(usize),
}

pub(super) fn meaning(word: &str) -> Option<Meaning> {
    let mut buffer = [0; LONGEST_WORD];
    let lower = buffer.get_mut(..word.len()).filter(|lower| !lower.is_empty())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    Some(match std::str::from_utf8(lower).ok()? {
        "up" | "upward" | "upwards" | "north" => Meaning::Way(Direction::Up),
        "down" | "downward" | "downwards" | "south" => Meaning::Way(Direction::Down),
        "left" | "leftward" | "west" => Meaning::Way(Direction::Left),
        "right" | "rightward" | "east" => Meaning::Way(Direction::Right),
        "blank" | "empty" | "hole" | "gap" | "zero" => Meaning::Blank,
        "tile" => Meaning::Tile,
        "red" => Meaning::Red,
        "move" | "moves" => Meaning::Moves,
        "steps" => Meaning::Steps,
        "cell" | "cells" | "space" | "spaces" | "square" | "squares" | "position" | "positions"
        | "unit" | "units" | "times" => Meaning::Cells,
        "length" | "cost" | "depth" | "total" | "count" | "number" | "minimum" => Meaning::Length,
        "step" | "case" | "puzzle" | "board" | "test" | "problem" | "level" | "state" => {
            Meaning::Heading
        }
        "pushing" => Meaning::Pushing,
        "one" => Meaning::Number(1),
        "two" => Meaning::Number(2),
        "three" => Meaning::Number(3),
        "four" => Meaning::Number(4),
        "five" => Meaning::Number(5),
        "once" => Meaning::Times(1),
        "twice" => Meaning::Times(2),
        "action" | "actions" | "after" | "again" | "already" | "and" | "answer" | "are"
        | "block" | "by" | "for" | "car" | "correct" | "direction" | "distance" | "done"
        | "drive" | "exit" | "final" | "finally" | "first" | "following" | "follows" | "as"
        | "found" | "go" | "goal" | "goes" | "here" | "in" | "initial" | "into" | "is" | "more"
        | "moved" | "my" | "needed" | "next" | "of" | "optimal" | "out" | "path" | "piece"
        | "push" | "reached" | "required" | "result" | "s" | "sequence" | "shift" | "shortest"
        | "slide" | "slides" | "so" | "solution" | "solved" | "start" | "swap" | "the" | "then"
        | "therefore" | "thus" | "tiles" | "to" | "truck" | "vehicle" | "with" => Meaning::Filler,
        _ => return None,
    })
}

/// What may stand round a verdict.
const VERDICT_FILLERS: [&str; 30] = [
    "answer",
    "arrangement",
    "board",
    "conclusion",
    "configuration",
    "final",
    "given",
    "goal",
    "has",
    "hence",
    "initial",
    "input",
    "instance",
    "is",
    "it",
    "my",
    "position",
    "problem",
    "puzzle",
    "result",
    "s",
    "so",
    "sorry",
    "state",
    "the",
    "there",
    "therefore",
    "this",
    "thus",
    "unfortunately",
];

const UNSOLVABLE: [&str; 18] = [
    "unsolvable",
    "not solvable",
    "isn t solvable",
    "insoluble",
    "impossible",
    "impossible to solve",
    "cannot be solved",
    "can not be solved",
    "can t be solved",
    "unreachable",
    "not reachable",
    "no solution",
    "no solutions",
    "no solution exists",
    "no solution found",
    "no solution possible",
    "solution impossible",
    "-1",
];

const SOLVED_ALREADY: [&str; 4] =
    ["already solved", "no moves", "no moves needed", "already solved no moves needed"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Verdict {
    Unsolvable,
    SolvedAlready,
}

/// The verdict, if that is all that `text` says.
pub(in crate::verify) fn verdict(text: &str) -> Option<Verdict> {
    /// No verdict with its fillers is longer, and an answer may be very long.
    const LONGEST: usize = 200;
    if text.len() > LONGEST || !text.contains(['o', 'O', 'e', 'E', '1']) {
        return None;
    }
    let mut said = String::new();
    for atom in Atoms::new(text, &OddLabels::default()) {
        let word = match atom {
            Atom::Word(word) if !word.starts_with(|first: char| first.is_ascii_digit()) => word,
            Atom::Signed(-1) => "-1",
            Atom::Mark(_) | Atom::LineEnd => continue,
            _ => return None,
        };
        if !VERDICT_FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word)) {
            said.extend([if said.is_empty() { "" } else { " " }, word]);
        }
    }
    said.make_ascii_lowercase();
    let is_among = |list: &[&str]| list.contains(&said.as_str());
    let unsolvable = is_among(&UNSOLVABLE).then_some(Verdict::Unsolvable);
    unsolvable.or(is_among(&SOLVED_ALREADY).then_some(Verdict::SolvedAlready))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_counts_only_if_it_is_all_that_is_said() {
        for text in
            ["-1", "**Unsolvable.**", "So this puzzle isn't solvable", "There is no solution!"]
        {
            assert_eq!(verdict(text), Some(Verdict::Unsolvable), "{text}");
        }
        for text in
            ["not unsolvable", "Is it unsolvable?", "unsolvable: R", "1", "maybe impossible"]
        {
            assert_eq!(verdict(text), None, "{text}");
        }
    }
}
