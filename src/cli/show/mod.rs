//! `slidesolve show`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::args::{
    Counting, Reading, ShortWork, choice, duration, each_board, outline, unreadable,
};
use super::{SOME_FAILED, Signals, counted, player, say};
use crate::answers::{Form, Outline, Sheet, Stored};
use crate::files::AtomicFile;
use crate::input::{Entry, Settings};
use crate::output::picture::{Scene, gif, png, svg};
use crate::output::write_positions;
use crate::puzzle::{Moves, Notation, Puzzle, ReplayError, excerpt};
use crate::resources::Memory;
use crate::solver::{Effort, GiveUp, Outcome, Solver};
use crate::verify::{Claim, Demand, Judge, given_moves, replay_text};

/// At the usual speed, more than an hour.
const MOST_STEPS: usize = 20_000;

const EXAMPLES: &str = "\
Examples:
  slidesolve show inputs/klotski.txt
  slidesolve show inputs/klotski.txt -o klotski.png
  slidesolve show levels.txt --board 3 --delay 100ms -o level3.gif
  slidesolve show boards.jsonl --board b17 --answer model.jsonl";

/// Draw a board, or animate an answer to it, in the terminal or as a picture
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Show {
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
    /// Write a picture: FILE.svg or FILE.gif, or a still in FILE.png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Which board of the file: its number, counting from 1, or its id
    #[arg(long, value_name = "N|ID", default_value = "1")]
    board: String,
    /// Draw only the start
    #[arg(long, conflicts_with = "answer")]
    still: bool,
    /// Play the answer in this file, up to its first bad move
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Picture {
    Svg,
    Gif,
    Png,
}

impl Picture {
    fn named(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("gif") => Ok(Self::Gif),
            Some("png") => Ok(Self::Png),
            _ => bail!("a picture's name must end in .svg, .gif or .png"),
        }
    }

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

impl Show {
    pub fn run(mut self, signals: &Signals) -> Result<u8> {
        let picture = self.output.as_deref().map(Picture::named).transpose()?;
        let settings = self.reading.settings(None)?;
        let mut input = if self.puzzles.is_empty() {
            Stored::open(&self.input).with_context(unreadable(&self.input))?
        } else {
            self.input = "<puzzle>".into();
            Stored::of_text(self.puzzles.join("\n\n"))
        };
        let entry = self.chosen(&mut input, &settings)?;
        let refuse = |line: usize, cause: &str| {
            self.tell(line, cause);
            Ok(SOME_FAILED)
        };
        let line = entry.line;
        let puzzle = match &entry.board {
            Ok(parsed) => &parsed.puzzle,
            Err(fault) => return refuse(fault.line().unwrap_or(line), &fault.with_advice()),
        };
        let solver = Solver::new(self.work.added_to(self.counting.options().effort(self.effort))?);
        let (moves, fault) = match &self.answer {
            Some(_) if picture == Some(Picture::Png) => {
                bail!("a PNG is a still, so it cannot play an answer: use .svg or .gif")
            }
            Some(path) => {
                let outline = outline(&mut input, &settings, solver.memory())
                    .with_context(unreadable(&self.input))?;
                let claim = first_claim(path, &outline, entry.index - 1, solver.memory())
                    .with_context(unreadable(path))?
                    .with_context(|| {
                        format!("{} has no answer for board {}", path.display(), entry.index)
                    })?;
                self.given_answer(path, &claim, puzzle, &solver)
            }
            None if self.still || picture == Some(Picture::Png) => (puzzle.no_moves(), None),
            None => match solver.solve(puzzle) {
                Outcome::Solved(solution) if solution.is_optimal() => (solution.moves, None),
                Outcome::Solved(solution) => {
                    self.tell(line, &format!("{} moves, not proven shortest", solution.len()));
                    (solution.moves, None)
                }
                Outcome::Unsolvable => {
                    return refuse(
                        line,
                        "unsolvable, so there is nothing to show but the start: use --still",
                    );
                }
                Outcome::GaveUp { reason, .. } => {
                    return refuse(line, &format!("gave up: {reason}"));
                }
            },
        };
        let steps = if let Moves::Blocks { moves, .. } = &moves {
            moves.iter().map(|step| step.route.len()).sum()
        } else {
            moves.len()
        };
        if steps > MOST_STEPS {
            return refuse(
                line,
                &format!("the answer takes more than the {MOST_STEPS} steps that can be shown"),
            );
        }

        solver.forget();
        let Ok(_room) = solver.memory().reserve(Scene::most_bytes(puzzle, steps)) else {
            return refuse(line, &format!("gave up: {}", GiveUp::OutOfMemory));
        };
        let scene = Scene::new(puzzle, &moves);
        match picture.zip(self.output.as_deref()) {
            Some((picture, path)) => picture
                .write(&scene, self.delay, path)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None if player::fits_terminal(&scene) => {
                player::play(&scene, self.delay, &signals.catch_all()?)?
            }
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                write_positions(puzzle, &moves, &mut out).and_then(|()| out.flush())?;
            }
        }
        Ok(fault.inspect(|message| say(message)).map_or(0, |_| SOME_FAILED))
    }

    fn tell(&self, line: usize, text: &str) {
        say(&format!("{}:{line}: {text}", self.input.display()));
    }

    /// A number counts boards, unless only an id can be meant.
    fn chosen(&self, input: &mut Stored, settings: &Settings) -> Result<Entry> {
        let number = self.board.parse::<usize>().ok();
        let mut by_number = None;
        let mut by_id = None;
        let mut count = 0;
        let read = each_board(input, Some(&self.input), settings, |entry| {
            count += 1;
            if by_id.is_none() && entry.id() == Some(&self.board) {
                by_id = Some(entry);
            } else if Some(entry.index) == number {
                by_number = Some(entry);
            }
            ControlFlow::Continue(())
        });
        _ = read.with_context(unreadable(&self.input))?;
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

    /// The moves up to the first bad one, and what is to be said of it.
    fn given_answer(
        &self,
        path: &Path,
        claim: &Claim,
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> (Moves, Option<String>) {
        let judge = Judge {
            solver,
            notation: self.notation,
            demand: Demand::default(),
            is_contested: false,
        };
        let (metric, blame) = (judge.metric(puzzle, claim), |cause: String| {
            format!("{}:{}: {cause}", path.display(), claim.line)
        });
        let text = match &claim.text {
            Ok(text) => text,
            Err(score) => return (puzzle.no_moves(), score.error.clone().map(blame)),
        };
        let fault = replay_text(text, puzzle, self.notation, metric).err();
        let legal = if let Some(ReplayError::BadMove { number, .. }) = fault {
            number - 1
        } else {
            usize::MAX
        };
        let hint = judge.hint(puzzle, claim).map_or(String::new(), |hint| format!("; {hint}"));
        // One more than can be shown is enough to refuse it.
        let shown =
            given_moves(text, puzzle, self.notation, metric).take(legal.min(MOST_STEPS + 1));
        (puzzle.known_moves(shown.flatten()), fault.map(|fault| blame(format!("{fault}{hint}"))))
    }
}

/// The first answer in a file for a board, from 0.
fn first_claim(
    path: &Path,
    outline: &Outline,
    board: usize,
    memory: &Memory,
) -> io::Result<Option<Claim>> {
    let mut sheet = Sheet::read(&mut Stored::open(path)?, outline, Form::Moves, memory)?;
    sheet.skip_to(board);
    let fits = sheet.bytes_for(Some(board)) <= memory.free();
    Ok(sheet.take(Some(board), fits)?.into_iter().next())
}
