//! What is going on: a bar on a terminal, and a line anywhere for each board that takes long.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossbeam::channel::{RecvTimeoutError, bounded};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::messages::{counted, printable, quicker_choice, say};
use crate::cli::batch::Tally;
use crate::solver::Solver;

const TICK: Duration = Duration::from_millis(100);

/// A board gets a line after this long. Without a bar it gets another each time that triples.
const FIRST_NOTICE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Tables,
    Boards,
}

pub(super) struct Progress {
    is_wanted: bool,
    bar: Option<ProgressBar>,
    /// The command has `--effort` and `--deadline`.
    can_settle: bool,
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        let bar = || ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        let bar = (is_wanted && io::stderr().is_terminal()).then(bar);
        Self { is_wanted, bar, can_settle: false }
    }

    pub fn with_advice(self, can_settle: bool) -> Self {
        Self { can_settle, ..self }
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
            if self.is_wanted {
                // Without this thread the work goes on unwatched.
                _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let started = Instant::now();
                    let mut shown = None;
                    let mut next_notices = BTreeMap::new();
                    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                        self.notice_hard_boards(solver, &mut next_notices);
                        if let Some(bar) = &self.bar {
                            update(bar, solver, tally, started, &mut shown);
                        }
                    }
                    if let Some(bar) = &self.bar {
                        bar.finish_and_clear();
                    }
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

    /// `next_notices` has, for each board by when it started, the age at which it next gets a line.
    fn notice_hard_boards(&self, solver: &Solver, next_notices: &mut BTreeMap<Instant, Duration>) {
        for job in solver.progress().hard_jobs {
            let age = job.started.elapsed();
            if age < next_notices.get(&job.started).copied().unwrap_or(FIRST_NOTICE) {
                continue;
            }
            next_notices
                .insert(job.started, if self.bar.is_some() { Duration::MAX } else { 3 * age });
            let mut line = format!(
                "{}: searching for {} s so far; an answer needs at least {} moves",
                job.name.as_deref().unwrap_or("note"),
                age.as_secs(),
                job.lower_bound
            );
            if self.can_settle {
                line += &format!("; {}", quicker_choice(solver.options()));
            }
            self.say(&line);
        }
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
            let rate = counts.boards() as f64 / started.elapsed().as_secs_f64();
            let message = match progress.longest_search().filter(|job| job.0.as_secs() > 0) {
                // Nobody knows how long such a board will take.
                Some((age, bound)) => {
                    format!(", one needs {bound}+ moves after {} s", age.as_secs())
                }
                None if counts.boards() == 0 => String::new(),
                None => format!(", {:#} left, {rate:.0} a second", HumanDuration(bar.eta())),
            };
            (Phase::Boards, done, tally.expected().max(done), message)
        }
    };
    if *shown != Some(phase) || position < bar.position() {
        *shown = Some(phase);
        let template = match phase {
            Phase::Tables => "{bar:30.yellow} {percent}% {msg}, {eta} left",
            Phase::Boards => {
                "{bar:16.cyan} {prefix}{human_pos}/{human_len} boards in {elapsed}{wide_msg}"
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
