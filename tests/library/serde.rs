//! With the `serde` feature, puzzles, moves and the like are stored as the text that they print.

use slidesolve::{Metric, Move, Puzzle};

#[test]
fn a_saved_game_comes_back() {
    let json = r#"["A./.. -> ../.A",["A:RD"],"piece"]"#;
    let game: (Puzzle, Vec<Move>, Metric) = serde_json::from_str(json).unwrap();
    assert_eq!(game.0.replay(game.1.clone()), Ok(()));
    assert_eq!(serde_json::to_string(&game).unwrap(), json);
}
