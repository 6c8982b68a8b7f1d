//! Answers and replies in the styles that people and language models use.

use super::*;

const EIGHT: &str = "4 1 3/7 0 6/5 2 8";
const TWO_MOVES: &str = "1 2 3/4 0 6/7 5 8";
const CARS: &str = "....../...B../AA.B../...B../..CC../......";
const UNSOLVABLE: &str = "1 2 3/4 5 6/8 7 0";

/// Each case is a board, the fault that its answers must have, and those answers.
fn expect(extracts: bool, cases: &[(&str, Option<Fault>, &[&str])]) {
    let solver = Solver::new(crate::Options::new().cache(None));
    let mut wrong = Vec::new();
    for &(board, fault, answers) in cases {
        for answer in answers {
            let score = solver.mark(&board.parse().unwrap(), answer, Demand::default(), extracts);
            let blames_a_move = score.first_bad_move().is_some();
            if score.fault() != fault || blames_a_move != (fault == Some(Fault::IllegalMove)) {
                wrong.push(format!("{answer:?}: {:?} in {:?}", score.error(), score.extracted()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn answers_in_the_usual_styles_are_read() {
    let eight: &[&str] = &[
        "dluurddr",
        "8 DLUURDDR",
        "D-L-U-U-R-D-D-R",
        "D L U2 R D2 R",
        "['Down', 'Left', 'Up', 'Up', 'Right', 'Down', 'Down', 'Right']",
        "down -> left -> up -> up -> right -> down -> down -> right",
        "down → left → up → up → right → down → down → right",
        "v < ^ ^ > v v >",
        "Down, left, up twice, right, down two times, and finally right.",
        "Length: 8\nD, L, U, U, R, D, D, R",
        "DLUURDDR (8 moves)",
        "2-5-7-4-1-2-5-8",
        "2 -> 5 -> 7 -> 4 -> 1 -> 2 -> 5 -> 8",
        "2;5;7;4;1;2;5;8",
        "8\n2 5 7 4 1 2 5 8",
        "2 5 7 4 1 2 5 8\n8",
        "Homework 3, by a student\n\n2\t5\t7\t4\t1\t2\t5\t8 # by hand",
    ];
    let two: &[&str] = &[
        "Move 5 up\nMove 8 left",
        "1. Move tile 5 up\n2. Move tile 8 to the left",
        "Step 1: Move the blank down (swap with 5)\nStep 2: Move the blank right (swap with 8)",
        "Move 1: D\nMove 2: R",
        "Swap 0 and 5\nSwap 0 and 8",
        "5 U, 8 L",
        "(5, up), (8, left)",
        "[(5, 'U'), (8, 'L')]",
        "- down\n- right",
        "| 1 | down |\n| 2 | right |",
        "Move tile up\nMove tile left",
        "1 2 3 4 0 6 7 5 8\n1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 8 0",
        "[[1,2,3,4,0,6,7,5,8],[1,2,3,4,5,6,7,0,8],[1,2,3,4,5,6,7,8,0]]",
        "Step 0: 1 2 3/4 _ 6/7 5 8\nStep 1: 1 2 3/4 5 6/7 _ 8\nStep 2: 1 2 3/4 5 6/7 8 _",
        "Minimum number of moves = 2\n3\n1 2 3\n4 0 6\n7 5 8\n\n3\n1 2 3\n4 5 6\n7 0 8\n\n3\n1 2 3\n4 5 6\n7 8 0",
        "1 2 3\n4   6\n7 5 8\n\n1 2 3\n4 5 6\n7   8\n\n1 2 3\n4 5 6\n7 8",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n+---+---+---+\n| 7 | 5 | 8 |\n+---+---+---+\nD R",
        "[1, 2, 3]\n[4, 0, 6]\n[7, 5, 8]\nMove: Down\n[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]\nMove: Right\n[1, 2, 3]\n[4, 5, 6]\n[7, 8, 0]",
    ];
    let cars: &[&str] = &[
        "CL1 BD2 AR4",
        "C L 1\nB D 2\nA R 6",
        "c left, b down 2, a right 5",
        "Move car C left by one square, truck B down two spaces, then the red car right 4",
        "C:L B:DD A:RRRRRR",
        "C-1 B+2 A+4 A+2",
        "3\nC-1 B+2 A+4",
    ];
    let verdicts: &[&str] = &["-1", "No solution.", "The puzzle is unsolvable"];
    expect(
        false,
        &[
            (EIGHT, None, eight),
            (TWO_MOVES, None, two),
            (CARS, None, cars),
            (UNSOLVABLE, None, verdicts),
        ],
    );
}

#[test]
fn no_credit_is_given_that_is_not_due() {
    let unreadable: &[&str] = &[
        "D R X",
        "D D D then pray",
        "5 8 D",
        "D (not) R",
        "1 2 3\n4 5 6\n7 8 0",
        "5 8.5",
        "Sorry",
    ];
    let jump = "1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0";
    expect(
        false,
        &[
            (TWO_MOVES, Some(Fault::Unreadable), unreadable),
            (TWO_MOVES, Some(Fault::WrongCount), &["3\nDR", "D R\n1", "D R (5 moves)"]),
            (TWO_MOVES, Some(Fault::IllegalMove), &["5 down, 8 left", jump]),
            (TWO_MOVES, Some(Fault::NotAtGoal), &["↑ D R", "D\n1 2 3\n4 5 6\n7 8 0", "5\n8\n6"]),
            (CARS, Some(Fault::IllegalMove), &["A+6", "C-1 B+2 A+6 C+1", "C-1 B+3 A+4"]),
            (CARS, Some(Fault::Unreadable), &["left down right", "C B A"]),
            (
                UNSOLVABLE,
                Some(Fault::Unreadable),
                &["not unsolvable", "Maybe impossible", "unsolvable?"],
            ),
        ],
    );
}

#[test]
fn the_answer_is_found_in_a_reply() {
    let right: &[&str] = &[
        "First U? No.\n<answer>U</answer> On second thought: <ANSWER>\nD, R\n</ANSWER> Answer: U",
        r"So $\boxed{U}$ fails, and $$\boxed{\text{D} \to \mathrm{R}}$$",
        r"$\boxed{\text{D} \rightarrow \text{R}}$ takes two.",
        "<answer>\\boxed{D\\,R}</answer>",
        "```python\nprint(1)\n```\nThen:\n```text\nD R\n```\nThat is all.",
        "<answer>```json\n[\"D\", \"R\"]\n```</answer>",
        "The answer: unsolvable? No.\n\n**Final Answer**: **D -> R**.",
        "Answer:\n1. _D_\n2) `R`\n\nTotal moves: 2",
        "Answer: D, R. This puts 5 and 8 home.",
        "Answer: D R, which solves it.\nI hope that this answer is right",
        "Answer: D R\n\n1. D swaps with 5\n2. R",
        "Answer: D R\n\nStep 1: D\nStep 2: R",
        "**Solution (2 moves):**\n1. Move 5 up\n```\n1 2 3\n4 5 6\n7 _ 8\n```\n2. Move 8 left\n```\n1 2 3\n4 5 6\n7 8 _\n```\nAll good now!",
        "{\"thinking\": \"not U\", \"moves\": \"D R\", \"length\": 2, \"sure\": true}",
        "Here is my plan.\n5\n8",
        "1. D\n2. R\n\nD R",
        "It took some thought. Down, right.",
    ];
    let unreadable: &[&str] =
        &["Answer: D R X", "Moves: D R\nAnswer: D, R, Q", "Answer: D R\nU D zz", "D R\nI give up."];
    expect(
        true,
        &[
            (TWO_MOVES, None, right),
            (TWO_MOVES, Some(Fault::Unreadable), unreadable),
            (TWO_MOVES, Some(Fault::NotAtGoal), &["Answer: D R\nU", "Answer: D R\n\nU"]),
            (
                UNSOLVABLE,
                None,
                &[
                    "Answer: no solution",
                    "Hm.\n\\boxed{\\text{Unsolvable}}",
                    "{\"status\": \"unsolvable\"}",
                ],
            ),
            (
                UNSOLVABLE,
                Some(Fault::Unreadable),
                &["Answer: unsolvable or not", "It may be unsolvable."],
            ),
        ],
    );
}

#[test]
fn without_its_puzzle_an_answer_is_found_and_made_plain() {
    for (reply, answer) in [
        ("Answer: **D R**\n\nResult:\n```\n1 2 3\n4 5 6\n7 8 _\n```", "D R"),
        (r"$\boxed{\downarrow \rightarrow}$", "↓ →"),
        ("Answer: *:D A:R B-2\nGood luck with it.", "*:D A:R B-2"),
    ] {
        assert_eq!(extract_answer(reply), answer);
    }
}

/// Quadratic time would take hours for each of these.
#[test]
fn long_replies_full_of_marks_are_read() {
    let puzzle = TWO_MOVES.parse().unwrap();
    for unit in [
        "moves: ",
        "\\boxed{",
        "```\n",
        "<answer>",
        "Answer:\n",
        "answer: [",
        "( ",
        "1 2 3\n",
        "x. ",
        "5 the ",
    ] {
        let reply = format!("Well\n{}\nFinal answer: D R", unit.repeat(60_000));
        assert_eq!(extract::extract(&reply, Some(&puzzle), None), "D R", "{unit}");
        let reply = format!("Answer: D R\nWell well well\n{}", unit.repeat(60_000));
        assert!(extract::extract(&reply, Some(&puzzle), None).len() < reply.len(), "{unit}");
    }
}
