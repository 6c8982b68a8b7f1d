//! An SVG that animates itself, without a script, so it plays wherever an image does.

use std::io::{self, Write};
use std::time::Duration;

use super::scene::{
    BORDER, CELL, Colour, FLOOR, FRAME, Figure, GATE, INK, PAINTS, RADIUS, Scene, core_of,
    mark_colour,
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

fn outline(figure: &Figure, colour: Colour) -> String {
    let path: String = core_of(&figure.cells)
        .iter()
        .map(|[left, top, right, bottom]| format!("M{left} {top}H{right}V{bottom}H{left}z"))
        .collect();
    format!(r#"<path d="{path}" fill="{0}" stroke="{0}"/>"#, hex(colour))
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
    let steps = (PAUSE..).zip(&scene.steps);
    for (tick, step, &figure) in
        steps.flat_map(|(tick, step)| step.figures.iter().map(move |figure| (tick, step, figure)))
    {
        let track = &mut tracks[figure];
        let (since, [x, y]) = track[track.len() - 1];
        track.extend((since < tick).then_some((tick, [x, y])));
        track.push((tick + 1, [x + step.by[0] * CELL, y + step.by[1] * CELL]));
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
    format!(
        r#"<animateTransform attributeName="transform" type="translate" dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
        delay.as_millis().max(1) * ticks as u128,
        times.join(";"),
        places.join(";"),
    )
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
            height - 2 * BORDER,
            hex(FLOOR)
        ),
    ];
    for (cells, colour) in [(&scene.walls, FRAME), (&scene.gates, GATE)]
        .into_iter()
        .filter(|floor| !floor.0.is_empty())
    {
        let path: String = cells
            .iter()
            .map(|[x, y]| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x * CELL, y * CELL))
            .collect();
        lines.push(format!(r#"<path d="{path}" fill="{0}" stroke="{0}"/>"#, hex(colour)));
    }
    lines.push(format!(
        r#"<g stroke-width="{}" stroke-linejoin="round" fill="{}" font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle">"#,
        2 * RADIUS,
        hex(INK),
    ));
    lines.extend(scene.marks.iter().map(|mark| outline(mark, mark_colour())));
    writeln!(out, "{}", lines.join("\n"))?;
    for (figure, track) in scene.figures.iter().zip(tracks(scene)) {
        let motion = motion(track, scene.steps.len() + 3 * PAUSE, delay);
        writeln!(out, "<g>{}{}{motion}</g>", outline(figure, PAINTS[figure.paint]), label(figure))?;
    }
    out.write_all(b"</g>\n</svg>\n")
}
