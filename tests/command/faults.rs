//! Limits, signals, kills and damage.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::*;

/// Eight blocks must reverse their order: far more positions than any test has time or memory for.
const ENDLESS: &str = "ABCDEFGH/......../......../......../......../......../......../........ -> ......../......../......../......../......../......../......../HGFEDCBA by label\n";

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

#[test]
fn a_killed_batch_resumes_to_the_bytes_of_a_clean_run() {
    let sandbox = Sandbox::new();
    sandbox.out("generate 3x3 --count 1500 --seed 1 -o in");
    sandbox.write("in/000700-pack.in", sandbox.out("generate 3x3 --count 8000 --seed 2"));
    sandbox.out("solve in -o clean");
    let (clean, mut state) = (sandbox.tree("clean"), 1u64);
    let mut interruptions = 0;
    while sandbox.visible("killed").len() < 1400 {
        let (before, mut child) =
            (sandbox.visible("killed").len(), sandbox.spawn("solve in -o killed --resume"));
        // Killed once it has made headway, at a seeded moment after that.
        while fs::read_dir(sandbox.path("killed")).map_or(0, Iterator::count) < before + 20
            && child.try_wait().unwrap().is_none()
        {
            sleep(Duration::from_millis(1));
        }
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        sleep(Duration::from_micros(state >> 52));
        child.kill().unwrap();
        interruptions += usize::from(!child.wait().unwrap().success());
        let tree = sandbox.tree("killed");
        assert!(
            sandbox.visible("killed").iter().all(|name| tree[name] == clean[name]),
            "a solution file is partial"
        );
    }
    sandbox.out("solve in -o killed --resume");
    assert!(interruptions > 0 && sandbox.tree("killed") == clean);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_run_and_keeps_what_is_finished() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::with(&[("in/1.txt", ENDLESS), ("in/2.txt", EIGHT)]);
        let mut child = sandbox.spawn("solve in -j2");
        while !sandbox.path("outputs/2.out").exists() {
            sleep(Duration::from_millis(1));
        }
        assert!(
            sandbox
                .program("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!(sandbox.visible("outputs"), ["2.out"]);
    }
}

#[test]
fn an_unwritable_output_is_a_clear_error() {
    let sandbox =
        Sandbox::with(&[("in/a.txt", EIGHT), ("file", ""), ("outputs/a.out/in-the-way", "")]);
    sandbox.run("solve in -o file/out").exits(2).says("cannot write to file/out");
    sandbox.run("solve in").exits(2).says("cannot write outputs");
    if cfg!(target_os = "linux") {
        sandbox.run("solve in/a.txt --report /dev/full").exits(2).says("No space left");
    }
}

#[test]
fn tables_survive_rivals_and_damage_and_are_not_required() {
    let sandbox = Sandbox::new();
    sandbox.write("board", sandbox.out("generate 3x4 --seed 1"));
    let rivals = [(); 3].map(|()| sandbox.spawn("tables build 3x4"));
    assert!(rivals.map(|mut rival| rival.wait().unwrap().success()) == [true; 3]);
    let (sound, answer) = (sandbox.tree("cache"), sandbox.out("solve board --algorithm astar"));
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
