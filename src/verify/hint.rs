//! Finds the flag under which a wrong answer would be right.

use super::moves::has_letters;
use super::{Claim, Judge, replay_text};
use crate::puzzle::{Board, Metric, Notation, Puzzle};

impl Judge<'_> {
    /// The flag under which a wrong answer to a tile board would be right, for a user of the command.
    pub fn hint(&self, puzzle: &Puzzle, claim: &Claim) -> Option<String> {
        let text = claim.text.as_ref().ok().filter(|_| matches!(puzzle.board, Board::Tiles(_)))?;
        let metric = self.metric(puzzle, claim);
        let solves = |notation, metric| replay_text(text, puzzle, notation, metric).is_ok();
        let opposite =
            if self.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        if solves(self.notation, metric) {
            None
        } else if has_letters(text) && solves(opposite, metric) {
            Some(format!(
                "read the opposite way, as the moves of the {0}, the letters solve it: use --notation {0}",
                <&str>::from(opposite)
            ))
        } else {
            solves(self.notation, Metric::Multi).then(|| {
                "as pushes of several tiles, the moves solve it: use --metric multi".to_owned()
            })
        }
    }
}
