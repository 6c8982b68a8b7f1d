//! An SVG that animates itself, without a script, so it plays wherever an image does.

use std::io::{self, Write};
use std::time::Duration;

use super::decor::{OUTLINE, Rectangle};
use super::scene::{
    BORDER, CELL, Colour, FLOOR, FRAME, Figure, INK, PAINTS, RADIUS, Scene, core_of, mark_colour,
};
use crate::puzzle::Puzzle;

impl Puzzle {
    /// A picture of the position, as `slidesolve show --still` draws it.
    ///
    /// ```
    /// let svg = "1 2/0 3".parse::<slidesolve::Puzzle>()?.to_svg();
    /// assert!(svg.starts_with("<svg") && svg.contains(">3</text>"));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let mut svg = Vec::new();
        draw(&Scene::new(self, &self.no_moves()), Duration::ZERO, &mut svg)
            .expect("memory takes any text");
        String::from_utf8(svg).expect("it was written as text")
    }
}

/// The steps' worth of time for which the start, and then the goal, stand still.
const PAUSE: usize = 5;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn path(rectangles: &[Rectangle]) -> String {
    rectangles
        .iter()
        .map(|[left, top, right, bottom]| format!("M{left} {top}H{right}V{bottom}H{left}z"))
        .collect()
}

fn filled(rectangles: &[Rectangle], colour: Colour) -> String {
    format!(r#"<path d="{}" fill="{}"/>"#, path(rectangles), hex(colour))
}

fn outline(figure: &Figure, colour: Colour) -> String {
    format!(r#"<path d="{}" fill="{1}" stroke="{1}"/>"#, path(&core_of(&figure.cells)), hex(colour))
}

/// A column of all the counts, which jumps past a window that shows one.
fn counter(scene: &Scene, ticks: usize, delay: Duration) -> String {
    let [width, height] = scene.extent();
    let line = scene.counter_height();
    let mut texts = String::new();
    let mut times = vec!["0".to_owned()];
    let mut places = vec!["0 0".to_owned()];
    for number in 0..=scene.moves {
        let y = number as i32 * line + line * 2 / 3;
        texts += &format!(r#"<text x="50%" y="{y}">{}</text>"#, scene.counter_text(number));
    }
    for (tick, step) in (PAUSE..).zip(&scene.steps) {
        if step.number == times.len() {
            times.push((tick as f32 / ticks as f32).to_string());
            places.push(format!("0 -{}", step.number as i32 * line));
        }
    }
    format!(
        r#"<svg x="-{BORDER}" y="{}" width="{width}" height="{line}" font-size="{}" fill="{}"><g>{texts}{}</g></svg>"#,
        height - line - BORDER * 3 / 2,
        line * 2 / 3,
        hex(OUTLINE),
        animation(&times, &places, "discrete", ticks, delay),
    )
}

fn animation(
    times: &[String],
    places: &[String],
    mode: &str,
    ticks: usize,
    delay: Duration,
) -> String {
    format!(
        r#"<animateTransform attributeName="transform" type="translate" calcMode="{mode}" dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
        delay.as_millis().max(1) * ticks as u128,
        times.join(";"),
        places.join(";"),
    )
}

fn label(figure: &Figure) -> String {
    let [x, y] = figure.label_point();
    let size = (84 / figure.label.chars().count().max(1)).clamp(6, 28);
    let text = crate::output::xml_text(&figure.label);
    format!(r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}">{text}</text>"#)
}

/// For each figure, the ticks at which it starts or ends a step, and where it is then.
fn tracks(scene: &Scene) -> Vec<Vec<(usize, [i32; 2])>> {
    let mut tracks = vec![vec![(0, [0, 0])]; scene.figures.len()];
    for (tick, step) in (PAUSE..).zip(&scene.steps) {
        for &figure in &step.figures {
            let track = &mut tracks[figure];
            let (since, [x, y]) = track[track.len() - 1];
            if since < tick {
                track.push((tick, [x, y]));
            }
            track.push((
                tick + 1,
                [x + step.way.offset()[0] * CELL, y + step.way.offset()[1] * CELL],
            ));
        }
    }
    tracks
}

fn motion(mut track: Vec<(usize, [i32; 2])>, ticks: usize, delay: Duration) -> String {
    if track.len() == 1 {
        return String::new();
    }
    track.push((ticks, track[track.len() - 1].1));
    let times: Vec<_> =
        track.iter().map(|(tick, _)| (*tick as f32 / ticks as f32).to_string()).collect();
    let places: Vec<_> = track.iter().map(|(_, [x, y])| format!("{x} {y}")).collect();
    animation(&times, &places, "linear", ticks, delay)
}

/// `delay` is the time of one step.
pub(crate) fn draw(scene: &Scene, delay: Duration, mut out: impl Write) -> io::Result<()> {
    let [width, height] = scene.extent();
    let [wide, high] = [width, height].map(|units| units * scene.cell_pixels() / CELL);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="-{BORDER} -{BORDER} {width} {height}" role="img">"#
        ),
        format!(
            "<title>A {} sliding puzzle, with {} moves played</title>",
            scene.size, scene.moves
        ),
        format!(
            r#"<rect x="-{BORDER}" y="-{BORDER}" width="{width}" height="{height}" rx="{}" fill="{}"/>"#,
            BORDER + RADIUS,
            hex(FRAME)
        ),
        format!(
            r#"<rect width="{}" height="{}" rx="{RADIUS}" fill="{}"/>"#,
            width - 2 * BORDER,
            height - 2 * BORDER - scene.counter_height(),
            hex(FLOOR)
        ),
    ];
    lines.extend(scene.ground().iter().map(|(colour, rectangles)| filled(rectangles, *colour)));
    lines.push(format!(
        r#"<g stroke-width="{}" stroke-linejoin="round" fill="{}" font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle">"#,
        2 * RADIUS,
        hex(INK),
    ));
    lines.extend(scene.marks.iter().map(|mark| outline(mark, mark_colour())));
    writeln!(out, "{}", lines.join("\n"))?;
    let ticks = scene.steps.len() + 3 * PAUSE;
    for (figure, track) in scene.figures.iter().zip(tracks(scene)) {
        let motion = motion(track, ticks, delay);
        writeln!(out, "<g>{}{}{motion}</g>", outline(figure, PAINTS[figure.paint]), label(figure))?;
    }
    if !scene.marks.is_empty() {
        writeln!(out, "{}", filled(&scene.goal_dashes(), OUTLINE))?;
    }
    if scene.moves > 0 {
        writeln!(out, "{}", counter(scene, ticks, delay))?;
    }
    out.write_all(b"</g>\n</svg>\n")
}
