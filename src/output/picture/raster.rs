//! A scene as pixels of one palette, for GIF and PNG.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use super::scene::{
    BORDER, CELL, FLOOR, FRAME, Figure, GATE, INK, PAINTS, RADIUS, Scene, blend, mark_colour,
};

/// The palette: five plain colours, then for each paint its shades from faint to solid.
const FRAME_INDEX: u8 = 0;
const FLOOR_INDEX: u8 = 1;
const MARK_INDEX: u8 = 2;
const GATE_INDEX: u8 = 3;
const INK_INDEX: u8 = 4;
const SHADES: usize = 4;

pub(super) fn palette() -> Vec<u8> {
    let shades = PAINTS.iter().flat_map(|&paint| {
        (1..=SHADES).map(move |shade| blend(FLOOR, paint, (255 * shade / SHADES) as u32))
    });
    [FRAME, FLOOR, mark_colour(), GATE, INK].into_iter().chain(shades).flatten().collect()
}

/// Pixels at a place in the picture. `None` lets what is behind show.
#[derive(Clone)]
pub(super) struct Sprite {
    pub corner: [i32; 2],
    pub extent: [i32; 2],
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

/// The floor, and the figures where they stand now.
pub(super) struct Canvas {
    /// The pixels to a cell's side.
    pub cell: i32,
    floor: Sprite,
    pub figures: Vec<Sprite>,
}

impl Canvas {
    pub fn new(scene: &Scene) -> Self {
        let scale =
            Scale { cell: scene.cell_pixels(), border: BORDER * scene.cell_pixels() / CELL };
        let inside = [scene.size.columns, scene.size.rows].map(|cells| cells as i32 * scale.cell);
        let plain = |corner, extent, index| Sprite::new(corner, extent, |_, _| Some(index));
        let mut floor = plain([0, 0], inside.map(|pixels| pixels + 2 * scale.border), FRAME_INDEX);
        floor.draw(&plain([scale.border; 2], inside, FLOOR_INDEX));
        for (cells, index) in [(&scene.walls, FRAME_INDEX), (&scene.gates, GATE_INDEX)] {
            cells.iter().for_each(|cell| {
                floor.draw(&plain(
                    cell.map(|at| at * scale.cell + scale.border),
                    [scale.cell; 2],
                    index,
                ))
            });
        }
        scene.marks.iter().for_each(|mark| floor.draw(&scale.figure(mark, |_| MARK_INDEX)));
        let painted = |figure: &Figure| {
            scale.figure(figure, |shade| INK_INDEX + 1 + (figure.paint * SHADES + shade) as u8)
        };
        Self { cell: scale.cell, floor, figures: scene.figures.iter().map(painted).collect() }
    }

    pub fn extent(&self) -> [i32; 2] {
        self.floor.extent
    }

    /// The palette indexes of an area, in reading order.
    pub fn pixels(&self, corner: [i32; 2], extent: [i32; 2]) -> Vec<u8> {
        let mut view = Sprite::new(corner, extent, |_, _| None);
        std::iter::once(&self.floor).chain(&self.figures).for_each(|sprite| view.draw(sprite));
        view.pixels.into_iter().map(|pixel| pixel.unwrap_or(FRAME_INDEX)).collect()
    }
}
