//! Times the release binary, whole process, beside a yardstick in the same run, and checks its
//! answers. `cargo bench -- --help` lists the arguments; `docs/benchmarks.md` gives the method.

mod blocks;
mod dense;
mod hard;
mod limits;
mod process;
mod scale;
mod tiles;
mod tools;

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use process::Bench;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Section {
    Tiles,
    Blocks,
    Quick,
    Scale,
    Multi,
    Limits,
    Tools,
    /// Tiles with an empty cache
    Cold,
    /// What the dense tables for Klotski gain
    Dense,
    /// Proofs of two 5x5 boards
    Proofs,
    /// Needs --data
    Hard,
    /// Needs --data, and takes minutes
    Hardest,
}

/// A file with a board a line, and the goal or the metric that goes with it.
#[derive(Clone)]
struct Set {
    path: PathBuf,
    setting: Option<String>,
}

impl FromStr for Set {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, setting) = text
            .rsplit_once('=')
            .map_or((text, None), |(path, setting)| (path, Some(setting.to_owned())));
        Ok(Self {
            path: PathBuf::from(path).canonicalize().map_err(|error| error.to_string())?,
            setting,
        })
    }
}

impl Set {
    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[derive(Parser)]
struct Arguments {
    /// The sections to run [default: all]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Section>,
    /// More 15-puzzles
    #[arg(long, value_name = "FILE[=GOAL]")]
    tiles: Vec<Set>,
    /// More block puzzles; drawn goals are matched by label
    #[arg(long, value_name = "FILE[=METRIC]")]
    blocks: Vec<Set>,
    /// More boards for the quick solver
    #[arg(long, value_name = "FILE[=GOAL]")]
    quick: Vec<Set>,
    /// Run as `PROGRAM [first] < boards` [default: this crate's IDA* on one core]
    #[arg(long, value_name = "PROGRAM")]
    tile_yardstick: Option<PathBuf>,
    /// Run as `PROGRAM METRIC < boards` [default: this crate on one core, a process for each board]
    #[arg(long, value_name = "PROGRAM")]
    block_yardstick: Option<PathBuf>,
    /// The folder of the public sets that the benchmarks page lists
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let bench = Bench::new()?;
    let is_wanted = |section| arguments.only.is_empty() || arguments.only.contains(&section);
    if is_wanted(Section::Tiles) {
        tiles::shortest(&bench, &arguments.tiles, arguments.tile_yardstick.as_deref())?;
    }
    if is_wanted(Section::Blocks) {
        blocks::run(&bench, &arguments.blocks, arguments.block_yardstick.as_deref())?;
    }
    if is_wanted(Section::Quick) {
        tiles::quick(&bench, &arguments.quick)?;
    }
    if is_wanted(Section::Scale) {
        scale::run(&bench)?;
    }
    if is_wanted(Section::Multi) {
        tiles::multi(&bench, &arguments.tiles, arguments.tile_yardstick.as_deref())?;
    }
    if is_wanted(Section::Limits) {
        limits::run(&bench)?;
    }
    if is_wanted(Section::Tools) {
        tools::run(&bench)?;
    }
    if is_wanted(Section::Cold) {
        tiles::cold(&bench, &arguments.tiles)?;
    }
    if is_wanted(Section::Dense) {
        dense::run(&bench)?;
    }
    if is_wanted(Section::Proofs) {
        tiles::proofs(&bench)?;
    }
    let Some(data) = arguments.data.as_ref().map(|data| data.canonicalize()).transpose()? else {
        return Ok(());
    };
    if is_wanted(Section::Hard) {
        hard::run(&bench, &data)?;
    }
    if is_wanted(Section::Hardest) {
        hard::run_longest(&bench, &data)?;
    }
    Ok(())
}
