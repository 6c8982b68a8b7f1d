//! A scene as pixels of one palette, for GIF and PNG.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::lettering;
use crate::output::picture::decor::{BRICK, OUTLINE, Rectangle};
use crate::output::picture::scene::{
    BORDER, CELL, COUNTER_PIXELS, Colour, FLOOR, FRAME, Figure, GATE, INK, PAINTS, RADIUS, Scene,
    blend, core_of, has_cell, mark_colour,
};

/// An edge has this many shades, from faint to solid.
const SHADES: usize = 4;

fn shades(under: Colour, over: Colour) -> impl Iterator<Item = Colour> {
    (1..=SHADES).map(move |shade| blend(under, over, (255 * shade / SHADES) as u32))
}

fn colours() -> Vec<Colour> {
    let paints =
        PAINTS.into_iter().flat_map(|paint| shades(FLOOR, paint).chain(shades(paint, INK)));
    [FRAME, FLOOR, mark_colour(), GATE, BRICK]
        .into_iter()
        .chain(shades(FRAME, OUTLINE))
        .chain(paints)
        .collect()
}

pub(super) fn palette() -> Vec<u8> {
    colours().concat()
}

/// The index of a colour of the palette.
fn index_of(colour: Colour) -> u8 {
    static COLOURS: LazyLock<Vec<Colour>> = LazyLock::new(colours);
    COLOURS.iter().position(|&known| known == colour).expect("the palette has every colour") as u8
}

/// Of each shade of `over` on `under`.
fn indexes_of(under: Colour, over: Colour) -> Vec<u8> {
    shades(under, over).map(index_of).collect()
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

    /// Nothing is drawn outside `room`.
    fn write(
        &mut self,
        text: &str,
        middle: [i32; 2],
        height: i32,
        [low, high]: Area,
        shades: &[u8],
    ) {
        lettering::write(text, height as f32, (high[0] - low[0] - 2) as f32, |offset, share| {
            let [x, y] = [middle[0] + offset[0], middle[1] + offset[1]];
            let shade = (share.min(1.0) * SHADES as f32).round() as usize;
            if shade > 0 && (low[0]..high[0]).contains(&x) && (low[1]..high[1]).contains(&y) {
                self.pixels[(y * self.extent[0] + x) as usize] = shades[shade - 1];
            }
        });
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
    dashes: Vec<Area>,
    /// How far each figure has moved, in pixels.
    shifts: Vec<[i32; 2]>,
    /// How much of each pixel of a cell its figure covers, from 0 to [`SHADES`].
    covers: HashMap<Surroundings, Vec<u8>>,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let cell = scene.cell_pixels();
        let border = BORDER * cell / CELL;
        let floor = [scene.size.columns, scene.size.rows].map(|cells| cells as i32 * cell + border);
        let counter = if scene.moves > 0 { COUNTER_PIXELS } else { 0 };
        let extent = [floor[0] + border, floor[1] + border + counter];
        let mut canvas = Self {
            scene,
            cell,
            border,
            floor: Image { extent, pixels: Vec::new() },
            image: Image {
                extent,
                pixels: vec![index_of(FRAME); (extent[0] * extent[1]) as usize],
            },
            dashes: Vec::new(),
            shifts: vec![[0; 2]; scene.figures.len()],
            covers: HashMap::default(),
        };
        canvas.image.fill([[border; 2], floor], index_of(FLOOR));
        for (colour, rectangles) in scene.ground() {
            for rectangle in rectangles {
                canvas.image.fill(canvas.area(rectangle), index_of(colour));
            }
        }
        for mark in &scene.marks {
            canvas.paint(mark, [0; 2], &[index_of(mark_colour()); SHADES]);
        }
        canvas.floor = canvas.image.clone();
        for figure in 0..scene.figures.len() {
            canvas.draw(figure);
        }
        canvas.dashes = scene.goal_dashes().into_iter().map(|dash| canvas.area(dash)).collect();
        canvas.draw_dashes();
        if scene.moves > 0 {
            canvas.count(0);
        }
        canvas
    }

    fn area(&self, [left, top, right, bottom]: Rectangle) -> Area {
        [[left, top], [right, bottom]]
            .map(|corner| corner.map(|units| units * self.cell / CELL + self.border))
    }

    fn draw_dashes(&mut self) {
        let colour = index_of(OUTLINE);
        for &dash in &self.dashes {
            self.image.fill(dash, colour);
        }
    }

    /// Shows the number of the move under the board, and gives the area that has changed.
    pub fn count(&mut self, number: usize) -> Area {
        let [width, height] = self.extent();
        let strip = [[0, height - COUNTER_PIXELS], [width, height]];
        self.image.fill(strip, index_of(FRAME));
        let middle = [width / 2, height - COUNTER_PIXELS / 2 - 2];
        self.image.write(
            &self.scene.counter_text(number),
            middle,
            18,
            strip,
            &indexes_of(FRAME, OUTLINE),
        );
        strip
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
        self.draw_dashes();
    }

    fn square(&self, place: [i32; 2], shift: [i32; 2]) -> Area {
        let corner = [0, 1].map(|axis| place[axis] * self.cell + self.border + shift[axis]);
        [corner, corner.map(|at| at + self.cell)]
    }

    fn draw(&mut self, number: usize) {
        let figure = &self.scene.figures[number];
        let paint = PAINTS[figure.paint];
        let shift = self.shifts[number];
        self.paint(figure, shift, &indexes_of(FLOOR, paint));
        // Where the font lacks a label, the piece's number still tells it from the others.
        let stand_in = (!lettering::has_glyphs(&figure.label)).then(|| format!("#{}", number + 1));
        let point = figure.label_point();
        let middle = [0, 1].map(|axis| point[axis] * self.cell / CELL + self.border + shift[axis]);
        let room = [-1, 1].map(|side| middle.map(|at| at + side * self.cell * 7 / 16));
        self.image.write(
            stand_in.as_ref().unwrap_or(&figure.label),
            middle,
            self.cell / 2,
            room,
            &indexes_of(paint, INK),
        );
    }

    fn paint(&mut self, figure: &Figure, shift: [i32; 2], shades: &[u8]) {
        for &place in &figure.cells {
            let rows = self.image.rows(self.square(place, shift));
            let around = surroundings(figure, place);
            let covers = self.covers.entry(around).or_insert_with(|| covers_of(around, self.cell));
            for (row, covers) in rows.zip(covers.chunks(self.cell as usize)) {
                for (pixel, &cover) in self.image.pixels[row].iter_mut().zip(covers) {
                    if cover > 0 {
                        *pixel = shades[usize::from(cover) - 1];
                    }
                }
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
