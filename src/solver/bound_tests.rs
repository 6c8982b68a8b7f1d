//! The bound on `auto`'s try for a proof gives each board the same outcome in any company.

use super::*;
use crate::generate::Generator;
use crate::runtime::Budgets;

fn bounded(jobs: usize) -> Solver {
    let budgets = Budgets { trial_bfs: 1500, ..Tuning::SMALL.budgets };
    let options = Options::new().jobs(jobs).nodes(20_000).memory(1 << 30).cache(None);
    Solver::tuned(options, Tuning { budgets, ..Tuning::SMALL })
}

#[test]
fn boards_on_each_side_of_the_bound_get_the_same_outcome_alone_and_in_a_batch() {
    let whole_goal = "AABC/DEEF/GH.. -> ..HG/FEED/CBAA by label";
    let few_goals = "AABC/DEFG/HH.. -> ..../..../..AA";
    for model in [whole_goal, few_goals, "ABBC/ABBC/DEEF/DGHF/I..J"] {
        let exact = Solver::new(Options::new().effort(Effort::Shortest).cache(None));
        let mut generator = Generator::like(&model.parse().unwrap()).seed(1);
        let puzzles: Vec<_> = (0..24).map(|_| generator.draw(&exact).unwrap().0).collect();
        let alone: Vec<_> = puzzles.iter().map(|puzzle| bounded(1).solve(puzzle)).collect();
        for (outcome, shortest) in alone.iter().zip(exact.solve_all(&puzzles)) {
            match outcome.solution() {
                Some(found) if found.is_optimal() => assert_eq!(*outcome, shortest, "{model}"),
                Some(found) => assert!(found.lower_bound() <= shortest.solution().unwrap().len()),
                None => assert!(*outcome != Outcome::Unsolvable || *outcome == shortest),
            }
        }
        let proven =
            alone.iter().filter_map(Outcome::solution).filter(|it| it.is_optimal()).count();
        assert!((1..puzzles.len()).contains(&proven), "{model}: {proven} are proven");
        for jobs in [1, 4] {
            let solver = bounded(jobs);
            // The second time, the perimeter is as large as it gets.
            assert_eq!(solver.solve_all(&puzzles), alone, "{model}");
            assert_eq!(solver.solve_all(&puzzles), alone, "{model}");
            assert_eq!(bounded(jobs).solve(&puzzles[0]), alone[0], "{model}");
        }
    }
}
