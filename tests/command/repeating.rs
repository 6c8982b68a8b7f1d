//! An answer depends on the board and the options, and not on threads, memory or tables.

use crate::sandbox::*;

const ANSWER: &str = "status length optimal lower_bound moves";

/// Two million nodes of IDA* on tables end within its last round.
const NEAR_THE_BUDGET: &str = "1 15 13 0 4 6 3 9 8 5 11 2 14 24 10 21 12 16 7 20 18 17 22 19 23\n";
/// IDA* proves it with tables, and runs out of nodes without.
const PROVEN_BY_NAME: &str = "1 7 0 2 15 6 13 4 3 5 16 11 8 10 20 9 18 17 19 24 21 22 12 14 23\n";
/// The quick solver finds a shortest answer to each, but not the first.
const QUICKLY_SHORTEST: &str = "\
6 2 4 10 0 7 1 3 14 5 11 23 9 12 20 16 17 8 15 18 21 22 13 19 24
1 2 5 3 4 17 7 6 8 14 12 13 0 10 15 21 11 9 16 20 22 23 19 18 24
";
const CROSSING: &str = "###AA###/###AA###/...B..../CCBBDD../CC#ED#FF/..EEGGFF/....G.../###HH###/###HH### \
-> ###HH###/###HH###/......../......../..#..#../......../......../###AA###/###AA###\n";

fn solved(sandbox: &Sandbox, options: &str, boards: &str, names: &str) -> Vec<String> {
    fields(&sandbox.pipe(&format!("solve --format jsonl {options}"), boards).records(), names)
}

#[test]
fn a_budget_counts_the_same_nodes_whatever_the_threads_the_tables_and_the_batch() {
    let with_nodes = format!("{ANSWER} generated");
    for algorithm in ["auto", "ida", "astar", "bfs"] {
        let sandbox = Sandbox::new();
        let solve = |jobs: &str, boards: &str| {
            solved(&sandbox, &format!("--algorithm {algorithm} {jobs}"), boards, &with_nodes)
        };
        let alone = solve("-j1", NEAR_THE_BUDGET);
        assert_eq!(solve("-j4", NEAR_THE_BUDGET), alone, "{algorithm}");
        let batch = solve("-j2", &format!("{PROVEN_BY_NAME}{NEAR_THE_BUDGET}{NEAR_THE_BUDGET}"));
        assert_eq!(batch[1..], [&alone[..], &alone].concat(), "{algorithm}");
    }
}

#[test]
fn an_answer_that_is_called_optimal_is_the_first() {
    let sandbox = Sandbox::new();
    let first = solved(&sandbox, "--effort shortest", QUICKLY_SHORTEST, ANSWER);
    assert_eq!(solved(&sandbox, "", QUICKLY_SHORTEST, ANSWER), first);

    let first = solved(&sandbox, "--effort shortest", PROVEN_BY_NAME, ANSWER);
    assert_eq!(solved(&sandbox, "--algorithm ida", PROVEN_BY_NAME, ANSWER), first);
    assert_eq!(solved(&sandbox, "", PROVEN_BY_NAME, ANSWER), first);
}

#[test]
fn too_little_memory_gives_the_same_answer_or_none() {
    let sandbox = Sandbox::new();
    let cases = [
        (CROSSING, "--effort short --metric piece"),
        (PROVEN_BY_NAME, "--algorithm astar"),
        (PROVEN_BY_NAME, "--algorithm bfs"),
    ];
    for (board, options) in cases {
        let ample = solved(&sandbox, &format!("{options} -j1"), board, ANSWER).remove(0);
        for memory in ["16M", "40M", "100M"] {
            let options = format!("{options} -j4 --memory {memory}");
            for answer in solved(&sandbox, &options, &board.repeat(4), ANSWER) {
                let has_given_up = answer.starts_with(r#"["out_of_memory""#);
                let must_fit = memory == "100M" && board == CROSSING;
                assert!(answer == ample || has_given_up && !must_fit, "{options}: {answer}");
            }
        }
    }
}

#[test]
fn too_little_memory_gives_the_boards_of_a_seed_or_none() {
    let sandbox = Sandbox::with(&[("like", "ABC/DEF/G../... -> .../..G/FED/CBA by label")]);
    let generate =
        |memory| sandbox.run(&format!("generate --like like --seed 1 --memory {memory}"));
    assert_eq!(generate("128M").exits(0).out, "FA./..E/D../CBG -> .../..G/FED/CBA by label\n");
    generate("64M").exits(2).says("out of memory");
}
