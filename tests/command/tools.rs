//! `generate`, `verify`, `show` and `completions`.

use std::collections::HashMap;

use crate::sandbox::*;

#[test]
fn generated_boards_are_uniform_among_the_solvable_ones() {
    let sandbox = Sandbox::new();
    let boards = sandbox.out("generate 2x2 --count 12000 --seed 1");
    let mut counts = HashMap::new();
    boards.lines().for_each(|board| *counts.entry(board).or_insert(0) += 1);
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
fn verify_accepts_all_that_solve_writes() {
    let mixed = format!("{CONTEST}\n1 2\n3 *\n\n{EIGHT}1230\n2130\n\n{KLOTSKI}\n1 2\n3 *\n");
    let sandbox = Sandbox::with(&[("in/mixed.txt", &mixed), ("in/one.txt", CONTEST)]);
    let both = ["", "--notation blank", "--notation tile", "--metric piece"]
        .map(|options| (options, options));
    for (solving, verifying) in
        both.into_iter().chain([("--format jsonl --unordered", ""), ("--format csv", "")])
    {
        sandbox.out(&format!("solve in {solving}"));
        sandbox.run(&format!("verify in outputs --shortest {verifying}")).exits(0).says("8 valid");
    }
    std::fs::remove_file(sandbox.path("outputs/one.out")).unwrap();
    sandbox.run("verify in outputs").exits(1).says("one.out is missing");
}

#[test]
fn verify_names_what_is_wrong() {
    let sandbox = Sandbox::with(&[("tiles", CONTEST), ("blocks", "A./.. -> ../.A")]);
    let too_many = format!("{}11\n12\n", "11\n".repeat(1_000_000));
    let cases = [
        ("tiles -", "11 1 12", 1, "move 2: tile 1 is not beside the blank"),
        ("tiles -", "11", 1, "do not reach the goal"),
        ("tiles -", "11 twelve", 1, "move 2: `twelve` is not a move"),
        ("tiles -", "LU", 1, "--notation tile"),
        ("tiles -", "unsolvable", 1, "can be solved"),
        ("tiles -", "10 10 11 12", 0, ""),
        ("tiles - --shortest", "10 10 11 12", 1, "the shortest has 2"),
        ("tiles - --contest", "11\n12\n", 0, ""),
        ("tiles - --contest", "11\n12", 1, "line 2"),
        ("tiles - --contest", "11 \n12\n", 1, "line 1"),
        ("tiles - --contest", &too_many, 1, "1,000,000"),
        ("blocks -", "A:RD", 0, ""),
        ("blocks - --metric step", "A:RD", 1, "step metric"),
        ("blocks -", "A:R A:R", 1, "move 2: A cannot slide right"),
    ];
    for (arguments, answer, status, words) in cases {
        sandbox.pipe(&format!("verify {arguments}"), answer).exits(status).says(words);
    }
}

#[test]
fn both_judges_get_their_exit_statuses() {
    let sandbox = Sandbox::with(&[("in", CONTEST), ("ans", "11\n12\n"), ("feedback/.keep", "")]);
    let cases = [
        ("10\n10\n11\n12\n", "", 42, 0),
        ("10\n10\n11\n12\n", "--shortest", 43, 1),
        ("12\n", "", 43, 1),
        ("what?", "", 43, 2),
    ];
    for (answer, options, kattis, testlib) in cases {
        sandbox.write("team", answer);
        sandbox
            .pipe(&format!("verify --judge kattis in ans feedback {options}"), answer)
            .exits(kattis);
        sandbox.run(&format!("verify --judge testlib in team ans {options}")).exits(testlib);
    }
    assert!(sandbox.read("feedback/judgemessage.txt").contains("`what?` is not a move"));
    sandbox.run("verify --judge testlib missing team ans").exits(3);
}

#[test]
fn pictures_show_every_piece_and_every_step() {
    let sandbox = Sandbox::with(&[("board", "&&./B.. -> .../.&&")]);
    sandbox.out("show board -o board.svg");
    let svg = sandbox.read("board.svg");
    assert!(
        svg.contains(">&amp;</text>") && svg.contains(">B</text>") && svg.contains(";64 64\""),
        "{svg}"
    );

    sandbox.out("show board -o board.gif");
    let decoder = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(sandbox.path("board.gif")).unwrap())
        .unwrap();
    assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 1 + 2 * 4);
    assert_eq!(sandbox.out("show board"), sandbox.out("solve board --format boards"));
    sandbox.run("show board -o board.png").exits(2);
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let sandbox = Sandbox::new();
    for command in ["", "solve", "verify", "generate", "show", "tables", "completions"] {
        assert!(sandbox.out(&format!("{command} --help")).contains("Example"), "{command}");
    }
    assert!(sandbox.out("completions bash").contains("--resume"));
}
