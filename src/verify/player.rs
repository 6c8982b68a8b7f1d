//! Plays the moves of an answer on the puzzle's plain rules, however each of them is named.

use smallvec::SmallVec;

use super::drawings::Drawing;
use super::lexer::{Leg, Vocabulary};
use crate::puzzle::notation::LONGEST_ROUTE;
use crate::puzzle::{
    Axis, BlockMove, Direction, Game, MAX_SIDE, Metric, Move, Notation, Puzzle, Reach, no_piece,
};

/// A move that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BadMove {
    pub cause: String,
    /// The first cell of the tile, block or blank that was to move, if that is known.
    pub cell: Option<usize>,
    pub way: Option<Direction>,
}

impl From<String> for BadMove {
    fn from(cause: String) -> Self {
        Self { cause, cell: None, way: None }
    }
}

type Played = Result<(), BadMove>;

/// Sees each move that is made. Without one, no move is ever put together.
pub(crate) type Visitor<'a> = Option<&'a mut dyn FnMut(Move)>;

pub(super) struct Player<'a, 'v> {
    vocabulary: &'a Vocabulary<'a>,
    pub game: Game<'a>,
    metric: Metric,
    visit: Visitor<'v>,
    pub moves: usize,
    /// The tile or block that moved last, and its way.
    pub last: Option<(usize, Direction)>,
    /// On a board of single blocks with one empty cell.
    blank: Option<usize>,
    has_red_car_left: bool,
}

impl<'a, 'v> Player<'a, 'v> {
    pub fn new(
        puzzle: &'a Puzzle,
        vocabulary: &'a Vocabulary<'a>,
        metric: Metric,
        visit: Visitor<'v>,
    ) -> Self {
        let game = Game::new(puzzle);
        let blank = match game {
            Game::Blocks(board, ..) if vocabulary.has_one_blank => board.blank(),
            _ => None,
        };
        Self {
            vocabulary,
            game,
            metric,
            visit,
            moves: 0,
            last: None,
            blank,
            has_red_car_left: false,
        }
    }

    /// `way`, if it is given, must be the one that the tile goes.
    pub fn tile(&mut self, number: usize, way: Option<Direction>) -> Played {
        let Game::Tiles(board, position) = &mut self.game else {
            unreachable!("only tiles have numbers")
        };
        if !(1..board.size.cells()).contains(&number) {
            return Err(format!("there is no tile {number}").into());
        }
        let tile = number as u16;
        let cell = position.cell_of(tile);
        let bad = |cause| BadMove { cause, cell: Some(cell), way };
        if let Some(way) = way
            && board.size.step(cell, way) != Some(board.size.toward(cell, position.cell_of(0)))
        {
            return Err(bad(format!("tile {tile} cannot slide {}", way.name())));
        }
        let (way, _) = position.play(tile, self.metric).map_err(bad)?;
        self.last = Some((number, way));
        self.moves += 1;
        if let Some(visit) = &mut self.visit {
            visit(Move::Tile(tile));
        }
        Ok(())
    }

    /// A direction with no piece. Unless a move may push several tiles, each cell is a move.
    pub fn direction(&mut self, (written, cells): Leg, notation: Notation) -> Played {
        let is_push = self.metric == Metric::Multi && self.vocabulary.is_of_tiles();
        let (times, reach) = if is_push { (1, cells) } else { (cells, 1) };
        let is_tiles_way = notation == Notation::Tile;
        let way = if is_tiles_way { written.opposite() } else { written };
        for _ in 0..times {
            let (size, blank) = match &self.game {
                Game::Tiles(board, position) => (board.size, position.cell_of(0)),
                Game::Blocks(board, ..) => {
                    (board.size, self.blank.expect("directions need one blank"))
                }
            };
            let bad = || {
                let mover = if is_tiles_way { "no tile can" } else { "the blank cannot" };
                BadMove {
                    cause: format!("{mover} go {}", written.letter()),
                    cell: Some(blank),
                    way: Some(way),
                }
            };
            let cell =
                (0..reach).try_fold(blank, |cell, _| size.step(cell, way)).ok_or_else(bad)?;
            match &self.game {
                Game::Tiles(_, position) => self.tile(position.tile_on(cell).into(), None)?,
                Game::Blocks(_, position, _) => {
                    self.block(position.piece_on(cell).ok_or_else(bad)?, &[way.opposite()])?
                }
            }
        }
        Ok(())
    }

    /// The tile or block of this name. A label may be in the other letter case, if no piece has that.
    pub fn piece_named(&self, name: &str) -> Result<usize, BadMove> {
        let vocabulary = self.vocabulary;
        let in_other_case = || {
            vocabulary
                .piece(&name.to_uppercase())
                .or_else(|| vocabulary.piece(&name.to_lowercase()))
        };
        let found = if vocabulary.is_of_tiles() {
            name.parse().ok()
        } else {
            vocabulary.piece(name).or_else(in_other_case)
        };
        found.ok_or_else(|| no_piece(name).into())
    }

    pub fn named(&mut self, name: &str, legs: &[Leg], may_split: bool) -> Played {
        let piece = self.piece_named(name)?;
        if self.vocabulary.is_of_tiles() {
            return match *legs {
                [(way, 1)] => self.tile(piece, Some(way)),
                _ => Err(format!("tile {piece} can only slide one cell").into()),
            };
        }
        if legs.iter().map(|leg| leg.1).sum::<usize>() > LONGEST_ROUTE {
            return Err(format!("the route has more than {LONGEST_ROUTE} cells").into());
        }
        let mut route: SmallVec<[_; 16]> =
            legs.iter().flat_map(|&(way, cells)| std::iter::repeat_n(way, cells)).collect();
        let cells_to_exit = self.cells_to_exit(piece, &route);
        route.truncate(cells_to_exit.unwrap_or(usize::MAX));
        let metric = self.metric;
        for part in route.chunk_by(|&one, &next| !may_split || metric.allows(&[one, next])) {
            self.block(piece, part)?;
        }
        self.has_red_car_left |= cells_to_exit.is_some();
        Ok(())
    }

    pub fn signed(&mut self, name: &str, cells: isize) -> Played {
        let piece = self.piece_named(name)?;
        let Game::Blocks(board, ..) = self.game else { unreachable!("only blocks take signs") };
        let piece = &board.pieces[piece];
        let onward = match piece.sign_axis() {
            _ if cells == 0 => return Err(format!("{} does not move", piece.label).into()),
            Some(Axis::Horizontal) => Direction::Right,
            Some(Axis::Vertical) => Direction::Down,
            None => {
                return Err(format!(
                    "{} has no axis, so a sign does not say which way it goes",
                    piece.label
                )
                .into());
            }
        };
        let way = if cells > 0 { onward } else { onward.opposite() };
        self.named(name, &[(way, cells.unsigned_abs().min(MAX_SIDE))], true)
    }

    /// If the route drives Rush Hour's red car out by the exit, how much of it is on the board.
    fn cells_to_exit(&self, piece: usize, route: &[Direction]) -> Option<usize> {
        let Game::Blocks(board, position, _) = &self.game else { return None };
        let [exit] = &board.targets[..] else { return None };
        let is_red_car = board.has_cars && board.pieces[piece].role.is_some();
        let way = *route.first().filter(|_| is_red_car && Metric::Line.allows(route))?;
        let is_at_edge = exit
            .shape
            .cells(board.size, exit.anchor)
            .any(|cell| board.size.step(cell, way).is_none());
        let anchors = std::iter::successors(Some(position.anchors()[piece]), |&cell| {
            board.size.step(cell, way)
        });
        let is_open = is_at_edge && board.pieces[piece].mobility.may_slide(way);
        anchors.take(route.len()).position(|anchor| anchor == exit.anchor).filter(|_| is_open)
    }

    fn block(&mut self, piece: usize, route: &[Direction]) -> Played {
        let Game::Blocks(board, position, _) = &mut self.game else {
            unreachable!("only blocks have routes")
        };
        let cell = position.anchors()[piece];
        let bad = |cause| BadMove { cause, cell: Some(cell), way: route.first().copied() };
        if self.has_red_car_left {
            return Err(bad("the red car has left already".to_owned()));
        }
        position.play(&BlockMove { piece, route: route.into() }, self.metric).map_err(bad)?;
        if position.piece_on(cell).is_none() {
            self.blank = self.blank.and(Some(cell));
        }
        self.last = Some((piece, route[0]));
        self.moves += 1;
        if let Some(visit) = &mut self.visit {
            visit(Move::Block { label: board.pieces[piece].label.clone(), route: route.to_vec() });
        }
        Ok(())
    }

    /// Makes the move that leads to a drawn position, unless that is the present one.
    pub fn go_to(&mut self, drawing: &Drawing) -> Played {
        let no_move =
            || BadMove::from("no one move leads to the position that is drawn".to_owned());
        match &self.game {
            Game::Tiles(_, position) => {
                let shown: Vec<_> = drawing.iter().map(|tile| tile.unwrap_or(0)).collect();
                let blank = drawing.iter().position(Option::is_none).ok_or_else(no_move)?;
                let tile = position.tile_on(blank);
                let mut next = position.clone();
                if tile != 0 {
                    next.play(tile, Metric::Multi).map_err(|_| no_move())?;
                }
                match tile {
                    _ if !next.tiles().into_iter().map(usize::from).eq(shown) => Err(no_move()),
                    0 => Ok(()),
                    tile => self.tile(tile.into(), None),
                }
            }
            Game::Blocks(board, position, _) => {
                let is_changed = |&cell: &usize| drawing[cell] != position.piece_on(cell);
                let Some(cell) = (0..drawing.len()).find(is_changed) else { return Ok(()) };
                let piece =
                    position.piece_on(cell).or(drawing[cell]).expect("one of them is a piece");
                let anchor =
                    drawing.iter().position(|&own| own == Some(piece)).ok_or_else(no_move)?;
                let mut reach = Reach::new(board);
                if !reach.explore(position, piece, self.metric).contains(&anchor) {
                    return Err(no_move());
                }
                let mut next = position.clone();
                next.put(piece, anchor);
                if (0..drawing.len()).any(|cell| drawing[cell] != next.piece_on(cell)) {
                    return Err(no_move());
                }
                self.block(piece, &reach.route_to(anchor))
            }
        }
    }
}
