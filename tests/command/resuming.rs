//! Runs that are stopped and resumed.

use crate::sandbox::*;

/// Every field of a report but those that vary between runs.
#[cfg(unix)]
fn steady(sandbox: &Sandbox, report: &str) -> Vec<String> {
    fields(
        &records(&sandbox.read(report)),
        "id index source status length optimal lower_bound metric moves error board title",
    )
}

#[cfg(unix)]
#[test]
fn a_batch_stopped_at_random_resumes_to_the_files_and_report_of_a_clean_run() {
    use std::io::Write;

    let sandbox = Sandbox::new();
    let boards = |count, seed| {
        sandbox.out(&format!("generate 3x3 --count {count} --seed {seed} --format jsonl"))
    };
    sandbox.out("generate 3x3 --count 400 --seed 1 -o in");
    sandbox.write("in/000200-bad.in", format!("{EIGHT}1 1\n2130\n"));
    sandbox.write("large.txt", boards(6000, 2));
    let stream = boards(400, 3);
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };

    let jobs = [("in", "", 1), ("large.txt", "", 1), ("", &stream[..], 1), ("in", "", 3)];
    for (job, (input, stdin, shards)) in jobs.into_iter().enumerate() {
        // Standard input stays open, so no run can end before it is stopped.
        let solve = |name: &str, part: usize| {
            format!(
                "solve {input} - -o {name}{job} --report {name}{job}-{part}.jsonl --shard {part}/{shards} --resume -q"
            )
        };
        let journal = |name: &str| {
            sandbox
                .tree(&format!("{name}{job}/.slidesolve-journal"))
                .values()
                .map(Vec::len)
                .sum::<usize>()
        };
        let statuses = |name| {
            (1..=shards)
                .map(|part| sandbox.pipe(&solve(name, part), stdin).status)
                .collect::<Vec<_>>()
        };
        let clean_statuses = statuses("clean");
        let clean = sandbox.results(&format!("clean{job}"));
        for (round, signal) in
            ["KILL", "TERM", "INT", "KILL", "INT", "TERM"].into_iter().enumerate()
        {
            let reports =
                (1..=shards).map(|part| sandbox.path(&format!("stopped{job}-{part}.jsonl")));
            for report in reports.clone() {
                _ = std::fs::remove_file(report);
            }
            let mut runs: Vec<_> =
                (1..=shards).map(|part| sandbox.spawn(&solve("stopped", part))).collect();
            for run in &mut runs {
                run.0.stdin.as_mut().unwrap().write_all(stdin.as_bytes()).unwrap();
            }
            let moment = journal("clean") * (round * 100 + below(100)) / 800;
            // Earlier rounds may have passed the moment. A run makes its report once it has its
            // handlers.
            wait_until(|| reports.clone().all(|report| report.exists()));
            wait_until(|| journal("stopped") > moment);
            for run in &runs {
                run.signal(signal);
            }
            assert!(runs.iter_mut().all(|run| run.fatal_signal().is_some()));
            let found = sandbox.results(&format!("stopped{job}"));
            assert!(
                found.iter().all(|(name, bytes)| name.ends_with(".tmp") || clean[name] == *bytes),
                "a file is partial"
            );
        }
        assert_eq!(statuses("stopped"), clean_statuses);
        assert!(sandbox.results(&format!("stopped{job}")) == clean, "job {job}");
        for part in 1..=shards {
            assert!(
                steady(&sandbox, &format!("stopped{job}-{part}.jsonl"))
                    == steady(&sandbox, &format!("clean{job}-{part}.jsonl"))
            );
        }
    }
}

#[test]
fn a_report_is_whole_however_the_input_and_the_report_are_named_now() {
    let sandbox = Sandbox::with(&[("in/a.txt", EIGHT), ("in/b.txt", CONTEST)]);
    sandbox.out("solve in --report first.jsonl");
    sandbox.run("solve ./in --resume --report second.jsonl").exits(0).says("2 boards taken");
    assert_eq!(fields(&records(&sandbox.read("second.jsonl")), "length"), ["[8]", "[2]"]);

    let stream = |ids: &str| ids.chars().map(|id| format!("{id}: {EIGHT}")).collect::<String>();
    sandbox.pipe("solve -o each --report r.jsonl", &stream("ab")).exits(0);
    sandbox.pipe("solve -o each --report r.jsonl --resume", &stream("cab")).exits(0);
    assert_eq!(
        fields(&records(&sandbox.read("r.jsonl")), "id index"),
        [r#"["c",1]"#, r#"["a",2]"#, r#"["b",3]"#]
    );
}

#[test]
fn only_the_boards_of_a_file_that_are_left_are_searched() {
    let sandbox = Sandbox::new();
    let boards = sandbox.out("generate 3x3 --count 100 --unique --seed 1");
    sandbox.write("boards.txt", &boards[..75 * EIGHT.len()]);
    sandbox.out("solve boards.txt -o out");
    sandbox.write("boards.txt", &boards);
    sandbox
        .run("solve boards.txt -o out --resume --tidy")
        .exits(0)
        .says("25 solved")
        .says("75 boards taken from the journal");
    assert_eq!(
        sandbox.tree("out").into_values().collect::<Vec<_>>(),
        [sandbox.out("solve boards.txt").into_bytes()]
    );
}

#[test]
fn analyze_too_searches_only_the_boards_that_are_left() {
    let sandbox = Sandbox::new();
    let boards = format!("1 2/0 3\n2 1/3 0\n{EIGHT}AB/C. -> .C/BA by label\n");
    sandbox.write("boards.txt", &boards);
    sandbox.out("solve boards.txt -o out");
    sandbox.run("analyze boards.txt -o out --space --resume").exits(0).says("4 boards in");
    sandbox.write("boards.txt", boards + "1 0/3 2\n");
    let resumed = sandbox.run("analyze boards.txt -o out --space --resume").exits(0);
    resumed.says("1 board in").says("4 boards taken from the journal");
    assert_eq!(sandbox.read("out/boards.out"), sandbox.out("analyze boards.txt --space"));
}

#[test]
fn no_damage_to_a_journal_changes_a_result() {
    let sandbox = Sandbox::with(&[("boards.txt", EIGHT)]);
    let solve = || {
        sandbox.out("solve boards.txt -o out --resume --report report.jsonl");
        fields(&records(&sandbox.read("report.jsonl")), "status length optimal lower_bound moves")
    };
    let expected = solve();
    let (name, sound) = sandbox.tree("out/.slidesolve-journal").pop_first().unwrap();
    for place in (0..sound.len()).filter(|&place| place < 70 || place + 16 > sound.len()) {
        std::fs::remove_dir_all(sandbox.path("out/.slidesolve-journal")).unwrap();
        let mut damaged = sound.clone();
        damaged[place] ^= 1;
        sandbox.write(&format!("out/.slidesolve-journal/{name}"), damaged);
        assert_eq!(solve(), expected, "byte {place}");
    }
}
