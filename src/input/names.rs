//! What people call the parts of a board, as a key, a column, a heading or a variable.

/// In each list, an earlier name wins over a later one.
pub(super) const BOARD: &[&str] = &[
    "board",
    "puzzle",
    "tiles",
    "start",
    "state",
    "grid",
    "initial",
    "initialstate",
    "startstate",
    "initialboard",
    "startboard",
    "boardstate",
    "puzzlestate",
    "puzzleboard",
    "gridstate",
    "tilesstate",
];
pub(super) const GOAL: &[&str] = &[
    "goal",
    "target",
    "end",
    "final",
    "goalstate",
    "targetstate",
    "endstate",
    "finalstate",
    "goalboard",
    "targetboard",
    "endboard",
    "finalboard",
];
pub(super) const ID: &[&str] = &["id", "name"];
pub(super) const ROWS: &[&str] = &["rows", "height"];
pub(super) const COLUMNS: &[&str] = &["cols", "columns", "width"];
pub(super) const LIST: &[&str] = &["boards", "puzzles"];

/// `Goal State`, `goal_state` and `goalState` are one name.
pub(super) fn plain(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.take(32).map(|letter| letter.to_ascii_lowercase()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Start,
    Goal,
}

/// The part that a heading or a variable names: `Goal`, `Final position`, `target_board2`.
pub(super) fn part_named(name: &str) -> Option<Part> {
    if name.contains(['.', '/']) {
        return None;
    }
    let name = plain(name);
    let nouns =
        ["state", "board", "position", "configuration", "config", "grid", "tiles", "puzzle"];
    let is = |names: &[&str], name: &str| {
        let stem = nouns.iter().find_map(|noun| name.strip_suffix(noun));
        names.contains(&name) || stem.is_some_and(|stem| names.contains(&stem))
    };
    let unnumbered = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    if is(GOAL, &name) || is(&GOAL[..2], unnumbered) {
        Some(Part::Goal)
    } else {
        is(BOARD, &name).then_some(Part::Start)
    }
}
