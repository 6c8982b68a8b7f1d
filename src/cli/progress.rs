//! The progress bar, which shows only on a terminal and only once a run has taken a moment.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossbeam::channel::{RecvTimeoutError, bounded};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::messages::{counted, printable, say};
use crate::cli::batch::Tally;
use crate::solver::Solver;

const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Tables,
    Boards,
}

pub(super) struct Progress {
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        let bar = || ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        Self { bar: (is_wanted && io::stderr().is_terminal()).then(bar) }
    }

    /// Runs `print` with the bar out of its way.
    fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.as_ref().filter(|bar| bar.length().is_some()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn say(&self, line: &str) {
        self.above(|| say(line));
    }

    /// Shown before the count of boards.
    pub fn set_stage(&self, stage: String) {
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.length().is_some()) {
            bar.set_prefix(stage);
        }
    }

    /// Keeps the bar current while `work` runs, then says what befell the tables.
    pub fn watch<T>(&self, solver: &Solver, tally: &Tally, work: impl FnOnce() -> T) -> T {
        let result = std::thread::scope(|scope| {
            let (_running, ended) = bounded::<()>(0);
            if let Some(bar) = &self.bar {
                // Without this thread there is no bar.
                _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let started = Instant::now();
                    let mut shown = None;
                    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                        update(bar, solver, tally, started, &mut shown);
                    }
                    bar.finish_and_clear();
                });
            }
            work()
        });
        let tables = solver.progress().tables;
        if tables.damaged > 0 {
            say(&format!("warning: rebuilt {}", counted(tables.damaged as u64, "damaged table")));
        }
        if let Some(cause) = &tables.unsaved {
            say(&format!("warning: {cause}"));
        }
        result
    }
}

fn update(
    bar: &ProgressBar,
    solver: &Solver,
    tally: &Tally,
    started: Instant,
    shown: &mut Option<Phase>,
) {
    let progress = solver.progress();
    let (phase, position, length, message) = match progress.tables.building {
        Some((size, done)) => {
            (Phase::Tables, (1000.0 * done) as u64, 1000, format!("building a {size} table"))
        }
        None if tally.expected() == 0 => return,
        None => {
            let counts = tally.counts();
            let done = counts.boards() + counts.recalled;
            let mut message =
                format!("{:.0} a second", counts.boards() as f64 / started.elapsed().as_secs_f64());
            if let Some((time, bound)) = progress.longest_search().filter(|job| job.0.as_secs() > 0)
            {
                message += &format!(" (one is {} s in, at least {bound} moves)", time.as_secs());
            }
            (Phase::Boards, done, tally.expected().max(done), message)
        }
    };
    if *shown != Some(phase) || position < bar.position() {
        *shown = Some(phase);
        let template = match phase {
            Phase::Tables => "{bar:30.yellow} {percent}% {msg}, {eta} left",
            Phase::Boards => {
                "{bar:16.cyan} {prefix}{human_pos}/{human_len} boards in {elapsed}, {eta} left, {wide_msg}"
            }
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are sound"));
        bar.set_position(position);
        bar.reset_eta();
    }
    bar.update(|state| {
        state.set_len(length);
        state.set_pos(position);
    });
    bar.set_message(message);
    bar.tick();
}

/// Standard output. On a terminal it keeps clear of the bar, and escapes what a terminal would obey.
pub(super) struct Stdout<'a> {
    progress: &'a Progress,
    is_terminal: bool,
    /// Text for a terminal waits for the end of its line, since a write may end within a character.
    unfinished: Vec<u8>,
}

impl<'a> Stdout<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { progress, is_terminal: io::stdout().is_terminal(), unfinished: Vec::new() }
    }
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return io::stdout().write(bytes);
        }
        let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if end > 0 {
            self.unfinished.extend(&bytes[..end]);
            let text = String::from_utf8_lossy(&self.unfinished);
            let shown: String = text.lines().map(|line| printable(line) + "\n").collect();
            self.progress.above(|| io::stdout().write_all(shown.as_bytes()))?;
            self.unfinished.clear();
        }
        self.unfinished.extend(&bytes[end..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
