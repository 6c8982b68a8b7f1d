//! A still of the start.

use std::io::Write;

use png::{ColorType, Encoder, EncodingError};

use super::raster::{Canvas, palette};
use crate::output::picture::Scene;

pub(crate) fn draw(scene: &Scene, out: impl Write) -> Result<(), EncodingError> {
    let canvas = Canvas::new(scene);
    let [width, height] = canvas.extent();
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels([[0, 0], canvas.extent()]))?;
    writer.finish()
}
