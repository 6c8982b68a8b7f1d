//! The `slidesolve` command: arguments, messages and exit statuses.

mod answers;
pub(crate) mod args;
mod batch;
mod board_file;
mod commands;
pub(crate) mod formats;
mod help;
mod messages;
mod pictures;
mod pipe;
mod progress;
mod signals;
mod usage;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{generate, show, solve, tables, validate, verify};
use messages::{USAGE_OR_IO, fail};
use signals::Signals;

/// Shortest answers to sliding puzzles, in bulk: numbered tiles, Klotski, Rush Hour and blocks of any shape
#[derive(Parser)]
#[command(name = "slidesolve", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  slidesolve solve inputs                 a solution file an input, under outputs/
  slidesolve solve < board.txt            one board in, its moves out
  slidesolve generate 4x4 --count 5000 | slidesolve solve --format jsonl
  slidesolve verify inputs outputs
  slidesolve show inputs/klotski.txt -o klotski.svg

Exit status: 0 all went well; 1 some board was invalid, given up on or wrongly answered;
2 a usage or I/O error. After Ctrl-C or SIGTERM it saves its work and dies by that signal.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Validate(validate::Validate),
    Analyze(solve::Analyze),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Show(show::Show),
    #[command(subcommand)]
    Tables(tables::Tables),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  slidesolve completions bash > ~/.local/share/bash-completion/completions/slidesolve"
    )]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// Runs the command with the process's arguments.
pub fn run() -> ExitCode {
    ExitCode::from(run_with(std::env::args_os().collect()))
}

/// Gives the exit status.
pub(crate) fn run_with(mut arguments: Vec<OsString>) -> u8 {
    let usage_status = verify::adapt_to_testlib(&mut arguments).unwrap_or(USAGE_OR_IO);
    let matches = help::added_to(Cli::command()).try_get_matches_from(arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { usage_status } else { 0 };
        }
    };
    crate::runtime::MAY_TUNE_ALLOCATOR.store(true, Relaxed);
    let signals = Signals::default();
    signals::survive_file_size_limit();
    let status = match command {
        Command::Solve(solve) => solve.run(&signals),
        Command::Validate(validate) => validate.run(),
        Command::Analyze(analyze) => analyze.run(&signals),
        Command::Verify(verify) => verify.run(),
        Command::Generate(generate) => generate.run(),
        Command::Show(show) => show.run(&signals),
        Command::Tables(tables) => tables.run(&signals),
        Command::Completions { shell } => completions(shell),
    };
    // Under Python, nothing else would write what is left.
    _ = io::stdout().flush();
    if signals.has_come() {
        signals.end_process();
    }
    status.unwrap_or_else(|error| fail(&error, USAGE_OR_IO))
}

fn completions(shell: clap_complete::Shell) -> Result<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "slidesolve", &mut script);
    io::stdout().write_all(&script)?;
    Ok(0)
}
