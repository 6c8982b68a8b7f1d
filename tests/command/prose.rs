//! Scoring answers as language models give them.

use crate::sandbox::*;

const BOARD: &str = "1 2 3/4 0 6/7 5 8";

fn marks(sandbox: &Sandbox, options: &str, names: &str) -> Vec<String> {
    fields(
        &sandbox.run(&format!("verify boards answers --format jsonl {options}")).records(),
        names,
    )
}

#[test]
fn each_fault_has_its_code_and_its_distance() {
    let cases = [
        ("Hmm. <answer>D R</answer>", "[null,0,null]"),
        ("\\boxed{U D D R}", r#"["not_shortest",0,1]"#),
        ("Answer: D R U D", r#"["not_shortest",0,3]"#),
        ("```\nD D\n```", r#"["illegal_move",1,null]"#),
        ("Answer: D L", r#"["not_at_goal",2,2]"#),
        ("I would rather not.", r#"["unreadable",2,null]"#),
        ("It has 3 inversions. It is unsolvable.", r#"["wrong_verdict",2,null]"#),
        ("It is not solvable in under 3 moves, so: R D L", r#"["unreadable",2,null]"#),
        (
            "It looks unsolvable, but is not solvable only at first sight.\nAnswer: 5 8",
            "[null,0,null]",
        ),
    ];
    let record = |case: &(&str, &str)| {
        format!("{}\n", serde_json::json!({"answer": "U", "response": case.0}))
    };
    let answers: String = cases.iter().map(record).collect();
    let sandbox = Sandbox::with(&[
        ("boards", &format!("{BOARD}\n").repeat(cases.len() + 1)),
        ("answers", &answers),
    ]);
    let mut expected = cases.map(|case| case.1).to_vec();
    expected.push(r#"["missing",2,null]"#);
    assert_eq!(
        marks(&sandbox, "--extract --score --shortest", "fault distance_left first_detour"),
        expected
    );
}

#[test]
fn a_claim_of_no_solution_with_moves_is_unreadable_without_the_flag_too() {
    let sandbox = Sandbox::with(&[
        ("boards", "2 1/3 0"),
        ("answers", "It is not solvable in under 3 moves, so: R D L"),
    ]);
    assert_eq!(marks(&sandbox, "", "valid fault"), [r#"[false,"unreadable"]"#]);
    sandbox.write("answers", "{\"response\": \"Answer: impossible\"}");
    sandbox.run("verify boards answers").exits(1).says("--extract");
    sandbox.run("verify boards answers --extract").exits(0);
}

#[test]
fn an_index_counts_from_one() {
    let sandbox = Sandbox::with(&[("boards", "a: 1 2/0 3\nb: 1 0/3 2\n")]);
    sandbox.pipe("verify boards -", "index,moves\n2,D\n1,R\n").exits(0);
    sandbox.pipe("verify boards -", "index,moves\n1,D\n0,R\n").exits(1).says("from 1");
    sandbox.pipe("verify boards -", "index,id,moves\n0,b,D\n1,a,R\n").exits(0);
}

#[test]
fn signs_words_and_lists_are_written_as_the_manual_says() {
    let sandbox = Sandbox::new();
    let cars = "ooooooooBoooAABooCoooooCooooxooooooo";
    let written = |options: &str, board: &str| sandbox.pipe(options, board).out;
    assert_eq!(written("solve --notation signs", cars), "B-1 C-2 A+4\n");
    assert_eq!(written("solve --notation signs", "A./.. -> .A/.."), "A:R\n");
    assert_eq!(written("solve --format words", BOARD), "1. Slide 5 up\n2. Slide 8 left\n");
    assert_eq!(
        written("solve --format words --metric piece", "##G/... -> ##./G.."),
        "1. Slide G down 1, then left 2\n"
    );
    assert_eq!(
        written("solve --format words --metric multi", "1 2 3/0 4 5"),
        "1. Slide 5 left, pushing 1 more\n"
    );
    let run = sandbox
        .pipe("analyze --list 2", r#"{"title": "t", "board": "A../... -> .../..A", "pack": 3}"#);
    let expected = r#"["3",[["A:R","A:R","A:D"],["A:R","A:D","A:R"]],"t",{"pack":3}]"#;
    assert_eq!(fields(&run.records(), "answers shortest_answers title extra"), [expected]);
}
