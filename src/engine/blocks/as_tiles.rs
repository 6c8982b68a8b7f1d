//! Block boards that are tile puzzles: distinct single cells, one hole, and a goal for each.
//!
//! No piece can go farther than the hole, so every metric counts steps.

use crate::puzzle::{BlockBoard, BlockMove, Floor, Metric, TileBoard};

/// Each piece becomes the tile with its number, from 1.
pub(crate) fn as_tiles(board: &BlockBoard) -> Option<TileBoard> {
    let size = board.size;
    let pieces = board.pieces.len();
    let is_plain = pieces + 1 == size.cells()
        && board.targets.len() == pieces
        && board.floor.iter().all(|&floor| floor == Floor::Open)
        && board
            .pieces
            .iter()
            .all(|piece| piece.shape.area() == 1 && piece.mobility.axis.is_none())
        && board.targets.iter().enumerate().all(|(number, target)| target.role == number);
    if !is_plain {
        return None;
    }
    let mut tiles = TileBoard { size, start: vec![0; size.cells()], goal: vec![0; size.cells()] };
    for (number, piece) in board.pieces.iter().enumerate() {
        tiles.start[piece.anchor] = number as u16 + 1;
        tiles.goal[board.targets[piece.role?].anchor] = number as u16 + 1;
    }
    Some(tiles)
}

pub(crate) fn block_moves(board: &TileBoard, tiles: &[u16]) -> Vec<BlockMove> {
    let mut position = board.position();
    let slide = |&tile: &u16| {
        let (way, _) = position.play(tile, Metric::Step).expect("the moves are legal");
        BlockMove { piece: usize::from(tile) - 1, route: [way][..].into() }
    };
    tiles.iter().map(slide).collect()
}
