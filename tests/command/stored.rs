//! What users have kept from a release must go on working. Each folder of `tests/stored` was
//! written by the first release with that version of a format, and is never regenerated.

use crate::sandbox::*;

const ANALYSIS: &str = "board length best_moves answers positions hardest hardest_length";

fn restored(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/stored/{version}"), ".");
    sandbox
}

/// A record of version 1 without its last fields: the search, its nodes, its time and the version.
fn before_effort(record: &str) -> &str {
    record.rsplitn(5, ',').last().unwrap()
}

#[test]
fn a_report_of_version_1_is_never_taken_for_another_input_of_the_same_name() {
    let sandbox = restored("v1");
    let report = sandbox.read("report.jsonl");
    // Another `tiles.txt`, whose answer is longer and happens to solve this one's first board too.
    let mut other =
        records(&report).into_iter().find(|record| record["source"] == "boards/tiles.txt").unwrap();
    let moves = other["moves"].as_array_mut().unwrap();
    moves.splice(..0, [moves[0].clone(), moves[0].clone()]);
    other["source"] = "boards/more/tiles.txt".into();
    other["length"] = 32.into();
    other["lower_bound"] = 32.into();
    sandbox.write("report.jsonl", format!("{report}{other}\n"));
    sandbox.out("solve boards -o answers --resume --report report.jsonl");
    let names = "source index length optimal moves";
    assert_eq!(
        fields(&records(&sandbox.read("report.jsonl")), names),
        fields(&records(&report), names)
    );
}

#[test]
fn solution_files_journals_and_reports_still_open() {
    let reports = ["v1", "v2", "v3"].map(|version| (version, "report.jsonl"));
    for (version, report) in reports.into_iter().chain([("v1", "report.csv")]) {
        let sandbox = restored(version);
        let answers = sandbox.results("answers");
        let records = sandbox.read(report);
        sandbox
            .run(&format!("solve boards -o answers --resume --report {report}"))
            .exits(0)
            .says(if version == "v1" { "solved" } else { "0 boards in" });
        sandbox.run("verify boards answers --shortest").exits(0);
        assert!(sandbox.results("answers") == answers);
        // The boards of version 1 are searched again, and a record may gain fields at its end.
        let new_records = sandbox.read(report);
        assert_eq!(new_records.lines().count(), records.lines().count());
        for (new, old) in new_records.lines().zip(records.lines()) {
            let kept = if version == "v1" { before_effort(old) } else { old.trim_end_matches('}') };
            assert!(new.starts_with(kept), "{new} for {old}");
        }
    }
}

#[test]
fn a_journal_without_checksums_is_not_believed_where_it_is_damaged() {
    let sandbox = restored("v2");
    let (name, lines) = sandbox.tree("answers/.slidesolve-journal").pop_first().unwrap();
    let damaged = String::from_utf8(lines).unwrap().replace(" ida 30 ", " ida 20 ");
    sandbox.write(&format!("answers/.slidesolve-journal/{name}"), damaged);
    let bounds = || fields(&records(&sandbox.read("report.jsonl")), "optimal lower_bound");
    let expected = bounds();
    sandbox.out("solve boards -o answers --resume --report report.jsonl");
    assert_eq!(bounds(), expected);
}

#[test]
fn journaled_analyses_still_open() {
    let sandbox = restored("v3");
    let expected = sandbox.results("analyses");
    std::fs::remove_file(sandbox.path("analyses/blocks.out")).unwrap();
    let resumed = sandbox.run("analyze boards/blocks.txt -o analyses --space --resume").exits(0);
    resumed.says("2 boards taken from the journal");
    assert_eq!(
        fields(&records(&sandbox.read("analyses/blocks.out")), ANALYSIS),
        fields(&records(str::from_utf8(&expected["blocks.out"]).unwrap()), ANALYSIS)
    );
}

#[test]
fn records_and_journaled_boards_keep_a_meaning_that_they_left_unsaid() {
    let sandbox = restored("unsaid");
    let stored = records(&sandbox.read("report.jsonl"));
    assert!(stored.len() > 3);
    for report in ["report.jsonl", "report.csv"] {
        let run = sandbox.run(&format!("solve {report} --format jsonl")).exits(0);
        assert_eq!(fields(&run.records(), "length moves"), fields(&stored, "length moves"));
    }
    let wrapped = |line| format!("{}\n", serde_json::json!({"version": 1, "board": line}));
    let lines: String = sandbox.read("lines.txt").lines().map(wrapped).collect();
    sandbox.write("migrated.txt", sandbox.pipe("validate", &lines).exits(0).out);
    let resumed = sandbox.run("solve migrated.txt -o answers --resume").exits(0);
    resumed.says(&format!("{} boards taken from the journal", stored.len()));
    assert_eq!(sandbox.read("answers/migrated.out"), sandbox.read("answers/lines.out"));
}

#[test]
fn the_first_shortest_answers_are_unchanged() {
    let sandbox = restored("v1");
    sandbox.out("solve boards -o again");
    assert_eq!(sandbox.results("again"), sandbox.results("answers"));
}

#[test]
fn tables_of_an_older_layout_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.out("tables build 3x3");
    let built = sandbox.tree("cache");
    let name = |version| sandbox.path(&format!("cache/v{version}-3x3-000001f-00001e0.table"));
    std::fs::rename(name(2), name(1)).unwrap();
    assert!(!sandbox.run("tables build 3x3").exits(0).err.contains("damaged"));
    assert!(sandbox.tree("cache") == built);
}

/// Enough boards to start from every cell, and so to need every table.
fn solved_on_tables(sandbox: &Sandbox) -> String {
    sandbox.write("many.txt", sandbox.out("generate 3x3 --count 60 --seed 1"));
    sandbox.out("solve many.txt --algorithm astar")
}

#[test]
fn a_damaged_table_is_built_again() {
    let sandbox = Sandbox::new();
    let expected = solved_on_tables(&sandbox);
    sandbox.write("cache/v2-3x3-000001f-00001e0.table", "damaged");
    sandbox.run("tables build 3x3").exits(0).says("damaged");
    assert!(!sandbox.run("tables build 3x3").exits(0).err.contains("damaged"));
    assert_eq!(solved_on_tables(&sandbox), expected);
}
