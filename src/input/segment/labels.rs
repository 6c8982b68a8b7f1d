//! Where a board that is drawn as rows of labels ends.

use super::board::{Context, Form, Found, Lines};
use super::line::{Kind, Line};
use super::lookahead::{Ahead, Lookahead, Wait};
use crate::input::cells::fields;
use crate::input::parse::{Drawing, KLOTSKI};
use crate::input::settings::{Dialect, Settings};
use crate::puzzle::rush_hour::RUSH_HOUR;
use crate::puzzle::{MAX_SIDE, Size};

/// The shape that boards have if they do not show another.
fn known_size(settings: &Settings) -> Option<Size> {
    let goal = settings.block_goal().and_then(|text| Drawing::of_text(text, 0).shown().ok()?);
    goal.or(settings.size).or(settings.size_line)
}

/// The grid that starts with `first`, unless that line stands alone.
pub(super) fn grid(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Option<Found> {
    let width = first.line.label_count().filter(|&width| width <= MAX_SIDE)?;
    let known = known_size(&context.settings);
    let usual = known.into_iter().chain([KLOTSKI, RUSH_HOUR]);
    let height = usual.clone().find(|size| size.columns == width).map(|size| size.rows);
    let is_board_wide = usual
        .map(Size::cells)
        .chain([9, 16, 25, 49, 64, 81])
        .any(|cells| cells.abs_diff(width) <= 1);
    let is_grid = context.settings.is(Dialect::Grid);
    let is_alone = !is_grid && context.is_board_alone(&first.line);
    let may_stand_alone = !is_grid && (is_alone || is_board_wide && height.is_none());
    let is_digits = !is_grid && first.line.lone_number().is_some();
    if (may_stand_alone || is_digits) && context.follows_like_line(&first.line) {
        return None;
    }

    let rows = gather(ahead, first, height.unwrap_or(width), may_stand_alone, context);
    let has_arrow = ahead
        .content(rows[rows.len() - 1].through, Wait::Briefly)
        .is_some_and(|next| context.begins_goal(&next.line));
    if rows.len() == 1 && (!has_arrow || may_stand_alone) {
        return None;
    }
    let mut read = |lines: Vec<Ahead>| context.read(ahead, &Lines { form: Form::Rows, lines });
    let whole = read(rows.clone());
    if whole.is_sound() {
        return Some(whole);
    }
    // Lines of dashes may be ruled lines, and grids of a usual height need no gap between them.
    let mut unruled = rows.clone();
    unruled.retain(|row| row.line.kind != Kind::Frame);
    let cuts = |rows: &[Ahead]| {
        let heights = height
            .into_iter()
            .chain([width])
            .filter(|height| !has_arrow && rows.len() >= 2 * height);
        heights.map(|height| rows[..height].to_vec()).collect::<Vec<_>>()
    };
    let is_ruled = unruled.len() < rows.len() && !unruled.is_empty();
    let others =
        is_ruled.then(|| unruled.clone()).into_iter().chain(cuts(&rows)).chain(cuts(&unruled));
    if let Some(sound) = others.map(&mut read).find(Found::is_sound) {
        return Some(sound);
    }
    let is_stream = || rows.iter().take(3).any(|row| context.is_board_alone(&row.line));
    if !has_arrow && (unruled.len() < 2 || may_stand_alone && is_stream()) {
        return None;
    }
    let cut = cuts(&rows).into_iter().next().filter(|_| height.is_some());
    Some(cut.map_or(whole, read))
}

fn gather(
    ahead: &mut Lookahead,
    first: &Ahead,
    height: usize,
    may_stand_alone: bool,
    context: &Context,
) -> Vec<Ahead> {
    let width = first.line.label_count().unwrap_or_default();
    let is_comment = |line: &Line| line.may_be_comment() && !line.text().trim_end().ends_with('#');
    let skips = |line: &Line| match line.kind {
        Kind::Frame => line.label_count() != Some(width),
        _ => !line.fits(width) && is_comment(line),
    };
    let (mut rows, mut is_spaced) = (vec![first.clone()], false);
    while rows.len() <= MAX_SIDE {
        let is_enough = may_stand_alone || rows.len() >= height;
        let is_doubtful = rows.len() == 1 && context.follows_line() || context.is_after_pause;
        let wait = if is_enough || is_doubtful { Wait::Briefly } else { Wait::Forever };
        let Some(next) = ahead.find(rows[rows.len() - 1].through, wait, skips) else { break };
        let line = &next.line;
        // Text may be double-spaced throughout.
        is_spaced |= rows.len() == 1
            && next.after_blank
            && !may_stand_alone
            && line.label_count() == Some(width);
        let is_ragged = || {
            let is_near = line.width().abs_diff(first.line.width()) <= 2;
            let is_drawn = super::line::could_be_board(first.line.text())
                || first.line.lone_number().is_some() && width > 2 && line.lone_number().is_some();
            rows.len() < height
                && is_near
                && (rows.len() > 1 || is_drawn && !first.line.may_be_comment())
                && !context.is_board_alone(line)
        };
        let fits =
            line.label_count() == Some(width) || line.fits(width) && !context.is_board_alone(line);
        // Numbers apart do not go on from rows that are each one word.
        let is_word = |row: &Ahead| fields(row.line.text(), 2).len() == 1;
        let is_tiles = line.numbers().is_some() && rows.len() >= height && rows.iter().all(is_word);
        let is_row = line.part.is_none()
            && !is_tiles
            && matches!(line.kind, Kind::Numbers(_) | Kind::Other | Kind::Frame);
        if next.after_blank != is_spaced || !is_row || !fits && !is_ragged() {
            break;
        }
        rows.push(next);
    }
    rows
}
