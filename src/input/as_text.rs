//! With the `serde` feature, puzzles, moves and the like are stored as the text that they print.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::input::stored_puzzle;
use crate::puzzle::{Metric, Move, Puzzle, Rule};

macro_rules! as_text {
    ($($kind:ty: $parse:expr),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Puzzle: stored_puzzle, Move: str::parse, Metric: str::parse, Rule: str::parse);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_game_comes_back() {
        let json = r#"["A./.. -> ../.A",["A:RD"],"piece"]"#;
        let game: (Puzzle, Vec<Move>, Metric) = serde_json::from_str(json).unwrap();
        assert_eq!(game.0.replay(game.1.clone()), Ok(()));
        assert_eq!(serde_json::to_string(&game).unwrap(), json);
    }
}
