//! The best answer by a deadline: a try for a proof, and short answers of growing cost.

use crate::engine::search::Method;
use crate::puzzle::Moves;
use crate::runtime::{Instant, Job, Stop};

/// An answer, or `None` for a proof that there is none.
pub(super) type Finding<M = Moves> = (Option<M>, Method);

/// The nodes of the first short answer. It also shows how fast this board's nodes are.
const FIRST_NODES: u64 = 20_000;
/// The share of the time left that the last short answer is planned to take.
const PLANNED_SHARE: f64 = 0.8;

/// How a board's time is divided.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    /// A short answer takes so little that it comes first, to fall back on.
    pub is_short_first: bool,
    /// The share that a proof gets before the longer tries for a short answer.
    pub proof: f64,
}

/// The short answers so far.
struct Tries<M> {
    best: Option<Finding<Vec<M>>>,
    /// The nodes of the last try, and the seconds that it took.
    last: Option<(u64, f64)>,
    is_spent: bool,
}

impl<M> Tries<M> {
    /// The nodes for the next try. Each is ten times the one before, and the last fills the time.
    fn next_nodes(&self, job: &Job) -> Option<u64> {
        let Some((nodes, seconds)) = self.last else { return Some(FIRST_NODES) };
        let mut affordable =
            nodes as f64 * PLANNED_SHARE * job.time_left()?.as_secs_f64() / seconds.max(1e-6);
        while affordable > 30.0 * nodes as f64 {
            affordable /= 10.0;
        }
        (!self.is_spent && affordable > 1.3 * nodes as f64).then_some(affordable as u64)
    }

    fn run(
        &mut self,
        nodes: u64,
        job: &Job,
        short: impl Fn(u64) -> Result<Finding<Vec<M>>, Stop>,
    ) -> Result<(), Stop> {
        let began = Instant::now();
        match short(nodes) {
            Ok(found) => {
                let length = |found: &Finding<Vec<M>>| found.0.as_ref().map_or(0, Vec::len);
                if self.best.as_ref().is_none_or(|best| length(&found) < length(best)) {
                    self.best = Some(found);
                }
            }
            Err(Stop::NodeLimit) => {}
            Err(Stop::Deadline | Stop::OutOfMemory) => self.is_spent = true,
            Err(stop) => return Err(stop),
        }
        self.last = Some((nodes, began.elapsed().as_secs_f64()));
        self.is_spent |= nodes > u64::MAX / 64 || self.is_proven(job);
        Ok(())
    }

    fn is_proven(&self, job: &Job) -> bool {
        let best = self.best.as_ref();
        best.is_some_and(|best| {
            best.0.as_ref().is_none_or(|moves| moves.len() <= job.lower_bound())
        })
    }
}

pub(super) fn best_in_time<M>(
    shares: Shares,
    job: &Job,
    prove: impl Fn() -> Result<Finding<Vec<M>>, Stop>,
    short: impl Fn(u64) -> Result<Finding<Vec<M>>, Stop>,
) -> Result<Finding<Vec<M>>, Stop> {
    let proof_in = |share: f64| {
        if shares.proof == 0.0 {
            return Ok(None);
        }
        match job.for_share_of_time(share, &prove) {
            Err(Stop::Deadline | Stop::OutOfMemory) => Ok(None),
            result => result.map(Some),
        }
    };
    let mut tries = Tries { best: None, last: None, is_spent: false };
    if shares.is_short_first {
        tries.run(FIRST_NODES, job, &short)?;
    }
    if let Some(proven) = proof_in(shares.proof)? {
        return Ok(proven);
    }
    while let Some(nodes) = tries.next_nodes(job) {
        tries.run(nodes, job, &short)?;
    }
    // A second try for a proof starts afresh, so it needs more time than the first had.
    let has_time = job.time_left().is_some_and(|left| left > job.elapsed().mul_f64(shares.proof));
    if !tries.is_proven(job)
        && (has_time || tries.best.is_none())
        && let Some(proven) = proof_in(1.0)?
    {
        return Ok(proven);
    }
    tries.best.ok_or(Stop::Deadline)
}
