//! Whether `--memory` holds, and what a kill costs. A run without the limit or the kill is the yardstick.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process::Bench;

/// A board whose goal is drawn by label, given each cell's label at the start and in the goal.
fn drawn(side: usize, labels: impl Fn(usize) -> [Option<usize>; 2]) -> String {
    let grid = |which: usize| {
        let cell = |cell| labels(cell)[which].map_or("|.".to_owned(), |label| format!("|p{label}"));
        (0..side)
            .map(|row| (row * side..(row + 1) * side).map(cell).collect::<String>())
            .collect::<Vec<_>>()
            .join("/")
    };
    format!("{} -> {} by label\n", grid(0), grid(1))
}

pub fn run(bench: &Bench) -> Result<()> {
    println!("\n| Work | Arguments | Peak MiB | Seconds | Given up |\n|---|---|---|---|---|");
    let row = |work: &str, arguments: &str, boards: Option<&Path>| {
        let run = bench.run(&format!("{arguments} -q"), boards)?;
        println!(
            "| {work} | `{arguments}` | {:.0} | {:.2} | {} |",
            run.peak_megabytes / 1.048_576,
            run.seconds,
            run.err.matches("gave up").count()
        );
        anyhow::Ok(())
    };
    bench.run("tables build", None)?;
    let fifteens = bench.generate("4x4", 200)?.path;
    row("200 15-puzzles", "solve -j16 --memory 100M", Some(&fifteens))?;
    row("200 15-puzzles", "solve -j32 --memory 32M", Some(&fifteens))?;
    let one_move = |pieces: usize| {
        drawn(64, |cell| [(1..=pieces).contains(&cell).then_some(cell), (cell == 0).then_some(1)])
    };
    row(
        "300 one-move 64x64",
        "solve --memory 50M",
        Some(&bench.set_of("one-move", &(1..=300).map(one_move).collect::<String>())?.path),
    )?;
    row("A 256x256", "solve --memory 150M", Some(&bench.generate("256x256", 1)?.path))?;
    let singles =
        drawn(64, |cell| [0, 1].map(|shift| (cell % 4 == 0).then_some((cell / 4 + shift) % 1024)));
    row(
        "1,024 cells on 64x64",
        "solve --metric piece --timeout 500ms --memory 300M",
        Some(&bench.set_of("singles", &singles)?.path),
    )?;
    let layouts = bench.generate("klotski", 20_000)?.path;
    row("20,000 Klotski", "solve --format length", Some(&layouts))?;
    row("20,000 Klotski", "solve --format length --memory 150M", Some(&layouts))?;
    bench.run("generate 2x2 --count 1000000 --seed 1 -o million", None)?;
    row("A million files", "solve million -o - --memory 100M", None)?;
    for (work, kind, count, memory) in [
        ("A million 3x3 answers", "3x3", 1_000_000, "100M"),
        ("A 200x200 answer", "200x200", 1, "200M"),
    ] {
        let boards = bench.generate(kind, count)?.path;
        bench.set_of("answers", &bench.run("solve -q", Some(&boards))?.out)?;
        row(work, &format!("verify - answers --memory {memory}"), Some(&boards))?;
    }
    resume(bench)
}

fn resume(bench: &Bench) -> Result<()> {
    fs::copy(bench.generate("4x4", 20_000)?.path, bench.path("large.txt"))?;
    let whole = bench.run("solve -q large.txt -o whole", None)?;
    let mut killed = bench.spawn("solve -q large.txt -o killed")?;
    std::thread::sleep(Duration::from_secs_f64(0.75 * whole.seconds));
    killed.kill()?;
    killed.wait()?;
    let resumed = bench.run("solve -q large.txt -o killed --resume", None)?;
    ensure!(
        fs::read(bench.path("whole/large.out"))? == fs::read(bench.path("killed/large.out"))?,
        "the resumed file differs"
    );
    println!(
        "\n20,000 15-puzzles: {:.1} s whole, and {:.1} s after a kill at three quarters of that.",
        whole.seconds, resumed.seconds
    );
    Ok(())
}
