//! Finds where the Java properties of one board end.

use std::sync::Arc;

use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::parse::rectangles::{self, KEYS};
use crate::input::prose::could_be_board;
use crate::input::settings::Settings;
use crate::input::stream::{Stream, Wait};

/// Which of [`KEYS`] the line sets. The first two are the lists of rectangles.
fn key_of(line: &Line) -> Option<usize> {
    let key = line.whole.trim_start().split(['=', ':', ' ', '\t']).next()?;
    KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))
}

/// Reads one board's properties, if `first` begins them. They end at a line that is none, or where
/// another pair of lists begins.
pub(in crate::input) fn read(
    stream: &mut Stream,
    first: &Line,
    settings: &Settings,
) -> Option<Entry> {
    key_of(first)?;
    let mut lines: Vec<Arc<Line>> = Vec::new();
    // Each key of ours, with the place of its line.
    let mut keys: Vec<(usize, usize)> = Vec::new();
    let has_both =
        |keys: &[(usize, usize)]| [0, 1].iter().all(|list| keys.iter().any(|key| key.0 == *list));
    let mut goes_on = false;
    let mut is_enough = settings.block_goal().is_some();
    loop {
        let wait = if is_enough && !goes_on { Wait::Briefly } else { Wait::Forever };
        let Some(line) = stream.line(first.index + lines.len(), wait) else { break };
        let is_comment = matches!(line.kind, Kind::Empty | Kind::Comment)
            || line.whole.trim_start().starts_with('#');
        let key = key_of(&line).filter(|_| !goes_on);
        let is_property = line.whole.contains(['=', ':'])
            && line.prefix().is_empty()
            && !could_be_board(line.text());
        if line.fault().is_some() || !(goes_on || is_comment || key.is_some() || is_property) {
            break;
        }
        goes_on = !is_comment && line.whole.ends_with('\\');
        lines.push(line);
        let Some(key) = key else { continue };
        // Only the last few keys can end a board, so a key that is set over and over costs little.
        if keys.len() > 8 && keys[keys.len() - 2..].iter().all(|last| last.0 == key) {
            keys.pop();
        }
        keys.push((key, lines.len() - 1));
        is_enough |= has_both(&keys);
        if let Some(mut at) =
            (1..keys.len()).rfind(|&at| has_both(&keys[at..]) && has_both(&keys[..at]))
        {
            // A size directly before the second board is that board's, unless sizes come last here.
            let ends_with_size =
                keys[0].0 < 2 && keys[..at].iter().skip_while(|key| key.0 < 2).count() <= 2;
            while keys[at - 1].0 >= 2 && !ends_with_size {
                at -= 1;
            }
            lines.truncate(keys[at].1);
            break;
        }
    }
    stream.pass(lines.last().map_or(first, |last| last));
    let text: String = lines.iter().flat_map(|line| [&line.whole, "\n"]).collect();
    Some(Entry::new(
        first.number,
        Layout::Grid,
        rectangles::of_properties(&text, first.number, settings),
    ))
}
