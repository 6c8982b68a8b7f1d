//! Tile puzzles that are not the usual one, and the ways to state them.

use crate::sandbox::*;

/// One of each kind, with its length.
const KINDS: [(&str, usize); 8] = [
    ("351/46./72. -> .17/32./564", 18),
    ("ABCD/J.KG/FEOH/IMNL -> ABCD/EFGH/IJKL/MNO.", 14),
    ("68./245/#13 -> 123/456/#8.", 24),
    ("rgrg/rg.b/bbgr -> rrrr/gggg/bbb. with single", 16),
    ("1 6 3/4 7 2/5 8 0 -> 1 2 3/? ? ?/? ? ?", 12),
    ("1 2 4/* 3 7/6 5 * -> 1 2 3/4 5 6/7 * *", 16),
    (".GHH../.GBBB./CG.IAA/CFFI../C.DDD./....EE with exit left", 12),
    ("1 1 11/0 2 2 -> 11 1 1/2 2 0 with single", 16),
];

#[test]
fn each_kind_is_solved_and_reads_back_from_its_record() {
    let sandbox = Sandbox::new();
    for (board, length) in KINDS {
        let run = sandbox.pipe("solve --format jsonl", board).exits(0);
        assert_eq!(run.records()[0]["length"], length, "{board}");
        let again = sandbox.pipe("solve -q --format jsonl", &run.out).exits(0);
        assert_eq!(fields(&again.records(), "board moves"), fields(&run.records(), "board moves"));
        assert_eq!(again.err, "", "{board}");
        assert_eq!(sandbox.pipe("analyze", board).records()[0]["length"], length);
    }
}

#[test]
fn a_goal_that_could_be_matched_two_ways_must_say_which() {
    let sandbox = Sandbox::new();
    let length =
        |options: &str, board| sandbox.pipe(&format!("solve -q --format length {options}"), board);
    assert_eq!(length("", "AB/.. -> BA/..").out, "4\n");
    assert_eq!(length("--match shape", "AB/.. -> BA/..").out, "0\n");
    assert_eq!(length("", "AB/C. -> .A/BC").out, "unsolvable\n");
    length("", "AB.CC -> .BACC").exits(1).says("`by label` or `by shape`").says("--match");
    assert_eq!(length("", "AB.CC -> .BACC by shape").out, "2\n");
    assert_eq!(sandbox.pipe("validate", "AB/C. -> .A/BC").out, "AB/C. -> .A/BC by label\n");
}

#[test]
fn a_board_in_the_place_of_a_path_gets_word_of_the_flag() {
    let sandbox = Sandbox::new();
    for command in ["solve", "validate", "show"] {
        sandbox.run(&format!("{command} '1 2 3/4 0 6/7 5 8'")).exits(2).says("--puzzle");
    }
    assert!(!sandbox.run("solve boards/easy.txt").exits(2).err.contains("--puzzle"));
}

#[test]
fn a_slip_in_numbered_tiles_is_never_a_block_puzzle() {
    let sandbox = Sandbox::new();
    for (board, tile) in [
        ("8 6 7 2 5 4 3 0 11 -> 1 2 3 4 5 6 7 8 0", "11"),
        ("8 6 7 2 5 4 3 0 0 -> 1 2 3 4 5 6 7 8 0", "tile 1"),
        ("8 6 7 2 5 4 3 0 1 -> 1 2 3 4 5 6 7 7 0", "tile 7"),
        ("1 2 3/4 4 6/7 0 8 -> 1 2 3/? ? ?/? ? ?", "tile 4"),
    ] {
        sandbox.pipe("solve", board).exits(1).says(tile);
    }
}

#[test]
fn one_empty_cell_lets_moves_be_letters() {
    let sandbox = Sandbox::new();
    let solve =
        |notation| sandbox.pipe(&format!("solve --notation {notation}"), "AB/.C -> .A/CB").out;
    assert_eq!(["number", "blank", "tile"].map(solve), ["C:L B:D A:R\n", "RUL\n", "LDR\n"]);
}

#[test]
fn boards_may_be_given_on_the_command_line() {
    let sandbox = Sandbox::new();
    let both = "--puzzle '1 2/0 3' --puzzle 'A./.. -> .A/..'";
    assert_eq!(sandbox.out(&format!("solve {both}")), "3\nA:R\n");
    assert_eq!(sandbox.out(&format!("validate {both}")), "1 2/0 3\nA./.. -> .A/..\n");
    assert_eq!(fields(&sandbox.run(&format!("analyze {both}")).records(), "length"), ["[1]"; 2]);
    sandbox.run(&format!("show {both} --board 2 -o second.svg")).exits(0);
    assert!(sandbox.read("second.svg").contains(">A<"));
    sandbox.run(&format!("solve {both} -o answers")).exits(0);
    assert_eq!(sandbox.read("answers/puzzle-2.out"), "A:R\n");
    sandbox.run("solve --puzzle=").exits(1).says("<puzzle 1>:1: there is no board");
}

#[test]
fn whatever_solve_writes_verify_accepts() {
    const BOARDS: [&str; 9] = [
        "1 2\n3 *",
        "1 2 3\n* 4 5",
        "1 2 3\n4 * 5",
        "2 1\n3 *",
        "1230",
        "4 1 3/7 0 6/5 2 8",
        "AB/.C -> .A/CB",
        "AA.\nB..\n->\n...\n.AA",
        "ooooooooBoooAABooCoooooCooooxooooooo",
    ];
    let sandbox = Sandbox::new();
    let styles = [
        "moves",
        "moves --notation blank",
        "moves --notation tile",
        "boards",
        "words",
        "moves --notation signs",
        "jsonl",
        "csv --notation blank",
    ];
    let mut seed = 1_usize;
    for trial in 0..120 {
        let mut next = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            BOARDS[(seed >> 40) % if trial < 30 { 3 } else { BOARDS.len() }]
        };
        let boards: Vec<_> = (0..=trial % 5).map(|_| next()).collect();
        sandbox.write("boards", boards.join("\n\n"));
        let style = styles[trial % styles.len()];
        sandbox.write("answers", sandbox.out(&format!("solve boards --format {style}")));
        let notation = if style.ends_with("tile") { "tile" } else { "blank" };
        let run = sandbox.run(&format!("verify boards answers --shortest --notation {notation}"));
        assert_eq!(run.status, 0, "{style} of {boards:?}: {}{}", run.out, run.err);
    }
    sandbox.write("boards", "1 2 3\n* 4 5");
    sandbox.write("answers", "Step 0\n1 2 3\n* 4 5\n\nStep 1\n1 2 3\n4 5 *\n");
    sandbox.run("verify boards answers").exits(1).says("--metric multi");
}

#[test]
fn a_fault_of_a_whole_file_is_named_once() {
    let sandbox = Sandbox::new();
    let rows = (0..300).map(|row| {
        Vec::from_iter((0..300).map(|column| (row * 300 + column).to_string())).join(" ")
    });
    let huge = Vec::from_iter(rows).join("\n");
    let run = sandbox.pipe("validate", &format!("{huge}\n\n1230")).exits(1).says("limit");
    assert_eq!(run.out.lines().count(), 2);
    sandbox.pipe("validate --contest", &CONTEST.replace('\n', "\r\n")).exits(1).says("CRLF");
    sandbox.pipe("validate", "[{\"board\": \"1230\"},\n{\"board\": \"12").exits(1).says("not read");
}
