//! The evaluation that is kept up move by move, against one made afresh.

use super::evaluation::Evaluation;
use super::terms::FITTED;
use crate::generate::TileMaker;
use crate::puzzle::{NamedGoal, Size};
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
