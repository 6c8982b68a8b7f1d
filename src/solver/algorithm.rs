//! The searches that a caller can ask for by name.

use std::str::FromStr;

use crate::puzzle::{PuzzleError, by_name};

/// The search that proves an answer shortest. A proven answer is the same with each.
///
/// Where [`Effort::Short`](crate::Effort::Short) only tries for a proof on blocks, one algorithm may
/// find it where another does not. The try on large tile boards is always IDA*.
///
/// Blocks have no [`Algorithm::Ida`], and take it for [`Algorithm::Auto`].
///
/// ```
/// assert_eq!("astar".parse(), Ok(slidesolve::Algorithm::AStar));
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest for each board.
    #[default]
    Auto,
    /// Bidirectional breadth-first search.
    Bfs,
    /// A*, which on tiles is bidirectional.
    AStar,
    /// Iterative-deepening A*, which needs almost no memory.
    Ida,
}

impl FromStr for Algorithm {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        by_name(text, "an algorithm")
    }
}
