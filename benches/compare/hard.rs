//! Published and hard block puzzles. Each set's own lengths are the yardstick.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::process::Bench;

const HEADER: &str = "\n| Board | Options | Length | Lower bound | Reference | Seconds | Peak MB |\n|---|---|---|---|---|---|---|";
/// These take far longer than the other trays.
const HARD_TRAYS: [&str; 2] = ["hard-c71--71", "hard-pandemonium"];

/// The rows of a table, without its header.
fn rows(path: &Path) -> Result<Vec<Vec<String>>> {
    Ok(fs::read_to_string(path)?
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(str::to_owned).collect())
        .collect())
}

/// Solves one board, and prints its row.
fn measure(
    bench: &Bench,
    name: &str,
    board: &Path,
    options: &str,
    reference: &str,
) -> Result<serde_json::Value> {
    let run = bench.run(&format!("solve -q -j2 --format jsonl {options}"), Some(board))?;
    let record = run.records()?.pop().context("there is no record")?;
    let length = &record["length"];
    let bound = &record["lower_bound"];
    println!(
        "| {name} | `{options}` | {length} | {bound} | {reference} | {:.1} | {:.0} |",
        run.seconds, run.peak_megabytes
    );
    Ok(record)
}

/// The boards of a set that has `NAME: BOARD` on each line, whose names are wanted.
fn measure_lines(
    bench: &Bench,
    set: &Path,
    references: Vec<String>,
    options: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<()> {
    for (line, reference) in fs::read_to_string(set)?.lines().zip(references) {
        let name = line.split(':').next().unwrap_or_default();
        if is_wanted(name) {
            measure(bench, name, &bench.set_of("board", line)?.path, options, &reference)?;
        }
    }
    Ok(())
}

fn climb(
    bench: &Bench,
    data: &Path,
    options: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<()> {
    let lengths =
        fs::read_to_string(data.join("climb.lengths"))?.lines().map(str::to_owned).collect();
    measure_lines(
        bench,
        &data.join("climb.txt"),
        lengths,
        &format!("--metric piece {options}"),
        is_wanted,
    )
}

/// Copies a tray's goal to `goal`, and returns the tray's path.
fn tray(bench: &Bench, data: &Path, name: &str) -> Result<std::path::PathBuf> {
    fs::copy(data.join(format!("trays/{name}.goal")), bench.path("goal"))?;
    Ok(data.join(format!("trays/{name}.tray")))
}

pub fn run(bench: &Bench, data: &Path) -> Result<()> {
    println!();
    for set in ["famous", "rules"] {
        let run = bench.run(
            "solve -q -j2 --metric piece --format length",
            Some(&data.join(format!("{set}.txt"))),
        )?;
        ensure!(
            run.out == fs::read_to_string(data.join(format!("{set}.lengths")))?,
            "the lengths for {set} differ"
        );
        println!("{set}: every length in {:.1} s, with {:.0} MB.", run.seconds, run.peak_megabytes);
    }
    let mut trays = 0;
    let mut slowest = 0.0_f64;
    for row in
        rows(&data.join("trays/expected.tsv"))?.iter().filter(|row| !HARD_TRAYS.contains(&&*row[0]))
    {
        let run = bench
            .run("solve -q -j2 --format length --goal goal", Some(&tray(bench, data, &row[0])?))?;
        ensure!(run.out.trim() == row[1], "the length for {} differs", row[0]);
        trays += 1;
        slowest = slowest.max(run.seconds);
    }
    println!("trays: {trays} right, the slowest in {slowest:.2} s.");

    let levels = rows(&data.join("gnome/expected.tsv"))?;
    let level = |name: &str| data.join(format!("gnome/{name}.txt"));
    let (proven, open): (Vec<_>, Vec<_>) = levels.iter().partition(|row| !row[4].is_empty());
    let mut slowest_exact = 0.0_f64;
    let mut slowest_short = 0.0_f64;
    for row in &proven {
        let arguments = "solve -q -j2 --metric piece --format length";
        let exact = bench.run(arguments, Some(&level(&row[0])))?;
        let short = bench.run(&format!("{arguments} --effort short"), Some(&level(&row[0])))?;
        ensure!(
            exact.out.trim() == row[4] && !short.out.contains("gave up"),
            "the length for {} differs",
            row[0]
        );
        slowest_exact = slowest_exact.max(exact.seconds);
        slowest_short = slowest_short.max(short.seconds);
    }
    println!(
        "gnome: {} proven, the slowest in {slowest_exact:.1} s; under `--effort short`, in {slowest_short:.1} s.\n{HEADER}",
        proven.len(),
    );
    for row in open.iter().filter(|row| !row[5].is_empty()) {
        measure(bench, &row[0], &level(&row[0]), "--metric piece --effort short", &row[5])?;
    }
    let best_found =
        rows(&data.join("open.tsv"))?.into_iter().map(|mut row| row.swap_remove(2)).collect();
    measure_lines(bench, &data.join("open.txt"), best_found, "--effort short", |name| {
        !name.starts_with("open16x30")
    })?;
    climb(bench, data, "--effort short", |name| name != "climb-24")
}

pub fn run_longest(bench: &Bench, data: &Path) -> Result<()> {
    println!("{HEADER}");
    for row in
        rows(&data.join("trays/expected.tsv"))?.iter().filter(|row| HARD_TRAYS.contains(&&*row[0]))
    {
        let record = measure(bench, &row[0], &tray(bench, data, &row[0])?, "--goal goal", &row[1])?;
        ensure!(
            record["length"].as_u64() == row[1].parse().ok(),
            "the length for {} differs",
            row[0]
        );
    }
    climb(bench, data, "--effort short", |name| name == "climb-24")?;
    climb(bench, data, "", |_| true)
}
