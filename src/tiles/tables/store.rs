//! The tables in memory: each is loaded or built once, when a board first needs it.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::build::build;
use super::cells::each;
use super::orders::{blocks_and_rows, choose};
use super::partition::{Symmetry, patterns};
use super::table::{Index, Pattern};
use super::{Table, TableFolder, Tier};
use crate::puzzle::Size;
use crate::resources::{Frozen, Job, Pages, Stop, lock};

/// The tables toward every position with the blank on one cell: the groups of two views.
pub(crate) struct DatabaseSet(pub [Vec<Group>; 2]);

pub(crate) struct Group {
    pub table: Arc<Table>,
    /// For each cell of the board, its cell in the table, and the reverse.
    pub table_cell: Symmetry,
    pub board_cell: Symmetry,
    /// For each label, its home on the board.
    pub homes: Vec<usize>,
}

/// What the store is doing, and what a person should hear of.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// The board size whose table is being built, and the share of that table that is done.
    pub building: Option<(Size, f64)>,
    pub damaged: usize,
    /// Why a table could not be saved.
    pub unsaved: Option<String>,
}

#[derive(Default)]
struct Loaded {
    sets: HashMap<(Size, Tier, usize), Arc<DatabaseSet>>,
    tables: HashMap<Pattern, Arc<Table>>,
}

pub(crate) struct TableStore {
    cache: Option<TableFolder>,
    loaded: Mutex<Loaded>,
    /// Held while a table is loaded or built. The other jobs lend their cores to that.
    making: Mutex<()>,
    progress: Mutex<Progress>,
}

impl TableStore {
    pub fn new(cache: Option<TableFolder>) -> Self {
        Self {
            cache,
            loaded: Mutex::default(),
            making: Mutex::default(),
            progress: Mutex::default(),
        }
    }

    pub fn progress(&self) -> Progress {
        lock(&self.progress).clone()
    }

    /// Frees every table that no search is reading.
    pub fn clear(&self) {
        *lock(&self.loaded) = Loaded::default();
    }

    /// The tables that `blanks` need, largest first: a build takes twice its table's memory.
    fn needed(size: Size, tier: Tier, blanks: &[usize]) -> Vec<Pattern> {
        let views = blanks.iter().flat_map(|&blank| patterns(size, tier, blank));
        let patterns: BTreeSet<_> =
            views.flatten().map(|(pattern, _)| (pattern.tiles(), pattern)).collect();
        patterns.into_iter().rev().map(|(_, pattern)| pattern).collect()
    }

    /// Roughly the time that getting the tables for `blanks` would take, counted in search nodes.
    pub fn price(&self, size: Size, tier: Tier, blanks: &[usize]) -> u64 {
        let price = |pattern: Pattern| {
            let slots = 2 * choose(size.cells(), pattern.tiles());
            let (blocks, rows) = blocks_and_rows(pattern.tiles());
            let is_cached = self.cache.as_ref().is_some_and(|cache| cache.has(&pattern));
            (if is_cached {
                slots + slots * blocks * rows / 200
            } else {
                slots * (60 + 2 * blocks * rows)
            }) as u64
        };
        Self::needed(size, tier, blanks).into_iter().map(price).sum()
    }

    pub fn databases(
        &self,
        size: Size,
        tier: Tier,
        blank: usize,
        job: &Job,
    ) -> Result<Arc<DatabaseSet>, Stop> {
        if let Some(databases) = lock(&self.loaded).sets.get(&(size, tier, blank)) {
            return Ok(Arc::clone(databases));
        }
        let tables = self.tables(size, tier, &[blank], job)?;
        let group = |(pattern, table_cell): (Pattern, Symmetry)| {
            let mut board_cell = [0; 32];
            (0..).zip(table_cell).for_each(|(cell, image)| board_cell[image as usize] = cell);
            let homes = each(pattern.homes).map(|cell| board_cell[cell].into()).collect();
            Group { table: Arc::clone(&tables[&pattern]), table_cell, board_cell, homes }
        };
        let databases = Arc::new(DatabaseSet(
            patterns(size, tier, blank).map(|view| view.into_iter().map(group).collect()),
        ));
        lock(&self.loaded).sets.insert((size, tier, blank), Arc::clone(&databases));
        Ok(databases)
    }

    /// Puts the tables for every position of `size` in the cache.
    pub fn prepare(&self, size: Size, job: &Job) -> Result<(), Stop> {
        let blanks: Vec<_> = (0..size.cells()).collect();
        let tiers = [Tier::Small, Tier::Large].into_iter();
        tiers
            .flat_map(|tier| Self::needed(size, tier, &blanks))
            .try_for_each(|pattern| self.make(pattern, job).map(drop))
    }

    fn tables(
        &self,
        size: Size,
        tier: Tier,
        blanks: &[usize],
        job: &Job,
    ) -> Result<HashMap<Pattern, Arc<Table>>, Stop> {
        let _making = job.wait(|| lock(&self.making));
        let table = |pattern: Pattern| {
            let known = lock(&self.loaded).tables.get(&pattern).cloned();
            let table = known
                .map_or_else(|| job.off_the_clock(|| self.make(pattern, job)).map(Arc::new), Ok)?;
            lock(&self.loaded).tables.insert(pattern, Arc::clone(&table));
            Ok((pattern, table))
        };
        Self::needed(size, tier, blanks).into_iter().map(table).collect()
    }

    fn make(&self, pattern: Pattern, job: &Job) -> Result<Table, Stop> {
        job.check_cancel()?;
        let is_alike = |table: &&Arc<Table>| {
            (table.pattern.size, table.pattern.tiles()) == (pattern.size, pattern.tiles())
        };
        let index =
            lock(&self.loaded).tables.values().find(is_alike).map(|table| Arc::clone(&table.index));
        let index_bytes =
            if index.is_some() { 0 } else { 16 * choose(pattern.size.cells(), pattern.tiles()) };
        let room = job.memory.reserve(index_bytes)?;
        let index = index.unwrap_or_else(|| Arc::new(Index::new(pattern.size, pattern.tiles())));
        room.grow(Pages::<u8>::footprint(index.table_bytes()))?;
        let bits = match &self.cache {
            Some(cache) => self.load_or_build(cache, &pattern, &index, job)?,
            None => self.build(&pattern, &index, job)?,
        };
        Ok(Table { pattern, index, bits, _room: room })
    }

    fn load_or_build(
        &self,
        cache: &TableFolder,
        pattern: &Pattern,
        index: &Index,
        job: &Job,
    ) -> Result<Frozen, Stop> {
        let load = || cache.load(pattern, index.table_bytes(), job.cores);
        if let Ok(bits) = load() {
            return Ok(bits);
        }
        let _turn = cache.turn_to_build(job)?;
        // Another process may have built it meanwhile.
        let fault = match load() {
            Ok(bits) => return Ok(bits),
            Err(error) => error.kind(),
        };
        let bits = self.build(pattern, index, job)?;
        let saved = cache.save(pattern, &bits);
        let mut progress = lock(&self.progress);
        progress.damaged +=
            usize::from(matches!(fault, io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof));
        if let Err(error) = saved {
            progress.unsaved =
                Some(format!("cannot save tables in {}: {error}", cache.0.display()));
        }
        Ok(bits)
    }

    fn build(&self, pattern: &Pattern, index: &Index, job: &Job) -> Result<Frozen, Stop> {
        let bits = build(pattern, index, job, &|done| {
            lock(&self.progress).building = Some((pattern.size, done))
        });
        lock(&self.progress).building = None;
        bits
    }
}
