//! Java properties: where one board's end.

use crate::input::context::Context;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Lookahead, Wait};
use crate::input::parse::rectangles::{self, KEYS};
use crate::input::wording::could_be_board;

/// Which of [`KEYS`] the line sets.
fn key_of(line: &Line) -> Option<usize> {
    let key = line.whole.trim_start().split(['=', ':', ' ', '\t']).next()?;
    KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))
}

/// One board's properties, and how many lines they take. They end at a line that is none, or where another pair of lists begins.
pub(in crate::input) fn read(
    ahead: &mut Lookahead,
    first: &Line,
    context: &Context,
) -> Option<(Entry, usize)> {
    key_of(first)?;
    // The text up to each key of ours, the lines that it takes, and the key.
    let mut text = String::new();
    let mut keys = Vec::new();
    let mut through = 0;
    let has_both = |keys: &[(usize, usize, usize)]| {
        [0, 1].iter().all(|list| keys.iter().any(|key| key.2 == *list))
    };
    let mut goes_on = false;
    loop {
        let is_enough = has_both(&keys) || context.settings.block_goal().is_some();
        let Some(line) =
            ahead.peek(through, if is_enough && !goes_on { Wait::Briefly } else { Wait::Forever })
        else {
            break;
        };
        let is_comment = matches!(line.kind, Kind::Blank | Kind::Comment)
            || line.kind == Kind::Heading && line.is_doubtful
            || line.whole.trim_start().starts_with('#');
        let key = key_of(&line).filter(|_| !goes_on);
        let is_property =
            line.whole.contains(['=', ':']) && line.part.is_none() && !could_be_board(line.text());
        if line.fault().is_some() || !(goes_on || is_comment || key.is_some() || is_property) {
            break;
        }
        keys.extend(key.map(|key| (text.len(), through, key)));
        text.extend([&line.whole, "\n"]);
        through += 1;
        goes_on = !is_comment && line.whole.ends_with('\\');
        let is_second_board = |&at: &usize| has_both(&keys[..at]) && has_both(&keys[at..]);
        if let Some(mut at) = (1..keys.len()).rfind(is_second_board) {
            // A size directly before the second board is that board's, unless sizes come last here.
            let ends_with_size =
                keys[0].2 < 2 && keys[..at].iter().skip_while(|key| key.2 < 2).count() <= 2;
            while keys[at - 1].2 >= 2 && !ends_with_size {
                at -= 1;
            }
            text.truncate(keys[at].0);
            through = keys[at].1;
            break;
        }
    }
    let board = rectangles::of_properties(&text, first.number, &context.settings);
    Some((Entry::new(first.number, Layout::Grid, board), through.max(1)))
}
