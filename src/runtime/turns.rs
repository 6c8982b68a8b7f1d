//! A readers-writer lock on the memory budget: searches share it, and one that has run out retries alone.

use std::sync::atomic::Ordering::Relaxed;

use parking_lot::{Condvar, Mutex};

use super::{Job, Stop};

#[derive(Default)]
pub(super) struct Turns {
    holders: Mutex<Holders>,
    changed: Condvar,
}

#[derive(Default)]
struct Holders {
    sharing: usize,
    /// One job has the memory alone, or will once those that share it have ended.
    is_claimed: bool,
}

/// A job that has a turn keeps it: to ask for another gives [`Kind::Inner`], and never waits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Shared,
    Sole,
    Inner,
}

/// Held by each search whose memory grows.
pub(crate) struct MemoryTurn<'a> {
    job: &'a Job<'a>,
    kind: Kind,
}

impl MemoryTurn<'_> {
    pub fn is_inner(&self) -> bool {
        self.kind == Kind::Inner
    }
}

impl Drop for MemoryTurn<'_> {
    fn drop(&mut self) {
        let turns = &self.job.resources.turns;
        match self.kind {
            Kind::Shared => turns.holders.lock().sharing -= 1,
            Kind::Sole => turns.holders.lock().is_claimed = false,
            Kind::Inner => return,
        }
        self.job.has_turn.store(false, Relaxed);
        turns.changed.notify_all();
    }
}

impl Job<'_> {
    /// A turn beside any number of others.
    pub fn shared_turn(&self) -> Result<MemoryTurn<'_>, Stop> {
        self.turn(Kind::Shared, |holders| holders.sharing += 1)
    }

    /// Holds off new searches, and waits until the others have ended and freed their memory.
    pub fn sole_turn(&self) -> Result<MemoryTurn<'_>, Stop> {
        let turn = self.turn(Kind::Sole, |holders| holders.is_claimed = true)?;
        if !turn.is_inner() {
            self.when(|holders| holders.sharing == 0, |_| {})?;
        }
        Ok(turn)
    }

    fn turn(&self, kind: Kind, enter: impl Fn(&mut Holders)) -> Result<MemoryTurn<'_>, Stop> {
        if self.has_turn.load(Relaxed) {
            return Ok(MemoryTurn { job: self, kind: Kind::Inner });
        }
        self.when(|holders| !holders.is_claimed, enter)?;
        self.has_turn.store(true, Relaxed);
        Ok(MemoryTurn { job: self, kind })
    }

    fn when(
        &self,
        is_ready: impl Fn(&Holders) -> bool,
        act: impl Fn(&mut Holders),
    ) -> Result<(), Stop> {
        let turns = &self.resources.turns;
        self.wait_for(|patience| {
            let mut holders = turns.holders.lock();
            if !is_ready(&holders) {
                turns.changed.wait_for(&mut holders, patience);
            }
            is_ready(&holders).then(|| act(&mut holders))
        })
    }
}
