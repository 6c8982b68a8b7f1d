//! Random block boards for the tests.

use super::plain::plain_moves;
use crate::puzzle::{BlockBoard, Draft, Floor, Matching, Metric, Placement, Rule, Shape, Size};
use crate::runtime::random::Random;

/// Puts each shape on open floor, leaving out those that find no room.
pub(super) fn scatter(
    shapes: &[Shape],
    size: Size,
    floor: &[Floor],
    random: &mut Random,
) -> Vec<Placement> {
    let mut taken: Vec<_> = floor.iter().map(|&floor| floor != Floor::Open).collect();
    let place = |(shape, label): (&Shape, char)| {
        let fits = |&anchor: &usize| {
            shape.is_inside(size, anchor) && shape.cells(size, anchor).all(|cell| !taken[cell])
        };
        let anchors: Vec<_> = (0..size.cells()).filter(fits).collect();
        let anchor = (!anchors.is_empty()).then(|| random.pick(&anchors))?;
        for cell in shape.cells(size, anchor) {
            taken[cell] = true;
        }
        Some(Placement { label: label.into(), shape: shape.clone(), anchor, line: None, size })
    };
    shapes.iter().zip('A'..).filter_map(place).collect()
}

fn random_rules(pieces: &[Placement], random: &mut Random) -> Vec<Rule> {
    let mut some = |test: &dyn Fn(&Placement) -> bool| -> Vec<String> {
        let chosen = pieces.iter().filter(|piece| test(piece) && random.below(2) == 0);
        chosen.map(|piece| piece.label.clone()).collect()
    };
    let mut rules = vec![
        Rule::Alike(some(&|piece| piece.shape == pieces[0].shape)),
        Rule::Horizontal(some(&|piece| piece.label == "A")),
        Rule::Vertical(some(&|piece| piece.label == "B")),
        Rule::Cars,
    ];
    let gate = Rule::Gate(some(&|_| true));
    rules.retain(|_| random.below(3) == 0);
    rules.extend([Rule::Split, gate]);
    rules
}

/// Boards that differ only in where their pieces start. Play is in a small room in the last
/// corner of a board of `size`, so that a large board is as quick to search as a small one.
pub(crate) fn random_family(size: Size, random: &mut Random) -> Vec<BlockBoard> {
    let rows = size.rows.min(3 + random.below(2));
    let columns = size.columns.min(4);
    let is_outside = |(row, column)| row < size.rows - rows || column < size.columns - columns;
    let obstacle = random.pick(&[Floor::Open, Floor::Open, Floor::Wall, Floor::Gate]);
    let floor_of = |cell| match is_outside(size.row_and_column(cell)) {
        true => Floor::Wall,
        false if random.below(8) == 0 => obstacle,
        false => Floor::Open,
    };
    let floor: Vec<_> = (0..size.cells()).map(floor_of).collect();
    let outlines: [&[usize]; 11] = [
        &[0],
        &[0],
        &[0, 1],
        &[0, 1],
        &[0, 3],
        &[0, 4],
        &[0, 1, 3, 4],
        &[0, 1, 3],
        &[0, 1, 4],
        &[1, 3, 4],
        &[0, 2, 3, 4, 5],
    ];
    let shape = |_| Shape::of(Size::new(3, 3), random.pick(&outlines)).0;
    let shapes: Vec<_> = (0..4).map(shape).collect();
    let shapes = &shapes[..2 + random.below(3)];
    let start = scatter(shapes, size, &floor, random);
    let goal = start.iter().take(1 + random.below(start.len().max(1))).cloned().collect();
    let matching = random.pick(&[Matching::Label, Matching::Shape]);
    let rules = random_rules(&start, random);
    let draft = Draft { size, floor, start, goal, matching, rules };
    let Ok(solved) = draft.clone().check() else { return Vec::new() };

    let board = |number: usize| {
        if number.is_multiple_of(3) {
            return Draft { start: scatter(shapes, size, &draft.floor, random), ..draft.clone() }
                .check()
                .ok();
        }
        let mut anchors = solved.anchors();
        for _ in 0..40 {
            let moves = plain_moves(&solved, &anchors, Metric::Step);
            anchors = moves.into_iter().nth(random.below(4)).map_or(anchors, |step| step.1);
        }
        Some(solved.started_at(&anchors))
    };
    (0..6).filter_map(board).collect()
}
