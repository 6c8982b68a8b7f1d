//! The tables in memory: each is loaded or built once, when a board first needs it.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::build::build;
use super::folder::TableName;
use super::layout::Layout;
use super::multi::{Colouring, MultiTable};
use super::orders::blocks_and_rows;
use super::partition::{CellMap, patterns};
use super::slots::Slots;
use super::table::{Index, Pattern};
use super::{Table, TableFolder, Tier};
use crate::engine::bits::{Bits, choose};
use crate::puzzle::Size;
use crate::runtime::{Frozen, Job, Pages, Reservation, Stop};

/// The tables toward every position with the blank on one cell: the groups of two views.
pub(crate) struct DatabaseSet(pub [Vec<Group>; 2]);

pub(crate) struct Group {
    pub table: Arc<Table>,
    /// For each cell of the board, its cell in the table, and the reverse.
    pub table_cell: CellMap,
    pub board_cell: CellMap,
    /// For each label, its home on the board.
    pub homes: Vec<usize>,
}

/// What the store is doing, and what a person should hear of.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableProgress {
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
    /// By size and the goal's row.
    multi: HashMap<(Size, usize), Arc<[MultiTable]>>,
}

pub(crate) struct TableStore {
    cache: Option<TableFolder>,
    loaded: Mutex<Loaded>,
    /// Held while a table is loaded or built. The other jobs lend their cores to that.
    making: Mutex<()>,
    progress: Mutex<TableProgress>,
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

    pub fn has_cache(&self) -> bool {
        self.cache.is_some()
    }

    pub fn progress(&self) -> TableProgress {
        self.progress.lock().clone()
    }

    /// Frees every table that no search is reading.
    pub fn clear(&self) {
        *self.loaded.lock() = Loaded::default();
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
            let to_load = slots + slots * blocks * rows / 200;
            let to_build = slots * (60 + 2 * blocks * rows);
            let is_cached = self.cache.as_ref().is_some_and(|cache| cache.has(&pattern.name()));
            (if is_cached { to_load } else { to_build }) as u64
        };
        Self::needed(size, tier, blanks).into_iter().map(price).sum()
    }

    pub fn has(&self, size: Size, tier: Tier, blank: usize) -> bool {
        self.loaded.lock().sets.contains_key(&(size, tier, blank))
    }

    pub fn databases(
        &self,
        size: Size,
        tier: Tier,
        blank: usize,
        job: &Job,
    ) -> Result<Arc<DatabaseSet>, Stop> {
        if let Some(databases) = self.loaded.lock().sets.get(&(size, tier, blank)) {
            return Ok(Arc::clone(databases));
        }
        let tables = self.tables(size, tier, &[blank], job)?;
        let group = |(pattern, table_cell): (Pattern, CellMap)| {
            let mut board_cell = [0; 32];
            for (cell, image) in (0..).zip(table_cell) {
                board_cell[image as usize] = cell;
            }
            let homes = pattern.homes.each().map(|cell| board_cell[cell].into()).collect();
            Group { table: Arc::clone(&tables[&pattern]), table_cell, board_cell, homes }
        };
        let databases = Arc::new(DatabaseSet(
            patterns(size, tier, blank).map(|view| view.into_iter().map(group).collect()),
        ));
        self.loaded.lock().sets.insert((size, tier, blank), Arc::clone(&databases));
        Ok(databases)
    }

    /// Puts the tables for every position of `size` in the cache.
    pub fn prepare(&self, size: Size, job: &Job) -> Result<(), Stop> {
        let blanks: Vec<_> = (0..size.cells()).collect();
        for tier in Tier::ALL {
            for pattern in Self::needed(size, tier, &blanks) {
                self.make(pattern, job)?;
            }
        }
        Ok(())
    }

    fn tables(
        &self,
        size: Size,
        tier: Tier,
        blanks: &[usize],
        job: &Job,
    ) -> Result<HashMap<Pattern, Arc<Table>>, Stop> {
        let _making = job.wait_for(|patience| self.making.try_lock_for(patience))?;
        let mut tables = HashMap::default();
        for pattern in Self::needed(size, tier, blanks) {
            let known = self.loaded.lock().tables.get(&pattern).cloned();
            let table = match known {
                Some(table) => table,
                None => Arc::new(job.off_the_clock(|| self.make(pattern, job))?),
            };
            self.loaded.lock().tables.insert(pattern, Arc::clone(&table));
            tables.insert(pattern, table);
        }
        Ok(tables)
    }

    fn make(&self, pattern: Pattern, job: &Job) -> Result<Table, Stop> {
        job.check_cancel()?;
        let (index, room) = self.index_and_room(pattern, job)?;
        let bits = self.load_or_build(&pattern.name(), index.table_bytes(), job, &|report| {
            build(&pattern, &index, job, report)
        })?;
        Ok(Table { pattern, index, bits, _room: room })
    }

    /// The index for a table, and the memory for both. Tables that are alike share one.
    fn index_and_room(
        &self,
        pattern: Pattern,
        job: &Job,
    ) -> Result<(Arc<Index>, Reservation), Stop> {
        let size = pattern.size;
        let tiles = pattern.tiles();
        let is_alike =
            |table: &&Arc<Table>| (table.pattern.size, table.pattern.tiles()) == (size, tiles);
        let index =
            self.loaded.lock().tables.values().find(is_alike).map(|table| Arc::clone(&table.index));
        let index_bytes = if index.is_some() { 0 } else { Slots::bytes(size, tiles) };
        let room = job.memory.reserve(index_bytes)?;
        let index = index.unwrap_or_else(|| Arc::new(Index::new(size, tiles, Layout::ByOrder)));
        room.grow(Pages::footprint(index.table_bytes()))?;
        Ok((index, room))
    }

    /// Like [`Self::price`], for the multi-tile tables toward the blank in `row`.
    pub fn multi_price(&self, size: Size, row: usize) -> u64 {
        let price = |colouring: Colouring| {
            let is_cached = self.cache.as_ref().is_some_and(|cache| cache.has(&colouring.name()));
            (colouring.table_bytes() / if is_cached { 200 } else { 3 }) as u64
        };
        Colouring::all_for(size, row).map(price).sum()
    }

    pub fn multi_tables(
        &self,
        size: Size,
        row: usize,
        job: &Job,
    ) -> Result<Arc<[MultiTable]>, Stop> {
        let known = || self.loaded.lock().multi.get(&(size, row)).cloned();
        let make = |colouring: Colouring| {
            let room = job.memory.reserve(Pages::footprint(colouring.table_bytes()))?;
            let bits =
                self.load_or_build(&colouring.name(), colouring.table_bytes(), job, &|report| {
                    super::multi::build(&colouring, job, report)
                })?;
            Ok(MultiTable { colouring, bits, _room: room })
        };
        if let Some(tables) = known() {
            return Ok(tables);
        }
        let _making = job.wait_for(|patience| self.making.try_lock_for(patience))?;
        // Another job may have made them meanwhile.
        if let Some(tables) = known() {
            return Ok(tables);
        }
        let make_all = || Colouring::all_for(size, row).map(make).collect::<Result<Arc<[_]>, _>>();
        let tables = job.off_the_clock(make_all)?;
        self.loaded.lock().multi.insert((size, row), Arc::clone(&tables));
        Ok(tables)
    }

    fn load_or_build(
        &self,
        name: &TableName,
        bytes: usize,
        job: &Job,
        build: &Build,
    ) -> Result<Frozen, Stop> {
        let build = || {
            let bits = build(&|done| {
                self.progress.lock().building = Some((name.size, done));
                #[cfg(target_family = "wasm")]
                crate::runtime::table_progress(done);
            });
            self.progress.lock().building = None;
            bits
        };
        let Some(cache) = &self.cache else { return build() };
        let load = || cache.load(name, bytes, job.cores());
        if let Ok(bits) = load() {
            return Ok(bits);
        }
        let _lock = cache.lock(job)?;
        // Another process may have built it meanwhile.
        let fault = match load() {
            Ok(bits) => return Ok(bits),
            Err(error) => error,
        };
        let bits = build()?;
        let saved = cache.save(name, &bits);
        let mut progress = self.progress.lock();
        progress.damaged += usize::from(is_damage(&fault));
        if let Err(error) = saved {
            progress.unsaved =
                Some(format!("cannot save tables in {}: {error}", cache.0.display()));
        }
        Ok(bits)
    }
}

fn is_damage(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof)
}

/// Builds a table, and reports the share that is done.
type Build<'a> = dyn Fn(&dyn Fn(f64)) -> Result<Frozen, Stop> + 'a;
