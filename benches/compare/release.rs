//! This build against an earlier release, whose answers it must give byte for byte.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::process::{BINARY, Bench, median};

pub fn run(bench: &Bench, data: &Path, release: &Path) -> Result<()> {
    println!("\n| Boards | Options | Seconds | Release | Ratio |\n|---|---|---|---|---|");
    let row = |name: &str, options: &str, stdin: Option<&Path>, runs: usize| {
        let arguments = format!("solve -q -j2 {options}");
        // The programs take turns, so that a busy moment on the machine falls on both.
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..runs {
            ours.push(bench.run(&arguments, stdin)?);
            theirs.push(bench.program(release, &arguments, stdin)?);
        }
        let ours = median(ours);
        let theirs = median(theirs);
        ensure!(ours.out == theirs.out, "the answers to {name} differ");
        println!(
            "| {name} | `{options}` | {:.2} | {:.2} | {:.2} |",
            ours.seconds,
            theirs.seconds,
            theirs.seconds / ours.seconds
        );
        Ok(())
    };
    row("500,000 3x3", "", Some(&bench.generate("3x3", 500_000)?.path), 3)?;
    bench.run("generate 3x3 --count 20000 --seed 1 -o files", None)?;
    row("20,000 3x3 files", "files", None, 3)?;
    row("100,000 Klotski", "", Some(&bench.generate("klotski", 100_000)?.path), 3)?;
    for (name, options) in [("klotski530", ""), ("rush1000", ""), ("shapes", "--metric piece")] {
        row(name, options, Some(&data.join(format!("{name}.txt"))), 5)?;
    }
    // This build goes first, or it would make do with the release's older tables.
    let build_tables = |size: &str| {
        let build =
            |program| bench.program(program, &format!("tables build {size}"), None).map(drop);
        [Path::new(BINARY), release].into_iter().try_for_each(build)
    };
    build_tables("4x4")?;
    for options in ["--goal first", "--goal first --format length", "--goal first --algorithm ida"]
    {
        row("hog1000", options, Some(&data.join("hog1000.txt")), 21)?;
    }
    build_tables("5x5")?;
    let all = std::fs::read_to_string(data.join("korf-felner50.txt"))?;
    let easy: String = (1..)
        .zip(all.split_inclusive('\n'))
        .filter(|line| [25, 32, 37, 44].contains(&line.0))
        .map(|line| line.1)
        .collect();
    row(
        "korf-felner50, lines 25, 32, 37, 44",
        "--goal first --effort shortest",
        Some(&bench.set_of("easy", &easy)?.path),
        3,
    )?;
    quick(bench, release)
}

/// Short answers may differ, so their length and time are given as shares of the release's.
fn quick(bench: &Bench, release: &Path) -> Result<()> {
    println!(
        "\n| Boards | Mean length | Seconds a board | Share of length | Share of time |\n|---|---|---|---|---|"
    );
    let sets = [("5x5", 50), ("7x7", 10), ("10x10", 6), ("16x16", 6), ("8x16", 4), ("20x20", 40)];
    for (size, count) in sets {
        let boards = bench.generate(size, count)?.path;
        let arguments = "solve -q -j1 --effort quick --format length";
        let ours = bench.run(arguments, Some(&boards))?;
        let theirs = bench.program(release, arguments, Some(&boards))?;
        let moves = |out: &str| out.lines().map(str::parse::<f64>).sum::<Result<f64, _>>();
        println!(
            "| {count} random {size} | {:.1} | {:.3} | {:.3} | {:.2} |",
            moves(&ours.out)? / count as f64,
            ours.seconds / count as f64,
            moves(&ours.out)? / moves(&theirs.out)?,
            ours.seconds / theirs.seconds
        );
    }
    Ok(())
}
