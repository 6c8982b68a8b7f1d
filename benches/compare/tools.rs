//! The jobs around solving, each against solving the same boards.

use anyhow::{Result, ensure};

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

    bench.set_of("klotski", "ABBC/ABBC/DEEF/DGHF/I..J\n")?;
    for arguments in [
        "rush-hour --count 100 --length 10-20",
        "--like klotski --count 5 --length 80 --metric piece",
        "klotski --count 5 --length 80 --metric piece",
    ] {
        let made = bench.run(&format!("generate {arguments} --unique --seed 1"), None)?;
        let solved = bench.solve(
            if arguments.contains("piece") { "--metric piece" } else { "" },
            &bench.set_of("made", &made.out)?.path,
        )?;
        ensure!(!solved.out.contains("unsolvable"), "a board cannot be solved");
        row(&format!("`generate {arguments}`"), made.seconds, solved.seconds);
    }
    Ok(())
}
