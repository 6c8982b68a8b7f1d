//! Runs programs in a scratch folder, and measures them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossbeam::channel::{RecvTimeoutError, bounded};
use tempfile::TempDir;

use crate::Set;

pub const BINARY: &str = env!("CARGO_BIN_EXE_slidesolve");

pub struct Measured {
    pub seconds: f64,
    /// 0 where the system does not tell.
    pub peak_megabytes: f64,
    pub out: String,
    pub err: String,
}

impl Measured {
    pub fn records(&self) -> Result<Vec<serde_json::Value>> {
        Ok(self.out.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    }
}

pub fn median(mut runs: Vec<Measured>) -> Measured {
    runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    runs.swap_remove(runs.len() / 2)
}

pub struct Bench(TempDir);

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn program(
        &self,
        program: &Path,
        arguments: &str,
        stdin: Option<&Path>,
    ) -> Result<Measured> {
        self.measure(self.command(program, arguments)?, arguments, stdin)
    }

    /// Runs the command with one of its fast paths turned off.
    pub fn run_without(&self, fast_path: &str, arguments: &str, stdin: &Path) -> Result<Measured> {
        let mut command = self.command(Path::new(BINARY), arguments)?;
        command.env("SLIDESOLVE_WITHOUT", fast_path);
        self.measure(command, arguments, Some(stdin))
    }

    fn measure(
        &self,
        mut command: Command,
        arguments: &str,
        stdin: Option<&Path>,
    ) -> Result<Measured> {
        command.stdin(stdin.map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?);
        command
            .stdout(File::create(self.path("stdout"))?)
            .stderr(File::create(self.path("stderr"))?);
        let started = Instant::now();
        let mut child = command.spawn()?;
        let (running, ended) = bounded::<()>(0);
        let process = child.id();
        let watcher = std::thread::spawn(move || {
            let mut peak = 0.0;
            while ended.recv_timeout(Duration::from_millis(5)) == Err(RecvTimeoutError::Timeout) {
                peak = peak_megabytes(process).unwrap_or(peak);
            }
            peak
        });
        let status = child.wait()?;
        let seconds = started.elapsed().as_secs_f64();
        drop(running);
        let [out, err] = ["stdout", "stderr"].map(|name| fs::read_to_string(self.path(name)));
        let measured = Measured {
            seconds,
            peak_megabytes: watcher.join().unwrap_or(0.0),
            out: out?,
            err: err?,
        };
        // Each caller checks the answers, and some expect a board to be given up on.
        ensure!(
            status.success() || status.code() == Some(1) && measured.err.contains("gave up"),
            "`{arguments}` failed: {}",
            measured.err
        );
        Ok(measured)
    }

    pub fn run(&self, arguments: &str, stdin: Option<&Path>) -> Result<Measured> {
        self.program(Path::new(BINARY), arguments, stdin)
    }

    /// The median of three runs of `slidesolve solve`.
    pub fn solve(&self, options: &str, boards: &Path) -> Result<Measured> {
        self.median(&format!("solve -q {options}"), boards)
    }

    pub fn median(&self, arguments: &str, boards: &Path) -> Result<Measured> {
        (0..3).map(|_| self.run(arguments, Some(boards))).collect::<Result<_>>().map(median)
    }

    /// A yardstick's answers, and the search time that it reports.
    pub fn yardstick(&self, program: &Path, arguments: &str, boards: &Path) -> Result<Measured> {
        let measured = self.program(program, arguments, Some(boards))?;
        let reported = measured
            .err
            .split("search_seconds=")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        Ok(Measured { seconds: reported.unwrap_or(measured.seconds), ..measured })
    }

    /// The nodes generated for a board, and the nanoseconds of search for a node.
    pub fn effort(&self, options: &str, boards: &Path) -> Result<(f64, f64)> {
        let records =
            self.run(&format!("solve -q {options} --format jsonl"), Some(boards))?.records()?;
        let sum =
            |field: &str| records.iter().filter_map(|record| record[field].as_f64()).sum::<f64>();
        Ok((sum("generated") / records.len() as f64, 1e9 * sum("seconds") / sum("generated")))
    }

    pub fn set_of(&self, name: &str, text: &str) -> Result<Set> {
        fs::write(self.path(name), text)?;
        Ok(Set { path: self.path(name), setting: None })
    }

    /// Starts a run, for a caller that will stop it.
    pub fn spawn(&self, arguments: &str) -> Result<std::process::Child> {
        Ok(self.command(Path::new(BINARY), arguments)?.spawn()?)
    }

    fn command(&self, program: &Path, arguments: &str) -> Result<Command> {
        let mut command =
            Command::new(program.canonicalize().with_context(|| program.display().to_string())?);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("SLIDESOLVE_CACHE", self.path("cache"));
        Ok(command)
    }

    pub fn generate(&self, kind: &str, count: usize) -> Result<Set> {
        self.set_of(
            &format!("random {kind} ({count})"),
            &self.run(&format!("generate {kind} --count {count} --seed 1"), None)?.out,
        )
    }
}
