//! A file of boards that is read more than once, by the commands that do not run a batch.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};

use super::answers::{Outline, Stored};
use super::messages::unreadable;
use crate::input::{self, Entry, Feed, Settings};
use crate::runtime::Memory;

pub(super) struct BoardFile<'a> {
    pub path: &'a Path,
    pub stored: Stored,
    pub settings: &'a Settings,
}

impl<'a> BoardFile<'a> {
    pub fn open(path: &'a Path, settings: &'a Settings) -> Result<Self> {
        Ok(Self { path, stored: Stored::open(path).with_context(|| unreadable(path))?, settings })
    }

    /// Visits each board until a break. There is at least one, if only to say that there is none.
    pub fn each_until(
        &mut self,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let mut is_empty = true;
        let mut sink = |entry| {
            is_empty = false;
            visit(entry)
        };
        let feed = self.stored.bytes().map(Feed::ready);
        let flow = feed.and_then(|feed| input::read(feed, self.settings, &mut sink));
        let flow = flow.with_context(|| unreadable(self.path))?;
        Ok(if is_empty { visit(Entry::for_empty_file()) } else { flow })
    }

    /// The same, until an error.
    pub fn each(&mut self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let mut visited = Ok(());
        _ = self.each_until(|entry| {
            visited = visit(entry);
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        visited
    }

    pub fn outline(&mut self, memory: &Memory) -> Result<Outline> {
        let path = self.path;
        let mut outline = Outline::new(memory);
        self.each(|entry| outline.add(&entry).with_context(|| unreadable(path)))?;
        outline.finish();
        Ok(outline)
    }
}
