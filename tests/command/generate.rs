//! `generate`.

use std::collections::{HashMap, HashSet};

use crate::sandbox::*;

#[test]
fn generated_boards_are_uniform_among_the_solvable_ones() {
    let sandbox = Sandbox::new();
    let boards = sandbox.out("generate 2x2 --count 12000 --seed 1");
    let mut counts = HashMap::new();
    for board in boards.lines() {
        *counts.entry(board).or_insert(0) += 1;
    }
    assert!(
        counts.len() == 12 && counts.values().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
    sandbox.pipe("solve", &boards).exits(0).says("12,000 solved");
}

#[test]
fn generated_boards_have_the_length_asked_for() {
    let sandbox = Sandbox::new();
    for (kind, length, options) in [
        ("3x3", 31, ""),
        ("1x7", 4, ""),
        ("4x4", 33, "--goal first"),
        ("6x5", 12, ""),
        ("klotski", 14, "--metric piece"),
        ("4x4", 0, ""),
        ("3x3", 20, "--metric multi"),
        ("5x5", 7, "--metric multi"),
        ("rush-hour", 15, ""),
    ] {
        let boards =
            sandbox.out(&format!("generate {kind} --count 3 --seed 1 --length {length} {options}"));
        assert_eq!(
            sandbox.pipe(&format!("solve --format length {options}"), &boards).out,
            format!("{length}\n").repeat(3)
        );
    }
    sandbox.run("generate 3x3 --length 32").exits(2).says("no 3x3 board needs 32 moves");
    sandbox.run("generate 4x4 --length 81").exits(2).says("no 4x4 board needs 81 moves");
}

#[test]
fn graded_distinct_boards_of_every_kind_carry_their_true_lengths() {
    let sandbox = Sandbox::with(&[
        ("klotski", KLOTSKI),
        ("own", "AB./C#./... -> .../.#B/..A with vertical C"),
        ("tiles", "1 2/0 3 -> 0 1/3 2"),
    ]);
    let kinds = [
        ("3x3", 2..=5, 30),
        ("4x4", 3..=3, 10),
        ("klotski", 5..=9, 5),
        ("rush-hour", 10..=20, 10),
        ("--like klotski", 100..=110, 5),
        ("--like own", 1..=99, 20),
        ("--like tiles", 0..=6, 12),
    ];
    for (kind, lengths, count) in kinds {
        let run = sandbox
            .run(&format!(
                "generate {kind} --length {}-{} --count {count} --unique --seed 1 --format jsonl",
                lengths.start(),
                lengths.end()
            ))
            .exits(0);
        let made = run.records();
        let solved = sandbox.pipe("solve --format jsonl", &run.out).records();
        assert_eq!(fields(&made, "id board length"), fields(&solved, "id board length"), "{kind}");
        assert_eq!(HashSet::<_>::from_iter(fields(&made, "board")).len(), count, "{kind}");
        assert!(
            made.iter().all(|record| lengths.contains(&record["length"].as_u64().unwrap())),
            "{kind}"
        );
    }
    assert_eq!(
        sandbox.out("generate 1x2 --length 1 --format csv --prefix ="),
        "id,board,length,metric\n'=000001,0 1/,1,step\n"
    );
}

#[test]
fn what_cannot_be_made_is_refused_with_the_reason() {
    let sandbox = Sandbox::with(&[("klotski", KLOTSKI)]);
    let refusals = [
        ("2x2 --count 13 --unique", "only 12"),
        ("4x4 --length 2 --count 5 --unique", "only 4"),
        ("5x5 --length 1000000000000", "out of reach"),
        ("klotski --length 500", "the most is"),
        ("rush-hour --length 70", "the most is 51"),
        ("--like klotski --length 200", "the most is 126"),
        ("3x3 --length 9-3", "a rising range"),
    ];
    for (arguments, words) in refusals {
        assert_eq!(sandbox.run(&format!("generate {arguments}")).exits(2).says(words).out, "");
    }
    sandbox
        .run("generate klotski --goal first --ext txt")
        .exits(0)
        .says("--goal does nothing")
        .says("--ext does nothing");
    assert_eq!(sandbox.run("generate 3x3 -o data").err, "");
    sandbox.run("generate 3x3 -o data --count 2").says("replaced 1 board");
}

#[test]
fn a_seed_gives_the_same_boards_on_every_platform() {
    let sandbox = Sandbox::new();
    for (arguments, last) in [
        ("generate 4x4 --count 3 --seed 42", "4 9 2 3 0 11 10 1 15 12 13 6 8 5 14 7"),
        ("generate 3x5 --count 3 --seed 42", "10 2 9 8 1/3 12 0 5 7/14 11 6 4 13"),
        ("generate klotski --count 3 --seed 42", "..AA.BAACC.D.EEDFGH."),
        ("generate 3x3 --length 20 --count 3 --seed 42", "0 4 6 3 5 7 1 8 2"),
        ("generate 4x4 --length 30 --count 3 --seed 42", "2 5 1 7 6 10 8 12 9 14 4 15 13 11 3 0"),
        ("generate klotski --length 20 --count 3 --seed 42", "B.DEFCG..AAHIAAHI.JJ"),
    ] {
        assert_eq!(sandbox.out(arguments).lines().last(), Some(last), "{arguments}");
    }
}

fn lengths_of(sandbox: &Sandbox, boards: &str) -> Vec<usize> {
    let run = sandbox.pipe("solve --format length", boards).exits(0);
    run.out.split_whitespace().map(|length| length.parse().unwrap()).collect()
}

#[test]
fn what_is_generated_solves_to_its_length_with_no_flags() {
    let sandbox =
        Sandbox::with(&[("like", r#"{"board": "AB./C.. -> .../..A", "metric": "piece"}"#)]);
    for kind in [
        "3x3 --goal first",
        "3x4 --goal spiral --format csv",
        "1x6 --goal first",
        "3x3 --metric multi --format jsonl",
        "klotski --metric piece --format csv",
        "rush-hour --metric step --format jsonl",
        "rush-hour --size 7x7 --walls 2",
        "--like like --format jsonl",
    ] {
        let boards = sandbox.out(&format!("generate {kind} --length 2 --count 4 --seed 1"));
        assert_eq!(lengths_of(&sandbox, &boards), [2; 4], "{kind}");
    }
    sandbox.out("generate 3x3 --goal first --length 5 --count 2 -o files");
    assert_eq!(sandbox.out("solve files -o - --format length"), "5\n5\n");
    assert_eq!(sandbox.out("generate 2x2 --goal first --length 0 --bare"), "0 1 2 3\n");
    sandbox.run("generate klotski --length 3 --metric piece").exits(0).says("--format jsonl");
    let levels = sandbox.out("generate rush-hour --count 12 --seed 1");
    assert!(lengths_of(&sandbox, &levels).iter().all(|&length| length >= 5));
}

#[test]
fn lengths_may_be_a_list_and_those_with_too_few_boards_are_made_up_for() {
    let sandbox = Sandbox::new();
    for kind in ["3x3", "rush-hour", "klotski"] {
        let boards = sandbox.out(&format!("generate {kind} --length 2,7-8 --count 24 --seed 1"));
        assert_eq!(
            HashSet::from_iter(lengths_of(&sandbox, &boards)),
            HashSet::from([2, 7, 8]),
            "{kind}"
        );
    }
    let run = sandbox.run("generate 3x3 --length 1-3,20,31-33 --even --unique --count 30");
    let run = run.exits(0).says("lengths 1-2,31-33");
    let expected =
        [(1, 2), (2, 4), (3, 8), (20, 14), (31, 2)].map(|(length, count)| vec![length; count]);
    assert_eq!(lengths_of(&sandbox, &run.out), expected.concat());
    assert_eq!(HashSet::<_>::from_iter(run.out.lines()).len(), 30);
}

#[test]
fn excluded_boards_are_never_made() {
    let sandbox = Sandbox::new();
    for kind in ["2x3 --goal first --length 6-9 --even", "rush-hour --length 2", "klotski"] {
        let command = format!("generate {kind} --count 12 --unique --seed 1");
        let first = sandbox.out(&command);
        sandbox.write("first", sandbox.out(&format!("{command} --bare --format csv")));
        let second = sandbox.out(&format!("{command} --exclude first"));
        assert_eq!(
            HashSet::<_>::from_iter(first.lines().chain(second.lines())).len(),
            24,
            "{kind}"
        );
    }
    sandbox.write("ten", sandbox.out("generate 2x2 --count 10 --unique"));
    sandbox
        .run("generate 2x2 --length 0-6 --count 3 --unique --exclude ten")
        .exits(2)
        .says("only 2");
    sandbox.write("bad", "1 2/0 3\n1 1/0 3\n");
    sandbox.run("generate 2x2 --exclude bad").exits(2).says("bad:2");
}

#[test]
fn unsolvable_boards_of_every_kind_can_be_made() {
    let sandbox = Sandbox::with(&[("like", "ABC./ -> ...C/")]);
    for kind in ["4x4", "3x3 --goal spiral", "1x4", "klotski", "rush-hour", "--like like"] {
        let boards = sandbox.out(&format!("generate {kind} --unsolvable --count 5 --seed 1"));
        assert_eq!(sandbox.pipe("solve", &boards).out, "unsolvable\n".repeat(5), "{kind}");
    }
    sandbox.run("generate 1x2 --unsolvable").exits(2).says("no such board");
}
