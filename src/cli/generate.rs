//! `slidesolve generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use foldhash::HashSet;

use super::args::{Counting, extension, goal};
use crate::files::write_atomically;
use crate::generate::{KlotskiMaker, Random, TileMaker};
use crate::input::{Settings, entries_of};
use crate::puzzle::{Board, NamedGoal, Size, TileBoard};
use crate::solver::{Effort, Solver};

/// With `--length`, a board that has come before is drawn again up to this many times.
const MOST_REDRAWS: usize = 20;

const EXAMPLES: &str = "\
Examples:
  slidesolve generate 4x4 --count 1000 --seed 7
  slidesolve generate 4x4 --count 10 --length 30 -o data --prefix medium-
  slidesolve generate klotski --length 60 --metric piece";

#[derive(Clone, Copy)]
enum Kind {
    Tiles(Size),
    Klotski,
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "klotski" {
            Ok(Self::Klotski)
        } else {
            text.parse().map(Self::Tiles).map_err(|fault| format!("{fault}; or `klotski`"))
        }
    }
}

/// Make random boards: solvable tile boards, or Klotski layouts
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// The size of tile boards, or klotski
    #[arg(value_name = "ROWSxCOLUMNS|klotski")]
    kind: Kind,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards everywhere [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Make boards whose shortest answer has exactly this many moves
    #[arg(long, value_name = "MOVES")]
    length: Option<usize>,
    /// The goal of tile boards; give solve the same one
    #[arg(long, default_value = "last")]
    goal: String,
    /// Write a file for each board, as a grid, in this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The start of each file's name, before its number
    #[arg(long, default_value = "", hide_default_value = true)]
    prefix: String,
    /// The extension of the files
    #[arg(long, default_value = "in", value_parser = extension)]
    ext: String,
    #[command(flatten)]
    counting: Counting,
}

impl Generate {
    pub fn run(self) -> Result<u8> {
        ensure!(!self.prefix.contains(['/', '\\']), "--prefix is part of a name, not a folder");
        let folder = self.output.as_ref().filter(|folder| folder.as_os_str() != "-");
        // The moves of a Klotski answer choose the layout, so they must be the first shortest.
        let solver = Solver::new(
            self.counting
                .options()
                .effort(Effort::Shortest)
                .any_shortest(matches!(self.kind, Kind::Tiles(_))),
        );
        let mut random = Random::new(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        let mut make = self.maker(&solver, folder.is_some())?;
        let (mut stdout, mut made) = (BufWriter::new(io::stdout().lock()), HashSet::default());
        for number in 1..=self.count {
            let mut text = make(&mut random)?;
            for _ in 0..if self.length.is_some() { MOST_REDRAWS } else { 0 } {
                if made.insert(text.clone()) {
                    break;
                }
                text = make(&mut random)?;
            }
            match folder
                .map(|folder| folder.join(format!("{}{number:06}.{}", self.prefix, self.ext)))
            {
                Some(path) => write_atomically(&path, text.as_bytes())
                    .with_context(|| format!("cannot write {}", path.display()))?,
                None => stdout.write_all(text.as_bytes())?,
            }
        }
        stdout.flush()?;
        Ok(0)
    }

    /// What makes each board's text.
    fn maker<'a>(&'a self, solver: &'a Solver, as_grid: bool) -> Result<Maker<'a>> {
        let Kind::Tiles(size) = self.kind else {
            let mut maker = KlotskiMaker::default();
            return Ok(Box::new(move |random| {
                let labels = match self.length {
                    Some(length) => maker.of_length(length, solver, random)?,
                    None => maker.uniform(random),
                };
                let width = if as_grid { 4 } else { labels.len() };
                Ok((0..labels.len())
                    .step_by(width)
                    .flat_map(|start| [&labels[start..start + width], "\n"])
                    .collect())
            }));
        };
        let mut maker = TileMaker::new(size, self.goal_tiles(size)?);
        Ok(Box::new(move |random| {
            let board = match self.length {
                Some(length) => maker.of_length(length, solver, random)?,
                None => maker.uniform(random),
            };
            let line = board.line(&board.start);
            Ok(match (as_grid && !size.is_line(), size.rows == size.columns && size.rows > 1) {
                (true, _) => board.grid_rows(&board.start, false).map(|row| row + "\n").collect(),
                (false, true) => line.replace('/', " ") + "\n",
                (false, false) => line + "\n",
            })
        }))
    }

    /// The goal as `solve` would read it for a board of `size`.
    fn goal_tiles(&self, size: Size) -> Result<Vec<u16>> {
        let sorted = NamedGoal::Last.tiles(size);
        let sample = TileBoard { size, start: sorted.clone(), goal: sorted }.to_string();
        let settings = Settings { goal: Some(goal(&self.goal)?), ..Settings::default() };
        match entries_of(sample.as_bytes(), &settings).remove(0).board.map(|parsed| parsed.puzzle.0)
        {
            Ok(Board::Tiles(board)) => Ok(board.goal),
            Ok(Board::Blocks(_)) => bail!("--goal is not a goal for tiles"),
            Err(fault) => bail!("--goal does not fit: {}", fault.cause()),
        }
    }
}

type Maker<'a> = Box<dyn FnMut(&mut Random) -> Result<String> + 'a>;
