//! A folder to run the command in, with a table cache of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_slidesolve");
pub const EIGHT: &str = "4 1 3 7 0 6 5 2 8\n";
pub const EIGHT_ANSWER: &str = "2 5 7 4 1 2 5 8\n";
pub const CONTEST: &str = "1 2 3 4\n5 6 7 8\n9 10 * 11\n13 14 15 12\n";
pub const KLOTSKI: &str = "ABBC\nABBC\nDEEF\nDGHF\nI..J\n";

/// Far beyond what any step takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never came to pass");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Runs work that blocks, and fails if it never ends.
pub fn unless_stuck<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let worker = std::thread::spawn(work);
    wait_until(|| worker.is_finished());
    worker.join().unwrap()
}

/// Tests that run in the background would pass their ignored signals on to the command. A signal
/// that has a handler is not passed on so.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT};

    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGINT, SIGHUP] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// A running command, which is killed if its test fails first.
pub struct Running(pub Child);

impl Running {
    /// `None` if a signal ended it.
    pub fn status(&mut self) -> Option<i32> {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }

    /// The signal that ends it, if one does.
    #[cfg(unix)]
    pub fn fatal_signal(&mut self) -> Option<i32> {
        self.status();
        std::os::unix::process::ExitStatusExt::signal(&self.0.wait().unwrap())
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: Command, stdin: &str) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(stdin)
            .timeout(PATIENCE)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().expect("no signal ended it"), out, err }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in {self:?}");
        self
    }

    pub fn records(&self) -> Vec<serde_json::Value> {
        records(&self.out)
    }
}

pub fn records(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Some fields of each record, as a JSON array on a line.
pub fn fields(records: &[serde_json::Value], names: &str) -> Vec<String> {
    let row = |record: &serde_json::Value| {
        serde_json::Value::from_iter(names.split(' ').map(|name| record[name].clone())).to_string()
    };
    records.iter().map(row).collect()
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a folder of the project.
    pub fn copy(&self, from: &str, to: &str) {
        for (name, bytes) in &files_under(&in_project(from)) {
            self.write(&format!("{to}/{name}"), bytes);
        }
    }

    /// Every file under a folder, hidden ones too.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(folder))
    }

    /// The same, without what is kept for resuming.
    pub fn results(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let is_journal = |name: &str| {
            name.contains(".slidesolve-journal") || name.contains(".slidesolve-resume")
        };
        self.tree(folder).into_iter().filter(|file| !is_journal(&file.0)).collect()
    }

    pub fn visible(&self, folder: &str) -> Vec<String> {
        self.results(folder)
            .into_keys()
            .filter(|name| !name.rsplit('/').next().unwrap().starts_with('.'))
            .collect()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("SLIDESOLVE_CACHE", self.path("cache"));
        command
    }

    /// The command with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        #[cfg(unix)]
        stop_ignoring_signals();
        let mut command = self.program(BINARY);
        // Every other piece is between quotes.
        for (number, piece) in arguments.split('\'').enumerate() {
            if number % 2 == 1 {
                command.arg(piece);
            } else {
                command.args(piece.split_whitespace());
            }
        }
        command
    }

    pub fn pipe(&self, arguments: &str, stdin: &str) -> Run {
        Run::of(self.command(arguments), stdin)
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn out(&self, arguments: &str) -> String {
        self.run(arguments).exits(0).out
    }

    pub fn spawn(&self, arguments: &str) -> Running {
        let mut command = self.command(arguments);
        Running(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    /// Runs a script with the command on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let mut command = self.program("sh");
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command.args(["-ec", script]).env("PATH", path);
        Run::of(command, "")
    }
}

fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    // A running command may rename a file between the listing and the reading.
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        Some((name, fs::read(entry.path()).ok()?))
    };
    files.filter_map(read).collect()
}
