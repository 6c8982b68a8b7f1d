//! `validate`.

use crate::sandbox::*;

#[test]
fn every_case_is_printed_as_a_line_that_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/cases", "cases");
    let run = sandbox.run("validate cases").exits(1);
    let printed: String = run
        .out
        .lines()
        .filter(|line| !line.starts_with("invalid: "))
        .flat_map(|line| [line, "\n"])
        .collect();
    assert!(printed.lines().count() > 80);
    assert_eq!(sandbox.pipe("validate", &printed).exits(0).out, printed);
}

#[test]
fn the_contest_takes_only_its_exact_form() {
    let sandbox = Sandbox::new();
    sandbox.pipe("validate --contest --judge kattis", CONTEST).exits(42);
    let faults = [
        (CONTEST.replace('*', "0"), "<stdin>:3: this breaks the contest's form"),
        (CONTEST.replace('\n', "\r\n"), "<stdin>:1: this breaks"),
        (format!("{CONTEST}\n"), "<stdin>:5: this breaks"),
        (CONTEST.replace("13 14", "14 13"), "unsolvable"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 *\n".to_owned(), "solved already"),
        (EIGHT.to_owned(), "4x4"),
        (String::new(), "no board"),
    ];
    for (text, words) in faults {
        sandbox.pipe("validate --contest --judge kattis", &text).exits(43).says(words);
    }
}

#[test]
fn a_flag_that_no_board_uses_earns_a_warning() {
    Sandbox::new()
        .pipe("validate --goal first --size 2x9", KLOTSKI)
        .exits(0)
        .says("uses --goal")
        .says("uses --size");
    assert_eq!(Sandbox::new().pipe("validate --goal first", "1 2/0 3 -> 0 1/2 3").err, "");
}
