//! The rules that a block board may have besides sliding, and how labels are written in text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::{Direction, PuzzleError, excerpt};

/// A rule of a block puzzle. Pieces are named by their labels.
///
/// ```
/// use slidesolve::Rule;
///
/// let rule: Rule = "horizontal A B".parse()?;
/// assert_eq!(rule, Rule::Horizontal(vec!["A".into(), "B".into()]));
/// assert_eq!(Rule::Cars.to_string(), "cars");
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr))]
#[non_exhaustive]
pub enum Rule {
    /// The goal takes these pieces, which have one shape, in any order.
    Alike(Vec<String>),
    /// These pieces slide only left and right.
    Horizontal(Vec<String>),
    /// These pieces slide only up and down.
    Vertical(Vec<String>),
    /// Every bar keeps to its long axis, as in Rush Hour.
    Cars,
    /// Bars slide sideways too. Only a text that could be Rush Hour needs to say so.
    Free,
    /// A label is one rigid piece, even where its cells do not touch.
    Split,
    /// Only these pieces may cover a gate.
    Gate(Vec<String>),
    /// Each cell is a piece of its own. The cells of a label `r` are alike, and named `r1`, `r2`...
    Single,
    /// In the text of a Rush Hour board, the side where the red car leaves. It stands for a goal.
    Exit(Direction),
}

impl Rule {
    /// Rules with commas between them, perhaps after the word `with`.
    pub(crate) fn list(text: &str) -> Result<Vec<Self>, PuzzleError> {
        let text = after_with(text).unwrap_or(text);
        let rules = text.split([',', ';']).filter(|rule| !rule.trim().is_empty());
        rules.map(str::parse).collect()
    }

    /// Whether `text` starts with the name of a rule.
    pub(crate) fn begins(text: &str) -> bool {
        let name = text.trim_start().split([' ', '\t', ',', ';']).next().unwrap_or_default();
        name.eq_ignore_ascii_case("exit") || Self::named(name, Vec::new()).is_some()
    }

    fn named(name: &str, labels: Vec<String>) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "alike" => Self::Alike(labels),
            "horizontal" => Self::Horizontal(labels),
            "vertical" => Self::Vertical(labels),
            "cars" => Self::Cars,
            "free" => Self::Free,
            "split" => Self::Split,
            "single" => Self::Single,
            "gate" => Self::Gate(labels),
            _ => return None,
        })
    }

    pub(crate) fn parts(&self) -> (&'static str, &[String]) {
        match self {
            Self::Alike(labels) => ("alike", labels),
            Self::Horizontal(labels) => ("horizontal", labels),
            Self::Vertical(labels) => ("vertical", labels),
            Self::Cars => ("cars", &[]),
            Self::Free => ("free", &[]),
            Self::Split => ("split", &[]),
            Self::Gate(labels) => ("gate", labels),
            Self::Single => ("single", &[]),
            Self::Exit(_) => ("exit", &[]),
        }
    }

    pub(crate) fn labels_mut(&mut self) -> Option<&mut Vec<String>> {
        match self {
            Self::Alike(labels)
            | Self::Horizontal(labels)
            | Self::Vertical(labels)
            | Self::Gate(labels) => Some(labels),
            Self::Cars | Self::Free | Self::Split | Self::Single | Self::Exit(_) => None,
        }
    }
}

/// What follows the word `with`, if the text starts with it.
pub(crate) fn after_with(text: &str) -> Option<&str> {
    let (word, rest) = text.trim_start().split_once([' ', '\t', ':'])?;
    word.eq_ignore_ascii_case("with").then_some(rest)
}

impl FromStr for Rule {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let labels: Vec<_> = words.map(|word| unescaped(word).into_owned()).collect();
        if name.eq_ignore_ascii_case("exit") {
            let is_named = |way: &Direction| labels.join(" ").eq_ignore_ascii_case(way.name());
            let way = Direction::ALL.into_iter().find(is_named);
            return Ok(Self::Exit(way.ok_or("the rule `exit` takes left, right, up or down")?));
        }
        let has_labels = !labels.is_empty();
        match Self::named(name, labels) {
            None => Err(format!(
                "{} is not a rule: alike, horizontal, vertical, cars, free, split, gate, single or exit",
                excerpt(name)
            )
            .into()),
            Some(Self::Cars | Self::Free | Self::Split | Self::Single) if has_labels => {
                Err(format!("the rule `{name}` takes no labels; put commas between rules").into())
            }
            Some(rule @ (Self::Cars | Self::Free | Self::Split | Self::Single)) => Ok(rule),
            Some(rule) if has_labels => Ok(rule),
            Some(_) => Err(format!("the rule `{name}` needs the labels of its pieces").into()),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, labels) = self.parts();
        out.write_str(name)?;
        if let Self::Exit(way) = self {
            write!(out, " {}", way.name())?;
        }
        labels.iter().try_for_each(|label| write!(out, " {}", escaped(label)))
    }
}

/// Whether a character means nothing in any text form, so that a label may hold it as it is.
pub(crate) fn is_label_character(letter: char) -> bool {
    match letter {
        '\u{fffd}' | '\u{feff}' | '→' | '\u{2500}'..='\u{257f}' => false,
        '!'..='~' => letter.is_ascii_alphanumeric() || "._@#*+$%&~^?[\\]`".contains(letter),
        _ => !letter.is_control() && !letter.is_whitespace(),
    }
}

/// A label is such characters, or any one punctuation mark but those for the floor.
pub(crate) fn is_label(label: &str) -> bool {
    match label.as_bytes() {
        [] | [b'.' | b'#' | b'-'] => false,
        [mark] => mark.is_ascii_graphic(),
        _ => label.chars().all(is_label_character) && unescaped(label) == label,
    }
}

/// A label that is a separator or a bracket is written as its code: `,` is `%2C`.
pub(crate) fn escaped(label: &str) -> Cow<'_, str> {
    match label.as_bytes() {
        &[mark] if !is_label_character(mark.into()) => format!("%{mark:02X}").into(),
        _ => label.into(),
    }
}

pub(crate) fn unescaped(text: &str) -> Cow<'_, str> {
    let digits = text.strip_prefix('%').filter(|digits| digits.len() == 2);
    match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
        Some(mark) if mark.is_ascii_punctuation() || mark == b'0' => {
            char::from(mark).to_string().into()
        }
        _ => text.into(),
    }
}
