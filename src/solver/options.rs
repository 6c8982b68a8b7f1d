//! How a solver is to work.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::Algorithm;
use crate::puzzle::{Metric, PuzzleError, by_name};
use crate::runtime::Cancel;

/// How hard to try for a shortest answer.
///
/// ```
/// assert_eq!("short".parse(), Ok(slidesolve::Effort::Short));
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
pub enum Effort {
    /// Try for a proof within a fixed number of nodes, then settle for a short answer. Tile boards
    /// of up to 16 cells are always proven.
    #[default]
    Auto,
    /// Prove the shortest answer, or give up.
    Shortest,
    /// A short answer for tiles. On blocks it is `Auto`.
    Quick,
    /// A short answer for any board. On tiles it is `Quick`. On blocks the try for a proof is brief.
    Short,
}

impl FromStr for Effort {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        by_name(text, "an effort")
    }
}

/// The settings of a [`Solver`](crate::Solver).
///
/// ```
/// use std::time::Duration;
/// use slidesolve::{Metric, Options, Solver};
///
/// let options = Options::new().metric(Metric::Piece).jobs(2).timeout(Duration::from_secs(60));
/// let klotski = "ABBC/ABBC/DEEF/DGHF/I..J".parse()?;
/// assert_eq!(Solver::new(options).solve(&klotski).solution().unwrap().len(), 81);
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) effort: Effort,
    pub(crate) algorithm: Algorithm,
    pub(crate) metric: Option<Metric>,
    pub(crate) any: bool,
    pub(crate) jobs: Option<usize>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Cancel,
    /// `None` is the usual folder, and `Some(None)` no folder.
    pub(crate) cache: Option<Option<PathBuf>>,
}

impl Options {
    /// The first shortest answer where it is within reach, on all cores, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether they ask for less than a proof, so that a bare length may go without one.
    #[cfg(feature = "cli")]
    pub(crate) fn settle_for_less(&self) -> bool {
        matches!(self.effort, Effort::Quick | Effort::Short)
            || self.nodes.is_some()
            || self.deadline.is_some()
    }

    /// How hard to try for a shortest answer.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// The search that proves answers shortest.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// What counts as a move. The default is [`Metric::Line`] for Rush Hour, else [`Metric::Step`].
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Accepts any shortest answer. That is faster, but which one may differ from run to run.
    pub fn any_shortest(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// The most threads that compute at once, at least one. The default is the cores available.
    /// With one, everything runs on the caller's thread.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs.max(1)), ..self }
    }

    /// The search time for each puzzle. Building tables and waiting for memory do not count.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives each puzzle the best answer found in this time: a proven one if there was time for
    /// that. Everything counts toward it, and which answer comes may differ from run to run. It
    /// takes the place of [`Options::nodes`]. With [`Effort::Shortest`] it only ends the search.
    ///
    /// ```
    /// use std::time::Duration;
    /// use slidesolve::{Options, Solver};
    ///
    /// let solver = Solver::new(Options::new().deadline(Duration::from_secs(60)));
    /// assert!(solver.solve(&"4 1 3/7 0 6/5 2 8".parse()?).solution().unwrap().is_optimal());
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// About how many positions a short answer may look at. More give a shorter answer. It uses no
    /// clock, so results repeat.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// The bytes for tables and searches together. The default is three quarters of what the
    /// machine has free, or of its container's limit.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// A token that stops the solver.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// The folder for pattern tables, or `None` to keep them in memory only. The default is
    /// `$SLIDESOLVE_CACHE`, or else a folder in the user's cache folder.
    pub fn cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: Some(folder), ..self }
    }
}

/// Limits for one call of [`Solver::solve_within`](crate::Solver::solve_within).
///
/// ```
/// use std::time::Duration;
/// use slidesolve::{Limits, Solver};
///
/// let limits = Limits::new().timeout(Duration::from_secs(60));
/// assert!(Solver::default().solve_within(&"1 2/0 3".parse()?, &limits).solution().is_some());
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Cancel,
}

impl Limits {
    /// No limits but the solver's own.
    pub fn new() -> Self {
        Self::default()
    }

    /// The search time, in place of the solver's.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// A token that stops this call alone.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }
}
