//! An animated GIF. After the first frame, each holds only the area that one figure crosses.

use std::io::Write;
use std::time::Duration;

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};
use gif::{Encoder, EncodingError, Frame, Repeat};

use super::scene::{
    BORDER, CELL, FLOOR, FRAME, Figure, INK, PAINTS, RADIUS, Scene, blend, mark_colour,
};

/// The palette: four plain colours, then for each paint its shades from faint to solid.
const FRAME_INDEX: u8 = 0;
const FLOOR_INDEX: u8 = 1;
const MARK_INDEX: u8 = 2;
const INK_INDEX: u8 = 3;
const SHADES: usize = 4;
const FRAMES_A_STEP: i32 = 4;
/// How long the start and the goal stand still, in hundredths of a second.
const PAUSE: u16 = 120;

fn palette() -> Vec<u8> {
    let shades = PAINTS.iter().flat_map(|&paint| {
        (1..=SHADES).map(move |shade| blend(FLOOR, paint, (255 * shade / SHADES) as u32))
    });
    [FRAME, FLOOR, mark_colour(), INK].into_iter().chain(shades).flatten().collect()
}

/// Pixels at a place in the picture. `None` lets what is behind show.
#[derive(Clone)]
struct Sprite {
    corner: [i32; 2],
    extent: [i32; 2],
    pixels: Vec<Option<u8>>,
}

impl Sprite {
    fn new(corner: [i32; 2], extent: [i32; 2], pixel: impl Fn(i32, i32) -> Option<u8>) -> Self {
        let points = (0..extent[1])
            .flat_map(|y| (0..extent[0]).map(move |x| (corner[0] + x, corner[1] + y)));
        Self { corner, extent, pixels: points.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Draws the part of `other` that overlaps this.
    fn draw(&mut self, other: &Self) {
        let span = |axis: usize| {
            self.corner[axis].max(other.corner[axis])
                ..(self.corner[axis] + self.extent[axis])
                    .min(other.corner[axis] + other.extent[axis])
        };
        let index = |sprite: &Self, x: i32, y: i32| {
            ((y - sprite.corner[1]) * sprite.extent[0] + x - sprite.corner[0]) as usize
        };
        let (columns, rows) = (span(0), span(1));
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let at = index(self, x, y);
            self.pixels[at] = other.pixels[index(other, x, y)].or(self.pixels[at]);
        }
    }

    fn frame(&self, delay: u16) -> Frame<'static> {
        let pixels: Vec<_> = self.pixels.iter().map(|pixel| pixel.unwrap_or(FRAME_INDEX)).collect();
        let frame =
            Frame::from_indexed_pixels(self.extent[0] as u16, self.extent[1] as u16, pixels, None);
        Frame { left: self.corner[0] as u16, top: self.corner[1] as u16, delay, ..frame }
    }
}

/// Turns a scene's units into pixels.
#[derive(Clone, Copy)]
struct Scale {
    cell: i32,
    border: i32,
}

impl Scale {
    fn figure(self, figure: &Figure, shade: impl Fn(usize) -> u8) -> Sprite {
        let ([low, high], core) = (figure.bounds(), figure.core());
        let units = CELL as f32 / self.cell as f32;
        let mut sprite = Sprite::new(
            low.map(|at| at * self.cell + self.border),
            [0, 1].map(|axis| (high[axis] - low[axis]) * self.cell),
            |x, y| {
                let [x, y] = [x, y].map(|at| ((at - self.border) as f32 + 0.5) * units);
                let outside =
                    |at: f32, low: i32, high: i32| (low as f32 - at).max(at - high as f32).max(0.0);
                let distance = core
                    .iter()
                    .map(|&[left, top, right, bottom]| {
                        outside(x, left, right).hypot(outside(y, top, bottom))
                    })
                    .fold(f32::MAX, f32::min);
                let cover = ((RADIUS as f32 - distance) / units + 0.5).clamp(0.0, 1.0);
                ((cover * SHADES as f32).round() as usize).checked_sub(1).map(&shade)
            },
        );
        sprite.draw(&self.label(figure));
        sprite
    }

    /// Nothing, where the label would not fit.
    fn label(self, figure: &Figure) -> Sprite {
        let glyph = |letter| {
            BASIC_FONTS
                .get(letter)
                .or(LATIN_FONTS.get(letter))
                .or(GREEK_FONTS.get(letter))
                .or(BASIC_FONTS.get('?'))
        };
        let glyphs: Vec<[u8; 8]> = figure.label.chars().filter_map(glyph).collect();
        let zoom = (self.cell / 8 * 7 / 8 / glyphs.len().max(2) as i32).min(3);
        let extent = [8 * zoom * glyphs.len() as i32, 8 * zoom];
        let corner = [0, 1].map(|axis| {
            figure.label_point()[axis] * self.cell / CELL + self.border - (extent[axis] - zoom) / 2
        });
        Sprite::new(corner, extent, |x, y| {
            let [x, y] = [x - corner[0], y - corner[1]].map(|at| (at / zoom) as usize);
            (glyphs[x / 8][y] >> (x % 8) & 1 == 1).then_some(INK_INDEX)
        })
    }
}

/// `delay` is the time of one step.
pub(crate) fn draw(scene: &Scene, delay: Duration, out: impl Write) -> Result<(), EncodingError> {
    let scale = Scale { cell: scene.cell_pixels(), border: BORDER * scene.cell_pixels() / CELL };
    let inside = [scene.size.columns, scene.size.rows].map(|cells| cells as i32 * scale.cell);
    let mut floor = Sprite::new([0, 0], inside.map(|pixels| pixels + 2 * scale.border), |_, _| {
        Some(FRAME_INDEX)
    });
    floor.draw(&Sprite::new([scale.border; 2], inside, |_, _| Some(FLOOR_INDEX)));
    for wall in &scene.walls {
        floor.draw(&Sprite::new(
            wall.map(|at| at * scale.cell + scale.border),
            [scale.cell; 2],
            |_, _| Some(FRAME_INDEX),
        ));
    }
    scene.marks.iter().for_each(|mark| floor.draw(&scale.figure(mark, |_| MARK_INDEX)));
    let painted = |figure: &Figure| {
        scale.figure(figure, |shade| INK_INDEX + 1 + (figure.paint * SHADES + shade) as u8)
    };
    let mut sprites: Vec<_> = scene.figures.iter().map(painted).collect();
    let view = |corner, extent, sprites: &[Sprite]| {
        let mut view = Sprite::new(corner, extent, |_, _| None);
        std::iter::once(&floor).chain(sprites).for_each(|sprite| view.draw(sprite));
        view
    };

    let mut encoder =
        Encoder::new(out, floor.extent[0] as u16, floor.extent[1] as u16, &palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_frame(&view([0, 0], floor.extent, &sprites).frame(PAUSE))?;
    // Browsers slow down any frame that is shorter than two hundredths.
    let frame_delay =
        (delay.as_millis() / 10 / FRAMES_A_STEP as u128).clamp(2, u16::MAX.into()) as u16;
    for (number, step) in (1..).zip(&scene.steps) {
        let Sprite { corner: from, extent, .. } = sprites[step.figure];
        let corner = [0, 1].map(|axis| from[axis] + step.by[axis].min(0) * scale.cell);
        let extent = [0, 1].map(|axis| extent[axis] + step.by[axis].abs() * scale.cell);
        for frame in 1..=FRAMES_A_STEP {
            sprites[step.figure].corner =
                [0, 1].map(|axis| from[axis] + step.by[axis] * scale.cell * frame / FRAMES_A_STEP);
            let is_last = (number, frame) == (scene.steps.len(), FRAMES_A_STEP);
            encoder.write_frame(&view(corner, extent, &sprites).frame(if is_last {
                2 * PAUSE
            } else {
                frame_delay
            }))?;
        }
    }
    encoder.into_inner().map(drop)
}
