//! What counts as one move.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::{Direction, PuzzleError, Size, excerpt};

/// What counts as one move. On tile boards, all but `Multi` count steps.
///
/// ```
/// assert_eq!("piece".parse(), Ok(slidesolve::Metric::Piece));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr))]
#[non_exhaustive]
pub enum Metric {
    /// One cell.
    Step,
    /// Any distance in a straight line.
    Line,
    /// Any route of one piece.
    Piece,
    /// Any number of tiles of one row or column, pushed toward the blank. Blocks have no such move.
    Multi,
}

impl Metric {
    /// What is counted on tiles, when this is asked for.
    pub(crate) fn for_tiles(asked: Option<Self>) -> Self {
        if asked == Some(Self::Multi) { Self::Multi } else { Self::Step }
    }

    pub(crate) fn allows(self, route: &[Direction]) -> bool {
        let Some((first, rest)) = route.split_first() else { return false };
        match self {
            Self::Step => rest.is_empty(),
            Self::Line => rest.iter().all(|direction| direction == first),
            Self::Piece => true,
            Self::Multi => false,
        }
    }

    /// The cells that the blank can reach in one move, in reading order.
    pub(crate) fn tile_reach(self, size: Size, blank: usize) -> impl Iterator<Item = usize> {
        let (row, column) = size.row_and_column(blank);
        let most = if self == Self::Multi { size.rows.max(size.columns) } else { 1 };
        let in_column =
            move |rows: std::ops::Range<usize>| rows.map(move |row| size.cell(row, column));
        let across = column.saturating_sub(most)..size.columns.min(column + most + 1);
        let in_row = across.filter(move |&other| other != column);
        let above = in_column(row.saturating_sub(most)..row);
        let below = in_column(row + 1..size.rows.min(row + most + 1));
        above.chain(in_row.map(move |other| size.cell(row, other))).chain(below)
    }
}

/// The variant that `text` names, in any letter case. The error calls the variants `kind`.
pub(crate) fn by_name<T>(text: &str, kind: &str) -> Result<T, PuzzleError>
where
    T: VariantArray + Copy + Into<&'static str>,
{
    let names: Vec<&str> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
    let found = names.iter().position(|name| text.trim().eq_ignore_ascii_case(name));
    found.map(|index| T::VARIANTS[index]).ok_or_else(|| {
        let (last, others) = names.split_last().expect("an option has values");
        format!("{} is not {kind}: {} or {last}", excerpt(text), others.join(", ")).into()
    })
}

impl FromStr for Metric {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        by_name(text, "a metric")
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.into())
    }
}
