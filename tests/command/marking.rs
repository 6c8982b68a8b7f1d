//! Marking a class or a model: answer files as people write them, and our own however they are wrapped.

use serde_json::json;

use crate::sandbox::*;

#[test]
fn the_marking_cases_hold() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/cases/marking", "cases");
    sandbox.run("verify cases cases --glob *.txt --shortest").exits(0).says("5 valid");
    let expected = records(&sandbox.read("cases/replies.jsonl"));
    let marked =
        sandbox.run("verify cases/replies.jsonl cases/replies.jsonl --extract --format jsonl");
    assert_eq!(fields(&marked.records(), "id valid"), fields(&expected, "id valid"));
    assert_eq!(marked.records()[3]["extracted"], "down, left, up, up, right, down, down, right");
}

#[test]
fn a_file_of_several_answers_may_have_titles_comments_and_gaps() {
    let lines = "a: 1 2 3/4 0 6/7 5 8\nb: 2 1/3 0\nc: 1 2/3 0\ne: 0 1/3 2\n";
    let grids = "1 2 3\n4 0 6\n7 5 8\n\n2 1\n3 0\n\n1 2\n3 0\n\n0 1\n3 2\n";
    let sandbox = Sandbox::with(&[("lines", lines), ("grids", grids)]);
    for answers in [
        "# mine\nDR\n// hard\nunsolvable\n\nRD\n",
        "My homework\n\nDR\n\nunsolvable\n\n0\n\nRD\n\n",
        "2\nDR\n-1\n0\n2\nRD\n",
        "DR\n2\nNo solution\nRD\n2\n",
        "Case 1:\ndown\nright\nCase 2:\nimpossible\nCase 4:\nright\ndown\n",
        "5\n8\n\n\n-1\n\n\n1\n2\n",
        "Results of week 3\n# by hand\nid;moves\na;D,R\n\nb;-1\nc;\ne;R D\n",
        "Results\n[\n {\n  \"moves\": [\"D\",\n \"R\"]\n },\n {\"moves\": -1}, {\"moves\": []},\n {\"moves\": \"RD\"}\n]\n",
    ] {
        for boards in ["lines", "grids"] {
            sandbox
                .pipe(&format!("verify {boards} - --shortest"), answers)
                .exits(0)
                .says("4 valid");
        }
    }
    for answers in
        ["My homework\n\ne\tR D\nb\t-1\nc\t0\na\t5 8\n", "e:\nR\nD\n# next\nb: -1\nc:\na:\n5\n8\n"]
    {
        sandbox.pipe("verify lines - --shortest", answers).exits(0).says("4 valid");
    }
}

#[test]
fn an_answers_record_supplies_its_metric() {
    let sandbox = Sandbox::with(&[("boards", &format!("{KLOTSKI}\nA./.. -> ../.A\n"))]);
    sandbox.write("answers", sandbox.out("solve boards --metric piece --format jsonl"));
    sandbox.run("verify boards answers --shortest --score").exits(0).says("mean excess 0.00");
    sandbox.run("verify boards answers --shortest --metric step").exits(1);
}

#[test]
fn show_judges_a_reply_as_verify_does() {
    let sandbox = Sandbox::with(&[
        ("board", "1 2/0 3"),
        ("reply", "Answer: up, up\nThat is all there is to it."),
    ]);
    let run = sandbox.run("show board --answer reply --extract").exits(1);
    assert!(run.out.contains("Step 1") && !run.out.contains("Step 2"));
    let said = run.says("reply:1: move 2: the blank cannot go U").err;
    assert!(sandbox.run("verify board reply --extract").err.starts_with(said.trim_end()));
}

const WRAPPINGS: [&str; 9] = [
    "@",
    "<answer>@</answer> Or was it U?",
    "Moves: U U U\n\nNo, wait.\n\n**Final answer:**\n@\n\nTell me if you want more.",
    "I tried 3 ways.\n```text\n@\n```\nThat is all.",
    "```python\nprint(1, 2)\n```\n## Solution\n\n@",
    "So the result is $\\boxed{@}$, I believe.",
    "<think>maybe \\boxed{U}</think>\n<answer>\n```\n@\n```\n</answer>",
    "Let me think about this for a while.\n\n@",
    "Answer: @\nNodes expanded: 12345",
];

/// Seeded boards of every kind, each with the metrics that apply to it.
fn boards(sandbox: &Sandbox) -> Vec<(String, &'static str)> {
    let odd = "|*|up|.|/|2|%2C|x2| -> |up|*|.|/|.|.|.| by label\nDL/U. -> UD/L. by label\n#A-./..#. -> #--A/..#. with gate A\n";
    sandbox.write("like", "AAB./C#../CD.E -> ..../.#AA/....\n");
    let made = |kind: &str| sandbox.out(&format!("generate {kind} --count 3 --seed 5"));
    let tiles = made("3x3")
        + &made("2x4")
        + &made("1x5 --length 2")
        + &made("4x4 --length 20 --goal first");
    let blocks = made("rush-hour") + &made("klotski --length 9") + &made("--like like") + odd;
    vec![
        (tiles.clone(), "step"),
        (tiles, "multi"),
        (blocks.clone(), "step"),
        (blocks.clone(), "line"),
        (blocks, "piece"),
    ]
}

/// A shortest answer without its last move is wrong.
fn cut_short(answer: &str, format: &str) -> String {
    let answer = answer.trim_end();
    let end = match format {
        "boards" => answer.rfind("\n\nStep"),
        "words" => answer.rfind('\n'),
        _ if answer.chars().all(char::is_alphabetic) => Some(answer.len() - 1),
        _ => answer.rfind(' '),
    };
    answer[..end.unwrap_or(0)].to_owned()
}

#[test]
fn all_that_solve_writes_is_accepted_however_it_is_wrapped_and_nothing_wrong_is() {
    let sandbox = Sandbox::new();
    let styles = [
        ("moves", "number"),
        ("moves", "blank"),
        ("moves", "tile"),
        ("moves", "signs"),
        ("words", "number"),
        ("boards", "number"),
        ("jsonl", "blank"),
    ];
    for (boards, metric) in boards(&sandbox) {
        for (format, notation) in styles {
            let options = format!("--metric {metric} --notation {notation}");
            let written =
                sandbox.pipe(&format!("solve {options} --format {format}"), &boards).exits(0).out;
            let answers: Vec<_> = match format {
                "boards" => written
                    .split("Step 0")
                    .skip(1)
                    .map(|steps| format!("Step 0{}", steps.trim_end()))
                    .collect(),
                "words" => written.split("\n\n").map(str::to_owned).collect(),
                _ => written.lines().map(str::to_owned).collect(),
            };
            assert_eq!(answers.len(), boards.lines().count(), "{written}");
            let mut replies = Vec::new();
            for (board, answer) in boards.lines().zip(&answers) {
                let wrong = (format != "jsonl").then(|| (cut_short(answer, format), false));
                for (text, valid) in [(answer.clone(), true)].into_iter().chain(wrong) {
                    let reply = |wrapping: &str| json!({"board": board, "response": wrapping.replace('@', &text), "valid": valid});
                    replies.extend(WRAPPINGS.map(reply));
                }
            }
            sandbox.write(
                "replies",
                String::from_iter(replies.iter().map(|reply| format!("{reply}\n"))),
            );
            let marked = sandbox
                .run(&format!("verify replies replies --extract --format jsonl {options}"))
                .records();
            assert_eq!(marked.len(), replies.len());
            for (mark, reply) in marked.iter().zip(&replies) {
                assert_eq!(mark["valid"], reply["valid"], "{options}: {reply} got {mark}");
            }
        }
    }
}
