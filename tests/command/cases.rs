//! Known boards and their right answers.

use crate::sandbox::*;

#[test]
fn every_case_gives_its_listed_result() {
    check_cases("tests/cases");
    check_cases("tests/cases/kinds");
}

#[test]
fn every_file_is_read_as_it_is_meant_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/cases/meaning", ".");
    let table = sandbox.read("expected.tsv");
    assert!(table.lines().count() > 60);
    let is_wrong = |row: &&str| {
        let [file, options, lengths, may_be_refused] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let run = sandbox.run(&format!("solve {file} -q --format length {options}"));
        let results: Vec<_> = run.out.lines().collect();
        let is_read = run.status == 0 && results.join(" ") == lengths && !lengths.is_empty();
        // What a refused file does answer must still be right.
        let is_due = |line: &&str| {
            line.starts_with("invalid: ") || lengths.split(' ').any(|length| length == *line)
        };
        let is_refused = run.status == 1 && run.err.contains(file) && results.iter().all(is_due);
        !(is_read && run.err.is_empty() || is_refused && may_be_refused == "yes")
    };
    assert_eq!(table.lines().skip(1).filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

fn check_cases(folder: &str) {
    let sandbox = Sandbox::new();
    sandbox.copy(folder, ".");
    let table = sandbox.read("expected.tsv");
    assert!(table.lines().count() > 20);
    let is_wrong = |row: &&str| {
        let [file, options, lengths, message] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = sandbox.run(&format!("solve {file} --format length {options}"));
        let results: Vec<_> = run.out.lines().map(|line| line.split(':').next().unwrap()).collect();
        results.join(" ") != lengths
            || run.status != i32::from(lengths.contains("invalid"))
            || !run.err.contains(message)
    };
    assert_eq!(table.lines().skip(1).filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_contest_form_is_answered_byte_for_byte_without_tables() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("solve", CONTEST).exits(0).out, "11\n12\n");
    let run = sandbox.pipe("solve -q", "2 3 4 *\n1 5 6 7\n10 11 12 8\n9 13 14 15\n");
    assert_eq!(
        (run.out, run.err),
        ("4 3 2 1 5 6 7 8 12 11 10 9 13 14 15 ".replace(' ', "\n"), String::new())
    );
    assert!(sandbox.tree("cache").is_empty());
}

#[test]
fn each_metric_has_its_own_shortest_answer() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/cases", ".");
    let lengths = |metric| {
        sandbox.out(&format!(
            "solve klotski.txt rectangles.properties --format length --metric {metric}"
        ))
    };
    assert_eq!(["step", "line", "piece"].map(lengths), ["116\n115\n", "90\n93\n", "81\n84\n"]);
}

#[test]
fn each_format_and_notation_writes_its_form() {
    let sandbox = Sandbox::new();
    let solve = |options: &str, boards: &str| sandbox.pipe(&format!("solve {options}"), boards).out;
    let mixed = format!("{CONTEST}\n{CONTEST}\n{EIGHT}1230\n2130\n");
    assert_eq!(solve("", &mixed), format!("11\n12\n\n11\n12\n\n{EIGHT_ANSWER}\nunsolvable\n"));
    assert_eq!(solve("--notation blank", EIGHT), "DLUURDDR\n");
    assert_eq!(solve("--notation tile", CONTEST), "L\nU\n");
    assert_eq!(solve("--metric piece", "G./.. -> ../.G"), "G:RD\n");
    assert_eq!(solve("--format boards", "1 2\n* 3"), "Step 0\n1 2\n* 3\n\nStep 1\n1 2\n3 *\n");
    let rectangles = "start.tiles.setup=0,0,0,1\nend.tiles.setup=0,1,0,2";
    assert_eq!(solve("--format boards", rectangles), "Step 0\n|1|1|0\n\nStep 1\n|0|1|1\n");

    let boards = "{\"id\": \"=1+1\", \"board\": \"1203\"}\n{\"board\": \"1 1\"}";
    let csv = solve("--format csv", boards);
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].starts_with("id,index,source,status,length,optimal,lower_bound,metric,moves,error,algorithm,generated,seconds"));
    assert!(
        rows[1].starts_with("'=1+1,1,<stdin>,solved,1,true,1,step,3,,bfs,")
            && rows[2].starts_with(",2,<stdin>,invalid,,"),
        "{csv}"
    );
    let records =
        sandbox.pipe("solve --format jsonl", boards).exits(1).says("<stdin>:2: ").records();
    assert_eq!(
        (&records[0]["id"], &records[0]["moves"]),
        (&"=1+1".into(), &serde_json::json!(["3"]))
    );
    assert!(records[1]["id"].is_null() && records[1]["error"].is_string());
}

#[test]
fn threads_algorithms_and_tables_do_not_change_the_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "boards",
        sandbox.out("generate 4x4 --count 6 --length 44 --seed 1")
            + &sandbox.out("generate 5x5 --count 2 --seed 1"),
    );
    let first = sandbox.run("solve boards -j1").exits(0).says("not proven shortest").out;
    // An easy 5x5 is proven without tables, whichever search is named.
    let easy = sandbox.out("generate 5x5 --length 20 --seed 1");
    for algorithm in ["bfs", "astar", "ida"] {
        let record = &sandbox
            .pipe(&format!("solve --format jsonl --algorithm {algorithm}"), &easy)
            .records()[0];
        assert_eq!((&record["algorithm"], &record["length"]), (&"ida".into(), &20.into()));
    }
    for options in ["-j3", "--algorithm ida", "--algorithm astar", "--memory 32M"] {
        assert_eq!(sandbox.out(&format!("solve boards {options}")), first, "{options}");
    }
}

#[test]
fn only_a_proven_answer_is_called_optimal() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.out("generate 6x6 --length 20 --seed 1") + &sandbox.out("generate 20x20 --seed 1");
    let records = sandbox.pipe("solve --format jsonl", &boards).exits(0).records();
    assert_eq!((&records[0]["optimal"], &records[0]["length"]), (&true.into(), &20.into()));
    assert_eq!(records[1]["optimal"], false);
    assert!(
        (1..records[1]["length"].as_u64().unwrap())
            .contains(&records[1]["lower_bound"].as_u64().unwrap())
    );
}

#[test]
fn pushes_are_counted_only_in_the_multi_tile_metric() {
    let sandbox = Sandbox::new();
    let board = "0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12";
    assert_eq!(sandbox.pipe("solve --metric multi", board).out, "3 12\n");
    assert_eq!(sandbox.pipe("solve --metric multi --notation tile", board).out, "L3 U3\n");
    assert!(sandbox.tree("cache").is_empty());
    let run = sandbox.pipe("solve --metric line --format jsonl", board).says("--metric multi");
    assert_eq!(fields(&run.records(), "metric length"), [r#"["step",6]"#]);
    let large = sandbox
        .pipe("solve --metric multi --format jsonl", &sandbox.out("generate 20x20 --seed 1"))
        .records();
    assert_eq!(fields(&large, "metric optimal"), [r#"["multi",false]"#]);
}

#[test]
fn a_record_holds_its_board_title_and_other_fields() {
    let sandbox = Sandbox::new();
    let run = sandbox.pipe(
        "solve --format jsonl",
        "Warm-up\n1 2\n* 3\n\n{\"board\": \"1203\", \"goal\": \"first\", \"seed\": 1e3}",
    );
    let expected =
        [r#"["1 2/0 3","Warm-up",null]"#, r#"["1 2/0 3 -> 0 1/2 3",null,{"seed":1000.0}]"#];
    assert_eq!(fields(&run.records(), "board title extra"), expected);
    assert_eq!(sandbox.pipe("validate", &run.out).out, "1 2/0 3\n1 2/0 3 -> 0 1/2 3\n");
}

#[test]
fn more_nodes_give_a_shorter_answer_and_a_deadline_gives_what_there_is() {
    let sandbox = Sandbox::new();
    sandbox.write("large", sandbox.out("generate 8x8 --count 4 --seed 1"));
    let length = |options: &str| -> usize {
        sandbox
            .out(&format!("solve large --effort quick --format length {options}"))
            .lines()
            .map(|line| line.parse::<usize>().unwrap())
            .sum()
    };
    let lengths = ["1", "30k", "1M"].map(|nodes| length(&format!("--nodes {nodes}")));
    assert!(lengths[0] > lengths[1] && lengths[1] > lengths[2], "{lengths:?}");
    assert_eq!(length("--nodes 30000 -j3"), lengths[1]);

    let record = |options: &str, board: &str| {
        let run = sandbox.pipe(&format!("solve --format jsonl {options}"), board);
        fields(&run.records(), "status optimal").remove(0)
    };
    assert_eq!(
        record("--deadline 1s", &sandbox.out("generate 8x8 --seed 1")),
        r#"["solved",false]"#
    );
    assert_eq!(record("--deadline 0", &sandbox.read("large")), r#"["timeout",null]"#);
    for board in [CONTEST, "ABBC/ABBC/DEEF/DGHF/I..J"] {
        assert_eq!(record("--deadline 1h", board), r#"["solved",true]"#);
    }
    assert_eq!(record("--deadline 1h", "A.B -> B.A"), r#"["unsolvable",null]"#);
    sandbox.run("solve large --deadline 1s --effort shortest").exits(2).says("--timeout");
}

#[test]
fn a_bare_number_is_a_shortest_length_unless_less_was_asked_for() {
    let sandbox = Sandbox::new();
    let boards = format!("1 2/0 3\n{}", sandbox.out("generate 6x6 --seed 1"));
    let usual = sandbox.pipe("solve --format length", &boards).exits(0);
    let usual = usual.says("1 not proven shortest").says("goal: blank last; metric: step");
    assert!(usual.out.starts_with("1\n<="), "{}", usual.out);
    for less in ["--effort short", "--effort quick", "--nodes 100k", "--deadline 200ms"] {
        let out = sandbox.pipe(&format!("solve --format length {less}"), &boards).exits(0).out;
        assert!(out.lines().all(|line| line.parse::<usize>().is_ok()), "{less}: {out}");
    }
}
