//! The jobs around solving, each against solving the same boards.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::process::Bench;

pub fn run(bench: &Bench) -> Result<()> {
    println!("\n| Work | Seconds | Solving | Ratio |\n|---|---|---|---|");
    let row = |work: &str, seconds: f64, solving: f64| {
        println!("| {work} | {seconds:.2} | {solving:.2} | {:.2} |", seconds / solving)
    };
    bench.run("tables build", None)?;
    let boards = bench.generate("4x4", 1000)?.path;
    row(
        "`analyze`, 1,000 15-puzzles",
        bench.median("analyze -q -j2", &boards)?.seconds,
        bench.solve("-j2", &boards)?.seconds,
    );

    let boards = bench.generate("3x3", 100_000)?.path;
    for format in ["moves", "jsonl"] {
        let solved = bench.solve(&format!("-j2 --format {format}"), &boards)?;
        bench.set_of("answers", &solved.out)?;
        row(
            &format!("`verify --score`, 100,000 3x3 answers as `{format}`"),
            bench.median("verify - answers --score -q -j2", &boards)?.seconds,
            solved.seconds,
        );
    }

    let solved = bench.solve("-j2", &boards)?;
    let musing = "Perhaps another tile should go first. ".repeat(50);
    let reply = |moves| json!({"response": format!("{musing}<answer>{moves}</answer>")});
    let replies: String = solved.out.lines().map(|moves| format!("{}\n", reply(moves))).collect();
    bench.set_of("answers", &replies)?;
    let extracted = bench.median("verify - answers --extract -q -j2", &boards)?;
    row("`verify --extract`, the same in 2 KB of text each", extracted.seconds, solved.seconds);

    bench.set_of("klotski", "ABBC/ABBC/DEEF/DGHF/I..J\n")?;
    for arguments in [
        "rush-hour --count 100 --length 10-20",
        "rush-hour --count 52 --length 5-30 --even --minimal --distinct --walls 1",
        "rush-hour --length 40 --even",
        "--like klotski --count 5 --length 80 --metric piece",
        "klotski --count 5 --length 80 --metric piece",
    ] {
        let made = bench.run(&format!("generate {arguments} --unique --seed 1"), None)?;
        let metric = if arguments.contains("piece") { "--metric piece" } else { "" };
        let solved = bench.solve(metric, &bench.set_of("made", &made.out)?.path)?;
        ensure!(!solved.out.contains("unsolvable"), "a board cannot be solved");
        row(&format!("`generate {arguments}`"), made.seconds, solved.seconds);
    }
    Ok(())
}
