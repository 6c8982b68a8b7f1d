//! `verify`.

use crate::sandbox::*;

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
        ("tiles -", "11 twelve", 1, "-:1: `twelve` is not a move"),
        ("tiles -", "LU", 1, "--notation tile"),
        ("tiles -", "unsolvable", 1, "can be solved"),
        ("tiles -", "10 10 11 12", 0, ""),
        ("tiles - --shortest", "10 10 11 12", 1, "the shortest has 2"),
        ("tiles - --contest", "11\n12\n", 0, ""),
        ("tiles - --contest", "11\n12", 1, "line 2"),
        ("tiles - --contest", "11 \n12\n", 1, "line 1"),
        ("tiles - --contest", &too_many, 1, "1,000,000"),
        ("blocks -", "A:RD", 0, ""),
        ("blocks -", "A right, A:down", 0, ""),
        ("tiles -", "-1", 1, "can be solved"),
        ("tiles -", "This is not solvable.", 1, "can be solved"),
        ("tiles -", "L R2 D", 0, "mean length 4.00"),
        ("tiles -", "9 11 12", 1, "--metric multi"),
        ("tiles - --metric multi", "L2 R3 D", 0, "mean length 3.00"),
        (
            "tiles -",
            "\n\n7",
            1,
            "-:1: the moves are legal, but do not reach the goal (for tiles:1)",
        ),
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
    assert!(sandbox.read("feedback/judgemessage.txt").contains("`what` is not a move"));
    sandbox.run("verify --judge testlib missing team ans").exits(3);
}

#[test]
fn answers_in_other_peoples_notations_are_accepted() {
    let sandbox = Sandbox::with(&[("odd", "|invalid|./ -> |.|invalid/ by label")]);
    sandbox.copy("tests/cases/answers", "pairs");
    sandbox.run("verify pairs pairs --shortest").exits(0).says("3 valid");
    sandbox.pipe("verify odd -", "invalid:R").exits(0);
}

#[test]
fn records_are_paired_by_id_and_a_bad_one_fails_alone() {
    let answers = r#"{"id": "b", "moves": ["5", "8"]}
{"id": 7, "moves": "UDR"}
{"id": "b", "moves": [5
{"id": "b", "moves": "down down"}
{"id": "c", "moves": "R"}
"#;
    let sandbox = Sandbox::with(&[
        ("boards", "7: 1 2/0 3\nb: 1 2 3/4 0 6/7 5 8\nz: 2 1/3 0\n"),
        ("answers", answers),
    ]);
    let run = sandbox
        .run("verify boards answers --score --format jsonl")
        .exits(1)
        .says("answers:4: move 2")
        .says("mean length 2.50");
    let expected = [
        r#"["7",1,true,3,1,2,null]"#,
        r#"["b",2,true,2,2,0,null]"#,
        r#"["b",2,false,null,2,null,2]"#,
        r#"["z",3,false,null,null,null,null]"#,
        "[null,null,false,null,null,null,null]",
        r#"["c",null,false,null,null,null,null]"#,
    ];
    assert_eq!(
        fields(&run.records(), "id index valid length shortest excess first_bad_move"),
        expected
    );
    for answers in [
        "ID;Moves\r\nz;impossible\r\n;\r\nb;5 8\r\n7;R\r\n",
        "b: D R\nz: -1\n7: 3",
        r#"[{"moves": "R"}, {"moves": "DR"}, {"moves": -1}]"#,
    ] {
        sandbox.pipe("verify boards - --shortest", answers).exits(0).says("3 valid");
    }
}

#[test]
fn rivals_are_ranked_by_valid_answers_and_then_by_mean_length() {
    let files = [
        ("boards", "1 2/0 3\n1 0/3 2\n"),
        ("long", "UDR\nD\n"),
        ("half", "R\nU\n"),
        ("best", "R\nD\n"),
        ("same", "3\n2\n"),
        ("none", "pass\n"),
    ];
    let ranking = Sandbox::with(&files).run("verify boards half long best same none").exits(1).out;
    assert_eq!(
        ranking,
        "1\tbest\t2/2\t1.00\t2\t2\t0\t0\n1\tsame\t2/2\t1.00\t2\t2\t0\t0\n3\tlong\t2/2\t2.00\t1\t2\t0\t0\n4\thalf\t1/2\t1.00\t1\t1\t1\t0\n5\tnone\t0/2\t-\t0\t0\t0\t1\n"
    );
}

#[test]
fn a_contestant_cannot_fail_the_judge() {
    // Two holes in a crowd: easy to mix, and far too hard to solve.
    let sandbox = Sandbox::with(&[
        ("goal", "ABCDEF/GHIJKL/MNOPQR/STUV.. -> ABCDEF/GHIJKL/MNOPQR/STU..V by label"),
        ("ans", "V:RR"),
        ("team", "unsolvable"),
    ]);
    let testlib = |rest: &str| sandbox.run(&format!("verify --judge testlib --timeout 0 {rest}"));
    testlib("goal team ans").exits(1).says("can be solved");
    sandbox.write("wrong", "V:R");
    testlib("goal team wrong").exits(3).says("gave up");
    testlib("--testset tests --group 1 goal ans ans report -appes").exits(0);
    assert_eq!(
        sandbox.read("report"),
        "<result outcome = \"accepted\">the answer is valid</result>\n"
    );
    sandbox.write("team", "&<>");
    testlib("goal team ans report -appes").exits(2);
    assert!(
        sandbox
            .read("report")
            .starts_with("<result outcome = \"presentation-error\">team:1: `&amp;`")
    );
    testlib("goal team").exits(3);
    testlib("goal team ans --no-such-flag").exits(3);
}

#[test]
fn boards_that_share_an_id_take_its_answers_in_turn() {
    let boards = "same: 1 2/0 3\nsame: 1 0/3 2\n".repeat(100_000);
    let sandbox =
        Sandbox::with(&[("boards", &boards), ("answers", &"same: 3\nsame: 2\n".repeat(100_000))]);
    sandbox.run("verify boards answers").exits(0).says("200000 valid");
}

#[test]
fn records_that_never_close_each_fail_alone() {
    let answers = "{\"moves\": [\n".repeat(50_000) + r#"{"id": "b", "moves": [3]}"#;
    let sandbox = Sandbox::with(&[("boards", "b: 1 2/0 3"), ("answers", &answers)]);
    sandbox.run("verify boards answers").exits(1).says("1 valid, 50000 wrong");
}

#[test]
fn an_answer_that_is_wrong_already_starts_no_search() {
    let sandbox = Sandbox::new();
    // No search for its length would ever end.
    sandbox.write("board", sandbox.out("generate 9x9 --seed 1"));
    sandbox.pipe("verify board - --shortest", "99").exits(1).says("there is no tile 99");
}

#[test]
fn testlib_accepts_crlf_in_the_contests_form() {
    let sandbox = Sandbox::with(&[("in", CONTEST), ("out", "11\r\n12\r\n"), ("ans", "11\n12\n")]);
    sandbox.run("verify --judge testlib --contest in out ans").exits(0);
    sandbox.run("verify --contest in out").exits(1).says("CRLF");
}

#[cfg(unix)]
#[test]
fn a_temporary_file_that_cannot_be_made_is_not_the_contestants_fault() {
    let long = format!("{}11\n12\n", " ".repeat(5 << 20));
    let files = [("in", CONTEST), ("out", &long), ("ans", "11\n12\n"), ("feedback/x", "")];
    let sandbox = Sandbox::with(&files);
    let check = "slidesolve verify --judge kattis in ans feedback < out";
    sandbox.shell(check).exits(42);
    assert!(!matches!(sandbox.shell(&format!("TMPDIR=missing {check}")).status, 0 | 42 | 43));
}
