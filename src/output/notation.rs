//! The text of moves in each notation.

use crate::puzzle::{Axis, Board, Direction, Metric, Moves, Notation, Piece, Puzzle, escaped};

/// `B+1`, if the piece has an axis and the move is straight along it.
fn signed(piece: &Piece, route: &[Direction]) -> Option<String> {
    let axis = piece.sign_axis()?;
    let is_along = Metric::Line.allows(route) && route[0].is_vertical() == (axis == Axis::Vertical);
    let sign = if matches!(route[0], Direction::Right | Direction::Down) { '+' } else { '-' };
    is_along.then(|| format!("{}{sign}{}", escaped(&piece.label), route.len()))
}

impl Notation {
    /// Visits the text of each of some legal moves.
    pub fn each_move<E>(
        self,
        puzzle: &Puzzle,
        moves: &Moves,
        mut visit: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let letter =
            |way: Direction| if self == Self::Blank { way.opposite() } else { way }.letter();
        match (&puzzle.board, moves) {
            (_, Moves::Tiles(tiles)) if !self.is_letters() => {
                tiles.iter().try_for_each(|&tile| visit(itoa::Buffer::new().format(tile)))
            }
            (Board::Tiles(board), Moves::Tiles(tiles)) => {
                let mut position = board.position();
                tiles.iter().try_for_each(|&tile| {
                    let (way, count) =
                        position.play(tile, Metric::Multi).expect("the moves are legal");
                    match count {
                        1 => visit(letter(way).encode_utf8(&mut [0])),
                        _ => visit(&format!("{}{count}", letter(way))),
                    }
                })
            }
            (_, Moves::Blocks { moves, .. }) if self.is_letters() && puzzle.has_one_blank() => {
                let mut ways = moves.iter().flat_map(|step| &step.route);
                ways.try_for_each(|&way| visit(letter(way).encode_utf8(&mut [0])))
            }
            (Board::Blocks(board), Moves::Blocks { moves: slides, .. }) if self == Self::Signs => {
                moves.iter().zip(slides).try_for_each(|(step, slide)| {
                    let text = signed(&board.pieces[slide.piece], &slide.route);
                    visit(&text.unwrap_or_else(|| step.to_string()))
                })
            }
            _ => moves.iter().try_for_each(|step| visit(&step.to_string())),
        }
    }
}
