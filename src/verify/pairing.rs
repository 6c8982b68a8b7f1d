//! Which answers are for which board.

use foldhash::HashMap;

use super::Claim;
use crate::input::Entry;
use crate::puzzle::excerpt;

pub(crate) struct Paired {
    /// For each board, its answers.
    pub by_board: Vec<Vec<Claim>>,
    /// Answers that are for no board. The text of each says why.
    pub strays: Vec<Claim>,
}

/// By id where both sides have ids, else by the index that an answer gives, else by its place.
pub(crate) fn pair(claims: Vec<Claim>, boards: &[Entry]) -> Paired {
    let mut with_id: HashMap<&str, Vec<usize>> = HashMap::default();
    if claims.iter().any(|claim| claim.id.is_some()) {
        for (number, board) in boards.iter().enumerate() {
            board.id.iter().for_each(|id| with_id.entry(id).or_default().push(number));
        }
    }
    let mut paired = Paired { by_board: vec![Vec::new(); boards.len()], strays: Vec::new() };
    for (place, claim) in claims.into_iter().enumerate() {
        let stated = claim.index.map(|index| index.wrapping_sub(1));
        let is_free = |&board: &usize| paired.by_board[board].is_empty();
        let board = match claim.id.as_deref().filter(|_| !with_id.is_empty()) {
            Some(id) => match with_id.get(id).map(Vec::as_slice) {
                None => Err(format!("no board has the id {}", excerpt(id))),
                // Boards that share an id take its answers in turn.
                Some(sharing) => Ok(stated
                    .filter(|board| sharing.contains(board))
                    .or_else(|| sharing.iter().copied().find(is_free))
                    .unwrap_or(sharing[0])),
            },
            None => match stated.unwrap_or(place) {
                board if board >= boards.len() => {
                    Err("there are more answers than boards".to_owned())
                }
                board if !with_id.is_empty() && boards[board].id.is_some() => {
                    Err("the answer has no id, though others do".to_owned())
                }
                board if !is_free(&board) => {
                    Err(format!("there is one record too many, for board {}", board + 1))
                }
                board => Ok(board),
            },
        };
        match board {
            Ok(board) if is_free(&board) => paired.by_board[board] = vec![claim],
            Ok(board) => paired.by_board[board].push(claim),
            Err(cause) => paired.strays.push(Claim { text: claim.text.and(Err(cause)), ..claim }),
        }
    }
    paired
}
