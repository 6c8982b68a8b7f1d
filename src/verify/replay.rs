//! Reads one answer, in any notation, and plays it as far as it is legal.

use super::drawings::{Part, Parts};
use super::lexer::{Token, Tokens, Verdict, Vocabulary, verdict};
use super::line::without_titles;
use super::player::{BadMove, Player, Visitor};
use crate::puzzle::notation::{not_a_move, runs};
use crate::puzzle::{Game, Metric, Notation, Puzzle, excerpt};
use crate::runtime::Cancel;

/// How an answer ends. Only what can be read whole is blamed on a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every move is legal.
    Played,
    /// So is every move, but the answer says that it has this many.
    Miscounted(usize),
    Illegal(BadMove),
    SaysUnsolvable,
    Unreadable(String),
}

pub(crate) struct Replay<'a> {
    pub ending: Ending,
    /// The legal moves, and the position after them.
    pub moves: usize,
    pub game: Game<'a>,
}

#[cfg(feature = "cli")]
impl Replay<'_> {
    pub fn solves(&self) -> bool {
        self.ending == Ending::Played && self.game.is_solved()
    }
}

/// How the moves of an answer are to be taken.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    /// Whose way a bare direction is, unless its sentence says.
    pub notation: Notation,
    pub metric: Metric,
    /// It cuts the replay short, whose result then means nothing.
    pub cancel: Option<&'a Cancel>,
}

/// What an answer's moves have been so far. Bare numbers and other moves do not mix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Unknown,
    Numbers,
    Directions,
    /// Directions, and then their count.
    Counted,
}

struct Reader<'a, 'v> {
    vocabulary: &'a Vocabulary<'a>,
    player: Player<'a, 'v>,
    notation: Notation,
    style: Style,
    /// The moves as they are written, some of which may stand for several.
    written: usize,
    is_several_a_line: bool,
    counts: Vec<usize>,
    /// After this, the rest is only read.
    bad_move: Option<BadMove>,
}

impl Reading<'_> {
    /// `visit` sees each legal move, even of an answer that turns out to be unreadable.
    pub fn replay<T>(
        self,
        text: &str,
        puzzle: &Puzzle,
        visit: Visitor,
        look: impl FnOnce(Replay) -> T,
    ) -> T {
        let vocabulary = Vocabulary::of(Some(puzzle)).until(self.cancel);
        let text = without_titles(text.trim(), &vocabulary);
        let mut reader = Reader {
            vocabulary: &vocabulary,
            player: Player::new(puzzle, &vocabulary, self.metric, visit),
            notation: self.notation,
            style: Style::Unknown,
            written: 0,
            is_several_a_line: false,
            counts: Vec::new(),
            bad_move: None,
        };
        let ending = match verdict(text) {
            Some(Verdict::Unsolvable) => Ending::SaysUnsolvable,
            Some(Verdict::SolvedAlready) => Ending::Played,
            None => reader.read(text).map_or_else(Ending::Unreadable, |()| reader.ending()),
        };
        let Player { moves, game, .. } = reader.player;
        look(match ending {
            Ending::Unreadable(_) => Replay { ending, moves: 0, game: Game::new(puzzle) },
            _ => Replay { ending, moves, game },
        })
    }

    /// The first `most` legal moves, and how the answer ends. An unreadable one has none.
    #[cfg(feature = "cli")]
    pub fn legal_moves(
        self,
        text: &str,
        puzzle: &Puzzle,
        most: usize,
    ) -> (Vec<crate::Move>, Ending) {
        let mut moves = Vec::new();
        let keep = &mut |step| moves.extend((moves.len() < most).then_some(step));
        let (legal, ending) =
            self.replay(text, puzzle, Some(keep), |replay| (replay.moves, replay.ending));
        moves.truncate(legal);
        (moves, ending)
    }
}

/// Whether the answer is the boards along its path. Between them, a lone number only counts them.
pub(super) fn is_path<'a>(parts: Parts<'a>, vocabulary: &'a Vocabulary<'a>) -> bool {
    let mut boards = 0;
    for part in parts {
        match part {
            Part::Drawn(drawings, _) => boards += drawings.len(),
            Part::Text(text) => {
                let mut said =
                    Tokens::new(text, vocabulary).filter(|token| !matches!(token, Token::Count(_)));
                let is_caption = matches!(
                    said.next(),
                    None | Some(Token::Number { is_alone_on_line: true, .. })
                );
                if !is_caption || said.next().is_some() {
                    return false;
                }
            }
        }
    }
    boards > 1
}

impl<'a, 'v> Reader<'a, 'v> {
    /// Fails with what cannot be read.
    fn read(&mut self, text: &'a str) -> Result<(), String> {
        let parts = Parts::new(text, self.vocabulary);
        let is_path = parts.has_drawings() && is_path(parts.clone(), self.vocabulary);
        let mut has_drawing = false;
        for part in parts {
            match part {
                Part::Drawn(drawings, _) if is_path => {
                    for drawing in &drawings {
                        self.play(|player| player.go_to(drawing));
                    }
                }
                Part::Drawn(..) => has_drawing = true,
                Part::Text(text) => {
                    let is_said = |token: &Token| !is_path || matches!(token, Token::Count(_));
                    let mut tokens = Tokens::new(text, self.vocabulary).filter(is_said).peekable();
                    while let Some(token) = tokens.next() {
                        self.take(token, tokens.peek())?;
                    }
                }
            }
        }
        if has_drawing && self.written == 0 && !self.player.game.is_solved() {
            return Err("the answer draws a board, but gives no moves".to_owned());
        }
        Ok(())
    }

    fn ending(&mut self) -> Ending {
        let is_wrong = |count: &&usize| ![self.player.moves, self.written].contains(count);
        match (self.bad_move.take(), self.counts.iter().find(is_wrong)) {
            (Some(bad_move), _) => Ending::Illegal(bad_move),
            (None, Some(&count)) => Ending::Miscounted(count),
            (None, None) => Ending::Played,
        }
    }

    #[inline]
    fn play(&mut self, make: impl FnOnce(&mut Player<'a, 'v>) -> Result<(), BadMove>) {
        self.written += 1;
        if self.bad_move.is_none() {
            self.bad_move = make(&mut self.player).err();
        }
    }

    fn take(&mut self, token: Token, next: Option<&Token>) -> Result<(), String> {
        let notation = self.notation;
        match token {
            Token::Number { value, is_alone_on_line } => {
                return self.number(value, is_alone_on_line, next);
            }
            Token::Count(count) => {
                self.counts.push(count);
                return Ok(());
            }
            Token::Aside(text) => return self.aside(text),
            Token::Unreadable(word) => return Err(not_a_move(word)),
            Token::Way((way, _), _) if !self.vocabulary.has_one_blank => {
                return Err(format!("`{}` does not say which piece moves", way.name()));
            }
            Token::Way(leg, mover) => {
                self.play(|player| player.direction(leg, mover.unwrap_or(notation)))
            }
            Token::Letters(letters, mover) => {
                let vocabulary = self.vocabulary;
                for leg in runs(letters)?.take_while(|_| !vocabulary.is_cancelled()) {
                    self.play(|player| player.direction(leg, mover.unwrap_or(notation)));
                }
            }
            Token::Named { name, legs, may_split } => {
                self.play(|player| player.named(name, &legs, may_split))
            }
            Token::Signed(name, cells) => self.play(|player| player.signed(name, cells)),
        }
        match std::mem::replace(&mut self.style, Style::Directions) {
            Style::Unknown | Style::Directions => Ok(()),
            Style::Numbers | Style::Counted => Err(MIXED.to_owned()),
        }
    }

    /// A number is a tile, unless it stands before or after moves that are written in another way.
    fn number(&mut self, value: usize, is_alone: bool, next: Option<&Token>) -> Result<(), String> {
        let is_count = match (self.style, next) {
            (Style::Counted, _) => return Err(MIXED.to_owned()),
            (Style::Directions, _) => {
                self.style = Style::Counted;
                true
            }
            (Style::Unknown, None) => value == 0,
            (Style::Unknown, Some(Token::Letters(..) | Token::Way(..))) => true,
            (
                Style::Unknown,
                Some(
                    Token::Number { is_alone_on_line: true, .. }
                    | Token::Count(_)
                    | Token::Aside(_),
                ),
            ) => false,
            (Style::Unknown, Some(_)) => is_alone,
            // A long line may also have been broken before its last tile.
            (Style::Numbers, next) => {
                let is_below_answer = is_alone && next.is_none() && self.is_several_a_line;
                is_below_answer && value == self.player.moves && self.player.game.is_solved()
            }
        };
        if is_count {
            self.counts.push(value);
            return Ok(());
        }
        if !self.vocabulary.is_of_tiles() {
            return Err(not_a_move(&value.to_string()));
        }
        self.style = Style::Numbers;
        self.is_several_a_line = !is_alone;
        self.play(|player| player.tile(value, None));
        Ok(())
    }

    /// Brackets after a move may count the moves, or say that move again.
    fn aside(&mut self, text: &str) -> Result<(), String> {
        let last = self.player.last;
        let is_last_piece = |piece| last.is_some_and(|last| last.0 == piece);
        let is_last_way = |way| last.is_some_and(|last| [last.1, last.1.opposite()].contains(&way));
        for token in Tokens::new(text, self.vocabulary) {
            let says_it_again = match token {
                Token::Unreadable(word) => return Err(not_a_move(word)),
                Token::Number { value, .. }
                    if self.vocabulary.is_of_tiles() && is_last_piece(value) =>
                {
                    true
                }
                Token::Count(value) | Token::Number { value, .. } => {
                    self.counts.push(value);
                    true
                }
                Token::Way((way, 1), _) => is_last_way(way),
                Token::Letters(letter, _) => {
                    letter.len() == 1 && runs(letter)?.all(|leg| is_last_way(leg.0))
                }
                Token::Named { name, .. } | Token::Signed(name, _) => {
                    self.player.piece_named(name).is_ok_and(is_last_piece)
                }
                Token::Way(..) | Token::Aside(_) => false,
            };
            if !says_it_again && self.bad_move.is_none() {
                return Err(format!("{} in brackets is not the move before it", excerpt(text)));
            }
        }
        Ok(())
    }
}

const MIXED: &str = "the answer mixes bare numbers with other moves";
