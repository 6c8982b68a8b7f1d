//! Turns a board to one of its eight orientations, so that a short answer does not depend on which
//! way up it was drawn.

use crate::puzzle::{Axis, BlockBoard, BlockMove, Mobility, Piece, Symmetry, Target};

pub(super) struct Oriented {
    pub board: BlockBoard,
    symmetry: Symmetry,
    /// For each piece, its number on the board as it was drawn.
    drawn_numbers: Vec<usize>,
}

impl Oriented {
    /// Of the orientations that are upright, the one with its targets nearest the top.
    pub fn of(board: &BlockBoard) -> Self {
        let upright = Symmetry::all().filter(|symmetry| {
            symmetry.size(board.size).rows >= board.size.rows.max(board.size.columns)
        });
        let orientations = upright.map(|symmetry| Self::turned(board, symmetry));
        orientations.min_by_key(Self::order).expect("some orientation is upright")
    }

    fn order(&self) -> impl Ord + use<> {
        let board = &self.board;
        let targets =
            board.targets.iter().map(|target| (target.anchor, target.shape.clone(), target.role));
        let pieces = board
            .pieces
            .iter()
            .map(|piece| (piece.anchor, piece.shape.clone(), piece.mobility, piece.role));
        let floor = board.floor.iter().map(|&floor| floor as u8);
        (Vec::from_iter(targets), Vec::from_iter(pieces), Vec::from_iter(floor))
    }

    fn turned(board: &BlockBoard, symmetry: Symmetry) -> Self {
        let size = board.size;
        let mut floor = board.floor.clone();
        for (cell, &kind) in board.floor.iter().enumerate() {
            floor[symmetry.cell(size, cell)] = kind;
        }
        let turned_target = |target: &Target| {
            let (shape, anchor) = symmetry.shape(size, &target.shape, target.anchor);
            Target { shape, anchor, role: target.role }
        };
        let mut targets: Vec<_> = board.targets.iter().map(turned_target).collect();
        targets.sort_by_key(|target| target.anchor);
        // A role is the number of its first target.
        let mut roles = vec![None; targets.len()];
        for (number, target) in targets.iter_mut().enumerate() {
            target.role = *roles[target.role].get_or_insert(number);
        }
        let turned_piece = |piece: &Piece| {
            let (shape, anchor) = symmetry.shape(size, &piece.shape, piece.anchor);
            let is_upright = |axis| (axis == Axis::Vertical) != symmetry.transposes;
            let axis = piece
                .mobility
                .axis
                .map(|axis| if is_upright(axis) { Axis::Vertical } else { Axis::Horizontal });
            let role = piece.role.and_then(|role| roles[role]);
            Piece {
                label: piece.label.clone(),
                shape,
                anchor,
                mobility: Mobility { axis, ..piece.mobility },
                role,
            }
        };
        let mut numbered: Vec<_> = board.pieces.iter().map(turned_piece).zip(0..).collect();
        numbered.sort_by_key(|(piece, _)| piece.anchor);
        let (pieces, drawn_numbers) = numbered.into_iter().unzip();
        let board = BlockBoard { size: symmetry.size(size), floor, pieces, targets, ..*board };
        Self { board, symmetry, drawn_numbers }
    }

    pub fn as_drawn(&self, step: BlockMove) -> BlockMove {
        let route = step.route.into_iter().map(|way| self.symmetry.way_before(way)).collect();
        BlockMove { piece: self.drawn_numbers[step.piece], route }
    }

    #[cfg(test)]
    pub fn all_boards(board: &BlockBoard) -> impl Iterator<Item = BlockBoard> {
        Symmetry::all().map(|symmetry| Self::turned(board, symmetry).board)
    }
}
