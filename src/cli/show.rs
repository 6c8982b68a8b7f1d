//! `slidesolve show`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use console::{Term, measure_text_width};

use super::args::{Counting, Reading, boards, choice, duration};
use super::{SOME_FAILED, counted, say};
use crate::files::write_atomically;
use crate::output::picture::{Scene, gif, svg, terminal};
use crate::output::write_positions;
use crate::solver::{Effort, Outcome, Solver};

/// At the usual speed, more than an hour.
const MOST_STEPS: usize = 20_000;

const EXAMPLES: &str = "\
Examples:
  slidesolve show inputs/klotski.txt
  slidesolve show inputs/klotski.txt -o klotski.svg
  slidesolve show levels.txt --board 3 --delay 100ms -o level3.gif";

/// Animate a board's solution, in the terminal or as a picture
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Show {
    /// The file that holds the board, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Write an animated picture: FILE.svg or FILE.gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Which board of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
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
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Show {
    pub fn run(self) -> Result<u8> {
        if let Some(path) = &self.output {
            ensure!(
                has_extension(path, "svg") || has_extension(path, "gif"),
                "a picture's name must end in .svg or .gif"
            );
        }
        let entries = boards(&self.input, &self.reading.settings(None)?)?;
        let Some(entry) = entries.get(self.board.wrapping_sub(1)) else {
            bail!("{} holds {}", self.input.display(), counted(entries.len() as u64, "board"));
        };
        let tell =
            |line: usize, text: &str| say(&format!("{}:{line}: {text}", self.input.display()));
        let refuse = |line: usize, cause: &str| {
            tell(line, cause);
            Ok(SOME_FAILED)
        };
        let puzzle = match &entry.board {
            Ok(parsed) => &parsed.puzzle,
            Err(fault) => return refuse(fault.line().unwrap_or(entry.line), &fault.with_advice()),
        };
        let solution = match Solver::new(self.counting.options().effort(self.effort)).solve(puzzle)
        {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => {
                return refuse(entry.line, "unsolvable, so there is nothing to show");
            }
            Outcome::GaveUp { reason, .. } => {
                return refuse(entry.line, &format!("gave up: {reason}"));
            }
        };
        if !solution.is_optimal() {
            tell(entry.line, &format!("{} moves, not proven shortest", solution.len()));
        }

        let scene = Scene::new(puzzle, &solution.moves);
        if scene.step_count() > MOST_STEPS {
            return refuse(
                entry.line,
                &format!(
                    "the answer takes {} steps; at most {MOST_STEPS} can be shown",
                    scene.step_count()
                ),
            );
        }
        match &self.output {
            Some(path) => self
                .write_picture(&scene, path)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None if fits_terminal(&scene) => self.animate(&scene)?,
            None => {
                let mut text = Vec::new();
                write_positions(puzzle, &solution.moves, &mut text);
                io::stdout().write_all(&text)?;
            }
        }
        Ok(0)
    }

    fn write_picture(&self, scene: &Scene, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        if has_extension(path, "gif") {
            gif::draw(scene, self.delay, &mut bytes)?;
        } else {
            bytes = svg::draw(scene, self.delay).into_bytes();
        }
        Ok(write_atomically(path, &bytes)?)
    }

    fn animate(&self, scene: &Scene) -> io::Result<()> {
        let screen = Term::buffered_stdout();
        for (number, lines) in terminal::frames(scene).enumerate() {
            if number > 0 {
                std::thread::sleep(self.delay);
                screen.move_cursor_up(lines.len())?;
            }
            lines.iter().try_for_each(|line| screen.write_line(line))?;
            screen.flush()?;
        }
        Ok(())
    }
}

/// Whether standard output is a colour terminal with room for a frame.
fn fits_terminal(scene: &Scene) -> bool {
    let screen = Term::stdout();
    let fits = |lines: Vec<String>| {
        lines.len() < screen.size().0.into()
            && measure_text_width(&lines[0]) <= screen.size().1.into()
    };
    screen.is_term()
        && console::colors_enabled()
        && terminal::frames(scene).next().is_some_and(fits)
}
