//! How time and memory grow with the size of a batch. The smaller batch is the yardstick.

use anyhow::{Result, ensure};

use crate::process::{Bench, Measured};

fn compare(work: &str, fewer: usize, measure: impl Fn(usize) -> Result<Measured>) -> Result<()> {
    let small = measure(fewer)?;
    let large = measure(10 * fewer)?;
    println!(
        "| {work} | {fewer} and {} | {:.0} and {:.0} | {:.2} | {:.0} and {:.0} |",
        10 * fewer,
        fewer as f64 / small.seconds,
        (10 * fewer) as f64 / large.seconds,
        large.seconds / small.seconds / 10.0,
        small.peak_megabytes,
        large.peak_megabytes,
    );
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    println!(
        "\n| Work | Boards | Boards a second | Ratio of time a board | Peak MB |\n|---|---|---|---|---|"
    );
    let stream = |size: &str, options: &str, count: usize| {
        let measured = bench
            .run(&format!("solve -q -j2 {options}"), Some(&bench.generate(size, count)?.path))?;
        ensure!(
            measured.out.lines().count() == count && !measured.out.contains("unsolvable"),
            "answers are missing"
        );
        Ok(measured)
    };
    compare("3x3 stream", 200_000, |count| stream("3x3", "", count))?;
    bench.run("tables build", None)?;
    compare("4x4 stream, lengths", 10_000, |count| stream("4x4", "--format length", count))?;
    compare("3x3 files", 10_000, |count| {
        bench.run(&format!("generate 3x3 --count {count} --seed 1 -o in{count}"), None)?;
        let measured = bench.run(&format!("solve -q -j2 in{count} -o out{count}"), None)?;
        bench.run(&format!("verify in{count} out{count}"), None).map(|_| measured)
    })
}
