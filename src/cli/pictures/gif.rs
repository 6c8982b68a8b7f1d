//! An animated GIF. After the first frame, each holds only the area that has changed.

use std::io::Write;
use std::time::Duration;

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::raster::{Area, Canvas, palette};
use crate::output::picture::Scene;

const MOST_FRAMES_A_STEP: u32 = 4;
/// A GIF's unit of time.
const TICK: Duration = Duration::from_millis(10);
/// Browsers slow down any frame that has fewer ticks.
const LEAST_TICKS: u32 = 2;
/// The ticks for which the start stands still, and half those of the end.
const PAUSE: u32 = 120;

fn including(area: Option<Area>, more: Area) -> Option<Area> {
    let [low, high] = area.unwrap_or(more);
    Some([
        [0, 1].map(|axis| low[axis].min(more[0][axis])),
        [0, 1].map(|axis| high[axis].max(more[1][axis])),
    ])
}

fn frame(canvas: &Canvas, [low, high]: Area, ticks: u32) -> Frame<'static> {
    let extent = [0, 1].map(|axis| high[axis] - low[axis]);
    let frame = Frame::from_indexed_pixels(
        extent[0] as u16,
        extent[1] as u16,
        canvas.pixels([low, high]),
        None,
    );
    Frame {
        left: low[0] as u16,
        top: low[1] as u16,
        delay: ticks.try_into().unwrap_or(u16::MAX),
        ..frame
    }
}

/// `delay` is the time of one step. Steps too quick for a frame each share frames.
pub(crate) fn draw(scene: &Scene, delay: Duration, out: impl Write) -> Result<(), EncodingError> {
    let mut canvas = Canvas::new(scene);
    let [width, height] = canvas.extent();
    let mut encoder = Encoder::new(out, width as u16, height as u16, &palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_frame(&frame(&canvas, [[0, 0], canvas.extent()], PAUSE))?;

    let frames = (delay.div_duration_f64(LEAST_TICKS * TICK) as u32).clamp(1, MOST_FRAMES_A_STEP);
    let mut changed = None;
    let mut unshown = Duration::ZERO;
    let mut counted = 0;
    for (number, step) in (1..).zip(&scene.steps) {
        if counted != step.number {
            counted = step.number;
            changed = including(changed, canvas.count(step.number));
        }
        for part in 0..frames {
            let pixels = |parts: u32| canvas.cell * parts as i32 / frames as i32;
            let distance = pixels(part + 1) - pixels(part);
            let with_figures = |canvas: &Canvas, area| {
                step.figures.iter().map(|&figure| canvas.bounds(figure)).fold(area, including)
            };
            changed = with_figures(&canvas, changed);
            canvas.slide(&step.figures, step.way.offset().map(|way| way * distance));
            changed = with_figures(&canvas, changed);
            unshown += delay / frames;
            let is_last = (number, part + 1) == (scene.steps.len(), frames);
            let ticks = (unshown.as_millis() / TICK.as_millis()) as u32;
            if let Some(area) = changed.take_if(|_| is_last || ticks >= LEAST_TICKS) {
                let shown = if is_last { 2 * PAUSE } else { ticks };
                encoder.write_frame(&frame(&canvas, area, shown))?;
                unshown -= ticks * TICK;
            }
        }
    }
    encoder.into_inner().map(drop)
}
