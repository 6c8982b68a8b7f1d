//! What each fast path gains on the work that it is for. The same binary without it is the yardstick.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::process::Bench;

const HEADER: &str =
    "\n| Fast path | Work | Seconds | Without it | Ratio | Peak MB |\n|---|---|---|---|---|---|";

/// The first two 5x5 boards of Korf and Taylor (1996), with their shortest lengths.
const KORF_TAYLOR: [(&str, &str); 2] = [
    ("17 1 20 9 16 2 22 19 14 5 15 21 0 3 24 23 18 13 12 7 10 8 6 4 11", "100"),
    ("14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13", "95"),
];

/// Prints a row, and gives the lengths.
fn compare(bench: &Bench, path: &str, work: &str, options: &str, boards: &Path) -> Result<String> {
    let arguments = format!("solve -q -j2 --format length {options}");
    let with = bench.run(&arguments, Some(boards))?;
    let without = bench.run_without(path, &arguments, boards)?;
    ensure!(with.out == without.out, "the lengths depend on {path}");
    println!(
        "| `{path}` | {work} | {:.1} | {:.1} | {:.1} | {:.0} |",
        with.seconds,
        without.seconds,
        without.seconds / with.seconds,
        with.peak_megabytes
    );
    Ok(with.out)
}

pub fn dense(bench: &Bench) -> Result<()> {
    println!("{HEADER}");
    let layouts = bench.generate("klotski", 100_000)?;
    compare(bench, "dense", "100,000 Klotski layouts", "", &layouts.path).map(drop)
}

pub fn meeting(bench: &Bench) -> Result<()> {
    bench.run("tables build 5x5 -j2", None)?;
    println!("{HEADER}");
    for (board, length) in KORF_TAYLOR {
        let board = bench.set_of("board", board)?;
        let work = format!("Korf and Taylor's 5x5 of {length} moves");
        let found =
            compare(bench, "meeting", &work, "--goal first --effort shortest", &board.path)?;
        ensure!(found.trim() == length, "the length differs");
    }
    Ok(())
}
