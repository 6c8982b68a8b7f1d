//! Finds the flag under which a wrong answer would be right.

use super::{Claim, Fault, Judge, Reading, Score};
use crate::puzzle::{Metric, Notation, Puzzle};

impl Judge<'_> {
    /// Adds that flag to the error, for a user of the command.
    pub fn add_hint(&self, score: &mut Score, puzzle: &Puzzle, claim: &Claim) {
        if !matches!(score.fault, Some(Fault::IllegalMove | Fault::NotAtGoal))
            || !puzzle.has_one_blank()
        {
            return;
        }
        let Some(text) = score.answer_in(claim) else { return };
        let solves =
            |reading: Reading| reading.replay(text, puzzle, None, |replay| replay.solves());
        let given = self.reading(puzzle, claim);
        let notation =
            if self.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        let hint = if solves(Reading { notation, ..given }) {
            format!(
                "; read the opposite way, as the moves of the {0}, the letters solve it: use --notation {0}",
                <&str>::from(notation)
            )
        } else if solves(Reading { metric: Metric::Multi, ..given }) {
            "; as pushes of several tiles, the moves solve it: use --metric multi".to_owned()
        } else {
            return;
        };
        score.error.get_or_insert_default().push_str(&hint);
    }
}
