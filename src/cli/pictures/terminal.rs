//! Frames of coloured text.

use console::{Alignment, Style, measure_text_width, pad_str};

use crate::output::picture::scene::{
    Colour, FLOOR, FRAME, GATE, INK, PAINTS, Scene, has_cell, mark_colour,
};

/// The nearest of the 256 colours that nearly every terminal has.
fn nearest(colour: Colour) -> u8 {
    let level = |value: u8| value.saturating_sub(35) / 40;
    let brightest = colour.into_iter().max().unwrap_or(0);
    if brightest < 0x60 {
        232 + colour[1] / 10
    } else {
        16 + 36 * level(colour[0]) + 6 * level(colour[1]) + level(colour[2])
    }
}

/// The lines of the frame after so many `steps`. A cell is a line high, and a gap parts it from
/// other figures' cells.
pub(crate) fn frame_after(scene: &Scene, steps: usize) -> Vec<String> {
    let mut shifts = vec![[0, 0]; scene.figures.len()];
    let played = &scene.steps[..steps];
    for step in played {
        for &figure in &step.figures {
            shifts[figure] = [0, 1].map(|axis| shifts[figure][axis] + step.way.offset()[axis]);
        }
    }
    let mut lines = frame(scene, &shifts);
    if scene.moves > 0 {
        let number = played.last().map_or(0, |step| step.number);
        lines.push(format!("Move {number} of {}", scene.moves));
    }
    lines
}

#[derive(Clone, Copy)]
struct Patch<'a> {
    colour: Colour,
    label: &'a str,
}

/// Cells are at odd places, and the gaps between them at even ones.
struct Patches<'a>(Vec<Vec<Patch<'a>>>);

impl<'a> Patches<'a> {
    /// Paints each cell, and the gaps right of it and below it that lie within the figure.
    fn paint(&mut self, cells: &[[i32; 2]], shift: [i32; 2], colour: Colour) {
        for &[x, y] in cells {
            let has = |right, down| has_cell(cells, [x + right, y + down]);
            for [right, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                if has(right, 0) && has(0, down) && has(right, down) {
                    *self.at([x + shift[0], y + shift[1]], [right, down]) =
                        Patch { colour, label: "" };
                }
            }
        }
    }

    fn at(&mut self, [x, y]: [i32; 2], [right, down]: [i32; 2]) -> &mut Patch<'a> {
        &mut self.0[(2 * y + 1 + down) as usize][(2 * x + 1 + right) as usize]
    }
}

fn frame(scene: &Scene, shifts: &[[i32; 2]]) -> Vec<String> {
    let floor_row = vec![Patch { colour: FLOOR, label: "" }; 2 * scene.size.columns + 1];
    let mut patches = Patches(vec![floor_row; 2 * scene.size.rows + 1]);
    patches.paint(&scene.walls, [0, 0], FRAME);
    patches.paint(&scene.gates, [0, 0], GATE);
    for mark in &scene.marks {
        patches.paint(&mark.cells, [0, 0], mark_colour());
    }
    for (figure, &shift) in scene.figures.iter().zip(shifts) {
        patches.paint(&figure.cells, shift, PAINTS[figure.paint]);
        let [x, y] = figure.label_cell();
        patches.at([x + shift[0], y + shift[1]], [0, 0]).label = &figure.label;
    }
    let Patches(patches) = patches;

    let label_widths = scene.figures.iter().map(|figure| measure_text_width(&figure.label));
    let width = label_widths.fold(3, usize::max) + 2;
    let line = |(row, patches_of_row): (usize, &Vec<Patch>)| {
        let patch = |(column, patch): (usize, &Patch)| {
            let width = if column % 2 == 1 { width } else { 1 };
            let style = Style::new().force_styling(true).on_color256(nearest(patch.colour));
            if row % 2 == 1 {
                return style
                    .color256(nearest(INK))
                    .bold()
                    .apply_to(pad_str(patch.label, width, Alignment::Center, None))
                    .to_string();
            }
            // A gap is thinner than a line, so the cell above fills the top half of it.
            let above = patches[row.saturating_sub(1)][column].colour;
            style.color256(nearest(above)).apply_to("▀".repeat(width)).to_string()
        };
        patches_of_row.iter().enumerate().map(patch).collect()
    };
    patches.iter().enumerate().map(line).collect()
}
