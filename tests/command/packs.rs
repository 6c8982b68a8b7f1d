//! Graded packs of levels.

use std::collections::HashSet;

use slidesolve::{Metric, Puzzle};

use crate::sandbox::*;

/// Every position that the plain rules reach, as its pieces' cells.
fn reachable(start: &Puzzle) -> HashSet<Vec<Vec<(usize, usize)>>> {
    let name =
        |puzzle: &Puzzle| puzzle.pieces().into_iter().map(|piece| piece.1).collect::<Vec<_>>();
    let mut seen = HashSet::from([name(start)]);
    let mut waiting = vec![start.clone()];
    while let Some(position) = waiting.pop() {
        for step in position.legal_moves(Metric::Step) {
            let next = position.apply(&step, Metric::Step).unwrap();
            if seen.insert(name(&next)) {
                waiting.push(next);
            }
        }
    }
    seen
}

#[test]
fn a_rush_hour_pack_has_what_is_asked_for_on_any_cores() {
    let sandbox = Sandbox::new();
    let command = "generate rush-hour --size 5x5 --walls 2 --length 2-7 --count 14 --even --minimal --distinct --seed 3";
    let pack = sandbox.out(&format!("{command} -j1"));
    assert_eq!(sandbox.out(&format!("{command} -j3")), pack);
    // A budget keeps the search off the fast path that made the levels.
    let lengths = |boards: &str| -> Vec<usize> {
        let run = sandbox.pipe("solve --effort short --format length", boards).exits(0);
        run.out.lines().map(|line| line.parse().unwrap()).collect()
    };
    let stated = [2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
    assert_eq!(lengths(&pack), stated);
    let mut components = HashSet::new();
    for (level, length) in pack.lines().zip(stated) {
        assert_eq!((level.len(), level.matches('x').count()), (25, 2));
        let cars = ('B'..='Z').filter(|&car| level.contains(car));
        let fewer: String = cars.map(|car| level.replace(car, ".") + "\n").collect();
        assert!(lengths(&fewer).iter().all(|&other| other < length), "{level}");
        let walls = Vec::from_iter(level.match_indices('x').map(|wall| wall.0));
        assert!(components.insert((walls, reachable(&level.parse().unwrap()).into_iter().min())));
    }
}

#[test]
fn other_kinds_can_be_even_distinct_and_minimal() {
    let sandbox = Sandbox::with(&[("pair", "AB/.C -> A./..\n"), ("row", "A.B.. -> .A...\n")]);
    let lengths = |arguments: &str| {
        let boards = sandbox.out(&format!("generate {arguments} --seed 1"));
        sandbox.pipe("solve --format length", &boards).out.replace('\n', " ")
    };
    assert_eq!(lengths("3x3 --length 4-6 --count 5 --even"), "4 4 5 5 6 ");
    assert_eq!(lengths("3x3 --length 0-20 --count 3 --even"), "0 10 20 ");
    assert_eq!(lengths("klotski --length 20-21 --count 2 --even"), "20 21 ");
    // In a row, B is either side of A, and that is all.
    assert_eq!(lengths("--like row --count 2 --distinct").split(' ').count(), 3);
    sandbox.run("generate --like row --count 3 --distinct").exits(2).says("distinct");
    sandbox.run("generate --like pair --length 1 --minimal").exits(2).says("minimal");
    sandbox.run("generate 3x3 --minimal").exits(2).says("only blocks");
    sandbox.run("generate rush-hour --size 9x9").exits(2).says("8x8");
}

#[test]
fn a_pack_that_runs_out_of_time_names_what_is_missing() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run("generate rush-hour --size 5x5 --length 2-200 --count 2 --even --stop-after 3s");
    let run = run.exits(1).says("200");
    assert_eq!(run.out.lines().count() == 1, !run.err.contains("1 each of lengths 2,200"));
}

#[test]
#[ignore = "searches all 29 million layouts"]
fn a_graded_klotski_pack_is_filled_or_names_the_lengths_that_cannot_be_had() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(
        "generate klotski --length 20,100,178-181 --even --distinct --count 36 --format jsonl",
    );
    let run = run.exits(1).says("6 each of lengths").says("180-181");
    let solved = sandbox.pipe("solve --format jsonl", &run.out).records();
    assert_eq!(fields(&solved, "length"), fields(&run.records(), "length"));
    assert_eq!(fields(&solved, "length")[..12], [["[20]"; 6], ["[100]"; 6]].concat());
}
