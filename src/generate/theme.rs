//! The kinds of board that a pack can be made of.

use crate::input::{Settings, only_entry};
use crate::puzzle::rush_hour::RUSH_HOUR;
use crate::puzzle::{NamedGoal, Puzzle, PuzzleError, Size};

#[derive(Clone)]
pub(crate) enum Theme {
    Klotski,
    RushHour { side: usize, walls: usize },
    Like(Puzzle),
}

/// A theme as a user names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Tiles(Size),
    Klotski,
    RushHour,
}

impl std::str::FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "klotski" => Ok(Self::Klotski),
            "rush-hour" => Ok(Self::RushHour),
            size => size
                .parse()
                .map(Self::Tiles)
                .map_err(|fault| format!("{fault}; or `klotski` or `rush-hour`")),
        }
    }
}

impl Kind {
    /// Tiles take their goal from the settings, and Rush Hour its size.
    pub fn theme(self, settings: &Settings, walls: usize) -> Result<Theme, PuzzleError> {
        match self {
            Self::Klotski => Ok(Theme::Klotski),
            Self::RushHour => match settings.size.unwrap_or(RUSH_HOUR) {
                size if size.rows != size.columns || !(5..=8).contains(&size.rows) => {
                    Err("Rush Hour is made on a square, from 5x5 to 8x8".into())
                }
                size if walls > size.rows => {
                    Err("there can be no more walls than a side has cells".into())
                }
                size => Ok(Theme::RushHour { side: size.rows, walls }),
            },
            Self::Tiles(size) => {
                let sample = Puzzle::tiles(size.rows, size.columns, &NamedGoal::Last.tiles(size))?;
                let settings = Settings { goal: settings.goal.clone(), ..Settings::default() };
                let board = only_entry(&sample.to_string(), &settings).board;
                Ok(Theme::Like(
                    board.map_err(|fault| fault.within("the goal does not fit"))?.puzzle,
                ))
            }
        }
    }
}
