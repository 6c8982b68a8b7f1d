//! No call may hang, whichever thread or pool makes it.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::mpsc;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use slidesolve::{Cancel, Effort, Generator, GiveUp, Limits, Options, Outcome, Puzzle, Solver};

/// Far beyond what any test takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(600);

fn unless_stuck(test: impl FnOnce() + Send + 'static) {
    let (done, ended) = mpsc::channel();
    std::thread::spawn(move || {
        test();
        done.send(()).unwrap();
    });
    ended.recv_timeout(PATIENCE).expect("the test failed or hung");
}

fn solver(jobs: usize) -> Solver {
    Solver::new(Options::new().jobs(jobs).memory(200 << 20).cache(None))
}

fn random_boards(rows: usize, columns: usize, count: usize) -> Vec<Puzzle> {
    let mut generator = Generator::tiles(rows, columns).unwrap().seed(1);
    let solver = solver(1);
    (0..count).map(|_| generator.draw(&solver).unwrap().0).collect()
}

#[test]
fn a_pool_of_the_callers_may_share_one_solver() {
    unless_stuck(|| {
        let puzzles = random_boards(4, 4, 40);
        let expected = solver(2).solve_all(&puzzles);
        for (threads, jobs) in [(2, 2), (3, 8), (8, 3)] {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let solver = solver(jobs);
            let outcomes: Vec<_> =
                pool.install(|| puzzles.par_iter().map(|puzzle| solver.solve(puzzle)).collect());
            assert_eq!(outcomes, expected);
        }
    });
}

#[test]
fn calls_may_be_nested_in_a_pool_and_in_each_other() {
    unless_stuck(|| {
        let puzzles = random_boards(3, 4, 24);
        let expected = solver(1).solve_all(&puzzles);
        for jobs in [1, 3] {
            let solver = solver(jobs);
            let in_pool: Vec<Outcome> =
                puzzles.par_chunks(4).flat_map(|chunk| solver.solve_all(chunk)).collect();
            assert_eq!(in_pool, expected);

            let analyzed = puzzles.iter().inspect(|puzzle| drop(solver.analyze(puzzle).unwrap()));
            let mut within = Vec::new();
            solver.solve_each(analyzed, |puzzle, _| {
                within.extend(solver.solve_all(std::slice::from_ref(puzzle)));
                ControlFlow::Continue(())
            });
            assert_eq!(within, expected);
        }
    });
}

#[test]
fn one_job_keeps_a_batch_on_the_callers_thread() {
    let caller = std::thread::current().id();
    let is_here = || std::thread::current().id() == caller;
    let puzzles = random_boards(3, 3, 600);
    let mut solved = 0;
    solver(1).solve_each(puzzles.iter().inspect(|_| assert!(is_here())), |_, outcome| {
        solved += usize::from(is_here() && outcome.solution().is_some());
        ControlFlow::Continue(())
    });
    assert_eq!(solved, 600);
}

#[test]
fn a_panic_of_the_callers_ends_its_batch() {
    unless_stuck(|| {
        let endless = random_boards(7, 7, 1).remove(0);
        let puzzles = ["1 2/0 3".parse().unwrap(), endless];
        let solver = Solver::new(Options::new().jobs(2).effort(Effort::Shortest).cache(None));
        let batch = AssertUnwindSafe(|| solver.solve_each(puzzles, |_, _| panic!("on purpose")));
        assert!(std::panic::catch_unwind(batch).is_err());
    });
}

#[test]
fn an_endless_batch_leaves_a_core_for_other_calls() {
    unless_stuck(|| {
        let solver = solver(2);
        let puzzle = random_boards(3, 4, 1).remove(0);
        let (began, has_begun) = mpsc::channel();
        std::thread::scope(|scope| {
            let solver = &solver;
            let puzzle = &puzzle;
            let other = scope.spawn(move || has_begun.recv().map(|()| solver.solve(puzzle)));
            solver.solve_each(std::iter::repeat(puzzle), |_, _| {
                _ = began.send(());
                if other.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            assert!(other.join().unwrap().unwrap().solution().is_some());
        });
    });
}

#[test]
fn a_call_that_waits_for_a_core_can_be_cancelled() {
    unless_stuck(|| {
        let solver = Solver::new(Options::new().jobs(1).effort(Effort::Shortest).cache(None));
        let endless = random_boards(7, 7, 1).remove(0);
        let switches = [Cancel::new(), Cancel::new()];
        let solve = |cancel| solver.solve_within(&endless, &Limits::new().cancel(cancel));
        std::thread::scope(|scope| {
            let first = scope.spawn(|| solve(&switches[0]));
            let second = scope.spawn(|| solve(&switches[1]));
            for (call, cancel) in [(second, &switches[1]), (first, &switches[0])] {
                cancel.cancel();
                let outcome = call.join().unwrap();
                assert!(matches!(outcome, Outcome::GaveUp { reason: GiveUp::Cancelled, .. }));
            }
        });
    });
}
