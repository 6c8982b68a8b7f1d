//! What users have kept from a release must go on working. `tests/stored/v1` was written by the
//! first release, and is never regenerated.

use crate::sandbox::*;

fn restored() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/stored/v1", ".");
    sandbox
}

#[test]
fn solution_files_resume_records_and_reports_still_open() {
    for report in ["report.jsonl", "report.csv"] {
        let sandbox = restored();
        let before = sandbox.tree(".");
        sandbox
            .run(&format!("solve boards -o answers --resume --report {report}"))
            .exits(0)
            .says("2 inputs skipped");
        sandbox.run("verify boards answers --shortest").exits(0);
        assert!(sandbox.tree(".") == before);
    }
}

#[test]
fn the_first_shortest_answers_are_unchanged() {
    let sandbox = restored();
    sandbox.out("solve boards -o again");
    assert_eq!(sandbox.tree("again"), sandbox.tree("answers"));
}

#[test]
fn cached_tables_still_load() {
    let sandbox = restored();
    let before = sandbox.tree("cache");
    assert!(!sandbox.run("tables build 3x3").exits(0).err.contains("damaged"));
    assert!(sandbox.tree("cache") == before);
}

#[test]
fn a_seed_still_gives_the_same_boards() {
    let sandbox = restored();
    let seeds = sandbox.read("seeds.tsv");
    assert_eq!(seeds.lines().count(), 6);
    for (arguments, board) in seeds.lines().map(|row| row.split_once('\t').unwrap()) {
        assert_eq!(sandbox.out(arguments).lines().last(), Some(board), "{arguments}");
    }
}
