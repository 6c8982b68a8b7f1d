//! Delivers results in order, and gives their room in the window back.

use crossbeam::channel::{Receiver, Sender};

use super::InOrder;
use super::chunk::{Chunk, Numbered};

/// Takes the results. An error ends the run.
pub(crate) trait Outlet<R> {
    type Error;

    /// Sees each result as soon as it comes.
    fn arrive(&mut self, _result: &mut R) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Gets each result in its turn.
    fn deliver(&mut self, result: R) -> Result<(), Self::Error>;

    /// Called before each wait for more, and at the end.
    fn idle(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<R, E, F: FnMut(R) -> Result<(), E>> Outlet<R> for F {
    type Error = E;

    fn deliver(&mut self, result: R) -> Result<(), E> {
        self(result)
    }
}

pub(super) struct Delivery<'a, R, O> {
    pub outlet: &'a mut O,
    /// If not, results are delivered as they come.
    is_ordered: bool,
    room: Sender<usize>,
    early: InOrder<Numbered<R>>,
    arrivals: usize,
}

impl<'a, R, O: Outlet<R>> Delivery<'a, R, O> {
    pub fn new(outlet: &'a mut O, is_ordered: bool, room: Sender<usize>) -> Self {
        Self { outlet, is_ordered, room, early: InOrder::default(), arrivals: 0 }
    }

    /// Takes chunks until the workers have ended.
    pub fn collect(mut self, results: Receiver<Chunk<R>>) -> Result<(), O::Error> {
        loop {
            if results.is_empty() {
                self.outlet.idle()?;
            }
            let Ok(chunk) = results.recv() else { return self.outlet.idle() };
            self.take(chunk)?;
        }
    }

    pub fn take(&mut self, chunk: Chunk<R>) -> Result<(), O::Error> {
        let mut freed = 0;
        for mut result in chunk {
            self.outlet.arrive(&mut result.item)?;
            let place = if self.is_ordered { result.number } else { self.arrivals };
            self.early.push(place, result);
            self.arrivals += 1;
            while let Some(next) = self.early.pop() {
                freed += next.bytes;
                self.outlet.deliver(next.item)?;
            }
        }
        // The intake may have finished.
        _ = self.room.send(freed);
        Ok(())
    }
}
