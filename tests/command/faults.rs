//! Limits, signals, kills and damage.

use std::fs;

use crate::sandbox::*;

/// A crowd that must reverse its order: far more positions than any test has time or memory for.
const ENDLESS: &str = "ABCDEF/GHIJKL/MNOPQR/STUV.. -> ..VUTS/RQPONM/LKJIHG/FEDCBA by label\n";

#[test]
fn a_board_over_a_limit_is_given_up_with_its_lower_bound() {
    let sandbox = Sandbox::new();
    for (limit, status) in [("--timeout 200ms", "timeout"), ("--memory 20M", "out_of_memory")] {
        let run =
            sandbox.pipe(&format!("solve --format jsonl {limit}"), &format!("{ENDLESS}1203\n"));
        let records = run.exits(1).says("<stdin>:1: gave up").records();
        assert_eq!([&records[0]["status"], &records[1]["status"]], [status, "solved"]);
        assert!(records[0]["lower_bound"].as_u64().unwrap() > 0);
    }
}

#[test]
fn a_tile_search_that_outgrows_memory_still_finishes() {
    let sandbox = Sandbox::new();
    let board = sandbox.out("generate 3x4 --length 42 --seed 1");
    let expected = sandbox.pipe("solve", &board).exits(0).out;
    for options in ["--memory 1M", "--memory 8M --algorithm bfs", "--memory 4M --algorithm astar"] {
        assert_eq!(
            sandbox.pipe(&format!("solve {options}"), &board).exits(0).out,
            expected,
            "{options}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_run_and_keeps_what_is_finished() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::with(&[("in/1.txt", ENDLESS), ("in/2.txt", EIGHT)]);
        let mut child = sandbox.spawn("solve in -j2 --memory 500M");
        wait_until(|| sandbox.path("outputs/2.out").exists());
        child.signal(signal);
        assert_eq!(child.fatal_signal(), Some(number));
        assert_eq!(sandbox.visible("outputs"), ["2.out"]);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_that_is_inherited_as_ignored_stays_ignored() {
    let sandbox = Sandbox::with(&[("board", EIGHT)]);
    let feed =
        "cat board; until [ -s answers ]; do sleep 0.01; done; kill -INT $(cat pid); cat board";
    let solve = format!("echo $$ >pid; exec {BINARY} solve -q >answers");
    sandbox.shell(&format!("trap '' INT; ({feed}) | sh -c '{solve}'")).exits(0);
    assert_eq!(sandbox.read("answers"), EIGHT_ANSWER.repeat(2));
}

#[test]
fn an_unwritable_output_is_a_clear_error() {
    let sandbox = Sandbox::with(&[
        ("in/a.txt", EIGHT),
        ("in/b.txt", EIGHT),
        ("file", ""),
        ("outputs/a.out/in-the-way", ""),
    ]);
    sandbox.run("solve in -o file/out").exits(2).says("cannot write to file/out");
    sandbox.run("solve in").exits(2).says("cannot write outputs");
    assert_eq!(sandbox.read("outputs/b.out"), EIGHT_ANSWER);
    #[cfg(target_os = "linux")]
    {
        sandbox.run("solve in/a.txt --report /dev/full").exits(2).says("No space left");
        sandbox.write("many.txt", EIGHT.repeat(1000));
        sandbox
            .shell("ulimit -f 4; slidesolve solve many.txt -o small")
            .exits(2)
            .says("File too large");
        assert_eq!(sandbox.visible("small"), [""; 0]);
    }
}

#[test]
fn tables_survive_rivals_and_damage_and_are_not_required() {
    let sandbox = Sandbox::new();
    sandbox.write("board", sandbox.out("generate 3x4 --seed 1"));
    let rivals = [(); 3].map(|()| sandbox.spawn("tables build 3x4"));
    assert!(rivals.map(|mut rival| rival.status() == Some(0)) == [true; 3]);
    let sound = sandbox.tree("cache");
    let answer = sandbox.out("solve board --algorithm astar");
    assert_eq!(sandbox.out("tables list").lines().count(), sound.len() - 1);

    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[40] ^= 1, Vec::clear];
    for damage in damages {
        for (name, mut bytes) in
            sound.clone().into_iter().filter(|(name, _)| name.ends_with(".table"))
        {
            damage(&mut bytes);
            sandbox.write(&format!("cache/{name}"), bytes);
        }
        assert_eq!(
            sandbox.run("solve board --algorithm astar").exits(0).says("damaged table").out,
            answer
        );
        sandbox.out("tables build 3x4");
        assert!(sandbox.tree("cache") == sound);
    }

    sandbox.write("cache/notes.txt", "not ours");
    sandbox.out("tables clear");
    assert_eq!(sandbox.visible("cache"), ["build.lock", "notes.txt"]);
    fs::remove_dir_all(sandbox.path("cache")).unwrap();
    sandbox.write("cache", "a file where the folder should be");
    assert_eq!(
        sandbox.run("solve board --algorithm astar").exits(0).says("cannot save tables").out,
        answer
    );
}

#[test]
fn a_board_with_millions_of_moves_stays_within_the_limits() {
    let sandbox = Sandbox::new();
    let cells = |shift: usize| {
        let label = |cell: usize| {
            if cell.is_multiple_of(4) {
                format!("|p{}", (cell / 4 + shift) % 1024)
            } else {
                "|.".to_owned()
            }
        };
        (0..64)
            .map(|row| (0..64).map(|column| label(64 * row + column)).collect::<String>())
            .collect::<Vec<_>>()
            .join("/")
    };
    sandbox.write("boards", format!("{} -> {} by label\n{EIGHT}", cells(0), cells(1)));
    for options in ["--algorithm bfs --memory 100M", "--timeout 100ms"] {
        let run = sandbox.run(&format!("solve boards --metric piece {options}")).exits(1);
        assert!(run.out.starts_with("gave up") && run.out.ends_with(EIGHT_ANSWER), "{run:?}");
    }
    #[cfg(target_os = "linux")]
    for limit in ["-v 200000", "-d 100000"] {
        sandbox.write("boards", format!("{ENDLESS}{EIGHT}"));
        let run = sandbox.shell(&format!("ulimit {limit}; slidesolve solve boards")).exits(1);
        assert!(
            run.out.starts_with("gave up: out of memory") && run.out.ends_with(EIGHT_ANSWER),
            "{run:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_work_is_done_where_no_thread_can_be_started() {
    let sandbox = Sandbox::new();
    let boards = sandbox.out("generate 3x4 --count 30 --seed 1") + CONTEST;
    sandbox.write("boards", &boards);
    let answers = sandbox.out("solve boards");
    let without_threads = |arguments: &str, stdin: &str| {
        let mut command = sandbox.command(arguments);
        // No system can give a thread such a stack.
        command.env("RUST_MIN_STACK", (1_u64 << 60).to_string());
        Run::of(command, stdin).exits(0)
    };
    assert_eq!(without_threads("solve boards -j4", "").out, answers);
    without_threads("verify boards - --shortest -j4", &answers).says("31 valid");
    without_threads("tables build 2x5 -j4", "").says("The cache holds");
}
