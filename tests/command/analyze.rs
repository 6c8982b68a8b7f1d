//! `analyze`.

use crate::sandbox::*;

#[test]
fn known_puzzles_have_their_published_counts() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .pipe("analyze --space", &format!("8 6 7/2 5 4/3 0 1\n2130\n1230\n1123\n{KLOTSKI}"))
        .exits(1);
    let expected = [
        r#"["solved",31,181440,31]"#,
        r#"["unsolvable",null,12,null]"#,
        r#"["solved",0,12,6]"#,
        r#"["invalid",null,null,null]"#,
        r#"["solved",116,25955,126]"#,
    ];
    let records = run.records();
    assert_eq!(fields(&records, "status length positions hardest_length"), expected);
    assert_eq!(fields(&records[..3], "answers"), [r#"["40"]"#, r#"["0"]"#, r#"["1"]"#]);
    assert_eq!(
        sandbox.pipe("solve --format length", records[4]["hardest"].as_str().unwrap()).out,
        "126\n"
    );
}

#[test]
fn a_csv_record_lists_the_best_moves_in_order() {
    let run = Sandbox::new().pipe("analyze --format csv", "A./.. -> ../.A").exits(0);
    assert_eq!(
        run.out.lines().nth(1),
        Some(",1,<stdin>,A./.. -> ../.A,solved,2,step,A:R A:D,2,,1,")
    );
}

#[test]
fn a_space_that_is_too_large_is_refused_by_its_limit() {
    let run = Sandbox::new().pipe("analyze --space", CONTEST).exits(1).says("up to 12 cells");
    assert_eq!(fields(&run.records(), "status"), [r#"["out_of_memory"]"#]);
}
