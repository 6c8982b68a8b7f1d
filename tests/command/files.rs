//! Directories in, solution files out.

use crate::sandbox::*;

#[test]
fn a_directory_is_mirrored_in_natural_order() {
    let skipped = [".hidden", "notes.md", "old.out", "old.ans", "backup.txt~", ".git/board"]
        .map(|name| format!("in/{name}"));
    let sandbox = Sandbox::with(&[
        ("in/10.txt", CONTEST),
        ("in/2.txt", EIGHT),
        ("in/deep/a.b.txt", "2 1 3 0"),
    ]);
    for name in &skipped {
        sandbox.write(name, "not a board");
    }
    assert_eq!(
        sandbox.run("solve in").exits(0).says("3 boards").says("2 solved, 1 unsolvable").out,
        ""
    );
    assert_eq!(sandbox.visible("outputs"), ["10.out", "2.out", "deep/a.b.out"]);
    assert_eq!(
        [sandbox.read("outputs/10.out"), sandbox.read("outputs/2.out")],
        ["11\n12\n", EIGHT_ANSWER]
    );
    assert_eq!(sandbox.out("solve in -o - --format length"), "8\n2\nunsolvable\n");
    sandbox.out("solve in --glob 1*.txt -o in --ext ans");
    assert!(sandbox.path("in/10.ans").exists() && !sandbox.path("in/2.ans").exists());
}

#[test]
fn a_bad_input_gets_no_file_and_the_rest_go_on() {
    let sandbox = Sandbox::with(&[
        ("in/bad.txt", "1 2 3\n4 5\n7 8 0"),
        ("in/empty.txt", ""),
        ("in/good.txt", EIGHT),
        ("outputs/bad.out", "old"),
    ]);
    sandbox
        .run("solve in")
        .exits(1)
        .says("bad.txt:2: row 2")
        .says("may be stale")
        .says("empty.txt:1: ");
    assert_eq!(sandbox.visible("outputs"), ["bad.out", "good.out"]);
    assert_eq!(sandbox.read("outputs/bad.out"), "old");
}

#[test]
fn clashing_outputs_end_the_run_before_anything_is_written() {
    let sandbox = Sandbox::with(&[("in/a.txt", EIGHT), ("in/a.csv", EIGHT), ("b.out", EIGHT)]);
    let before = sandbox.tree(".");
    sandbox.run("solve in").exits(2).says("would both be written");
    sandbox.run("solve b.out -o in/..").exits(2).says("would replace the input");
    sandbox.run("solve b.out --report b.out").exits(2).says("would replace the input");
    sandbox.run("solve missing").exits(2).says("missing");
    sandbox.run("solve b.out --goal missing.txt").exits(2).says("--goal");
    assert_eq!(sandbox.tree("."), before);
}

#[test]
fn a_stream_gets_a_file_for_each_board_inside_the_folder() {
    let sandbox = Sandbox::new();
    let record = |id: &str| format!("{{\"id\": {id}, \"board\": \"413706528\"}}\n");
    let boards = ["\"../up\"", "\"a\"", "\"a\"", "null"].map(record).concat();
    sandbox.pipe("solve -o deep/out", &boards).exits(0);
    assert_eq!(
        sandbox.visible("."),
        ["%2E.%2Fup", "000004", "a", "a~3"].map(|stem| format!("deep/out/{stem}.out"))
    );
    sandbox.pipe("solve -o deep/out --resume", &boards).exits(0).says("4 boards taken");
}

#[test]
fn resume_redoes_exactly_what_changed_and_keeps_the_report_whole() {
    for report in ["report.jsonl", "report.csv"] {
        let sandbox = Sandbox::new();
        for number in 1..=5 {
            sandbox.write(&format!("in/{number}.txt"), EIGHT);
        }
        sandbox.out(&format!("solve in --report {report}"));
        let records = sandbox.read(report).lines().count();
        sandbox.write("in/1.txt", CONTEST);
        sandbox.write("outputs/2.out", "altered");
        std::fs::remove_file(sandbox.path("outputs/3.out")).unwrap();
        sandbox
            .run(&format!("solve in --resume -j1 --report {report}"))
            .exits(0)
            .says("1 board in")
            .says("4 boards taken from the journal");
        assert_eq!(
            [1, 2, 3].map(|number| sandbox.read(&format!("outputs/{number}.out"))),
            ["11\n12\n", EIGHT_ANSWER, EIGHT_ANSWER]
        );
        assert_eq!(sandbox.read(report).lines().count(), records);
        for options in ["--notation tile", "--goal spiral", "--metric multi"] {
            sandbox.out(&format!("solve in --resume {options}"));
            let fresh = sandbox.out(&format!("solve in/2.txt {options}"));
            assert_eq!(sandbox.read("outputs/2.out"), fresh, "{options}");
        }
    }
}

#[test]
fn shards_together_give_the_bytes_of_one_run() {
    let sandbox = Sandbox::new();
    sandbox.out("generate 3x3 --count 20 --seed 1 -o in");
    sandbox.out("solve in -o whole");
    let shards =
        [1, 2, 3].map(|part| sandbox.spawn(&format!("solve in -o parts --shard {part}/3")));
    assert!(shards.map(|mut shard| shard.status() == Some(0)) == [true; 3]);
    assert_eq!(sandbox.results("parts"), sandbox.results("whole"));

    let parts = [1, 2, 3].map(|part| sandbox.out(&format!("solve in -o - --shard {part}/3")));
    assert!(parts.iter().all(|part| !part.is_empty()));
    assert_eq!(parts.concat(), sandbox.out("solve in -o -"));
    let dealt = sandbox.pipe("solve --format jsonl --shard 2/3", &EIGHT.repeat(6)).records();
    assert!(dealt.iter().map(|record| record["index"].as_u64()).eq([Some(2), Some(5)]));
}

#[test]
fn an_output_may_not_be_a_folder_of_another_or_the_stream_that_is_read() {
    let sandbox =
        Sandbox::with(&[("in/a.txt", EIGHT), ("in/a.out/b.txt", EIGHT), ("b.txt", EIGHT)]);
    sandbox.run("solve in").exits(2).says("would both be written");
    #[cfg(unix)]
    sandbox
        .shell("slidesolve solve --report b.txt < b.txt")
        .exits(2)
        .says("would replace the input");
    assert_eq!(sandbox.visible("."), ["b.txt", "in/a.out/b.txt", "in/a.txt"]);
    assert_eq!(sandbox.read("b.txt"), EIGHT);
}

#[test]
fn reports_of_shards_among_the_inputs_leave_no_input_out() {
    let sandbox = Sandbox::new();
    sandbox.out("generate 3x3 --count 9 --seed 1 -o in");
    for part in [1, 2] {
        sandbox.out(&format!("solve in --shard {part}/2 --report in/0-{part}.jsonl --tidy"));
    }
    assert_eq!(sandbox.tree("outputs").len(), 9);

    sandbox.out("solve in -o later --glob *.in --shard 1/2");
    sandbox.write("in/000000.in", EIGHT);
    sandbox.run("solve in -o later --glob *.in --shard 2/2").exits(2).says("may be left out");
    for part in [1, 2] {
        sandbox.out(&format!("solve in -o later --glob *.in --shard {part}/2 --resume"));
    }
    assert_eq!(sandbox.visible("later").len(), 10);
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::with(&[("in/\x1b[2J.txt", "1 2 3\n4 \x1b[31m 0"), ("board", EIGHT)]);
    for run in [sandbox.run("solve in"), sandbox.pipe("verify board -", "\x1b]0;x\x07")] {
        assert!(!run.exits(1).err.contains(['\x1b', '\x07']));
    }
}

#[cfg(unix)]
#[test]
fn no_output_takes_the_place_of_an_input_or_the_report() {
    let stream = format!("s: {EIGHT}");
    let files = [("s/s.txt", &*stream), ("p.svg", EIGHT), ("made/000001.in", KLOTSKI)];
    let sandbox = Sandbox::with(&files);
    sandbox.shell("slidesolve solve -o s --ext txt < s/s.txt").exits(0);
    assert_eq!(sandbox.read("s/s~1.txt"), EIGHT_ANSWER);
    sandbox.pipe("solve -o o --ext csv --report o/s.csv", &stream).exits(0);
    assert_eq!(sandbox.read("o/s~1.csv"), EIGHT_ANSWER);
    assert!(sandbox.read("o/s.csv").starts_with("id,"));
    for command in [
        "show p.svg -o p.svg",
        "show -o ./p.svg < p.svg",
        "solve p.svg - -o . --ext svg < s/s.txt",
        "solve s/s.txt - -o . --ext svg --report p.svg < p.svg",
        "generate --like made/000001.in --length 2 -o made",
    ] {
        sandbox.shell(&format!("slidesolve {command}")).exits(2).says("would replace the input");
    }
    assert!(files.iter().all(|(name, text)| sandbox.read(name) == *text));
}
