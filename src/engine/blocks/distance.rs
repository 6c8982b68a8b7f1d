//! An admissible heuristic for blocks: the moves that the goal's pieces need on an empty board.
//!
//! Each target of a role needs a piece of its own, so a role needs at least the sum of that many
//! of its pieces' least distances to a target. In steps, a role whose pieces all have targets also
//! needs what evening out their rows, and their columns, takes.

use super::grid::{Body, Grid};
use crate::puzzle::{BlockBoard, Metric, Size};

/// The distance of a piece that can reach no target.
pub(super) const UNREACHABLE: u32 = 1 << 20;
/// The most entries of all the maps together. Classes beyond that go by Manhattan distance.
const MOST_MAPPED: usize = 1 << 20;

#[derive(Default)]
struct RoleMembers {
    pieces: Vec<usize>,
    targets: Vec<u16>,
}

pub(super) struct Distances {
    size: Size,
    metric: Metric,
    roles: Vec<RoleMembers>,
    /// For each piece, its role and its class.
    kinds: Vec<(Option<usize>, usize)>,
    /// For each class that has a map, the steps from each anchor to a target, round the walls.
    maps: Vec<Vec<u32>>,
    scratch: Vec<u32>,
    excess: Vec<i32>,
}

/// What one role adds to the heuristic.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    nearest: u32,
    evening: u32,
}

impl Share {
    pub fn bound(self) -> u32 {
        self.nearest.max(self.evening)
    }

    /// Either alone is blind to some progress.
    pub fn estimate(self) -> u32 {
        self.nearest + self.evening
    }
}

impl Distances {
    /// `grid` must be empty.
    pub fn new(
        board: &BlockBoard,
        metric: Metric,
        class_of: &[usize],
        bodies: &[Body],
        grid: &mut Grid,
    ) -> Self {
        let mut roles: Vec<_> = board
            .pieces_by_role()
            .into_iter()
            .map(|pieces| RoleMembers { pieces, targets: Vec::new() })
            .collect();
        for target in &board.targets {
            roles[target.role].targets.push(target.anchor as u16);
        }
        let mut by_targets: Vec<_> = roles.iter().collect();
        by_targets.sort_by_key(|role| std::cmp::Reverse(role.targets.len()));

        let mut maps = vec![Vec::new(); bodies.len()];
        let mut mapped = 0;
        for (role, class) in by_targets
            .into_iter()
            .flat_map(|role| role.pieces.iter().map(move |&piece| (role, class_of[piece])))
        {
            if maps[class].is_empty() && mapped < MOST_MAPPED {
                let suited =
                    role.targets.iter().filter(|&&anchor| grid.suits(&bodies[class], anchor));
                let mut reached = suited.map(|&anchor| (anchor, 0)).collect();
                grid.flood(&bodies[class], Metric::Piece, &mut reached);
                maps[class] = vec![UNREACHABLE; board.size.cells()];
                for (anchor, steps) in reached {
                    maps[class][usize::from(anchor)] = steps;
                }
                mapped += board.size.cells();
            }
        }
        let kinds =
            board.pieces.iter().zip(class_of).map(|(piece, &class)| (piece.role, class)).collect();
        Self {
            size: board.size,
            metric,
            roles,
            kinds,
            maps,
            scratch: Vec::new(),
            excess: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.maps.iter().map(|map| size_of_val(&map[..])).sum()
    }

    pub fn role_of(&self, piece: usize) -> Option<usize> {
        self.kinds[piece].0
    }

    fn targets_of(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.role_of(piece)
            .into_iter()
            .flat_map(|role| self.roles[role].targets.iter().map(|&target| usize::from(target)))
    }

    /// From `anchor` to the piece's nearest target.
    #[inline]
    pub fn steps(&self, piece: usize, anchor: u16) -> u32 {
        let manhattan = || {
            self.targets_of(piece)
                .map(|target| self.size.distance(anchor.into(), target) as u32)
                .min()
                .unwrap_or(0)
        };
        self.maps[self.kinds[piece].1].get(usize::from(anchor)).copied().unwrap_or_else(manhattan)
    }

    #[inline]
    fn moves(&self, piece: usize, anchor: u16) -> u32 {
        let is_in_line = |target| {
            let at = self.size.row_and_column(anchor.into());
            let target = self.size.row_and_column(target);
            at.0 == target.0 || at.1 == target.1
        };
        match (self.steps(piece, anchor), self.metric) {
            (steps @ (0 | UNREACHABLE), _) | (steps, Metric::Step) => steps,
            (_, Metric::Line) if !self.targets_of(piece).any(is_in_line) => 2,
            _ => 1,
        }
    }

    /// The share of each role.
    pub fn shares(&mut self, anchors: &[u16]) -> Vec<Share> {
        (0..self.roles.len()).map(|role| self.share(role, |piece| anchors[piece])).collect()
    }

    /// Whether a move changes the role's share by just its own piece's distance.
    #[inline]
    fn is_plain_sum(&self, role: usize) -> bool {
        let RoleMembers { pieces, targets } = &self.roles[role];
        pieces.len() == targets.len() && (targets.len() == 1 || self.metric != Metric::Step)
    }

    /// About how many pieces and targets [`Self::share_after`] looks at.
    #[inline]
    pub fn looks_a_move(&self, role: usize) -> usize {
        let RoleMembers { pieces, targets } = &self.roles[role];
        let a_piece = if self.metric == Metric::Line { targets.len() } else { 1 };
        if self.is_plain_sum(role) { a_piece } else { a_piece * pieces.len() + targets.len() }
    }

    /// The share of `piece`'s role once it has moved to `anchor`, given the share `before`.
    #[inline]
    pub fn share_after(
        &mut self,
        role: usize,
        before: Share,
        anchors: &[u16],
        piece: usize,
        anchor: u16,
    ) -> Share {
        if self.is_plain_sum(role) {
            return Share {
                nearest: before.nearest + self.moves(piece, anchor)
                    - self.moves(piece, anchors[piece]),
                evening: 0,
            };
        }
        self.share(role, |other| if other == piece { anchor } else { anchors[other] })
    }

    pub fn share(&mut self, role: usize, anchor_of: impl Fn(usize) -> u16) -> Share {
        let mut distances = std::mem::take(&mut self.scratch);
        let RoleMembers { pieces, targets } = &self.roles[role];
        distances.clear();
        distances.extend(pieces.iter().map(|&piece| self.moves(piece, anchor_of(piece))));
        if pieces.len() > targets.len() {
            distances.select_nth_unstable(targets.len());
        }
        let nearest =
            distances[..targets.len()].iter().fold(0, |sum: u32, &moves| sum.saturating_add(moves));
        self.scratch = distances;
        if self.metric != Metric::Step || pieces.len() > targets.len() || targets.len() < 2 {
            return Share { nearest, evening: 0 };
        }

        // For each row and then each column, how many more pieces it has than targets.
        self.excess.clear();
        self.excess.resize(self.size.rows + self.size.columns, 0);
        for (anchor, sign) in pieces
            .iter()
            .map(|&piece| (anchor_of(piece), 1))
            .chain(targets.iter().map(|&target| (target, -1)))
        {
            let (row, column) = self.size.row_and_column(anchor.into());
            self.excess[row] += sign;
            self.excess[self.size.rows + column] += sign;
        }
        let crossings = self.excess.iter().scan(0, |carried, excess| {
            *carried += excess;
            Some(carried.unsigned_abs())
        });
        Share { nearest, evening: crossings.sum() }
    }

    /// Whether some role can never fill its targets. Moves can be undone, so none changes that.
    pub fn is_hopeless(&self, anchors: &[u16]) -> bool {
        let can_arrive = |&&piece: &&usize| self.steps(piece, anchors[piece]) < UNREACHABLE;
        self.roles
            .iter()
            .any(|role| role.pieces.iter().filter(can_arrive).count() < role.targets.len())
    }
}
