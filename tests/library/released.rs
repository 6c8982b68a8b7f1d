//! A program written against the first release of the library. It must always compile and pass.

use std::time::Duration;

use slidesolve::{
    Algorithm, Cancel, Direction, Effort, GiveUp, Metric, Move, Options, Outcome, Puzzle,
    PuzzleError, ReplayError, Solution, Solver,
};

fn is_shareable<T: Send + Sync>() {}

#[test]
fn the_first_release_of_the_library_still_behaves() {
    is_shareable::<(Solver, Puzzle, Outcome, Options, PuzzleError, ReplayError, GiveUp)>();
    let cancel = Cancel::new();
    let options = Options::new()
        .effort(Effort::Shortest)
        .algorithm(Algorithm::Auto)
        .metric(Metric::Piece)
        .any_shortest(false)
        .jobs(2)
        .timeout(Duration::from_secs(3600))
        .memory(1 << 30)
        .cancel(&cancel)
        .cache(None);
    let solver = Solver::new(options);
    let puzzles = [
        Puzzle::tiles(2, 3, &[1, 2, 3, 0, 4, 5]).unwrap(),
        Puzzle::tiles_with_goal(2, 2, &[2, 1, 3, 0], &[1, 2, 3, 0]).unwrap(),
        "AA./B.. -> .../.AA".parse().unwrap(),
    ];
    assert_eq!(
        puzzles.each_ref().map(Puzzle::to_string),
        ["1 2 3/0 4 5", "2 1/3 0", "AA./B.. -> .../.AA"]
    );
    assert_eq!((puzzles[0].rows(), puzzles[0].columns()), (2, 3));

    let outcomes = solver.solve_all(&puzzles);
    assert_eq!(outcomes[0].solution().map(Solution::to_string).as_deref(), Some("4 5"));
    assert_eq!(outcomes[1], Outcome::Unsolvable);
    let Outcome::Solved(solution) = solver.solve(&puzzles[2]) else { panic!("it is solvable") };
    let route = vec![Direction::Right, Direction::Down];
    assert!(solution.moves().eq([Move::Block { label: "A".into(), route }]));
    assert_eq!((solution.len(), solution.lower_bound(), solution.metric()), (1, 1, Metric::Piece));
    assert!(solution.is_optimal() && !solution.is_empty());
    assert_eq!(puzzles[2].replay(solution.moves()), Ok(()));

    assert_eq!(puzzles[0].replay([Move::Tile(4)]), Err(ReplayError::GoalNotReached));
    let far = puzzles[0].replay([Move::Tile(5)]).unwrap_err();
    assert!(matches!(far, ReplayError::BadMove { number: 1, .. }));
    assert_eq!(far.to_string(), "move 1: tile 5 is not beside the blank");
    let fault = "1 2 3\n4 5\n7 8 0".parse::<Puzzle>().unwrap_err();
    assert_eq!(
        (fault.line(), fault.cause()),
        (Some(2), "row 2 has 2 cells, but the others have 3")
    );

    cancel.cancel();
    assert!(matches!(solver.solve(&puzzles[0]), Outcome::GaveUp { reason: GiveUp::Cancelled, .. }));
}
