//! A game of Klotski in the terminal. Type a move such as `G:D`, or nothing for a hint.

use std::error::Error;
use std::io;
use std::time::Duration;

use slidesolve::{Cell, Limits, Metric, Options, Outcome, Puzzle, Solver};

const METRIC: Metric = Metric::Piece;

fn draw(puzzle: &Puzzle) {
    for row in 0..puzzle.rows() {
        let label = |column| match puzzle.cell(row, column) {
            Some(Cell::Block(label)) => label,
            _ => ".",
        };
        println!("{}", (0..puzzle.columns()).map(label).collect::<String>());
    }
}

fn hint(solver: &Solver, puzzle: &Puzzle) -> String {
    // A player will not wait long, and the solver is none the worse for being stopped.
    match solver.solve_within(puzzle, &Limits::new().timeout(Duration::from_millis(500))) {
        Outcome::Solved(solution) => {
            let first = solution.moves().next().expect("the puzzle is not solved yet");
            format!("Try {first}; {} moves are left.", solution.len())
        }
        Outcome::Unsolvable => "There is no way out from here.".to_owned(),
        _ => "That needs more thought.".to_owned(),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new(Options::new().metric(METRIC));
    let mut puzzle: Puzzle = "ABBC/ABBC/DEEF/DGHF/I..J".parse()?;
    draw(&puzzle);
    for line in io::stdin().lines() {
        let line = line?;
        match line.parse().map(|step| puzzle.apply(&step, METRIC)) {
            _ if line.trim().is_empty() => println!("{}", hint(&solver, &puzzle)),
            Ok(Ok(next)) => puzzle = next,
            Ok(Err(illegal)) => println!("{illegal}"),
            Err(unreadable) => println!("{unreadable}"),
        }
        draw(&puzzle);
        if puzzle.is_solved() {
            println!("Solved!");
            break;
        }
    }
    Ok(())
}
