//! Block boards that blind search cannot reach.

use crate::sandbox::*;

/// A board of labelled cells with bars between them.
fn drawn(side: usize, label: impl Fn(usize) -> String) -> String {
    let row = |row: usize| {
        (0..side).map(|column| format!("|{}", label(row * side + column))).collect::<String>()
    };
    (0..side).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn the_largest_boards_are_solved() {
    let crowd = |holes: usize| {
        let start = drawn(256, |cell| if cell < holes { ".".into() } else { format!("p{cell}") });
        let goal = drawn(256, |cell| match cell + 1 {
            next if next == holes || next == holes + 1 => format!("p{next}"),
            next if next < holes || next == holes + 2 => ".".into(),
            _ => format!("p{cell}"),
        });
        format!("{start} -> {goal} by label\n")
    };
    let lone = |at: usize| drawn(256, |cell| if cell == at { "A".into() } else { ".".into() });
    let boards = format!("{}{}{} -> {} by label\n", crowd(1), crowd(2), lone(0), lone(65_535));
    let records = Sandbox::new().pipe("solve --format jsonl", &boards).exits(0).records();
    assert_eq!(
        fields(&records, "length optimal algorithm"),
        [r#"[2,true,"ida"]"#, r#"[2,true,"astar"]"#, r#"[510,true,"astar"]"#]
    );
}

#[test]
fn a_short_answer_repeats_and_is_not_called_optimal() {
    let sandbox = Sandbox::new();
    let rules = "alike A B C D E F G H I J K L, alike M N O P Q R S T U V W X";
    sandbox.write(
        "swap",
        format!(
            "ABCDE/FGHIJ/KL.MN/OPQRS/TUVWX -> MNOPQ/RSTUV/WX.AB/CDEFG/HIJKL by label with {rules}"
        ),
    );
    sandbox.run("solve swap --memory 20M").exits(1).says("--effort short");
    let [one, two] = [1, 3].map(|jobs| {
        sandbox
            .run(&format!("solve swap --effort short --format jsonl -j{jobs}"))
            .exits(0)
            .records()
    });
    assert_eq!(fields(&one, "moves lower_bound"), fields(&two, "moves lower_bound"));
    assert_eq!(fields(&one, "optimal lower_bound"), ["[false,72]"]);
    assert!(one[0]["length"].as_u64().unwrap() < 128, "{one:?}");
}

#[test]
fn a_gate_lets_only_its_own_piece_through() {
    let sandbox = Sandbox::new();
    let boards = "#*#/A-./#.# -> #.#/.-./#*#\n#*#/A-./#.# -> #.#/.-A/#.#\n";
    assert_eq!(sandbox.pipe("solve", boards).out, "*:D *:D\nunsolvable\n");
    sandbox.pipe("solve --metric multi", boards).exits(1).says("is for tiles");
}
