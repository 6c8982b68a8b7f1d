//! A scene as pixels of one palette, for GIF and PNG.

use std::ops::Range;

use foldhash::HashMap;
use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use super::scene::{
    BORDER, CELL, FLOOR, FRAME, Figure, GATE, INK, PAINTS, RADIUS, Scene, blend, core_of, has_cell,
    mark_colour,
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

/// A least corner, and one past the greatest.
pub(super) type Area = [[i32; 2]; 2];

/// A cell and its eight neighbours, a bit for each that its figure covers.
type Surroundings = u16;

/// One colour index for each pixel, in reading order.
#[derive(Clone)]
struct Image {
    extent: [i32; 2],
    pixels: Vec<u8>,
}

impl Image {
    /// Where each row of `area` is among the pixels.
    fn rows(&self, [low, high]: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.extent[0];
        (low[1]..high[1])
            .map(move |y| (y * width + low[0]) as usize..(y * width + high[0]) as usize)
    }

    fn fill(&mut self, area: Area, colour: u8) {
        for row in self.rows(area) {
            self.pixels[row].fill(colour);
        }
    }
}

/// The board with its figures where they stand now. Figures are drawn a cell at a time, so the time
/// and memory do not depend on their shapes.
pub(super) struct Canvas<'a> {
    scene: &'a Scene,
    /// The pixels to a cell's side, and across the frame.
    pub cell: i32,
    border: i32,
    floor: Image,
    image: Image,
    /// How far each figure has moved, in pixels.
    shifts: Vec<[i32; 2]>,
    /// How much of each pixel of a cell its figure covers, from 0 to [`SHADES`].
    covers: HashMap<Surroundings, Vec<u8>>,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let cell = scene.cell_pixels();
        let border = BORDER * cell / CELL;
        let extent =
            [scene.size.columns, scene.size.rows].map(|cells| cells as i32 * cell + 2 * border);
        let mut canvas = Self {
            scene,
            cell,
            border,
            floor: Image { extent, pixels: Vec::new() },
            image: Image { extent, pixels: vec![FRAME_INDEX; (extent[0] * extent[1]) as usize] },
            shifts: vec![[0; 2]; scene.figures.len()],
            covers: HashMap::default(),
        };
        canvas.image.fill([[border; 2], extent.map(|far| far - border)], FLOOR_INDEX);
        for (cells, colour) in [(&scene.walls, FRAME_INDEX), (&scene.gates, GATE_INDEX)] {
            for &place in cells {
                canvas.image.fill(canvas.square(place, [0; 2]), colour);
            }
        }
        for mark in &scene.marks {
            canvas.paint(mark, [0; 2], |_| MARK_INDEX);
        }
        canvas.floor = canvas.image.clone();
        for figure in 0..scene.figures.len() {
            canvas.draw(figure);
        }
        canvas
    }

    pub fn extent(&self) -> [i32; 2] {
        self.image.extent
    }

    /// The palette indexes of an area, in reading order.
    pub fn pixels(&self, area: Area) -> Vec<u8> {
        self.image.rows(area).flat_map(|row| &self.image.pixels[row]).copied().collect()
    }

    /// The area that holds a figure now.
    pub fn bounds(&self, figure: usize) -> Area {
        self.scene.figures[figure].bounds().map(|place| self.square(place, self.shifts[figure])[0])
    }

    /// Moves some figures together by so many pixels.
    pub fn slide(&mut self, figures: &[usize], by: [i32; 2]) {
        for &figure in figures {
            let shift = self.shifts[figure];
            for &place in &self.scene.figures[figure].cells {
                for row in self.image.rows(self.square(place, shift)) {
                    self.image.pixels[row.clone()].copy_from_slice(&self.floor.pixels[row]);
                }
            }
            self.shifts[figure] = [shift[0] + by[0], shift[1] + by[1]];
        }
        for &figure in figures {
            self.draw(figure);
        }
    }

    fn square(&self, place: [i32; 2], shift: [i32; 2]) -> Area {
        let corner = [0, 1].map(|axis| place[axis] * self.cell + self.border + shift[axis]);
        [corner, corner.map(|at| at + self.cell)]
    }

    fn draw(&mut self, number: usize) {
        let figure = &self.scene.figures[number];
        let first_shade = INK_INDEX + 1 + (figure.paint * SHADES) as u8;
        self.paint(figure, self.shifts[number], |cover| first_shade + cover - 1);
        self.label(figure, self.shifts[number]);
    }

    fn paint(&mut self, figure: &Figure, shift: [i32; 2], colour: impl Fn(u8) -> u8) {
        for &place in &figure.cells {
            let rows = self.image.rows(self.square(place, shift));
            let around = surroundings(figure, place);
            let covers = self.covers.entry(around).or_insert_with(|| covers_of(around, self.cell));
            for (row, covers) in rows.zip(covers.chunks(self.cell as usize)) {
                for (pixel, &cover) in self.image.pixels[row].iter_mut().zip(covers) {
                    if cover > 0 {
                        *pixel = colour(cover);
                    }
                }
            }
        }
    }

    /// Nothing, where the label would not fit.
    fn label(&mut self, figure: &Figure, shift: [i32; 2]) {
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
        let middle = figure.label_point();
        let [left, top] = [0, 1].map(|axis| {
            middle[axis] * self.cell / CELL + self.border + shift[axis] - (extent[axis] - zoom) / 2
        });
        for (y, x) in (0..extent[1]).flat_map(|y| (0..extent[0]).map(move |x| (y, x))) {
            let [column, row] = [x, y].map(|at| (at / zoom) as usize);
            if glyphs[column / 8][row] >> (column % 8) & 1 == 1 {
                let pixel = (top + y) * self.image.extent[0] + left + x;
                self.image.pixels[pixel as usize] = INK_INDEX;
            }
        }
    }
}

/// The nine places round `[1, 1]`, in reading order.
fn nine_places() -> impl Iterator<Item = (usize, [i32; 2])> {
    (0..9).map(|bit| (bit, [bit as i32 % 3, bit as i32 / 3]))
}

fn surroundings(figure: &Figure, [x, y]: [i32; 2]) -> Surroundings {
    let is_covered =
        |[right, down]: [i32; 2]| has_cell(&figure.cells, [x + right - 1, y + down - 1]);
    nine_places().map(|(bit, place)| Surroundings::from(is_covered(place)) << bit).sum()
}

/// For a cell of `side` pixels.
fn covers_of(around: Surroundings, side: i32) -> Vec<u8> {
    let covered = nine_places().filter(|(bit, _)| around >> bit & 1 == 1);
    let core = core_of(&covered.map(|(_, place)| place).collect::<Vec<_>>());
    let units = CELL as f32 / side as f32;
    let cover = |pixel: i32| {
        let [x, y] = [pixel % side, pixel / side].map(|at| CELL as f32 + (at as f32 + 0.5) * units);
        let outside =
            |at: f32, low: i32, high: i32| (low as f32 - at).max(at - high as f32).max(0.0);
        let distances = core.iter().map(|&[left, top, right, bottom]| {
            outside(x, left, right).hypot(outside(y, top, bottom))
        });
        let distance = distances.fold(f32::MAX, f32::min);
        let share = ((RADIUS as f32 - distance) / units + 0.5).clamp(0.0, 1.0);
        (share * SHADES as f32).round() as u8
    };
    (0..side * side).map(cover).collect()
}
