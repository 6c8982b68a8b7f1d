//! `slidesolve generate`.

use std::io::{BufWriter, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::answers::Stored;
use crate::cli::args::{
    Counting, Reading, RecordFormat, duration, each_board, extension, unreadable,
};
use crate::cli::batch::Protected;
use crate::cli::batch::Tally;
use crate::cli::formats::{csv_row, defused};
use crate::cli::messages::{SOME_FAILED, counted, say};
use crate::cli::progress::{Progress, Stdout};
use crate::generate::{Pack, Theme};
use crate::input::{Entry, Settings};
use crate::puzzle::rush_hour::RUSH_HOUR;
use crate::puzzle::{Board, Metric, Puzzle, Size};
use crate::runtime::files::write_atomically;
use crate::solver::Solver;

/// Boards that come slower than this are printed as they come.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "\
Examples:
  slidesolve generate 4x4 --count 1000 --seed 7
  slidesolve generate 4x4 --count 10 --length 30 --unique -o data --prefix medium-
  slidesolve generate rush-hour --count 100 --length 10-20 --unique --format jsonl
  slidesolve generate rush-hour --length 5-30 --count 52 --even --minimal --distinct --walls 1
  slidesolve generate --like inputs/klotski.txt --length 80 --metric piece";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tiles(Size),
    Klotski,
    RushHour,
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "klotski" => Ok(Self::Klotski),
            "rush-hour" => Ok(Self::RushHour),
            size => size
                .parse()
                .map(Self::Tiles)
                .map_err(|fault| format!("{fault}; or `klotski` or `rush-hour`")),
        }
    }
}

fn lengths(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let lengths = least.parse().ok().zip(most.parse().ok()).map(|(least, most)| least..=most);
    lengths
        .filter(|lengths| !lengths.is_empty())
        .ok_or("a length is a number of moves, or a rising range such as 10-20")
}

/// Make random boards: tiles, Klotski, Rush Hour, or other starts for a board of your own
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// The size of tile boards, or the kind of block boards
    #[arg(value_name = "ROWSxCOLUMNS|klotski|rush-hour", required_unless_present = "like")]
    kind: Option<Kind>,
    /// Use the pieces, walls, rules and goal of the board in this file
    #[arg(long, value_name = "FILE", conflicts_with = "kind")]
    like: Option<PathBuf>,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards everywhere [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Make boards whose shortest answer has this many moves, or from A to B
    #[arg(long, value_name = "MOVES|A-B", value_parser = lengths)]
    length: Option<RangeInclusive<usize>>,
    /// Never make a board twice
    #[arg(long)]
    unique: bool,
    /// Give each length of the range an equal share, and print the shortest first
    #[arg(long, requires = "length")]
    even: bool,
    /// For blocks: no board can be reached from another
    #[arg(long)]
    distinct: bool,
    /// For blocks: taking away any piece that the goal does not name shortens the answer
    #[arg(long)]
    minimal: bool,
    /// For rush-hour: this many cells are walls. --size gives it 5x5 to 8x8
    #[arg(long, value_name = "N")]
    walls: Option<usize>,
    /// Print what there is by this time, and name what is missing
    #[arg(long, value_name = "TIME", value_parser = duration)]
    stop_after: Option<Duration>,
    /// Print a record for each board, with its id and, where it is known, its length
    #[arg(long)]
    format: Option<RecordFormat>,
    /// Write a file for each board in this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The start of each file's name and each id, before its number
    #[arg(long)]
    prefix: Option<String>,
    /// The extension of the files [default: in]
    #[arg(long, value_parser = extension)]
    ext: Option<String>,
    /// No progress bar
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    counting: Counting,
}

fn first_board(path: &Path, settings: &Settings) -> Result<Entry> {
    let mut first = None;
    let mut count = 0;
    let mut file = Stored::open(path).with_context(unreadable(path))?;
    let read = each_board(&mut file, settings, |entry| {
        first.get_or_insert(entry);
        count += 1;
        ControlFlow::Continue(())
    });
    _ = read.with_context(unreadable(path))?;
    if count > 1 {
        say(&format!("warning: {} holds {count} boards; the first is used", path.display()));
    }
    Ok(first.expect("even an empty file has an entry"))
}

impl Generate {
    pub fn run(self) -> Result<u8> {
        ensure!(
            !self.prefix.as_ref().is_some_and(|prefix| prefix.contains(['/', '\\'])),
            "--prefix is part of a name, not a folder"
        );
        let solver = Solver::new(self.counting.options());
        for (flag, why) in self.idle_flags(&solver) {
            say(&format!("warning: {flag} does nothing {why}"));
        }
        let pack = self.pack()?;
        let progress = Progress::new(!self.quiet);
        let tally = Tally::default();
        let written =
            progress.watch(&solver, &tally, || self.write_all(&pack, &solver, &progress, &tally));
        let (replaced, missing) = match self.folder() {
            Some(folder) => {
                written.with_context(|| format!("{} is unfinished", folder.display()))?
            }
            None => written?,
        };
        if let Some(folder) = self.folder().filter(|_| replaced > 0) {
            say(&format!(
                "warning: replaced {} in {}; --prefix keeps sets apart",
                counted(replaced, "board"),
                folder.display()
            ));
        }
        let Some(missing) = missing else { return Ok(0) };
        say(&missing);
        Ok(SOME_FAILED)
    }

    fn folder(&self) -> Option<&Path> {
        self.output.as_deref().filter(|folder| folder.as_os_str() != "-")
    }

    fn idle_flags(&self, solver: &Solver) -> impl Iterator<Item = (&'static str, &'static str)> {
        let options = solver.options();
        let is_tiles = matches!(self.kind, Some(Kind::Tiles(_)));
        let is_rush_hour = self.kind == Some(Kind::RushHour);
        let never_searches = self.length.is_none()
            && !self.distinct
            && !self.minimal
            && (is_tiles || self.kind == Some(Kind::Klotski));
        let counts_steps = is_tiles && matches!(options.metric, Some(Metric::Line | Metric::Piece));
        let flags = [
            ("--metric", options.metric.is_some() && never_searches, "without --length"),
            ("--metric", counts_steps && !never_searches, "on tiles but for `multi`"),
            ("--timeout", options.timeout.is_some() && never_searches, "without --length"),
            (
                "--prefix",
                self.prefix.is_some() && self.folder().is_none() && self.format.is_none(),
                "without -o or --format",
            ),
            ("--walls", self.walls.is_some() && !is_rush_hour, "but for rush-hour"),
            ("--ext", self.ext.is_some() && self.folder().is_none(), "without -o"),
        ];
        let unread = self.reading.given_flags().filter(move |&flag| {
            self.like.is_none()
                && !(is_tiles && flag == "--goal" || is_rush_hour && flag == "--size")
        });
        let idle =
            flags.into_iter().filter_map(|(flag, is_idle, why)| is_idle.then_some((flag, why)));
        idle.chain(unread.map(|flag| (flag, "for this kind of board")))
    }

    fn pack(&self) -> Result<(Theme, Pack)> {
        let theme = match (self.kind, &self.like) {
            (Some(Kind::Klotski), _) => Theme::Klotski,
            (Some(Kind::RushHour), _) => {
                let size = self.reading.settings(None)?.size.unwrap_or(RUSH_HOUR);
                Theme::rush_hour(size, self.walls.unwrap_or(0))?
            }
            (Some(Kind::Tiles(size)), _) => Theme::tiles(size, &self.reading.settings(None)?)
                .map_err(|fault| anyhow!("--goal does not fit: {}", fault.with_advice()))?,
            (None, path) => {
                let path = path.as_ref().context("name a kind of board, or --like")?;
                match first_board(path, &self.reading.settings(None)?)?.board {
                    Ok(parsed) => Theme::Like(parsed.puzzle),
                    Err(fault) => {
                        let line = fault.line().unwrap_or(1);
                        bail!("{}:{line}: {}", path.display(), fault.with_advice())
                    }
                }
            }
        };
        Ok((
            theme,
            Pack {
                count: self.count,
                lengths: self.length.clone(),
                is_unique: self.unique,
                is_even: self.even,
                is_distinct: self.distinct,
                is_minimal: self.minimal,
                stop_after: self.stop_after,
            },
        ))
    }

    /// Returns how many files it replaced, and what it had no time for.
    fn write_all(
        &self,
        (theme, pack): &(Theme, Pack),
        solver: &Solver,
        progress: &Progress,
        tally: &Tally,
    ) -> Result<(u64, Option<String>)> {
        tally.expect(self.count);
        let mut out = BufWriter::new(Stdout::new(progress));
        let mut flushed = Instant::now();
        let mut replaced = 0;
        let model = Protected::new(self.like.as_deref());
        let mut header: &[u8] =
            if self.format == Some(RecordFormat::Csv) { b"id,board,length\n" } else { b"" };
        let mut number = 0;
        let missing = pack.make(theme, self.seed, solver, &mut |puzzle, length| -> Result<()> {
            out.write_all(std::mem::take(&mut header))?;
            number += 1;
            if let Some(length) = length.filter(|_| self.even) {
                progress.set_stage(format!("up to length {length}: "));
            }
            let id = format!("{}{number:06}", self.prefix.as_deref().unwrap_or_default());
            if let Some(folder) = self.folder() {
                let path = folder.join(format!("{id}.{}", self.ext.as_deref().unwrap_or("in")));
                model.refuse(&path)?;
                replaced += u64::from(path.exists());
                write_atomically(&path, self.text(&puzzle, true).as_bytes())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            match self.format {
                Some(RecordFormat::Csv) => {
                    let board = defused(puzzle.to_string().into());
                    out.write_all(&csv_row((defused(id.into()), board, length))?)?;
                }
                Some(RecordFormat::Jsonl) => {
                    let id = json!(id);
                    let board = json!(puzzle.to_string());
                    let length = json!(length);
                    writeln!(out, r#"{{"id":{id},"board":{board},"length":{length}}}"#)?;
                }
                None if self.folder().is_none() => {
                    out.write_all(self.text(&puzzle, false).as_bytes())?
                }
                None => {}
            }
            tally.set_done(number);
            if flushed.elapsed() > FLUSH_AFTER {
                out.flush()?;
                flushed = Instant::now();
            }
            Ok(())
        })?;
        out.write_all(header)?;
        out.flush()?;
        Ok((replaced, missing))
    }

    /// The usual kinds are written as other tools write them, without their goals.
    fn text(&self, puzzle: &Puzzle, as_grid: bool) -> String {
        let size = puzzle.size();
        match &puzzle.board {
            _ if self.like.is_some() => format!("{puzzle}\n"),
            Board::Tiles(board) if as_grid && !size.is_line() => {
                board.grid_rows(&board.start, false).map(|row| row + "\n").collect()
            }
            Board::Tiles(board) if size.rows == size.columns && size.rows > 1 => {
                board.line(&board.start).replace('/', " ") + "\n"
            }
            Board::Tiles(board) => board.line(&board.start) + "\n",
            Board::Blocks(board) => {
                let cells = board.cell_texts(&board.labels_at(&board.anchors()), ".");
                cells
                    .chunks(if as_grid { size.columns } else { size.cells() })
                    .map(|row| row.concat().replace('#', "x") + "\n")
                    .collect()
            }
        }
    }
}
