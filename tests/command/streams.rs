//! Pipes that stay open, stall or close.

use std::io::{BufRead, BufReader, Read, Write};

use crate::sandbox::*;

#[test]
fn each_answer_comes_while_the_input_stays_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("solve --format length -q");
    let mut stdin = child.0.stdin.take().unwrap();
    let mut answers = BufReader::new(child.0.stdout.take().unwrap()).lines();
    let dialogue = [
        (EIGHT, "8"),
        (EIGHT, "8"),
        ("nonsense\n", "invalid"),
        (&format!("{CONTEST}\n"), "2"),
        (CONTEST, "2"),
        ("1 2 3 4 5 6 7 7 0\n", "invalid"),
        ("{\"board\": \"1203\"}\n", "1"),
        ("{\"board\": [1\n", "invalid"),
        (&format!("{KLOTSKI}\n"), "116"),
        ("ABBCABBCDEEFDGHFI..J\n", "116"),
        ("A./.. -> ../.A\n", "2"),
        ("1 2 3\n4 * 5\n\n", "1"),
        (EIGHT, "8"),
        ("4 1 3\n7 7 6\n5 2 8\n\n", "invalid"),
    ]
    .map(|(board, answer)| (board.to_owned(), answer));
    unless_stuck(move || {
        for (board, answer) in dialogue {
            stdin.write_all(board.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap().split(':').next(), Some(answer), "{board}");
        }
    });
    assert_eq!(child.status(), Some(1));
}

#[test]
fn a_long_stream_keeps_its_order_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    let boards = [3, 25, 9]
        .map(|length| sandbox.out(&format!("generate 3x3 --length {length} --seed 1")))
        .concat()
        .repeat(3000);
    assert_eq!(sandbox.pipe("solve --format length -j4", &boards).out, "3\n25\n9\n".repeat(3000));
    let records = sandbox.pipe("solve --format jsonl -j4 --unordered", &boards).records();
    let mut found: Vec<_> = records
        .iter()
        .map(|record| (record["index"].as_u64().unwrap(), record["length"].as_u64().unwrap()))
        .collect();
    found.sort_unstable();
    assert!(found.into_iter().eq((1..=9000).zip([3, 25, 9].into_iter().cycle())));
}

#[test]
fn a_closed_pipe_ends_an_endless_stream_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("solve");
    let mut stdin = child.0.stdin.take().unwrap();
    let mut stdout = child.0.stdout.take().unwrap();
    let feeder =
        std::thread::spawn(move || while stdin.write_all(EIGHT.repeat(100).as_bytes()).is_ok() {});
    unless_stuck(move || stdout.read_exact(&mut [0; 100]).unwrap());
    assert_eq!(child.status(), Some(0));
    feeder.join().unwrap();
    assert_eq!(std::io::read_to_string(child.0.stderr.take().unwrap()).unwrap(), "");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_that_leaves_work_undone_is_an_error() {
    let sandbox = Sandbox::with(&[("boards", &EIGHT.repeat(50_000))]);
    let commands = [
        "solve boards -o out --report /dev/stdout",
        "solve boards --report report.jsonl",
        "generate 3x3 --count 50000 -o out --format jsonl",
    ];
    for command in commands {
        let mut child = sandbox.spawn(command);
        child.0.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(child.status(), Some(2), "{command}");
    }
}
