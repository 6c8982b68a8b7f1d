//! `slidesolve show`.

mod page;
mod player;
mod showing;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};

use page::Page;
use showing::{Showing, Wanted};

use crate::cli::answers::{Answer, Form, Sheet, Stored};
use crate::cli::args::{Counting, Reading, ShortWork, choice, duration};
use crate::cli::batch::{Protected, Shard};
use crate::cli::board_file::BoardFile;
use crate::cli::formats::write_positions;
use crate::cli::messages::{SOME_FAILED, counted, say, unreadable, unwritable};
use crate::cli::pictures::{gif, png};
use crate::cli::signals::Signals;
use crate::input::Entry;
use crate::output::picture::{Scene, svg};
use crate::puzzle::{Board, Notation, excerpt};
use crate::runtime::Reservation;
use crate::runtime::files::AtomicFile;
use crate::runtime::schedule::{Turn, Weight};
use crate::solver::{Effort, GiveUp, Solver};
use crate::verify::{Demand, Judge};

/// Beyond these, a page is slow to open.
const MOST_BOARDS: usize = 10_000;
const MOST_PAGE_MOVES: usize = 1_000_000;
/// About what a board and its answer take while they wait to be written.
const DRAWN_BYTES_A_CELL: usize = 1024;

const EXAMPLES: &str = "\
Examples:
  slidesolve show inputs/klotski.txt
  slidesolve show inputs/klotski.txt -o klotski.png
  slidesolve show levels.txt --board 3 --delay 100ms -o level3.gif
  slidesolve show levels.txt --all -o pack.html
  slidesolve show boards.jsonl --board b17 --answer model.jsonl";

/// Draw a board, or animate an answer to it, in the terminal or as a picture
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Show {
    /// The file that holds the board, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// A board, in any form that a file may have; may be repeated
    #[arg(
        long = "puzzle",
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "input"
    )]
    puzzles: Vec<String>,
    /// Write a picture: FILE.svg or FILE.gif, a still in FILE.png, or a page in FILE.html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Which board of the file: its number, counting from 1, or its id
    #[arg(long, value_name = "N|ID", default_value = "1")]
    board: String,
    /// Take every board: a file for each in the folder -o DIR, or one page with -o FILE.html
    #[arg(long, requires = "output", conflicts_with = "board")]
    all: bool,
    /// The kind of those files [default: svg]
    #[arg(long, requires = "all")]
    ext: Option<Picture>,
    /// Take only the K-th of N parts of the boards, counting from 1
    #[arg(long, value_name = "K/N", requires = "all")]
    shard: Option<Shard>,
    /// Draw only the start
    #[arg(long, conflicts_with = "answer")]
    still: bool,
    /// Play the answer in this file, up to its first bad move
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Take that answer as free text, as `verify --extract` does
    #[arg(long, requires = "answer")]
    extract: bool,
    /// Whose way the letters of that answer name
    #[arg(long, default_value = "blank", value_parser = choice::<Notation>())]
    notation: Notation,
    /// The time that a piece takes to slide one cell
    #[arg(long, value_name = "TIME", default_value = "200ms", value_parser = duration)]
    delay: Duration,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    counting: Counting,
    /// How hard to try for a shortest answer
    #[arg(long, default_value = "auto", value_parser = choice::<Effort>())]
    effort: Effort,
    #[command(flatten)]
    work: ShortWork,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Picture {
    Svg,
    Gif,
    Png,
}

#[derive(Clone, Copy)]
enum Destination<'a> {
    Terminal,
    File(&'a Path, Picture),
    Folder(&'a Path, Picture),
    Page(&'a Path),
}

impl Destination<'_> {
    fn path_for(self, entry: &Entry) -> Option<PathBuf> {
        match self {
            Self::Terminal => None,
            Self::File(path, _) | Self::Page(path) => Some(path.to_owned()),
            Self::Folder(folder, picture) => {
                Some(folder.join(format!("{:06}.{picture}", entry.index)))
            }
        }
    }
}

impl Picture {
    fn write(self, scene: &Scene, delay: Duration, path: &Path) -> Result<()> {
        let mut file = AtomicFile::create(path)?;
        match self {
            Self::Svg => svg::draw(scene, delay, &mut file)?,
            Self::Gif => gif::draw(scene, delay, &mut file)?,
            Self::Png => png::draw(scene, &mut file)?,
        }
        Ok(file.finish()?)
    }
}

/// About the memory that a board takes while it waits to be shown.
fn held_bytes(entry: &Entry) -> usize {
    let board = match entry.puzzle().map(|puzzle| &puzzle.board) {
        Some(Board::Blocks(board)) => 96 * (board.pieces.len() + board.targets.len()),
        _ => 0,
    };
    size_of::<(Entry, Wanted)>() + 2 * entry.bytes + board
}

/// An answer for no board, as an entry that holds the cause.
fn stray(answer: Answer) -> Entry {
    let cause = answer.claim.text.err().and_then(|score| score.error).unwrap_or_default();
    Entry { id: answer.id, index: 0, ..Entry::refusal(answer.line.unwrap_or(1), cause) }
}

impl Show {
    pub fn run(mut self, signals: &Signals) -> Result<u8> {
        if !self.puzzles.is_empty() {
            self.input = "<puzzle>".into();
        }
        let destination = self.destination()?;
        let solver = Solver::new(self.work.added_to(self.counting.options().effort(self.effort))?);
        let mut room = solver.memory().reservation();
        let tasks = self.tasks(destination, &solver, &mut room)?;
        let inputs = [Some(&*self.input), self.answer.as_deref(), self.reading.goal_file()];
        let inputs = Protected::new(inputs.into_iter().flatten());
        for (entry, _) in &tasks {
            destination.path_for(entry).map_or(Ok(()), |path| inputs.refuse(&path))?;
        }
        let is_for_page = matches!(destination, Destination::Page(_));
        let count = tasks.len() as u64;
        let weigh = |(entry, _): &(Entry, Wanted)| match entry.puzzle() {
            Some(puzzle) => Weight::of(puzzle).plus(DRAWN_BYTES_A_CELL * puzzle.size().cells()),
            None => Weight::SLIGHT,
        };
        let judge = Judge {
            solver: &solver,
            notation: self.notation,
            demand: Demand::default(),
            extracts: self.extract,
            is_contested: false,
        };
        let work =
            |(entry, wanted), turn: &Turn| Showing::new(entry, wanted, is_for_page, &judge, turn);
        let unwritable = || unwritable(self.output.as_deref().unwrap_or(Path::new("-")));
        let name = self.input.file_name().unwrap_or_default().to_string_lossy();
        let mut page = match destination {
            Destination::Page(path) => Some(Page::begin(path, &name).with_context(unwritable)?),
            _ => None,
        };
        let mut moves = 0;
        let mut has_failed = false;
        solver.map(tasks, count, weigh, work, |mut showing| {
            if is_for_page {
                moves += showing.moves.as_ref().map_or(0, |moves| moves.len());
            }
            ensure!(moves <= MOST_PAGE_MOVES, "a page holds at most {MOST_PAGE_MOVES} moves: take a part with --shard K/N, or use --still");
            if let Some((page, view)) = page.as_mut().zip(showing.view.take()) {
                page.add(&view).with_context(unwritable)?;
            }
            self.draw(&mut showing, destination, &solver, signals)?;
            self.tell(&showing);
            has_failed |= showing.has_failed;
            Ok(())
        })?;
        page.map(Page::finish).transpose().with_context(unwritable)?;
        Ok(if has_failed { SOME_FAILED } else { 0 })
    }

    fn destination(&self) -> Result<Destination<'_>> {
        let Some(path) = self.output.as_deref() else { return Ok(Destination::Terminal) };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Ok(match (Picture::from_str(&extension, true), self.all) {
            _ if extension.eq_ignore_ascii_case("html") => Destination::Page(path),
            (Ok(picture), false) => Destination::File(path, picture),
            (Err(_), false) => {
                bail!("a picture's name must end in .svg, .gif or .png, and a page's in .html")
            }
            (Ok(_), true) => {
                bail!("--all writes a file for each board: give a folder and --ext, or FILE.html")
            }
            (Err(_), true) => Destination::Folder(path, self.ext.unwrap_or(Picture::Svg)),
        })
    }

    /// The boards, each with what is to be shown of it.
    fn tasks(
        &self,
        destination: Destination,
        solver: &Solver,
        room: &mut Reservation,
    ) -> Result<Vec<(Entry, Wanted)>> {
        let settings = self.reading.settings_within(None, &self.counting.machine)?;
        let mut input = if self.puzzles.is_empty() {
            BoardFile::open(&self.input, &settings)?
        } else {
            let stored = Stored::of_text(self.puzzles.join("\n\n"));
            BoardFile { path: &self.input, stored, settings: &settings }
        };
        let entries =
            if self.all { self.every(&mut input, room)? } else { vec![self.chosen(&mut input)?] };
        let is_png = matches!(
            destination,
            Destination::File(_, Picture::Png) | Destination::Folder(_, Picture::Png)
        );
        let Some(path) = &self.answer else {
            let wanted = || if self.still || is_png { Wanted::Start } else { Wanted::Solution };
            return Ok(entries.into_iter().map(|entry| (entry, wanted())).collect());
        };
        ensure!(!is_png, "a PNG is a still, so it cannot play an answer: use .svg or .gif");
        let memory = solver.memory();
        let outline = input.outline(memory)?;
        let form = if self.extract { Form::Prose } else { Form::Moves };
        let sheet =
            Stored::open(path).and_then(|mut file| Sheet::read(&mut file, &outline, form, memory));
        let mut sheet = sheet.with_context(|| unreadable(path))?;
        let takes_all = matches!(destination, Destination::Page(_));
        let mut bytes: usize = entries.iter().map(held_bytes).sum();
        let mut tasks = Vec::new();
        let mut take = |sheet: &mut Sheet, board: Option<usize>| -> Result<Vec<Answer>> {
            bytes += sheet.bytes_for(board);
            let fits = room.keep_above(bytes).is_ok();
            ensure!(
                fits || !self.all,
                "the answers do not fit in --memory: take a part with --shard K/N"
            );
            sheet.take(board, fits).with_context(|| unreadable(path))
        };
        for entry in entries {
            sheet.skip_to(entry.index - 1);
            let mut answers = take(&mut sheet, Some(entry.index - 1))?.into_iter();
            let first = answers.next();
            ensure!(
                first.is_some() || self.all || entry.board.is_err(),
                "{} has no answer for board {}",
                path.display(),
                entry.index
            );
            tasks.push((entry.clone(), Wanted::Answer(first)));
            if takes_all && entry.board.is_ok() {
                tasks.extend(answers.map(|answer| (entry.clone(), Wanted::Answer(Some(answer)))));
            }
        }
        sheet.skip_to(usize::MAX);
        while self.all
            && let Some(answer) = take(&mut sheet, None)?.pop()
        {
            tasks.push((stray(answer), Wanted::Stray));
        }
        Ok(tasks)
    }

    fn every(&self, input: &mut BoardFile, room: &mut Reservation) -> Result<Vec<Entry>> {
        let mut count = 0;
        input.each(|_| {
            count += 1;
            Ok(())
        })?;
        let own = self.shard.map_or(0..count, |shard| shard.run(count));
        ensure!(
            own.len() <= MOST_BOARDS,
            "--all takes at most {MOST_BOARDS} boards: take a part with --shard 1/{}",
            count.div_ceil(MOST_BOARDS)
        );
        let mut entries = Vec::new();
        let mut bytes = 0;
        input.each(|entry| {
            if own.contains(&(entry.index - 1)) {
                bytes += held_bytes(&entry);
                entries.push(entry);
            }
            ensure!(
                room.keep_above(bytes).is_ok(),
                "the boards do not fit in --memory: take a part with --shard 1/{}",
                (2 * count).div_ceil(entries.len())
            );
            Ok(())
        })?;
        Ok(entries)
    }

    fn draw(
        &self,
        showing: &mut Showing,
        destination: Destination,
        solver: &Solver,
        signals: &Signals,
    ) -> Result<()> {
        let (Some(puzzle), Some(moves)) = (showing.entry.puzzle(), &showing.moves) else {
            return Ok(());
        };
        let file = match destination {
            Destination::Page(_) => return Ok(()),
            Destination::Terminal => None,
            Destination::File(_, picture) | Destination::Folder(_, picture) => {
                destination.path_for(&showing.entry).zip(Some(picture))
            }
        };
        let reserve = || solver.memory().reserve(Scene::most_bytes(puzzle, moves.steps()));
        let room = reserve().or_else(|_| {
            solver.forget();
            reserve()
        });
        let Ok(_room) = room else {
            showing.fail(Some(format!("gave up: {}", GiveUp::OutOfMemory)));
            return Ok(());
        };
        let scene = Scene::new(puzzle, moves);
        match file {
            Some((path, picture)) => {
                picture.write(&scene, self.delay, &path).with_context(|| unwritable(&path))
            }
            None if player::fits_terminal(&scene) => {
                Ok(player::play(&scene, self.delay, &signals.catch_all()?)?)
            }
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                Ok(write_positions(puzzle, moves, &mut out).and_then(|()| out.flush())?)
            }
        }
    }

    fn tell(&self, showing: &Showing) {
        let Some(message) = &showing.message else { return };
        let own_line = showing.entry.blamed_line();
        let (path, line) =
            self.answer.as_ref().zip(showing.answer_line).unwrap_or((&self.input, own_line));
        say(&format!("{}:{line}: {message}", path.display()));
    }

    /// A number counts boards, unless only an id can be meant.
    fn chosen(&self, input: &mut BoardFile) -> Result<Entry> {
        let number = self.board.parse::<usize>().ok();
        let mut by_number = None;
        let mut by_id = None;
        let mut count = 0;
        input.each(|entry| {
            count += 1;
            if by_id.is_none() && entry.id() == Some(&self.board) {
                by_id = Some(entry);
            } else if Some(entry.index) == number {
                by_number = Some(entry);
            }
            Ok(())
        })?;
        let is_plain_number = number.is_some_and(|number| number.to_string() == self.board);
        let entry = if is_plain_number { by_number.or(by_id) } else { by_id.or(by_number) };
        entry.with_context(|| {
            format!(
                "{} holds {}, and none has the id {}",
                self.input.display(),
                counted(count, "board"),
                excerpt(&self.board)
            )
        })
    }
}
