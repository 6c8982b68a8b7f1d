//! What the dense tables for Klotski gain. The same binary without them is the yardstick.

use anyhow::{Result, ensure};

use crate::process::Bench;

pub fn run(bench: &Bench) -> Result<()> {
    let layouts = bench.generate("klotski", 100_000)?;
    let arguments = "solve -q -j2 --format length";
    let with = bench.run(arguments, Some(&layouts.path))?;
    let without = bench.run_without("dense", arguments, &layouts.path)?;
    ensure!(with.out == without.out, "the lengths depend on the dense tables");
    println!(
        "\n100,000 Klotski layouts: {:.1} s and {:.0} MB, {:.1} times as fast as without the dense tables.",
        with.seconds,
        with.peak_megabytes,
        without.seconds / with.seconds
    );
    Ok(())
}
