//! One vocabulary for headings, variables, keys and columns.

const START_WORDS: [&str; 5] = ["start", "initial", "source", "src", "current"];
const GOAL_WORDS: [&str; 7] = ["goal", "target", "final", "end", "destination", "dest", "desired"];
/// These mean nothing inside a longer name, such as `moves_to_go`.
const START_NAMES: [&str; 2] = ["from", "scrambled"];
const GOAL_NAMES: [&str; 2] = ["to", "solved"];
/// The goal words that need no start's name before them.
const SURE_GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "end"];
const NOUNS: [&str; 8] =
    ["state", "board", "position", "configuration", "config", "grid", "tiles", "puzzle"];

/// In each list, an earlier name wins over a later one.
const BOARD: [&str; 7] = ["board", "puzzle", "tiles", "start", "state", "grid", "initial"];
pub(super) const ID: &[&str] = &["id", "name"];
pub(super) const ROWS: &[&str] = &["rows", "height", "nrows", "numrows"];
pub(super) const COLUMNS: &[&str] = &["cols", "columns", "width", "ncols", "ncolumns", "numcols"];
pub(super) const SIZE: &[&str] = &["size", "shape"];
pub(super) const BLANK: &[&str] = &["blank", "blanktile", "blankvalue"];
pub(super) const RED_CAR: &[&str] = &["redcar", "targetcar", "goalcar"];
pub(super) const LIST: &[&str] = &["boards", "puzzles", "levels", "instances"];
/// All that may be said of a board besides its cells and its goal.
pub(super) const SETTINGS: [&[&str]; 9] =
    [ROWS, COLUMNS, SIZE, BLANK, RED_CAR, &["rules"], &["exit"], &["metric"], &["match"]];

/// `Goal State`, `goal_state` and `goalState` are one name.
pub(super) fn plain(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.take(32).map(|letter| letter.to_ascii_lowercase()).collect()
}

pub(super) fn is_setting(plain: &str) -> bool {
    SETTINGS.iter().any(|names| names.contains(&plain))
}

/// The words of `goalState2` or of a sentence, in lower case and without digits, each after a space.
fn words(name: &str) -> String {
    let mut words = String::with_capacity(32);
    let mut last = ' ';
    for letter in name.chars().take(200) {
        if letter.is_alphabetic() {
            if !last.is_alphabetic() || last.is_lowercase() && letter.is_uppercase() {
                words.push(' ');
            }
            words.push(letter.to_ascii_lowercase());
        }
        last = letter;
    }
    words
}

/// `goal` for `goalstate`.
fn without_noun(name: &str) -> &str {
    let stem = NOUNS.iter().find_map(|noun| name.strip_suffix(noun));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Where a key or a column comes among the usual names for a board, if it is one.
pub(super) fn rank_as_board(plain: &str) -> Option<usize> {
    let stem = without_noun(plain);
    let rank = BOARD.iter().position(|&name| name == stem)?;
    Some(if stem == plain { rank } else { BOARD.len() + rank })
}

/// The same, with any other name for a start after those.
pub(super) fn rank_as_start(plain: &str, name: Option<Name>) -> Option<usize> {
    rank_as_board(plain).or(name.filter(|name| name.part == Part::Start).map(|_| usize::MAX))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Start,
    Goal,
}

/// What a name says about the board under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub part: Part,
    /// It says nothing else: `Goal state`, but not `goal_distance` or `The end game`.
    pub is_exact: bool,
    /// It is `end` or `final` alone, which may also be a title or an id.
    pub is_everyday_word: bool,
}

impl Name {
    pub fn of(text: &str) -> Option<Self> {
        let words = words(text);
        let joined = words.replace(' ', "");
        let whole = joined.strip_prefix("the").unwrap_or(&joined);
        let stem = without_noun(whole);
        let has = |list: &[&str]| {
            list.contains(&stem) || words.split(' ').any(|word| list.contains(&word))
        };
        if has(&GOAL_WORDS) || GOAL_NAMES.contains(&stem) {
            let is_exact = SURE_GOAL_WORDS.contains(&stem);
            let is_everyday_word = ["end", "final"].contains(&whole);
            Some(Self { part: Part::Goal, is_exact, is_everyday_word })
        } else if has(&START_WORDS) || START_NAMES.contains(&stem) {
            let is_exact = START_WORDS.contains(&stem) || START_NAMES.contains(&stem);
            Some(Self { part: Part::Start, is_exact, is_everyday_word: false })
        } else {
            None
        }
    }

    pub fn is_goal(self) -> bool {
        self.part == Part::Goal
    }
}
