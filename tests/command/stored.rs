//! What users have kept from a release must go on working. Each folder of `tests/stored` was
//! written by the first release with that version of a format, and is never regenerated.

use crate::sandbox::*;

fn restored(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/stored/{version}"), ".");
    sandbox
}

#[test]
fn solution_files_journals_and_reports_still_open() {
    for (version, report) in [("v1", "report.jsonl"), ("v1", "report.csv"), ("v2", "report.jsonl")]
    {
        let sandbox = restored(version);
        let (answers, records) = (sandbox.results("answers"), sandbox.read(report));
        sandbox
            .run(&format!("solve boards -o answers --resume --report {report}"))
            .exits(0)
            .says("2 inputs skipped");
        sandbox.run("verify boards answers --shortest").exits(0);
        assert!(sandbox.results("answers") == answers);
        // A record may gain fields at its end. One without moves is worked out again.
        assert_eq!(sandbox.read(report).lines().count(), records.lines().count());
        for (new, old) in sandbox.read(report).lines().zip(records.lines()) {
            assert!(
                new.starts_with(old.trim_end_matches('}')) || old.contains("unsolvable"),
                "{new} for {old}"
            );
        }
    }
}

#[test]
fn the_first_shortest_answers_are_unchanged() {
    let sandbox = restored("v1");
    sandbox.out("solve boards -o again");
    assert_eq!(sandbox.results("again"), sandbox.results("answers"));
}

#[test]
fn cached_tables_still_load() {
    for version in ["v1", "v2"] {
        let sandbox = restored(version);
        let before = sandbox.tree("cache");
        assert!(!sandbox.run("tables build 3x3").exits(0).err.contains("damaged"));
        assert_eq!(solved_on_tables(&sandbox), sandbox.out("solve many.txt --algorithm bfs"));
        assert!(sandbox.tree("cache") == before);
    }
}

/// Enough boards to start from every cell, and so to need every table.
fn solved_on_tables(sandbox: &Sandbox) -> String {
    sandbox.write("many.txt", sandbox.out("generate 3x3 --count 60 --seed 1"));
    sandbox.out("solve many.txt --algorithm astar")
}

#[test]
fn a_damaged_table_of_any_version_is_built_again() {
    for version in ["v1", "v2"] {
        let sandbox = restored(version);
        let expected = solved_on_tables(&sandbox);
        sandbox.write(&format!("cache/{version}-3x3-000001f-00001e0.table"), "damaged");
        sandbox.run("tables build 3x3").exits(0).says("damaged");
        assert!(!sandbox.run("tables build 3x3").exits(0).err.contains("damaged"));
        assert_eq!(solved_on_tables(&sandbox), expected);
    }
}

#[test]
fn a_seed_still_gives_the_same_boards() {
    let sandbox = restored("v1");
    let seeds = sandbox.read("seeds.tsv");
    assert_eq!(seeds.lines().count(), 6);
    for (arguments, board) in seeds.lines().map(|row| row.split_once('\t').unwrap()) {
        assert_eq!(sandbox.out(arguments).lines().last(), Some(board), "{arguments}");
    }
}
