//! One board in all the forms that the page shows: as a drawing, as text and as a draft.

use serde_json::json;

use super::draft::{Draft, Fault};
use super::{Reply, entries_of, has_tables, metric_for, metrics_of};
use crate::input::{Entry, Settings};
use crate::output::picture::View;
use crate::puzzle::{Board, NamedGoal, Puzzle, rush_hour::RUSH_HOUR};

/// The puzzle as a person would type it, a row a line, if that reads back as the same puzzle.
pub(super) fn typed(puzzle: &Puzzle) -> String {
    let line = puzzle.to_string();
    let grid = match &puzzle.board {
        Board::Tiles(board) => {
            let grid = |tiles| Vec::from_iter(board.grid_rows(tiles, true)).join("\n");
            match board.named_goal() {
                Some(NamedGoal::Last) => grid(&board.start),
                Some(goal) => format!("{}\n-> {}", grid(&board.start), <&str>::from(goal)),
                None => format!("{}\n->\n{}", grid(&board.start), grid(&board.goal)),
            }
        }
        Board::Blocks(_) if !line.contains('/') => {
            let rows = line.as_bytes().chunks(RUSH_HOUR.columns).map(String::from_utf8_lossy);
            Vec::from_iter(rows).join("\n")
        }
        Board::Blocks(_) => line
            .replace('/', "\n")
            .replace(" -> ", "\n->\n")
            .replace(" by ", "\nby ")
            .replace(" with ", "\nwith "),
    };
    if grid.parse::<Puzzle>().is_ok_and(|read| read == *puzzle) { grid } else { line }
}

pub(super) fn of_text(text: &str, metric: Option<&str>) -> Reply {
    let entries = entries_of(text.as_bytes(), &Settings::default());
    let entry = &entries[0];
    let (draft, fault) = match &entry.board {
        Ok(parsed) => (Draft::of(&parsed.puzzle), None),
        Err(error) => {
            let draft = Draft::of_grid(text, error.kind());
            // The draft's fault names cells, where the reader's may be a guess at what was meant.
            let fault = draft.as_ref().and_then(|draft| draft.build().err());
            (draft, Some(fault.unwrap_or_else(|| error.into())))
        }
    };
    reply(entry, draft, fault, entries.len(), metric)
}

pub(super) fn of_draft(draft: Draft, metric: Option<&str>) -> Reply {
    draft.check_size()?;
    match draft.build() {
        Ok(puzzle) => reply(&puzzle.into(), Some(draft), None, 1, metric),
        Err(fault) => reply(&Entry::for_empty_file(), Some(draft), Some(fault), 1, metric),
    }
}

fn reply(
    entry: &Entry,
    draft: Option<Draft>,
    fault: Option<Fault>,
    count: usize,
    metric: Option<&str>,
) -> Reply {
    let puzzle = entry.puzzle();
    let metrics = puzzle.map_or(&[][..], metrics_of);
    Ok(json!({
        "view": View::new(entry, None, puzzle.map(|puzzle| metric_for(puzzle, metric))),
        "text": puzzle.map(typed).or(draft.as_ref().map(Draft::grid)),
        "red": draft.as_ref().and_then(Draft::red_piece),
        "exit": draft.as_ref().and_then(Draft::exit),
        "draft": draft,
        "fault": fault,
        "count": count,
        "metrics": Vec::from_iter(metrics.iter().map(Into::<&str>::into)),
        "tables": puzzle.is_some_and(has_tables),
    }))
}
