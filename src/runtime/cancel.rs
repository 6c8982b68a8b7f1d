//! A token that stops searches from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A token that stops a [`Solver`](crate::Solver) from another thread. Clones share it.
///
/// ```
/// use slidesolve::{Cancel, GiveUp, Options, Outcome, Solver};
///
/// let cancel = Cancel::new();
/// let solver = Solver::new(Options::new().cancel(&cancel));
/// cancel.cancel();
/// let outcome = solver.solve(&"8 6 7/2 5 4/3 0 1".parse()?);
/// assert!(matches!(outcome, Outcome::GaveUp { reason: GiveUp::Cancelled, .. }));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the searches under way, and all later ones.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called on this token or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}
