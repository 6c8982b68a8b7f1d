//! Shortest answers for blocks.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::Set;
use crate::process::Bench;

/// The yardstick is timed on at most this many boards of a set, and its time is scaled up.
const SAMPLE: usize = 1000;
/// Five cells must reverse their order across an open board: one search with wide layers.
const LARGE: &str = "ABCDE./....../....../....../...... -> ....../....../....../....../EDCBA.\n";

/// The lengths of the first boards, and the time for them all.
fn reference(
    bench: &Bench,
    set: &Set,
    metric: &str,
    yardstick: Option<&Path>,
) -> Result<(String, f64)> {
    let text = fs::read_to_string(&set.path)?;
    let sample: Vec<_> = text.split_inclusive('\n').take(SAMPLE).collect();
    let runs = match yardstick {
        Some(program) => {
            let boards = bench.set_of("sample", &sample.concat())?;
            vec![bench.yardstick(program, metric, &boards.path)?]
        }
        None => {
            let options = format!("solve -q -j1 --format length --match label --metric {metric}");
            sample
                .iter()
                .map(|board| bench.run(&options, Some(&bench.set_of("sample", board)?.path)))
                .collect::<Result<_>>()?
        }
    };
    let seconds = runs.iter().map(|run| run.seconds).sum::<f64>() * text.lines().count() as f64
        / sample.len() as f64;
    Ok((runs.into_iter().map(|run| run.out).collect(), seconds))
}

pub fn run(bench: &Bench, given: &[Set], yardstick: Option<&Path>) -> Result<()> {
    println!(
        "\n| Boards | Metric | Cores | Seconds | Yardstick | Ratio | Nodes a board | ns a node | Peak MB |\n|---|---|---|---|---|---|---|---|---|"
    );
    let layouts = bench.run("generate klotski --count 1500000 --seed 2", None)?.out;
    let crowded = layouts
        .split_inclusive('\n')
        .filter(|layout| layout.matches('.').count() <= 3)
        .take(100_000);
    let crowded = bench.set_of("Klotski with 2 or 3 holes", &crowded.collect::<String>())?;
    for set in given.iter().chain([&bench.generate("klotski", 100_000)?, &crowded]) {
        let metric = set.setting.as_deref().unwrap_or("step");
        let (lengths, seconds) = reference(bench, set, metric, yardstick)?;
        for jobs in [1, 2] {
            let options = format!("-j{jobs} --match label --metric {metric}");
            let ours = bench.solve(&format!("{options} --format length"), &set.path)?;
            ensure!(ours.out.starts_with(&lengths), "the lengths for {} differ", set.name());
            let (nodes, nanoseconds) = bench.effort(&format!("{options} --any"), &set.path)?;
            println!(
                "| {} | {metric} | {jobs} | {:.2} | {seconds:.2} | {:.1} | {nodes:.0} | {nanoseconds:.0} | {:.0} |",
                set.name(),
                ours.seconds,
                seconds / ours.seconds,
                ours.peak_megabytes,
            );
        }
    }

    let large = bench.set_of("large", LARGE)?;
    let one = bench.solve("--match label --algorithm bfs -j1", &large.path)?;
    let two = bench.solve("--match label --algorithm bfs -j2", &large.path)?;
    ensure!(one.out == two.out, "the large search's answer depends on the threads");
    println!(
        "\nOne large search: {:.2} s on one core, {:.2} s on two, a ratio of {:.2}.",
        one.seconds,
        two.seconds,
        one.seconds / two.seconds
    );
    Ok(())
}
