//! The evaluation that is kept up move by move against one made afresh, and the coarse pass.

use super::coarse::bring_near;
use super::evaluation::Evaluation;
use super::short_answer;
use super::terms::FITTED;
use super::unsolved::Unsolved;
use crate::engine::tiles::lower_bound;
use crate::generate::TileMaker;
use crate::puzzle::{Metric, NamedGoal, Size};
use crate::runtime::Job;
use crate::runtime::random::Random;

#[test]
fn a_score_after_moves_is_that_of_the_position() {
    let mut random = Random::new(1);
    for (rows, columns) in [(2, 4), (5, 3), (7, 7), (9, 13)] {
        let size = Size::new(rows, columns);
        let board = TileMaker::new(size, NamedGoal::Spiral.tiles(size)).uniform(&mut random);
        let evaluation = Evaluation::new([rows, columns], board.goal_blank(), &FITTED);
        let mut homes: Vec<_> = board.homes().into_iter().map(usize::from).collect();
        let mut blank = board.start_blank();
        let (mut squares, mut score) = evaluation.position(&homes, blank);
        for _ in 0..500 {
            let next = random.pick(&Vec::from_iter(size.neighbours(blank)));
            let [from, to] = [next, blank].map(|cell| evaluation.bordered(cell));
            let way =
                evaluation.steps.iter().position(|&step| to.wrapping_add_signed(step) == from);
            let [change, blank_score] = evaluation.after_move(&mut squares, to, way.unwrap());
            evaluation.slide(&mut squares, from, to);
            score += change;
            homes.swap(blank, next);
            blank = next;
            let (afresh, expected) = evaluation.position(&homes, blank);
            assert_eq!([score, blank_score], [expected, evaluation.blank_score(&afresh, from)]);
        }
    }
}

#[test]
fn the_coarse_pass_leaves_the_tiles_near_home_in_under_twice_their_distance() {
    let mut random = Random::new(2);
    for (rows, columns) in [(24, 24), (8, 60)] {
        let size = Size::new(rows, columns);
        let board = TileMaker::new(size, NamedGoal::Spiral.tiles(size)).uniform(&mut random);
        let mut unsolved = Unsolved::new(&board);
        Job::for_test(|job| bring_near(&mut unsolved, 3_000_000, job)).unwrap();
        let [before, after] =
            [&board, &unsolved.open_board()].map(|it| lower_bound(it, Metric::Step));
        assert!(after < 2 * size.cells(), "{after} steps are left on {size}");
        assert!(unsolved.moves.len() < 2 * before, "{} moves on {size}", unsolved.moves.len());
    }
}

#[test]
fn a_large_board_near_its_goal_is_not_stirred_up() {
    let size = Size::new(40, 40);
    let board = TileMaker::new(size, NamedGoal::Last.tiles(size)).walked(
        60,
        Metric::Step,
        &mut Random::new(3),
    );
    let moves = Job::for_test(|job| short_answer(&board, None, job)).unwrap();
    assert!(moves.len() < 600, "{}", moves.len());
}
