//! `slidesolve generate`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::args::{Counting, Reading, RecordFormat, duration, extension};
use crate::cli::batch::{Protected, Tally};
use crate::cli::board_file::BoardFile;
use crate::cli::formats::{csv_row, defused};
use crate::cli::messages::{SOME_FAILED, counted, located, say, unwritable};
use crate::cli::progress::{Progress, Stdout};
use crate::generate::{Excluded, Kind, LengthSet, Pack, Shortfall, Theme};
use crate::input::{Entry, Settings};
use crate::puzzle::{Board, Metric, NamedGoal, Puzzle};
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
    /// Make boards whose shortest answer has this many moves, such as 20, 10-20 or 10,20,30-35
    #[arg(long, value_name = "MOVES")]
    length: Option<LengthSet>,
    /// Never make a board twice
    #[arg(long)]
    unique: bool,
    /// Give each length an equal share, and print the shortest first
    #[arg(long, requires = "length")]
    even: bool,
    /// For blocks: no board can be reached from another
    #[arg(long)]
    distinct: bool,
    /// For blocks: taking away any piece that the goal does not name shortens the answer
    #[arg(long)]
    minimal: bool,
    /// Make boards that cannot be solved
    #[arg(long, conflicts_with_all = ["length", "distinct", "minimal"])]
    unsolvable: bool,
    /// Make none of the boards in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Leave the goal out, even where it is not the usual one
    #[arg(long)]
    bare: bool,
    /// For rush-hour: this many cells are walls. --size gives it 5x5 to 8x8
    #[arg(long, value_name = "N")]
    walls: Option<usize>,
    /// Print what there is by this time, and name what is missing
    #[arg(long, value_name = "TIME", value_parser = duration)]
    stop_after: Option<Duration>,
    /// Print a record for each board, with its id, its metric and, where it is known, its length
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

fn first_board(path: &Path, settings: &Settings) -> Result<Puzzle> {
    let mut first = None;
    let mut count = 0;
    BoardFile::open(path, settings)?.each(|entry| {
        first.get_or_insert(entry);
        count += 1;
        Ok(())
    })?;
    if count > 1 {
        say(&format!("warning: {} holds {count} boards; the first is used", path.display()));
    }
    puzzle_of(first.expect("even an empty file has an entry"), path)
}

fn puzzle_of(entry: Entry, path: &Path) -> Result<Puzzle> {
    Ok(entry.board.map_err(|fault| anyhow!(located(path.display(), &fault)))?.puzzle)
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
        let (replaced, shortfall) = match self.folder() {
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
        let (message, status) = match shortfall {
            None => return Ok(0),
            Some(Shortfall::MadeUp(note)) => (note, 0),
            Some(Shortfall::Missing(missing)) => (missing, SOME_FAILED),
        };
        say(&message);
        Ok(status)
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
            && !self.unsolvable
            && (is_tiles || self.kind == Some(Kind::Klotski));
        let counts_steps = is_tiles && matches!(options.metric, Some(Metric::Line | Metric::Piece));
        let flags = [
            (
                "--metric",
                options.metric.is_some() && never_searches && self.format.is_none(),
                "without --length or --format",
            ),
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
                && self.exclude.is_empty()
                && !(is_tiles && flag == "--goal" || is_rush_hour && flag == "--size")
        });
        let idle =
            flags.into_iter().filter_map(|(flag, is_idle, why)| is_idle.then_some((flag, why)));
        idle.chain(unread.map(|flag| (flag, "for this kind of board")))
    }

    fn pack(&self) -> Result<(Theme, Pack)> {
        let settings = self.reading.settings(None)?;
        let theme = match (self.kind, &self.like) {
            (Some(kind), _) => kind
                .theme(&settings, self.walls.unwrap_or(0))
                .map_err(|fault| anyhow!(fault.with_advice()))?,
            (None, Some(path)) => Theme::Like(first_board(path, &settings)?),
            (None, None) => bail!("name a kind of board, or --like"),
        };
        let mut excluded = Excluded::default();
        for path in &self.exclude {
            // A board that cannot be read might be one that must be left out, so it ends the run.
            let exclude = |entry| puzzle_of(entry, path).map(|puzzle| excluded.add(&puzzle));
            BoardFile::open(path, &settings)?.each(exclude)?;
        }
        let pack = Pack {
            count: self.count,
            lengths: self.length.clone(),
            is_unique: self.unique,
            is_even: self.even,
            is_distinct: self.distinct,
            is_minimal: self.minimal,
            is_unsolvable: self.unsolvable,
            excluded,
            stop_after: self.stop_after,
        };
        Ok((theme, pack))
    }

    /// Returns how many files it replaced, and what the pack lacks.
    fn write_all(
        &self,
        (theme, pack): &(Theme, Pack),
        solver: &Solver,
        progress: &Progress,
        tally: &Tally,
    ) -> Result<(u64, Option<Shortfall>)> {
        tally.expect(self.count);
        let mut out = BufWriter::new(Stdout::new(progress));
        let mut flushed = Instant::now();
        let mut replaced = 0;
        let model = Protected::new(self.like.iter().chain(&self.exclude).map(PathBuf::as_path));
        let mut header: &[u8] =
            if self.format == Some(RecordFormat::Csv) { b"id,board,length,metric\n" } else { b"" };
        let mut number = 0;
        let shortfall = pack.make(theme, self.seed, solver, &mut |puzzle, length| -> Result<()> {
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
                    .with_context(|| unwritable(&path))?;
            }
            let metric = <&str>::from(puzzle.metric(None));
            let is_unusual = || puzzle.metric(None) != Puzzle::from(puzzle.board.clone()).metric(None);
            if number == 1 && length.is_some() && is_unusual() && self.format.is_none() {
                progress.say(&format!("warning: only records carry the metric: use --format jsonl, or solve these with --metric {metric}"));
            }
            let line = || if self.bare { bare_line(&puzzle) } else { puzzle.to_string() };
            match self.format {
                Some(RecordFormat::Csv) => {
                    let board = defused(line().into());
                    out.write_all(&csv_row((defused(id.into()), board, length, metric))?)?;
                }
                Some(RecordFormat::Jsonl) => {
                    let id = json!(id);
                    let board = json!(line());
                    let length = json!(length);
                    writeln!(out, r#"{{"id":{id},"board":{board},"length":{length},"metric":"{metric}"}}"#)?;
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
        Ok((replaced, shortfall))
    }

    /// The usual kinds with their usual goals are written as other tools write them.
    fn text(&self, puzzle: &Puzzle, as_grid: bool) -> String {
        let size = puzzle.size();
        match &puzzle.board {
            _ if self.like.is_some() && self.bare => bare_line(puzzle) + "\n",
            _ if self.like.is_some() => format!("{puzzle}\n"),
            Board::Tiles(board) if !self.bare && board.goal != NamedGoal::Last.tiles(size) => {
                let grid = |tiles| Vec::from_iter(board.grid_rows(tiles, false)).join("\n");
                match as_grid && !size.is_line() {
                    true => format!("{}\n->\n{}\n", grid(&board.start), grid(&board.goal)),
                    false => format!("{puzzle}\n"),
                }
            }
            Board::Tiles(board) if as_grid && !size.is_line() => {
                board.grid_rows(&board.start, false).map(|row| row + "\n").collect()
            }
            Board::Tiles(board) if size.rows == size.columns && size.rows > 1 => {
                board.line(&board.start).replace('/', " ") + "\n"
            }
            Board::Tiles(board) => board.line(&board.start) + "\n",
            Board::Blocks(board) => {
                let cells = board.start_cells();
                cells
                    .chunks(if as_grid { size.columns } else { size.cells() })
                    .map(|row| row.concat().replace('#', "x") + "\n")
                    .collect()
            }
        }
    }
}

/// A puzzle's line without its goal and its rules.
fn bare_line(puzzle: &Puzzle) -> String {
    let mut line = puzzle.to_string();
    line.truncate(line.find(" -> ").unwrap_or(line.len()));
    line
}
