//! Gathers tasks into chunks, and waits for room in the window.

use std::ops::ControlFlow;

use crossbeam::channel::Receiver;

use super::chunk::{Chunk, Numbered};
use super::weight::{CHUNK, Weight};
use crate::runtime::{Reservation, Resources};

/// The window is widened by this much at a time, up to a third of the memory.
const WIDENING: usize = 1 << 20;

/// Passes a chunk on, to the workers or through the work itself. A break says that no more is wanted.
pub(super) type Dispatch<'a, T> = dyn FnMut(Chunk<T>) -> ControlFlow<()> + 'a;

pub(crate) struct Intake<'a, T> {
    resources: &'a Resources,
    dispatch: &'a mut Dispatch<'a, T>,
    /// Bytes that have left the window.
    room: Receiver<usize>,
    gathered: Vec<(Weight, Numbered<T>)>,
    shares: usize,
    bytes: usize,
    tasks: usize,
    in_flight: usize,
    window: usize,
    widening: Reservation,
}

impl<'a, T> Intake<'a, T> {
    pub(super) fn new(
        resources: &'a Resources,
        dispatch: &'a mut Dispatch<'a, T>,
        room: Receiver<usize>,
    ) -> Self {
        Self {
            resources,
            dispatch,
            room,
            gathered: Vec::new(),
            shares: 0,
            bytes: 0,
            tasks: 0,
            in_flight: 0,
            window: resources.window,
            widening: resources.memory.reservation(),
        }
    }

    /// A break says that no more is wanted.
    pub fn push(&mut self, task: T, weight: Weight) -> ControlFlow<()> {
        // A quick answer must not wait for a hard board in its chunk.
        if weight.share == CHUNK {
            self.flush()?;
        }
        // Every worker can always have a task, unless that many such answers would not fit.
        let slots = self.resources.cores.count() + 1;
        let is_huge = weight.bytes > self.resources.memory.total() / slots;
        let bytes = if is_huge { self.window } else { weight.bytes.min(self.window / slots) };
        self.gathered.push((weight, Numbered { number: self.tasks, bytes, item: task }));
        self.tasks += 1;
        self.shares += weight.share;
        self.bytes += bytes;
        // When the perimeters do not all fit, boards are held back until their families can go together.
        let is_grouping =
            weight.family != 0 && weight.share < CHUNK && self.resources.memory.is_tight();
        let is_full = if is_grouping {
            !self.make_room()?
        } else {
            self.bytes >= self.window / 2 || self.shares >= CHUNK
        };
        if is_full { self.flush() } else { ControlFlow::Continue(()) }
    }

    /// Whether more can be gathered, after widening the window or waiting for results to leave it.
    /// Each group pays for its perimeters again, so the fewer groups the better.
    fn make_room(&mut self) -> ControlFlow<(), bool> {
        self.in_flight -= self.room.try_iter().sum::<usize>();
        while self.in_flight + self.bytes >= self.window {
            let may_widen = self.window - self.resources.window < self.resources.memory.total() / 3;
            if may_widen && self.widening.grow(WIDENING).is_ok() {
                self.window += WIDENING;
            } else if self.in_flight == 0 {
                return ControlFlow::Continue(false);
            } else {
                self.wait_for_room()?;
            }
        }
        ControlFlow::Continue(true)
    }

    /// Waits until some results have left the window.
    fn wait_for_room(&mut self) -> ControlFlow<()> {
        let Ok(bytes) = self.room.recv() else { return ControlFlow::Break(()) };
        self.in_flight -= bytes;
        ControlFlow::Continue(())
    }

    /// Runs `feed` to its end. What it returns must be held while boards are in flight.
    pub(super) fn fill(mut self, feed: impl FnOnce(&mut Self)) -> Reservation {
        feed(&mut self);
        _ = self.flush();
        self.widening
    }

    /// Waits until every result so far has been delivered, and its memory is free.
    #[cfg(feature = "cli")]
    pub fn drain(&mut self) -> ControlFlow<()> {
        self.flush()?;
        while self.in_flight > 0 {
            self.wait_for_room()?;
        }
        ControlFlow::Continue(())
    }

    /// Sends all that has been gathered. Call it before any wait for more tasks.
    pub fn flush(&mut self) -> ControlFlow<()> {
        if self.gathered.is_empty() {
            return ControlFlow::Continue(());
        }
        let own = std::mem::take(&mut self.bytes);
        self.in_flight += own;
        self.in_flight -= self.room.try_iter().sum::<usize>();
        while self.in_flight > self.window.max(own) {
            self.wait_for_room()?;
        }
        if std::mem::take(&mut self.shares) > 2 * CHUNK {
            self.gathered.sort_by_key(|(weight, _)| weight.family);
        }
        let mut chunk = Vec::with_capacity(self.gathered.len().min(CHUNK));
        let mut shares = 0;
        let last = self.gathered.len() - 1;
        for (index, (weight, task)) in self.gathered.drain(..).enumerate() {
            chunk.push(task);
            shares += weight.share;
            if shares >= CHUNK || index == last {
                (self.dispatch)(std::mem::take(&mut chunk))?;
                shares = 0;
            }
        }
        ControlFlow::Continue(())
    }
}
