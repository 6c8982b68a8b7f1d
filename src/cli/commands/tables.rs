//! `slidesolve tables`.

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use indicatif::DecimalBytes;

use crate::cli::args::{Machine, choice};
use crate::cli::batch::Tally;
use crate::cli::messages::{counted, say};
use crate::cli::progress::Progress;
use crate::cli::signals::Signals;
use crate::engine::tiles::{CachedFile, MAX_CELLS, TableFolder, has_multi_tables, has_tables};
use crate::puzzle::{Metric, Size};
use crate::runtime::files::{Leftovers, set_aside};
use crate::solver::Solver;

/// Build, list or clear the cached pattern tables; solve builds what pays by itself
#[derive(Subcommand)]
#[command(
    after_help = "Tables live in $SLIDESOLVE_CACHE, or else in the user's cache folder.\n\nExample:\n  slidesolve tables build 5x5"
)]
pub(crate) enum Tables {
    /// Build every table for one size of tile board
    Build {
        /// The size of the boards
        #[arg(value_name = "ROWSxCOLUMNS", default_value = "4x4")]
        size: Size,
        /// multi builds the tables for pushes, toward a blank in a corner
        #[arg(long, default_value = "step", value_parser = choice::<Metric>())]
        metric: Metric,
        #[command(flatten)]
        machine: Machine,
    },
    /// List the cached tables
    List,
    /// Delete the cached tables
    Clear,
}

impl Tables {
    pub fn run(self, signals: &Signals) -> Result<u8> {
        let cache =
            TableFolder::usual().context("there is no cache folder: set SLIDESOLVE_CACHE")?;
        let files = || cache.files().with_context(|| format!("cannot read {}", cache.0.display()));
        let total = |files: &[CachedFile]| {
            let bytes = DecimalBytes(files.iter().map(|file| file.bytes).sum());
            format!("{}, {bytes}, in {}", counted(files.len() as u64, "table"), cache.0.display())
        };
        match self {
            Self::Build { size, metric, machine } => {
                ensure!(
                    metric != Metric::Multi || has_multi_tables(size),
                    "multi-tile tables are for 3x4 and 4x4"
                );
                ensure!(
                    has_tables(size),
                    "tables are for boards of at least 2x2 and at most {MAX_CELLS} cells"
                );
                fs::create_dir_all(&cache.0)
                    .with_context(|| format!("cannot write to {}", cache.0.display()))?;
                let solver =
                    Solver::new(machine.options().metric(metric).cancel(&signals.catch()?));
                Progress::new(true).watch(&solver, &Tally::default(), || {
                    solver.prepare_tables(size.rows, size.columns)
                })?;
                if solver.progress().tables.unsaved.is_some() {
                    bail!("the tables were not all saved");
                }
                say(&format!("The cache holds {}", total(&files()?)));
            }
            Self::List => {
                let files = files()?;
                for CachedFile { path, bytes, contents } in &files {
                    let contents = contents.as_deref().unwrap_or("damaged");
                    writeln!(
                        io::stdout(),
                        "{contents:<14} {:>10}  {}",
                        DecimalBytes(*bytes).to_string(),
                        path.display()
                    )?;
                }
                say(&total(&files));
            }
            Self::Clear => {
                let files = files()?;
                for CachedFile { path, .. } in &files {
                    set_aside(path).with_context(|| format!("cannot delete {}", path.display()))?;
                }
                Leftovers::in_folder(&cache.0).remove(|_| true);
                say(&format!("Deleted {}", total(&files)));
            }
        }
        Ok(0)
    }
}
